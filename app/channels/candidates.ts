// What an arrival would do to each open session of its supplier.
import { namesSeveralMonths } from '../../domain/channels/loose.ts';
import { type Candidate, LIKENESS } from '../../domain/channels/routing.ts';
import { refusalFor } from '../../domain/command/guards.ts';
import { filesAfter } from '../../domain/files/file-changes.ts';
import type { DeliveredFile } from '../../domain/files/files.ts';
import { baseName, sourcesFed } from '../../domain/files/placement.ts';
import type { Session } from '../../domain/session/session.ts';
import { viewOf } from '../../domain/session/view.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import type { Poll } from './dependencies.ts';
import { likenessOf } from './likeness.ts';
import { stagingIdOf } from './open-files.ts';

/** A source that comes later than this may well be the next period's. */
const AWAITED_MS = 3 * 86_400_000;

/** `files` lie in the channel's staging area. */
export async function candidateOf(poll: Poll, session: Session, files: DeliveredFile[]): Promise<Candidate> {
  const { contract } = poll;
  const view = viewOf(session);
  const after = filesAfter({ ...session, contract }, { action: 'upload', files });
  const [fedBefore, fed] = [sourcesFed(session.files, contract), sourcesFed(files, contract)];
  const isReplaced = ({ name }: DeliveredFile) => after.replaced.includes(name) || after.candidates.includes(name);
  const going = session.files.filter((file) => isReplaced(file) && (!file.envelope || fedBefore.has(file)));
  const namesakes = (old: DeliveredFile) => files.filter(({ name }) => baseName(name) === baseName(old.name));
  const successors = (old: DeliveredFile) =>
    namesakes(old).length > 0
      ? namesakes(old)
      : files.filter((file) => fed.get(file)?.some((source) => fedBefore.get(old)?.includes(source)));

  async function rankOf(old: DeliveredFile): Promise<number> {
    const local = async (id: string, file: DeliveredFile) => ({
      ...file,
      content: (await sessionArtifacts(poll.store, id).find(file))!,
    });
    const earlier = await local(session.id, old);
    let best = 0;
    for (const file of earlier.content ? successors(old) : [])
      best = Math.max(best, LIKENESS.indexOf(await likenessOf(earlier, await local(stagingIdOf(poll), file))));
    return best;
  }

  async function effectOf(): Promise<Candidate['effect']> {
    if (going.length === 0) return 'adds';
    const held = files.flatMap(({ feedback }) => feedback?.holds ?? []);
    if (going.every((old) => held.some(({ sha256 }) => sha256 === old.sha256))) return 'feedback';
    let least = LIKENESS.length - 1;
    for (const old of going) if (least > 0) least = Math.min(least, await rankOf(old));
    return LIKENESS[least]!;
  }

  const isAwaited = Date.now() - Date.parse(session.stages.uploaded.updated_at) < AWAITED_MS;
  const brought = [...fed.values()].flat();
  const unclear = after.candidates.length > 0 ? 'It is not clear which of its files it replaces.' : undefined;
  const isOtherMonth = namesSeveralMonths([...session.files, ...files].filter(({ envelope }) => envelope !== 'mail'));
  return {
    session: view,
    refusal: refusalFor(session, 'upload')?.reason ?? unclear,
    effect: await effectOf(),
    keepsNames: going.every((old) => namesakes(old).length > 0),
    fills: isAwaited && view.missing_sources.some((source) => brought.includes(source)),
    isOtherMonth,
  };
}
