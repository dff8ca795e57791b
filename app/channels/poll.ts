import { withoutSecrets } from '../../adapters/channels/index.ts';
import { shortened } from '../../domain/words.ts';
import { beginPoll, endPoll, type PollEnd, sweepArrivals } from '../../storage/channels/index.ts';
import { newestContract } from '../../storage/contracts.ts';
import { collectFiles } from './collect-files.ts';
import { collectMail } from './collect-mail.ts';
import type { ChannelDependencies, Poll } from './dependencies.ts';
import { clearStaging } from './open-files.ts';
import { routePending } from './route.ts';

const PROBLEMS_SHOWN = 5;
const PROBLEM_LENGTH = 400;
const SOONEST_MS = 250;
const WHILE_BUSY_MS = 2000;

/**
 * Collects what is whole and sends it on. A failure is noted with the channel and not thrown, since it may name a
 * supplier's files. The answer is in how many milliseconds to look again, if that is before the next poll.
 */
export async function pollChannel(dependencies: ChannelDependencies, name: string, signal: AbortSignal) {
  const { db, store, file } = dependencies;
  const row = await beginPoll(db, name);
  if (!row?.listed_at) return null;
  const channel = file?.channels.get(name);
  const problems: string[] = [];
  const report = (problem: string) =>
    problems.push(shortened(channel ? withoutSecrets(problem, channel) : problem, PROBLEM_LENGTH));
  let counts: PollEnd['counts'];
  let againAt = Infinity;
  try {
    if (!channel) throw new Error("A worker's WAYBILL_CHANNELS_FILE lacks this channel.");
    const contract = await newestContract(store, channel.contract);
    if (!contract) throw new Error(`There is no contract ${channel.contract}, so nothing is collected.`);
    const poll: Poll = { ...dependencies, row, channel, contract, signal, report };
    try {
      const { sightings, readyAt } = await (channel.type === 'imap'
        ? collectMail({ ...poll, channel })
        : collectFiles({ ...poll, channel }));
      const count = (wanted: string) => sightings.filter(({ state }) => state === wanted).length;
      counts = { waiting: count('waiting'), old_count: count('old') };
      againAt = readyAt;
    } finally {
      // What has been collected goes on, although the place may be out of reach by now.
      if (await routePending(poll)) againAt = Math.min(againAt, Date.now() + WHILE_BUSY_MS);
      await sweepArrivals(dependencies, name);
      await clearStaging(poll);
    }
  } catch (error) {
    signal.throwIfAborted();
    report((error as Error).message || String((error as { code?: string }).code ?? error));
  }
  const more = problems.length > PROBLEMS_SHOWN ? [`And ${problems.length - PROBLEMS_SHOWN} more.`] : [];
  await endPoll(db, row, { counts, error: [...problems.slice(0, PROBLEMS_SHOWN), ...more].join('\n') || undefined });
  const again_ms = Math.max(againAt - Date.now(), SOONEST_MS);
  return again_ms < row.every_seconds * 1000 ? again_ms : null;
}
