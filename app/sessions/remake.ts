// Reading a superseded run, whose graph may have been dropped.
import { hasCode } from '../../domain/errors.ts';
import { totalBytes } from '../../domain/files/files.ts';
import { supersededRuns } from '../../domain/run/superseded.ts';
import type { Session } from '../../domain/session/session.ts';
import type { DamagedArtifact } from '../../engines/base/bytes/index.ts';
import { artifactsOf, isRemakeable, loadManifest, unlessDamaged } from '../../engines/pipeline/package/index.ts';
import { sessionArtifacts, sessionKey } from '../../storage/sessions/artifacts.ts';
import { loadUnlessDamaged, pruneRuns, sessionFileKey } from '../../storage/sessions/index.ts';
import type { SessionDependencies } from './dependencies.ts';

interface Dependencies extends Pick<SessionDependencies, 'store' | 'db' | 'pool'> {
  /** Others may wait for the same work, so only the end of the process stops it. */
  closing: AbortSignal;
}

/** Long enough for a pull, or for a look at some pages. */
const KEPT_MS = 120_000;

/** By session. One is made at a time, since it mostly brings what the next request lacks too. */
const turns = new Map<string, Promise<unknown>>();

/** Repeats `read` for as long as it fails for want of a dropped artifact, which is made again first. */
export async function withRemaking<Result>(
  dependencies: Dependencies,
  { session, run }: { session: string; run?: number },
  read: () => Promise<Result>,
): Promise<Result> {
  // A prune may come between the making and the reading, so each artifact gets a second try.
  const tried: string[] = [];
  for (;;) {
    try {
      return await read();
    } catch (error) {
      const missing = missingIn(error);
      if (!missing || tried.filter((each) => each === missing).length > 1) throw error;
      tried.push(missing);
      const making = inTurn(session, () => remake(dependencies, session, missing, run));
      // A prune may also take what the making builds on.
      if (!(await making.catch((fault) => missingIn(fault) || Promise.reject(fault)))) throw error;
    }
  }
}

const missingIn = (error: unknown) => hasCode(error, 'package.damaged') && (error as DamagedArtifact).missing;

function inTurn<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
  const turn = (turns.get(id) ?? Promise.resolve()).then(work, work);
  turns.set(id, turn);
  return turn.finally(() => turns.get(id) === turn && turns.delete(id));
}

/** Says whether the artifact was one that may have been dropped. */
async function remake(dependencies: Dependencies, id: string, sha256: string, asked?: number): Promise<boolean> {
  const { store, pool, closing } = dependencies;
  const session = await loadUnlessDamaged(store, id);
  const maker = session && (await makerOf(dependencies, session, sha256, asked));
  if (!maker) return false;
  if (await sessionArtifacts(store, id).find(maker.artifact)) return true;
  try {
    const input = { session: id, run: maker.run.number, manifest: maker.run.manifest!, sha256 };
    await pool.run('remake', input, { signal: closing, bytes: maker.bytes });
  } finally {
    // The session may have been purged meanwhile.
    if (!(await store.read(sessionFileKey(id)))) await store.remove(sessionKey(id));
    // If this fails or never comes, the next change of the session drops them.
    setTimeout(() => dropAgain(dependencies, id).catch(() => {}), KEPT_MS).unref();
  }
  return true;
}

/** A superseded run that has the artifact, looked for outwards from the one that was asked for. */
async function makerOf({ store }: Dependencies, session: Session, sha256: string, asked = session.runs.length) {
  const runs = supersededRuns(session).sort(
    (one, other) => Math.abs(one.number - asked) - Math.abs(other.number - asked),
  );
  for (const run of runs) {
    const manifest = await loadManifest(sessionArtifacts(store, session.id), run.manifest!).catch(unlessDamaged);
    const artifact =
      manifest && artifactsOf(manifest).find((each) => each.sha256 === sha256 && isRemakeable(each.name));
    if (artifact) return { run, artifact, bytes: totalBytes(manifest.files) };
  }
  return undefined;
}

async function dropAgain(dependencies: Dependencies, id: string): Promise<void> {
  await inTurn(id, async () => {
    const session = await loadUnlessDamaged(dependencies.store, id);
    if (session) await pruneRuns(dependencies, session);
  });
}
