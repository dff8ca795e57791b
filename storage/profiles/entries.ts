// A profile is kept as what each confirmed session and each steward left of it. So taking one session's part away, when
// it is reopened, withdrawn or purged, uncovers what held before, and the order in which sessions are confirmed does not matter.
import { type ExpressionBuilder, sql } from 'kysely';
import { batchesOf } from '../database/batches.ts';
import { type Database, prepared, type Tables } from '../database/index.ts';

export interface ProfileRef {
  supplier_id: string;
  contract: string;
}

export type EntryRow = Tables['profile_entries'];

export interface NewEntry extends Omit<EntryRow, keyof ProfileRef | 'precedence' | 'in_force'> {
  /** Between entries of one decision, the later delivery has the newer looks. */
  delivered_at: string;
}

const ROWS_AT_ONCE = 500;

const isOf =
  ({ supplier_id, contract }: ProfileRef) =>
  ({ and }: ExpressionBuilder<Tables, 'profile_entries'>) =>
    and({ supplier_id, contract });

const isOutranked = sql<boolean>`exists (select 1 from profile_entries as later
  where later.supplier_id = profile_entries.supplier_id and later.contract = profile_entries.contract
    and later.id = profile_entries.id and later.precedence > profile_entries.precedence)`;

const dropOutranked = (transaction: Database, of: ProfileRef) =>
  transaction
    .updateTable('profile_entries')
    .set({ in_force: 0 })
    .where(isOf(of))
    .where('in_force', '=', 1)
    .where(isOutranked)
    .execute();

export const entriesInForce = prepared((db, of: ProfileRef) =>
  db.selectFrom('profile_entries').selectAll().where(isOf(of)).where('in_force', '=', 1).orderBy('at').orderBy('id'),
);

export async function addEntries(transaction: Database, of: ProfileRef, entries: NewEntry[]): Promise<void> {
  const rows = entries.map(({ delivered_at, ...entry }) => {
    const precedence = [entry.decided_at, delivered_at, entry.session_id ?? of.supplier_id].join(' ');
    return { ...entry, ...of, precedence, in_force: 1 };
  });
  for (const batch of batchesOf(rows, ROWS_AT_ONCE)) {
    await transaction.insertInto('profile_entries').values(batch).execute();
  }
  await dropOutranked(transaction, of);
}

export async function removeEntries(transaction: Database, of: ProfileRef, ids: string[]): Promise<void> {
  for (const batch of batchesOf(ids, ROWS_AT_ONCE)) {
    await transaction.deleteFrom('profile_entries').where(isOf(of)).where('id', 'in', batch).execute();
  }
}

/** Takes away a session's own entries or, by `decided_in`, all that rest on what was chosen in it. */
export async function removeEntriesOf(transaction: Database, session: string, by: 'session_id' | 'decided_in') {
  const [of] = await transaction
    .deleteFrom('profile_entries')
    .where(by, '=', session)
    .returning(['supplier_id', 'contract'])
    .execute();
  if (!of) return;
  const uncovered = transaction.updateTable('profile_entries').set({ in_force: 1 }).where(isOf(of));
  await uncovered.where(({ not }) => not(isOutranked)).execute();
}

/** Where both suppliers have an entry for the same layout or code, the later one is in force. */
export async function moveEntries(transaction: Database, fromId: string, intoId: string): Promise<void> {
  // What one had forgotten, the other keeps.
  const isKept = sql<boolean>`exists (select 1 from profile_entries as kept
    where kept.supplier_id in (${fromId}, ${intoId}) and kept.contract = profile_entries.contract
      and kept.id = profile_entries.id and kept.in_force = 1 and kept.json is not null)`;
  await transaction
    .deleteFrom('profile_entries')
    .where('supplier_id', 'in', [fromId, intoId])
    .where('json', 'is', null)
    .where(isKept)
    .execute();
  const moved = await transaction
    .updateTable('profile_entries')
    .set({ supplier_id: intoId })
    .where('supplier_id', '=', fromId)
    .returning('contract')
    .execute();
  for (const contract of new Set(moved.map((each) => each.contract))) {
    await dropOutranked(transaction, { supplier_id: intoId, contract });
  }
}
