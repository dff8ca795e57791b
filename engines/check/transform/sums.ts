import type { EntityAccount } from '../../../domain/run/account.ts';
import { fillAt, type TextPool, tally } from '../../base/compact/index.ts';
import { placesOf, unitsOf } from '../../base/values/index.ts';
import type { Entity, Field } from '../../contract/model/index.ts';
import { NONE, type Terms } from '../../rdf/graph/index.ts';
import { type Records, UNREADABLE } from '../records/index.ts';
import { isCompared } from './cells.ts';

/** Two integers below this add up to a safe one. */
const FULL = 2 ** 52;
const MOST_RUNNING_PLACES = 15;

/** Whether a field holds a quantity. An integer that has a pattern or is unique is a code too. */
export function isSummed(field: Field, key: string[]): boolean {
  const isQuantity = field.type === 'decimal' || (field.type === 'integer' && !field.unique && !field.pattern);
  return isQuantity && !isCompared(field, key);
}

export function entityAccount(terms: Terms, entity: Entity, { nodes, fields }: Records): EntityAccount {
  const counts = new Int32Array(terms.size);
  const sums = entity.fields.flatMap((field, index) =>
    isSummed(field, entity.key) ? [[field.name, exactSum(terms, fields[index]!.values, counts)]] : [],
  );
  return { name: entity.name, records: nodes.length, sums: Object.fromEntries(sums) };
}

/** The sum of the readable values, with as many decimal places as the longest has. It leaves `counts` zero again. */
function exactSum({ pool, forms }: Terms, values: Int32Array, counts: Int32Array): string {
  const unreadable = forms.findIndex(({ datatype }) => datatype === UNREADABLE);
  // Totals by the number of decimal places, in units of the last place.
  const running = new Float64Array(MOST_RUNNING_PLACES);
  const totals = new Map<number, bigint>();
  const carry = (scale: number, units: bigint) => totals.set(scale, (totals.get(scale) ?? 0n) + units);
  const distinct = tally(values, counts);
  let places = 0;
  for (let index = 0; index < distinct.length; index++) {
    const term = distinct[index]!;
    if (term === NONE || pool.tag(term) === unreadable) continue;
    const scale = scaleOf(pool, term);
    if (scale > places) places = scale;
    const units = unitsOf(pool, term) * counts[term]!;
    if (Math.abs(units) < FULL && Math.abs(running[scale]!) < FULL) running[scale]! += units;
    else carry(scale, BigInt(pool.text(term).replace('.', '')) * BigInt(counts[term]!));
  }
  fillAt(counts, distinct, 0);
  for (const [scale, units] of running.entries()) if (units !== 0) carry(scale, BigInt(units));
  const total = [...totals].reduce((sum, [scale, units]) => sum + units * 10n ** BigInt(places - scale), 0n);
  return withPoint(total, places);
}

function scaleOf(pool: TextPool, term: number): number {
  const places = placesOf(pool, term);
  return places >= 0 ? places : (pool.text(term).split('.')[1]?.length ?? 0);
}

function withPoint(units: bigint, places: number): string {
  const digits = String(units < 0n ? -units : units).padStart(places + 1, '0');
  const point = digits.length - places;
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${places > 0 ? '.' : ''}${digits.slice(point)}`;
}
