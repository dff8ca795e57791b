// Drops what only superseded runs need and can make again. It looks at nothing outside `remakeable/`, and drops whatever
// lies there that no kept package lists, so it also takes what a cancelled run or an earlier try has left.
import type { BlobRef } from '../../domain/files/files.ts';
import { supersededRuns } from '../../domain/run/superseded.ts';
import { isBusy, type Session } from '../../domain/session/session.ts';
import {
  type Artifact,
  artifactNamed,
  artifactsOf,
  loadManifest,
  unlessDamaged,
} from '../../engines/pipeline/package/index.ts';
import type { Store } from '../store.ts';
import { FRAMED, remakeableKey, sessionArtifacts } from './artifacts.ts';
import { loadUnlessDamaged } from './session-file.ts';
import { type Stores, withSessionLock } from './stores.ts';

/** While this stays the same, so does what a session needs. */
export const packagesOf = ({ runs, manifest }: Session) => `${runs.length} ${manifest?.sha256}`;

export async function pruneRuns({ store, db }: Stores, session: Session): Promise<void> {
  if (session.runs.length < 2 || isBusy(session)) return;
  const folder = remakeableKey(session.id);
  // What a lost manifest needed cannot be known, so everything stays.
  const needed = await neededBy(store, session).catch(unlessDamaged);
  if (!needed) return;
  const kept = new Set(needed.map(({ sha256 }) => `${sha256}${FRAMED}`));
  const unneeded = (await store.list(folder)).filter((name) => !kept.has(name));
  if (unneeded.length === 0) return;

  // A run may make a dropped blob current again, as after an undo. It begins only once its start has been saved, which
  // takes this lock, so it either keeps the blobs from being dropped or writes them after that.
  await withSessionLock(db, session.id, async () => {
    const stored = await loadUnlessDamaged(store, session.id);
    if (!stored || isBusy(stored) || packagesOf(stored) !== packagesOf(session)) return;
    await Promise.all(unneeded.map((name) => store.remove(`${folder}/${name}`)));
  });
}

async function neededBy(store: Store, session: Session): Promise<Artifact[]> {
  const load = (manifest: BlobRef) => loadManifest(sessionArtifacts(store, session.id), manifest);
  const superseded = supersededRuns(session);
  const needed: Artifact[] = [];
  let graph: Artifact | undefined;
  for (const { manifest } of [...session.runs.filter((run) => !superseded.includes(run)), session]) {
    if (!manifest) continue;
    const loaded = await load(manifest);
    needed.push(...[...loaded.tasks, ...(loaded.earlier ?? [])].flatMap(({ artifacts }) => artifacts));
    graph = artifactNamed(loaded, 'graph.bin');
  }

  // What has changed is shown after every run, so the rows and records that the newest is compared with stay at hand.
  for (const { manifest } of superseded) {
    const earlier = await load(manifest!);
    if ([undefined, graph?.sha256].includes(artifactNamed(earlier, 'graph.bin')?.sha256)) continue;
    return [...needed, ...artifactsOf(earlier).filter(({ name }) => name.endsWith('.bin'))];
  }
  return needed;
}
