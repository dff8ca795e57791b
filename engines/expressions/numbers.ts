// Exact arithmetic. A safe integer may be a JavaScript number, which is much faster; nothing else ever is.
import Big from 'big.js';
import { ExpressionError } from './error.ts';

export type Exact = number | Big;

const Decimal = Big();
/** The decimal places of a quotient that does not end. */
Decimal.DP = 30;
/** Multiplying and dividing cost the product of the operands' digits. */
const MAX_DIGIT_PAIRS = 1e7;

const big = (value: Exact) => (typeof value === 'number' ? new Decimal(value) : value);

export function parseNumber(lexical: string): Exact {
  if (lexical.length < 16 && !lexical.includes('.')) {
    const number = Number(lexical);
    if (Number.isSafeInteger(number)) return number + 0;
  }
  return new Decimal(lexical[0] === '+' ? lexical.slice(1) : lexical);
}

export const formatNumber = (value: Exact) => (typeof value === 'number' ? String(value) : value.toFixed());

export const toNumber = (value: Exact) => (typeof value === 'number' ? value : value.toNumber());

export function numberKey(value: Exact): number | string {
  if (typeof value === 'number') return value;
  const whole = value.e >= value.c.length - 1 && value.e < 16 ? value.toNumber() : Number.NaN;
  return Number.isSafeInteger(whole) ? whole : value.toString();
}

export function compare(a: Exact, b: Exact): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : big(a).cmp(b);
}

export function add(a: Exact, b: Exact): Exact {
  return typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b) ? a + b : big(a).plus(b);
}

export const negate = (value: Exact): Exact => (typeof value === 'number' ? 0 - value : value.neg());

export function subtract(a: Exact, b: Exact): Exact {
  return typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a - b) ? a - b : big(a).minus(b);
}

export function multiply(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a * b)) return a * b;
  return affordable(big(a), big(b)).times(b);
}

export const divide = (a: Exact, b: Exact): Exact => affordable(big(a), big(divisor(b))).div(b);

export function remainder(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && b !== 0) return a % b;
  return affordable(big(a), big(divisor(b))).mod(b);
}

/** Half away from zero, as spreadsheets round. */
export function round(value: Exact, places: Exact = 0): Exact {
  if (Math.abs(toNumber(places)) > 1000) throw new ExpressionError('round takes at most 1000 places');
  return big(value).round(toNumber(places), Big.roundHalfUp);
}

export const truncate = (value: Exact): Exact => (typeof value === 'number' ? value : value.round(0, Big.roundDown));

export function floor(value: Exact): Exact {
  return typeof value === 'number' ? value : value.round(0, value.s < 0 ? Big.roundUp : Big.roundDown);
}

function divisor(value: Exact): Exact {
  if (compare(value, 0) === 0) throw new ExpressionError('division by zero');
  return value;
}

function affordable(a: Big, b: Big): Big {
  const digits = (value: Big) => value.c.length + Math.abs(value.e);
  if (digits(a) * digits(b) > MAX_DIGIT_PAIRS) throw new ExpressionError('the numbers have too many digits');
  return a;
}
