import type { Session } from '../../domain/session/session.ts';
import { isAccepted } from '../../domain/session/slot.ts';
import { loadManifest, unlessDamaged } from '../../engines/pipeline/package/index.ts';
import type { SurroundingsSummary } from '../../engines/pipeline/steps/across/index.ts';
import { sessionsBeside } from '../../storage/across/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { loadUnlessDamaged, type Stores } from '../../storage/sessions/index.ts';

/** Its earlier runs may then have been another supplier's. */
const wasPlaced = ({ audit }: Session) => audit.some(({ action, accepted }) => accepted && action === 'place');

/** The sessions that keep the records of these after they are purged: as `previous` in any run, or in an amendment's files. */
export async function laterHolders({ store, db }: Stores, purged: Session[]): Promise<string[]> {
  const ids = purged.map(({ id }) => id);
  const hashesIn = ({ files }: Session) => new Set(files.map(({ sha256 }) => sha256));
  const accepted = purged.filter(isAccepted).map((each) => ({ ...each, hashes: hashesIn(each) }));
  async function holds({ id, supersedes, inheritance, created_at, runs, files: own }: Session) {
    for (const original of accepted) {
      // A session that was placed may be older than the one that it amends.
      const mayInherit = inheritance?.files.length || (supersedes && created_at > original.created_at);
      if (mayInherit && own.some(({ sha256 }) => original.hashes.has(sha256))) return true;
    }
    for (const { manifest } of runs) {
      const run = manifest && (await loadManifest(sessionArtifacts(store, id), manifest).catch(unlessDamaged));
      const pinned = run?.tasks.find((task) => task.id === 'surroundings')?.summary as SurroundingsSummary | undefined;
      if (ids.includes(pinned?.compared_with?.session ?? '')) return true;
    }
    return false;
  }
  const holders: string[] = [];
  for (const { id, isNear } of await sessionsBeside(db, ids)) {
    const session = await loadUnlessDamaged(store, id);
    if (session && (isNear || wasPlaced(session)) && (await holds(session))) holders.push(id);
  }
  return holders;
}
