// Reads a column's terms as the values of expressions. What is worked out for a column serves every rule.
import { startsByCount } from '../../base/compact/index.ts';
import type { FieldType } from '../../base/values/index.ts';
import {
  type Exact,
  isNumber,
  type List,
  LONG,
  pack,
  parserFor,
  scalarOf,
  unpack,
  type Value,
} from '../../contract/expressions/index.ts';
import { NONE, type Terms } from '../../rdf/graph/index.ts';
import { type FieldColumn, type Records, recordOf, UNREADABLE } from '../records/index.ts';

export type Reader = (record: number) => Value;

/** What an empty cell counts as. */
type Empty = null | undefined;

/** Converted values are kept in a table of this many places, so memory is the same for any number of records. */
const CACHE_SIZE = 1 << 13;

function perColumn<Rest extends unknown[], Result>(work: (column: FieldColumn, ...rest: Rest) => Result): typeof work {
  const results = new WeakMap<FieldColumn, Result>();
  return (column, ...rest) => results.get(column) ?? results.set(column, work(column, ...rest)).get(column)!;
}

export function valueReader(column: FieldColumn, terms: Terms, type: FieldType, empty: Empty): Reader {
  const parse = parserFor(type);
  const convert = (term: number) => {
    if (term === NONE) return empty;
    return terms.form(term).datatype === UNREADABLE ? undefined : parse(terms.text(term));
  };
  const { values } = column;
  if (isNumber(scalarOf(type))) {
    const numbers = packedNumbers(column, terms, convert);
    return (record) => (Number.isNaN(numbers[record]) ? convert(values[record]!) : unpack(numbers[record]!));
  }
  // The table starts out full of `NONE`, and so of its value.
  const cachedTerms = new Int32Array(CACHE_SIZE);
  const cachedValues = new Array<Value>(CACHE_SIZE).fill(empty);
  return (record) => {
    const term = values[record]!;
    const place = term & (CACHE_SIZE - 1);
    if (cachedTerms[place] !== term) {
      cachedValues[place] = convert(term);
      cachedTerms[place] = term;
    }
    return cachedValues[place];
  };
}

/**
 * Each record's number, or NaN where it has none that can be packed. Amounts are too many for a cache, and a sum over
 * linked records reads them in no order. Here each is parsed once, in the order in which the dictionary holds them.
 */
const packedNumbers = perColumn(({ values }, terms: Terms, convert: (term: number) => Value) => {
  /** For each term, one more than the first record that has it. */
  const firstRecords = new Int32Array(terms.size);
  const numbers = new Float64Array(values.length);
  for (let record = 0; record < values.length; record++) {
    const term = values[record]!;
    if (firstRecords[term]! > 0) numbers[record] = numbers[firstRecords[term]! - 1]!;
    else {
      const value = convert(term);
      numbers[record] = value === undefined || value === null ? Number.NaN : pack(value as Exact);
      firstRecords[term] = record + 1;
    }
  }
  return numbers;
});

/** For each record, the record that it refers to, or -1. */
const referredRecords = perColumn(({ values }, target: Records) => {
  const referred = new Int32Array(values.length);
  for (let record = 0; record < values.length; record++) {
    referred[record] = values[record] === NONE ? -1 : recordOf(target, values[record]!);
  }
  return referred;
});

export function referenceReader(column: FieldColumn, target: Records, empty: Empty): Reader {
  const { values } = column;
  const referred = referredRecords(column, target);
  return (record) => (referred[record]! >= 0 ? referred[record] : values[record] === NONE ? empty : undefined);
}

/** Groups the referring records by the record that they name, with a counting sort. */
export const referrers = perColumn((column, target: Records): Reader => {
  const owners = referredRecords(column, target);
  const starts = startsByCount(owners, -1, target.nodes.length - 1);
  const sorted = new Int32Array(owners.length);
  // Filling moves each entry to the end of its run, which is the start of the next. Records that name none come first.
  for (let record = 0; record < owners.length; record++) sorted[starts[owners[record]! + 1]!++] = record;
  const longLists = new Map<number, List>();
  return (owner) => {
    const start = starts[owner]!;
    const list: List = { length: starts[owner + 1]! - start, at: (index) => sorted[start + index] };
    if (list.length < LONG) return list;
    return longLists.get(owner) ?? longLists.set(owner, list).get(owner);
  };
});
