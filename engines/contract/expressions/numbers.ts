// Exact arithmetic. Most numbers fit a safe integer, with or without a decimal point, which is several times faster
// than big.js. Whatever does not fit, and whatever is rare, is left to it.
import Big from 'big.js';
import { ExpressionError } from './error.ts';

/** `units` is a safe integer, and the value is `units` × 10^-`scale`. */
class Scaled {
  constructor(
    readonly units: number,
    readonly scale: number,
  ) {}
}

/** A JavaScript number here is always a safe integer. */
export type Exact = number | Scaled | Big;

const Decimal = Big();
/** The decimal places of a quotient that does not end. */
Decimal.DP = 30;
const QUOTIENT_UNIT = 10n ** BigInt(Decimal.DP + 1);
/** Multiplying and dividing cost the product of the operands' digits. */
const MAX_DIGIT_PAIRS = 1e7;
/** A safe integer holds any 15 digits. */
const SAFE_DIGITS = 15;
const POWERS = Array.from({ length: SAFE_DIGITS + 1 }, (_, exponent) => 10 ** exponent);

function big(value: Exact): Big {
  if (typeof value === 'number') return new Decimal(value);
  return value instanceof Scaled ? new Decimal(`${value.units}e-${value.scale}`) : value;
}

const isSmall = (value: Exact): value is number | Scaled => typeof value === 'number' || value instanceof Scaled;

const scaleOf = (value: Exact) => (value instanceof Scaled ? value.scale : 0);

/** The value in units of 10^-`scale`, or NaN if that is no safe integer. */
function unitsAt(value: Exact, scale: number): number {
  const own = typeof value === 'number' ? value : value instanceof Scaled ? value.units : Number.NaN;
  const units = own * POWERS[scale - scaleOf(value)]!;
  return Number.isSafeInteger(units) ? units : Number.NaN;
}

function scaled(units: number, scale: number): Exact | undefined {
  if (!Number.isSafeInteger(units) || scale > SAFE_DIGITS) return undefined;
  return scale === 0 ? units : new Scaled(units, scale);
}

/** From digits with an optional sign and point. */
export function parseNumber(lexical: string): Exact {
  if (lexical.length > SAFE_DIGITS) return new Decimal(lexical[0] === '+' ? lexical.slice(1) : lexical);
  let units = 0;
  let scale = 0;
  for (let index = 0; index < lexical.length; index++) {
    const digit = lexical.charCodeAt(index) - 48;
    if (digit >= 0) units = units * 10 + digit;
    else if (lexical[index] === '.') scale = lexical.length - index - 1;
  }
  return scaled(lexical[0] === '-' ? 0 - units : units, scale)!;
}

/** From a form that may have an exponent. */
export const parseLiteral = (source: string): Exact => parseNumber(new Decimal(source).toFixed());

export const formatNumber = (value: Exact) => (typeof value === 'number' ? String(value) : big(value).toFixed());

export function toNumber(value: Exact): number {
  if (typeof value === 'number') return value;
  return value instanceof Scaled ? value.units / POWERS[value.scale]! : value.toNumber();
}

/** A scale is below this. */
const SCALES = SAFE_DIGITS + 1;

/** The value as one safe integer, for a typed array to hold, or NaN if it has too many digits for that. */
export function pack(value: Exact): number {
  const packed = unitsAt(value, scaleOf(value)) * SCALES + scaleOf(value);
  return Math.abs(packed) < 2 ** 52 ? packed : Number.NaN;
}

export function unpack(packed: number): Exact {
  const units = Math.floor(packed / SCALES);
  return packed === units * SCALES ? units : new Scaled(units, packed - units * SCALES);
}

/** Numbers of up to 15 digits are told apart by their nearest double, which a quotient of safe integers is. */
export function numberKey(value: Exact): number | string {
  const units = unitsAt(value, scaleOf(value));
  if (Math.abs(units) < POWERS[SAFE_DIGITS]!) return units / POWERS[scaleOf(value)]!;
  const exact = big(value);
  return exact.c.length <= SAFE_DIGITS && Math.abs(exact.e) < 300 ? exact.toNumber() : exact.toString();
}

export function compare(a: Exact, b: Exact): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const scale = Math.max(scaleOf(a), scaleOf(b));
  const gap = unitsAt(a, scale) - unitsAt(b, scale);
  return Number.isNaN(gap) ? big(a).cmp(big(b)) : gap;
}

export function add(a: Exact, b: Exact): Exact {
  const scale = Math.max(scaleOf(a), scaleOf(b));
  return scaled(unitsAt(a, scale) + unitsAt(b, scale), scale) ?? big(a).plus(big(b));
}

export const negate = (value: Exact): Exact =>
  scaled(0 - unitsAt(value, scaleOf(value)), scaleOf(value)) ?? big(value).neg();

export const subtract = (a: Exact, b: Exact): Exact => add(a, negate(b));

export function multiply(a: Exact, b: Exact): Exact {
  const product = scaled(unitsAt(a, scaleOf(a)) * unitsAt(b, scaleOf(b)), scaleOf(a) + scaleOf(b));
  return product ?? affordable(big(a), big(b)).times(big(b));
}

export function divide(a: Exact, b: Exact): Exact {
  const scale = Math.max(scaleOf(a), scaleOf(divisor(b)));
  const above = unitsAt(a, scale);
  const below = unitsAt(b, scale);
  if (Number.isNaN(above + below)) return affordable(big(a), big(b)).div(big(b));
  // The double nearest to a quotient of safe integers is whole only if the quotient is.
  for (let places = 0; Number.isSafeInteger(above * POWERS[places]!); places++) {
    const units = (above * POWERS[places]!) / below;
    if (Number.isInteger(units)) return scaled(units, places)!;
  }
  // big.js divides digit by digit. One place more than is kept decides the rounding.
  return new Decimal(`${(BigInt(above) * QUOTIENT_UNIT) / BigInt(below)}e-${Decimal.DP + 1}`).round(Decimal.DP);
}

export function remainder(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number' && b !== 0) return a % b;
  return affordable(big(a), big(divisor(b))).mod(big(b));
}

/** Half away from zero, as spreadsheets round. */
export function round(value: Exact, places: Exact = 0): Exact {
  if (Math.abs(toNumber(places)) > 1000) throw new ExpressionError('round takes at most 1000 places');
  const kept = toNumber(places);
  if (!isSmall(value) || kept < 0) return big(value).round(kept, Big.roundHalfUp);
  if (typeof value === 'number' || value.scale <= kept) return value;
  const unit = POWERS[value.scale - kept]!;
  const whole = Math.trunc(value.units / unit);
  const isUp = 2 * Math.abs(value.units - whole * unit) >= unit;
  return scaled(isUp ? whole + Math.sign(value.units) : whole, kept)!;
}

export const truncate = (value: Exact): Exact =>
  isSmall(value) ? Math.trunc(toNumber(value)) : value.round(0, Big.roundDown);

export const floor = (value: Exact): Exact =>
  isSmall(value) ? Math.floor(toNumber(value)) : value.round(0, value.lt(0) ? Big.roundUp : Big.roundDown);

function divisor(value: Exact): Exact {
  if (compare(value, 0) === 0) throw new ExpressionError('division by zero');
  return value;
}

function affordable(a: Big, b: Big): Big {
  const digits = (value: Big) => value.c.length + Math.abs(value.e);
  if (digits(a) * digits(b) > MAX_DIGIT_PAIRS) throw new ExpressionError('the numbers have too many digits');
  return a;
}
