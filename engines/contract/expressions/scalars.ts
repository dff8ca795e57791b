// What each scalar type can do, in one table.
import type { FieldType } from '../../base/values/index.ts';
import { compare, type Exact, formatNumber, numberKey, parseNumber } from './numbers.ts';
import {
  compareMoments,
  compareSpans,
  formatMoment,
  formatSpan,
  instant,
  type Moment,
  type MomentType,
  parseMoment,
  parseSpan,
  type Span,
} from './time.ts';
import { is, type Key, type Order, type Scalar, scalarOf, type Type, type Value } from './types.ts';

interface Behaviour<Of> extends Order<Of> {
  /** From a well-formed XSD lexical form, and back. */
  parse(lexical: string): Of;
  format(value: Of): string;
}

const text: Behaviour<string> = {
  parse: String,
  format: String,
  key: (value) => value,
  compare: (a, b) => (a === b ? 0 : a < b ? -1 : 1),
};

const truth: Behaviour<boolean> = {
  parse: (lexical) => lexical === 'true' || lexical === '1',
  format: String,
  key: (value) => value,
  compare: (a, b) => Number(a) - Number(b),
};

const number: Behaviour<Exact> = { parse: parseNumber, format: formatNumber, key: numberKey, compare };

const moment = (type: MomentType): Behaviour<Moment> => ({
  parse: (lexical) => parseMoment(lexical, type),
  format: (value) => formatMoment(value, type),
  key: (value) => (value.offset === undefined ? numberKey(value.local) : `${numberKey(instant(value))}Z`),
  compare: compareMoments,
  family: ({ offset }) => offset === undefined,
});

const span: Behaviour<Span> = {
  parse: parseSpan,
  format: formatSpan,
  key: ({ months, seconds }) => `${months} ${numberKey(seconds)}`,
  compare: compareSpans,
  family: ({ months }) => months,
};

export const SCALARS: Record<Scalar, Behaviour<Value>> = {
  string: text,
  boolean: truth,
  integer: number,
  decimal: number,
  date: moment('date'),
  datetime: moment('datetime'),
  time: moment('time'),
  duration: span,
};

export const isScalar = (type: Type): type is Scalar => typeof type === 'string' && type !== 'null';

/** Undefined for lists and maps, which have no key. */
export function keyFor(type: Type): ((value: Value) => Key) | undefined {
  return isScalar(type) ? SCALARS[type].key : is('record', type) || type === 'null' ? Number : undefined;
}

/** Reads the well-formed lexical forms of a field's type. */
export function parserFor(type: FieldType): (lexical: string) => Value {
  return type === 'year' ? (lexical) => Number.parseInt(lexical, 10) : SCALARS[scalarOf(type)].parse;
}
