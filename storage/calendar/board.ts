// What the statuses of a contract's slots follow from.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { type BoardFacts, type Column, columnsOf } from '../../domain/programme/board.ts';
import { spanOf } from '../../domain/programme/expectation.ts';
import { isPeriod, laterOf, type Period, type PeriodSettings, periodAt } from '../../domain/programme/period.ts';
import { batchesOf } from '../database/batches.ts';
import type { Database } from '../database/index.ts';
import type { SupplierRef } from '../suppliers/suppliers.ts';
import { markOf, standingMarks } from './marks.ts';

/** A contract's slots or, with `supplierId`, those of one supplier. */
export interface BoardScope {
  contract: string;
  settings: PeriodSettings;
  supplierId?: string;
}

const expectationsIn = (db: Database, { contract, supplierId }: BoardScope) =>
  db
    .selectFrom('supplier_contracts')
    .where('contract', '=', contract)
    .$if(supplierId !== undefined, (query) => query.where('supplier_id', '=', supplierId!));

const deliveriesIn = (db: Database, { contract, supplierId }: BoardScope) =>
  db
    .selectFrom('deliveries')
    .where('contract', '=', contract)
    .where('state', 'in', ['current', 'open', 'purged'])
    .$if(supplierId !== undefined, (query) => query.where('supplier_id', '=', supplierId!));

const marksIn = (db: Database, { contract, supplierId }: BoardScope) =>
  standingMarks(db, contract).$if(supplierId !== undefined, (query) =>
    query.where((eb) => eb.or([eb('supplier_id', '=', supplierId!), eb('supplier_id', 'is', null)])),
  );

/** The periods are in their order. */
export async function boardFacts(db: Database, scope: BoardScope, periods: Period[]): Promise<BoardFacts> {
  const [from = '', to = ''] = [periods[0], periods.at(-1)];
  const expectations = await expectationsIn(db, scope).select(['supplier_id', 'first_day', 'last_day']).execute();
  // A row for each delivery would take the driver ten times as long as the index takes to give them.
  const deliveries = await deliveriesIn(db, scope)
    .select(['state', 'period', sql<string>`string_agg(supplier_id, ',')`.as('suppliers')])
    .where('period', '>=', from)
    .where('period', '<=', to)
    .groupBy(['state', 'period'])
    .$narrowType<{ state: 'open' | 'current' | 'purged' }>()
    .execute();
  const marks = await marksIn(db, scope).where('period', '>=', from).where('period', '<=', to).execute();
  return {
    expectations,
    deliveries: deliveries.map((each) => ({ ...each, suppliers: each.suppliers.split(',') })),
    marks: marks.map((row) => ({ ...markOf(row), supplier_id: row.supplier_id })),
  };
}

const SLOTS_IN_A_TURN = 30_000;

/** Other requests are served while a large board is worked out. */
export async function loadColumns(db: Database, scope: BoardScope, periods: Period[], now: number): Promise<Column[]> {
  const facts = await boardFacts(db, scope, periods);
  const columns: Column[] = [];
  for (const some of batchesOf(periods, Math.ceil(SLOTS_IN_A_TURN / (facts.expectations.length + 1)))) {
    if (columns.length > 0) await nextTurn();
    columns.push(...columnsOf(scope.settings, some, facts, now));
  }
  return columns;
}

export interface Extent {
  /** The first and the last period that has a slot. Without any, both are the present one. */
  first: Period;
  last: Period;
  /** How many open or current deliveries have no period, or one from before the contract changed its kind. */
  unplaced: number;
}

export async function extentOf(db: Database, scope: BoardScope, now: number): Promise<Extent> {
  const { settings } = scope;
  const present = periodAt(settings, now);
  const expectations = await expectationsIn(db, scope).select(['first_day', 'last_day']).distinct().execute();
  const delivered = await deliveriesIn(db, scope)
    .select((eb) => ['state', 'period', eb.fn.countAll<number>().as('count')])
    .groupBy(['state', 'period'])
    .execute();
  const marked = await marksIn(db, scope)
    .clearSelect()
    .select('period')
    .where('kind', '!=', 'closed')
    .distinct()
    .execute();
  const periods = [
    ...expectations
      .map((each) => spanOf(settings, each, now))
      .flatMap(({ from, until }) => [from, until ?? laterOf(from, present)]),
    ...[...delivered, ...marked].map(({ period }) => period).filter((period) => isPeriod(settings, period)),
  ].sort();
  const unplaced = delivered.filter(({ state, period }) => state !== 'purged' && !isPeriod(settings, period));
  return {
    first: periods[0] ?? present,
    last: periods.at(-1) ?? present,
    unplaced: unplaced.reduce((sum, { count }) => sum + Number(count), 0),
  };
}

/** Those that have a slot in any of the columns, by name. */
export async function suppliersIn(db: Database, columns: Column[]): Promise<(SupplierRef & { folded: string })[]> {
  const suppliers = await db
    .selectFrom('suppliers')
    .innerJoin('supplier_names', 'supplier_names.name', 'suppliers.name')
    .select(['id', 'suppliers.name', 'folded'])
    .orderBy('folded')
    .orderBy('id')
    .execute();
  return suppliers.filter(({ id }) => columns.some(({ slots }) => slots.has(id)));
}
