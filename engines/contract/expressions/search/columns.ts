// What an index keeps of each item: for a condition on the item alone its result, and for a comparison with a value
// from outside the rank of the item's own value.
import { lowerBound } from '../../../base/compact/index.ts';
import { attempt, type Code, type Comparison, type Frame, type Side } from '../code.ts';
import { ExpressionError } from '../error.ts';
import type { Key, Order, Value } from '../types.ts';
import { ANY, EMPTY, type Outcomes, outcomeOf } from './outcomes.ts';

/** An item's entry, or an outside value's: a rank from 0 up, or else the negative of the outcomes that it leads to. */
export type Entry = number;

export interface Column {
  entries: Int32Array;
  /** The entry of a value from outside. */
  locate?(side: Side, frame: Frame): Entry;
}

/** Runs `read` with each item in the search's variable. */
export type EachItem = <Result>(read: () => Result) => Result[];

export const conditionColumn = ({ run }: Code, eachItem: EachItem, frame: Frame): Column => ({
  entries: Int32Array.from(eachItem(() => -outcomeOf(attempt(run, frame)))),
});

/** The rank of an empty value, where that is a value of its own. */
const BLANK = 0;
/** The other values have even ranks, so that one from outside can fall between two of them. */
const rankAt = (position: number) => 2 * position + 2;

export const isEquality = ({ holds }: Comparison) => holds(-1) === holds(1);

export function rankColumn(comparison: Comparison, inner: Side, eachItem: EachItem, frame: Frame): Column {
  const { key, compare, family } = comparison.order;
  const readings = eachItem(() => readingOf(inner, frame));
  const values = readings.filter((reading) => typeof reading === 'object').map(({ value }) => value);
  const ranked = commonestFamily(values, comparison.order);
  const isRanked = (value: Value) => !family || (ranked !== undefined && family(value) === ranked);

  const distinct = [...new Map(values.filter(isRanked).map((value) => [key(value), value])).values()];
  // To tell equal from unequal, any order will do.
  if (!isEquality(comparison)) distinct.sort((a, b) => compare(a, b)!);
  const ranks = new Map(distinct.map((value, position) => [key(value), rankAt(position)]));
  const between = (value: Value) =>
    rankAt(isEquality(comparison) ? 0 : lowerBound(distinct.length, (at) => compare(distinct[at], value)!, 0)) - 1;

  const entryOf = (reading: Reading): Entry => {
    if (typeof reading === 'number') return reading;
    return isRanked(reading.value) ? (ranks.get(key(reading.value)) ?? between(reading.value)) : -ANY;
  };
  return { entries: Int32Array.from(readings, entryOf), locate: (side, now) => entryOf(readingOf(side, now)) };
}

/** A value that is yet to be ranked, or an entry that needs no ranking. */
type Reading = { value: Value } | Entry;

function readingOf({ code, emptyIsValue }: Side, frame: Frame): Reading {
  const value = attempt(code.run, frame);
  if (value === null) return emptyIsValue?.(frame) ? BLANK : -EMPTY;
  return value === undefined || value instanceof ExpressionError ? -outcomeOf(value) : { value };
}

/** Only one family of values can be ranked. An item of another is never passed over for that value. */
function commonestFamily(values: Value[], { family }: Order): Key | undefined {
  if (!family) return undefined;
  const counts = new Map<Key | undefined, number>();
  for (const each of values.map(family)) counts.set(each, (counts.get(each) ?? 0) + 1);
  counts.delete(undefined);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

export const outcomesOf = (entry: Entry): Outcomes => (entry < 0 ? -entry : 0);
