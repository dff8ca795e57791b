// Many sessions run again on their contract's newest version. They are chosen at the start; a workflow does the rest.
import { isDeepStrictEqual } from 'node:util';
import { startRerun } from '../../adapters/temporal/index.ts';
import type { Actor, Command } from '../../domain/command/command.ts';
import { hasCode } from '../../domain/errors.ts';
import { totalBytes } from '../../domain/files/files.ts';
import { healthOf } from '../../domain/session/health.ts';
import { activeRun, type Session } from '../../domain/session/session.ts';
import { isBefore, STAGES } from '../../domain/session/stages.ts';
import { isToBeRerun, type RerunOutcome, type RerunProgress, type RerunRequest } from '../../domain/triage/triage.ts';
import { newestContract } from '../../storage/contracts.ts';
import { exclusively } from '../../storage/database/index.ts';
import { profileOf } from '../../storage/profiles/index.ts';
import { allSessions } from '../../storage/sessions/index.ts';
import { createRerun, loadRerun, type Rerun, rerunProgress, unfinishedReruns } from '../../storage/triage/reruns.ts';
import { strayAssignments } from '../profiles/place.ts';
import type { SessionDependencies } from '../sessions/dependencies.ts';
import { newId } from '../sessions/ids.ts';
import { awaitSession } from '../sessions/read.ts';
import { send } from '../sessions/send.ts';

const UNCONFIRMED = STAGES.filter((stage) => isBefore(stage, 'confirmed'));

const NEEDS_MODEL = 'A document must be read by the model, which was not asked for. The session is as it was.';

/** The same request gets the rerun that is still going, or the one that its `key` started, and starts no other. */
export async function beginRerun(
  { temporal, store, db }: SessionDependencies,
  request: RerunRequest,
  { actor }: Actor,
  key?: string,
): Promise<RerunProgress | 'key-reused'> {
  const newest = await newestContract(store, request.contract);
  const rows = await allSessions(db, { contract: [request.contract], stage: UNCONFIRMED });
  // The oldest delivery has waited longest.
  const chosen = rows.filter((row) => isToBeRerun(row, request, newest?.version)).reverse();
  const fresh = { id: newId(key && ['rerun', actor, key]), actor, started_at: new Date().toISOString(), request };
  const asksTheSame = (other: Rerun) => isDeepStrictEqual(other.request, JSON.parse(JSON.stringify(request)));
  const isOnNewest = (other: Rerun) => other.started_at >= (newest?.pushed_at ?? '');

  const rerun = await exclusively(db, async (transaction) => {
    const earlier =
      (await loadRerun(transaction, fresh.id)) ??
      (await unfinishedReruns(transaction)).find((each) => asksTheSame(each) && isOnNewest(each));
    if (!earlier)
      await createRerun(
        transaction,
        fresh,
        chosen.map(({ id }) => ({ session: id })),
      );
    return earlier ?? fresh;
  });
  if (rerun !== fresh && !asksTheSame(rerun)) return 'key-reused';
  const progress = (await rerunProgress(db, rerun.id))!;
  if (!progress.finished) await startRerun(temporal, rerun.id);
  return progress;
}

/** Runs one session once it is idle, and waits for the end. The command carries the rerun's id, so none runs twice. */
export async function rerunSession(
  dependencies: SessionDependencies,
  { id, actor, request: { ask_model = false } }: Rerun,
  session: string,
  signal: AbortSignal,
): Promise<RerunOutcome> {
  const endOfRun = async () => {
    const ended = await awaitSession(dependencies, session, (each) => !activeRun(each), {
      timeoutMs: Infinity,
      signal,
    });
    signal.throwIfAborted();
    return ended;
  };
  const idle = await endOfRun();
  if (idle && !ask_model && (await needsModel(dependencies, idle, signal))) return { session, reason: NEEDS_MODEL };
  for (const assign of idle ? await strayAssignments(dependencies, idle, { actor }) : [])
    await send(dependencies, session, assign);
  const command: Command = { action: 'run', id: `rerun:${id}`, actor, ask_model };
  const answer = await send(dependencies, session, command);
  if (answer?.status === 'pending') throw new Error(`No worker has answered for session ${session}`);
  if (answer?.status === 'refused') return { session, reason: answer.receipt.message! };
  const ended = await endOfRun();
  return ended ? { session, health: healthOf(ended) } : { session, reason: 'It has been purged.' };
}

async function needsModel({ store, db, pool }: SessionDependencies, session: Session, signal: AbortSignal) {
  const { name, version, sources } = (await newestContract(store, session.contract.name)) ?? session.contract;
  if (!sources.some(({ type }) => type === 'document')) return false;
  const { id, files, corrections, mappings, round, manifest } = session;
  const input = {
    session: id,
    contract: { name, version },
    files,
    corrections,
    mappings,
    profile: await profileOf(db, session),
    round,
    manifest: manifest ?? undefined,
  };
  const bytes = totalBytes(files);
  return pool.run('needsModel', input, { bytes, signal }).catch((error) => {
    // The run itself will meet the same fault, and report it.
    if (!hasCode(error, 'limit.time', 'limit.memory', 'package.damaged')) throw error;
    return false;
  });
}
