// An exported session's workflow has ended, so which session amends it is known from the amendment's row.

import type { Session } from '../../domain/session/session.ts';
import { chunksOf, DamagedArtifact } from '../../engines/base/bytes/index.ts';
import { isIntact, openArtifact } from '../../engines/pipeline/package/index.ts';
import type { Database } from '../database/index.ts';
import type { Store } from '../store.ts';
import { sessionArtifacts, sessionKey } from './artifacts.ts';
import { loadUnlessDamaged } from './session-file.ts';
import type { Stores } from './stores.ts';

/**
 * The session that amends each of these. One that was withdrawn leaves room for another, and one that was exported counts
 * even after a purge. There are two only if a crash cut the opening of one short, which was then the earlier.
 */
export async function amendmentsOf(db: Database, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const links = await db
    .selectFrom('amendments')
    .leftJoin('sessions', 'id', 'session_id')
    .select(['original_id', 'session_id'])
    .where((eb) => eb.or([eb('exported', '=', 1), eb('id', 'is not', null)]))
    .where('original_id', 'in', ids)
    .orderBy('exported')
    .orderBy('created_at')
    .execute();
  return new Map(links.map(({ original_id, session_id }) => [original_id, session_id]));
}

export const amendmentOf = async (db: Database, id: string) => (await amendmentsOf(db, [id])).get(id);

/** The amendment whose export has taken the place of this session's, even if it has been purged since. */
export async function supersededBy({ db, store }: Stores, id: string): Promise<string | null> {
  const links = await db.selectFrom('amendments').selectAll().where('original_id', '=', id).execute();
  for (const { session_id, exported } of links) {
    // After a crash, the row can be a step behind the file.
    if (exported || (await loadUnlessDamaged(store, session_id))?.export_report?.event_id) return session_id;
  }
  return null;
}

/** The session that this one amends, the one that that amends, and so on. */
export async function originalsOf(db: Database, id: string): Promise<string[]> {
  const link = await db.selectFrom('amendments').select('original_id').where('session_id', '=', id).executeTakeFirst();
  return link ? [link.original_id, ...(await originalsOf(db, link.original_id))] : [];
}

/** A session that was an amendment stops being one when it is placed in an empty slot. */
export async function writeAmendment(transaction: Database, session: Session, wasOne: boolean): Promise<void> {
  if (!session.supersedes && !wasOne) return;
  await transaction.deleteFrom('amendments').where('session_id', '=', session.id).execute();
  if (!session.supersedes || session.closed === 'withdrawn') return;
  const exported = session.export_report?.event_id ? 1 : 0;
  const link = { session_id: session.id, original_id: session.supersedes.session, exported };
  await transaction.insertInto('amendments').values(link).execute();
}

/** Gives a session its own copy of another's files, corrections, mappings, mendings and replies of the model. */
export async function copyInputs(store: Store, from: Session, to: string): Promise<void> {
  const [source, target] = [sessionArtifacts(store, from.id), sessionArtifacts(store, to)];
  const corrections = from.corrections.map((each) => ({ ...each, name: 'A correction' }));
  const mappings = (from.mappings ?? []).map((each) => ({ ...each, name: 'A mapping' }));
  const mendings = (from.mendings ?? []).map((each) => ({ ...each, name: 'A mending' }));
  for (const blob of [...from.files, ...corrections, ...mappings, ...mendings]) {
    // A try that ran out of time may have copied it.
    if (await isIntact(target, blob)) continue;
    const copy = await target.put('raw', chunksOf(await openArtifact(source, blob)));
    if (copy.sha256 !== blob.sha256) throw new DamagedArtifact(blob.name);
  }
  for (const key of await store.list(`${sessionKey(from.id)}/replies`)) {
    await target.memo.set(key, (await source.memo.get(key))!);
  }
}
