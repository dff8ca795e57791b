// What the database holds of a session. All of it follows from `session.json`, and can be made again.
import { HEALTHS, NEXT_ACTIONS } from '../../domain/session/health.ts';
import type { Session } from '../../domain/session/session.ts';
import { STAGES } from '../../domain/session/stages.ts';
import { rowOf, type SessionRow } from '../../domain/session/view.ts';
import { fold } from '../database/fold.ts';
import { type Database, exclusively, prepared, type Tables } from '../database/index.ts';
import { forgetDelivery, writeDelivery } from '../slots/rows.ts';
import { registerSupplier, type SupplierRef, supplierKey } from '../suppliers/suppliers.ts';
import { writeAmendment } from './amendments.ts';
import { addCounts, causeKeysOf, countsOf } from './counts.ts';
import { writeFiles } from './duplicates.ts';
import { standingOf } from './standing.ts';
import { writeSuccessor } from './superseded.ts';

/** Sorts after every time. */
const NEVER = 'never';

function columnsOf(session: Session, row: SessionRow, supplier: SupplierRef): Tables['sessions'] {
  const { id, error_count, warning_count, created_at, updated_at } = row;
  return {
    ...{ id, error_count, warning_count, created_at, updated_at },
    revision: session.revision,
    standing: standingOf(row),
    contract: row.contract.name,
    supplier_id: supplier.id,
    supplier_key: supplierKey(supplier),
    stage_rank: STAGES.indexOf(row.current_stage),
    health_rank: HEALTHS.indexOf(row.health),
    next_action_rank: row.next_action ? NEXT_ACTIONS.indexOf(row.next_action) : NEXT_ACTIONS.length,
    due_key: row.due_at ?? NEVER,
    recency: row.closed ? `0 ${updated_at}` : `1 ${created_at}`,
    search: [id, ...session.files.map(({ name }) => name)].map(fold).join('\n'),
  };
}

const selectRow = prepared((db, { id }: { id: string }) =>
  db
    .selectFrom('sessions')
    .innerJoin('session_rows', 'session_id', 'id')
    .select(['revision', 'supplier_id', 'json'])
    .where('id', '=', id),
);

const putColumns = prepared((db, { id, ...columns }: Tables['sessions']) =>
  db
    .insertInto('sessions')
    .values({ id, ...columns })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(columns)),
);

const putJson = prepared((db, { session_id, json }: Tables['session_rows']) =>
  db
    .insertInto('session_rows')
    .values({ session_id, json })
    .onConflict((conflict) => conflict.column('session_id').doUpdateSet({ json })),
);

async function storedRow(db: Database, id: string) {
  const [found] = await selectRow(db, { id });
  return found && { ...found, row: JSON.parse(found.json) as SessionRow };
}

/**
 * The caller holds the session's lock, and gives what its file now holds. With `restoring` it holds no lock, so a row
 * with a higher revision stays, and the answer is `ahead`.
 */
export const writeRow = (db: Database, session: Session, { restoring = false } = {}) =>
  exclusively(db, async (transaction) => {
    const { id: session_id, revision } = session;
    const before = await storedRow(transaction, session_id);
    if (restoring && before && before.revision > revision) return 'ahead';
    const row = rowOf(session);
    const json = JSON.stringify(row);
    if (!restoring && before?.revision === revision && before.json === json) return 'written';

    const supplier = await registerSupplier(transaction, session.supplier);
    await putColumns(transaction, columnsOf(session, row, supplier));
    await putJson(transaction, { session_id, json });
    if (restoring || before?.row.causes.length) {
      await transaction.deleteFrom('session_causes').where('session_id', '=', session_id).execute();
    }
    const causes = causeKeysOf(row).map((cause) => ({ session_id, cause }));
    if (causes.length > 0) await transaction.insertInto('session_causes').values(causes).execute();
    await writeFiles(transaction, session, restoring);
    await writeAmendment(transaction, session, !!before?.row.supersedes);
    await writeSuccessor(transaction, session);
    await writeDelivery(transaction, session, supplier.id);
    const gone = before ? countsOf(before.row, before.supplier_id, -1) : [];
    await addCounts(transaction, [...gone, ...countsOf(row, supplier.id, 1)]);
    return 'written';
  });

/** Gives the id of the session's supplier, if it had a row. */
export const deleteRow = (db: Database, id: string) =>
  exclusively(db, async (transaction) => {
    const before = await storedRow(transaction, id);
    if (before) await addCounts(transaction, countsOf(before.row, before.supplier_id, -1));
    await transaction.deleteFrom('sessions').where('id', '=', id).execute();
    await forgetDelivery(transaction, id);
    await transaction.deleteFrom('amendments').where('session_id', '=', id).where('exported', '=', 0).execute();
    return before?.supplier_id;
  });

export async function rowIds(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom('sessions')
    .innerJoin('session_rows', 'session_rows.session_id', 'id')
    .innerJoin('deliveries', 'deliveries.session_id', 'id')
    .select('id')
    .execute();
  return rows.map(({ id }) => id);
}

/** The sessions that no workflow has changed yet, so that one may never have been started. */
export async function untouchedIds(db: Database): Promise<string[]> {
  return (await db.selectFrom('sessions').select('id').where('revision', '=', 1).execute()).map(({ id }) => id);
}

export async function openIds(db: Database): Promise<string[]> {
  const rows = await db.selectFrom('sessions').select('id').where('recency', 'like', '1 %').orderBy('id').execute();
  return rows.map(({ id }) => id);
}
