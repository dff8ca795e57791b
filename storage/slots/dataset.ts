// Which deliveries are a contract's dataset, now or at an earlier time.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BlobRef } from '../../domain/files/files.ts';
import { groupBy } from '../../domain/group-by.ts';
import { type PeriodSettings, yearOf } from '../../domain/programme/period.ts';
import type { FormerPlace } from '../../domain/session/slot.ts';
import { batchesOf } from '../database/batches.ts';
import type { Database } from '../database/index.ts';
import { type SupplierRef, supplierNamed } from '../suppliers/suppliers.ts';

const ROWS_IN_A_TURN = 5000;

interface Placed {
  session: string;
  /** With its present name. */
  supplier: SupplierRef;
  /** Null for a delivery that is unplaced, or whose contract has no periods. */
  period: string | null;
  accepted_at: string;
}

export interface AcceptedDelivery extends Placed {
  contract: { name: string; version: string };
  /** The hash of the manifest that was signed. */
  digest: string;
  /** Its package with the export. It changes once more, when every target has its receipt. */
  manifest: BlobRef;
  /** How many records each entity has. */
  records: Record<string, number>;
}

export type PurgedDelivery = Placed;

export interface DatasetScope {
  contract: string;
  /** Those of the contract's newest version. Without them, no delivery restates another. */
  settings?: Pick<PeriodSettings, 'every' | 'year_starts' | 'cumulative'>;
  /** Under `cumulative`, the latest up to this one. Unplaced deliveries are then left out. */
  period?: string;
  supplierId?: string;
  /** ISO 8601, in UTC with milliseconds. */
  asOf?: string;
}

/** Both are in the order of period and supplier. `purged` would be among `deliveries`, if they had not been purged. */
export async function datasetDeliveries(
  db: Database,
  scope: DatasetScope,
): Promise<{ deliveries: AcceptedDelivery[]; purged: PurgedDelivery[] }> {
  const { settings, period, supplierId } = scope;
  const isAsked = (each: Placed) =>
    (supplierId ?? each.supplier.id) === each.supplier.id &&
    (period === undefined ||
      (settings?.cumulative ? each.period !== null && each.period <= period : each.period === period));
  const found = (await (scope.asOf === undefined ? present(db, scope) : past(db, scope.contract, scope.asOf)))
    .filter(isAsked)
    .map((delivery) => ({ delivery, order: orderOf(delivery) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .map(({ delivery }) => delivery);
  await nextTurn();
  // Of the deliveries in one series, the latest restates the others.
  const seriesOf = ({ session, supplier, period }: Placed) => {
    if (period === null) return session;
    const span = settings?.cumulative === 'year' ? yearOf(settings, period) : settings?.cumulative ? '' : period;
    return `${supplier.id} ${span}`;
  };
  const kept = new Set<Placed>();
  for (const series of groupBy(found, seriesOf).values()) {
    const held = series.filter(isHeld);
    const latest = held.at(-1);
    // Two share a slot only at a time before their suppliers were merged.
    for (const each of held) if (each.period === latest!.period) kept.add(each);
    if (!latest || latest.period !== series.at(-1)!.period) kept.add(series.at(-1)!);
  }
  const all = found.filter((each) => kept.has(each));
  return { deliveries: all.filter(isHeld), purged: all.filter((each) => !isHeld(each)) };
}

const isHeld = (each: Placed): each is AcceptedDelivery => 'digest' in each;

const orderOf = ({ period, supplier, accepted_at, session }: Placed) =>
  [period ?? '', supplier.name, accepted_at, session].join('\t');

const rowsOf = (db: Database, contract: string) =>
  db
    .selectFrom('deliveries')
    .innerJoin('suppliers', 'suppliers.id', 'supplier_id')
    .selectAll('deliveries')
    .select('name')
    .where('contract', '=', contract);

type Row = Awaited<ReturnType<ReturnType<typeof rowsOf>['execute']>>[number];

function deliveryOf(row: Row): AcceptedDelivery | PurgedDelivery {
  const supplier = { id: row.supplier_id, name: row.name };
  const placed = { session: row.session_id, supplier, period: row.period || null, accepted_at: row.accepted_at! };
  if (row.digest === null) return placed;
  const contract = { name: row.contract, version: row.contract_version };
  return {
    ...placed,
    contract,
    digest: row.digest,
    manifest: JSON.parse(row.manifest!),
    records: JSON.parse(row.records!),
  };
}

async function present(db: Database, { contract, settings, period, supplierId }: DatasetScope): Promise<Placed[]> {
  const rows = await rowsOf(db, contract)
    .where('state', 'in', ['current', 'purged'])
    .$if(supplierId !== undefined, (query) => query.where('supplier_id', '=', supplierId!))
    .$if(period !== undefined, (query) => query.where('period', settings?.cumulative ? '<=' : '=', period!))
    .execute();
  const found: Placed[] = [];
  for (const batch of batchesOf(rows, ROWS_IN_A_TURN)) {
    if (found.length > 0) await nextTurn();
    found.push(...batch.map(deliveryOf));
  }
  return found;
}

async function past(db: Database, contract: string, time: string): Promise<Placed[]> {
  const rows = await rowsOf(db, contract)
    .where('accepted_at', '<=', time)
    .where((eb) => eb.or([eb('ended_at', 'is', null), eb('ended_at', '>', time)]))
    .execute();
  const found: Placed[] = [];
  for (const row of rows) {
    const places: FormerPlace[] = JSON.parse(row.former_places ?? '[]');
    const then = places.find(({ until }) => until > time);
    const supplier = then && ((await supplierNamed(db, then.supplier)) ?? { id: then.supplier, name: then.supplier });
    found.push({ ...deliveryOf(row), ...(then && supplier && { supplier, period: then.period }) });
  }
  return found;
}
