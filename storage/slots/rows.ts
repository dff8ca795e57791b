// A session's row among the deliveries. It follows from `session.json` and from the row of its amendment, in whichever
// order the two are written.
import type { Session } from '../../domain/session/session.ts';
import { acceptedAt } from '../../domain/session/slot.ts';
import { type Database, prepared, type Tables } from '../database/index.ts';
import { datasetChanged } from '../dataset/index.ts';
import { holdersOf } from './slots.ts';

type Row = Tables['deliveries'];

const NO_CONTENT = {
  digest: null,
  manifest: null,
  records: null,
  compared_session: null,
  compared_period: null,
  cumulative: null,
};

/** The columns on which a copy of the dataset depends. */
const IN_DATASET = ['state', 'supplier_id', 'period'] as const;

const jsonOf = (value: unknown) => (value === undefined ? null : JSON.stringify(value));

const selectDelivery = prepared((db, { id }: { id: string }) =>
  db.selectFrom('deliveries').selectAll().where('session_id', '=', id),
);

export const deliveryRow = async (db: Database, id: string) => (await selectDelivery(db, { id }))[0];

const putDelivery = prepared((db, row: Row) =>
  db
    .insertInto('deliveries')
    .values(row)
    .onConflict((conflict) => conflict.column('session_id').doUpdateSet(row)),
);

export async function writeDelivery(transaction: Database, session: Session, supplier_id: string): Promise<void> {
  const before = await deliveryRow(transaction, session.id);
  const row = await deliveryOf(transaction, session, supplier_id);
  const wasAccepted = !!before?.accepted_at;
  // An acceptance is committed before `session.json` says so, and stands while the export goes on.
  if (wasAccepted && !row.accepted_at && session.stages.exported.outcome === 'running') return;
  // A purge that was cut short leaves the session in the store, and its slot may have been filled since.
  if (before?.state === 'purged' && (await isFilled(transaction, row))) return;
  if (before && (Object.keys(row) as (keyof Row)[]).every((column) => row[column] === before[column])) return;
  await putDelivery(transaction, row);
  if (
    before
      ? IN_DATASET.some((column) => row[column] !== before[column]) && (wasAccepted || row.accepted_at)
      : row.accepted_at
  ) {
    await datasetChanged(transaction, row.contract);
  }
  if (row.accepted_at && row.original_id) await supersede(transaction, row.original_id, row.accepted_at);
  // Only a store that was restored from an older backup takes an acceptance back.
  if (wasAccepted && !row.accepted_at && before.original_id) await reinstate(transaction, before.original_id);
}

const isFilled = async (db: Database, { contract, supplier_id, period }: Row) =>
  period !== '' && (await holdersOf(db, { contract, supplierId: supplier_id, period })).current !== undefined;

async function deliveryOf(db: Database, session: Session, supplier_id: string): Promise<Row> {
  const { compared_with } = session;
  const accepted_at = acceptedAt(session);
  const place = {
    session_id: session.id,
    contract: session.contract.name,
    contract_version: session.contract.version,
    supplier_id,
    period: session.period ?? '',
    original_id: session.supersedes?.session ?? null,
    accepted_at,
    former_places: jsonOf(session.former_places),
  };
  if (!accepted_at) return { ...place, ...NO_CONTENT, state: session.closed ? 'withdrawn' : 'open', ended_at: null };
  return {
    ...place,
    ...(await fateOf(db, session)),
    digest: session.digest,
    manifest: jsonOf(session.manifest),
    records: jsonOf(session.records),
    compared_session: compared_with ? (compared_with.session ?? '') : null,
    compared_period: compared_with ? (compared_with.period ?? '') : null,
    cumulative: session.contract.period?.cumulative ? 1 : 0,
  };
}

async function fateOf(db: Database, session: Session): Promise<Pick<Row, 'state' | 'ended_at'>> {
  if (session.retraction) return { state: 'retracted', ended_at: session.retraction.at };
  const amendment = await db
    .selectFrom('deliveries')
    .select('accepted_at')
    .where('original_id', '=', session.id)
    .where('accepted_at', 'is not', null)
    .executeTakeFirst();
  const ended_at = amendment?.accepted_at ?? (session.superseded_by && (session.superseded_at ?? session.updated_at));
  return ended_at ? { state: 'superseded', ended_at } : { state: 'current', ended_at: null };
}

const supersede = (transaction: Database, id: string, ended_at: string) =>
  transaction
    .updateTable('deliveries')
    .set({ state: 'superseded', ended_at })
    .where('session_id', '=', id)
    .where('state', 'in', ['current', 'purged', 'superseded'])
    .execute();

const reinstate = (transaction: Database, id: string) =>
  transaction
    .updateTable('deliveries')
    .set({ state: 'current', ended_at: null })
    .where('session_id', '=', id)
    .where('state', '=', 'superseded')
    .where('digest', 'is not', null)
    .execute();

/** Of an accepted delivery, its place and its times stay, so that a dataset can say that it lacks it. */
export async function forgetDelivery(transaction: Database, id: string): Promise<void> {
  const row = await deliveryRow(transaction, id);
  if (!row?.accepted_at)
    return void (await transaction.deleteFrom('deliveries').where('session_id', '=', id).execute());
  await datasetChanged(transaction, row.contract);
  const state = row.state === 'current' ? 'purged' : row.state;
  await transaction
    .updateTable('deliveries')
    .set({ ...NO_CONTENT, state })
    .where('session_id', '=', id)
    .execute();
}

export const beginChange = (db: Database, session_id: string) =>
  db
    .insertInto('changing_deliveries')
    .values({ session_id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();

export const endChange = (transaction: Database, id: string) =>
  transaction.deleteFrom('changing_deliveries').where('session_id', '=', id).execute();

export const unfinishedChanges = async (db: Database) =>
  (await db.selectFrom('changing_deliveries').selectAll().execute()).map(({ session_id }) => session_id);
