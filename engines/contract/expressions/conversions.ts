import { DATATYPES, readingsOf } from '../../base/values/index.ts';
import { isWellFormed } from '../../rdf/xsd/index.ts';
import { ExpressionError } from './error.ts';
import { add, multiply, negate, parseNumber } from './numbers.ts';
import { parserFor } from './scalars.ts';
import type { Span } from './time.ts';
import type { Scalar, Value } from './types.ts';

const SAMPLES: Record<Scalar, string> = {
  string: 'text',
  boolean: 'true',
  integer: '12',
  decimal: '12.5',
  date: '2026-03-31',
  datetime: '2026-03-31T14:30:00',
  time: '14:30:00',
  duration: 'P30D',
};

/** CEL's own way to write a duration, such as `1h30m`: its units, and the seconds in each. */
const CEL_UNITS = Object.entries({ h: '3600', m: '60', s: '1', ms: '0.001', us: '0.000001', ns: '0.000000001' });
const CEL_DURATION = new RegExp(`^(-)?(?=\\d)${CEL_UNITS.map(([unit]) => `(?:(\\d+(?:\\.\\d+)?)${unit})?`).join('')}$`);

export function fromText(text: string, type: Scalar): Value {
  if (isWellFormed(text, DATATYPES[type])) return parserFor(type)(text);
  const value = type === 'duration' ? celDuration(text) : undefined;
  if (value !== undefined) return value;
  throw new ExpressionError(`"${text.slice(0, 80)}" cannot be read as ${type}, which is written like ${SAMPLES[type]}`);
}

/** With no column to tell how a text is spelled, it is read only if it can mean one thing. */
export function fromSpelled(text: string, type: Scalar): Value {
  const readings = isWellFormed(text, DATATYPES[type]) ? [] : readingsOf(text, type, {});
  if (readings.length < 2) return fromText(readings[0] ?? text, type);
  throw new ExpressionError(`"${text.slice(0, 80)}" could mean ${readings.join(' or ')}`);
}

function celDuration(text: string): Span | undefined {
  const [whole, minus, ...amounts] = CEL_DURATION.exec(text) ?? [];
  if (!whole) return undefined;
  const seconds = CEL_UNITS.map(([, size], at) => multiply(parseNumber(amounts[at] ?? '0'), parseNumber(size))).reduce(
    add,
  );
  return { months: 0, seconds: minus ? negate(seconds) : seconds };
}
