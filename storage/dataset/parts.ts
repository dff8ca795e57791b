import type { BlobRef } from '../../domain/files/files.ts';
import type { Database } from '../database/index.ts';
import { keepPlainFile } from '../sessions/artifacts.ts';
import { sessionFileKey } from '../sessions/session-file.ts';
import { type Stores, withSessionLock } from '../sessions/stores.ts';

export interface PartRow {
  session_id: string;
  source: string;
  json: string;
}

/** Both databases take this many parameters. */
const IDS_AT_ONCE = 10_000;

export async function partRows(db: Database, sessions: string[]): Promise<PartRow[]> {
  const rows: PartRow[] = [];
  for (let start = 0; start < sessions.length; start += IDS_AT_ONCE) {
    const ids = sessions.slice(start, start + IDS_AT_ONCE);
    rows.push(...(await db.selectFrom('dataset_parts').selectAll().where('session_id', 'in', ids).execute()));
  }
  return rows;
}

/**
 * Moves scratch files among a session's artifacts. A purge holds the same lock while it empties the store, so nothing
 * can be written for a session after that.
 */
export const keepPart = ({ store, db }: Stores, row: PartRow, files: (BlobRef & { path: string })[]) =>
  withSessionLock(db, row.session_id, async (transaction) => {
    const { session_id: id, source, json } = row;
    const listed = await transaction.selectFrom('sessions').select('id').where('id', '=', id).executeTakeFirst();
    if (!listed || !(await store.read(sessionFileKey(id)))) return;
    await Promise.all(files.map(({ path, ...blob }) => keepPlainFile(store, id, path, blob)));
    await transaction
      .insertInto('dataset_parts')
      .values(row)
      .onConflict((conflict) => conflict.column('session_id').doUpdateSet({ source, json }))
      .execute();
  });
