// Most numbers are written as XSD writes them, and can be read straight from a pool's bytes with no string made.
import type { TextPool } from '../compact/index.ts';

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;

/** A number of this many characters has units that are a safe integer. */
const SAFE_LENGTH = 15;

/** How many decimal places an entry such as `-12.50` has. It is -1 for any other spelling, such as `+1`, `01` or `-0.5`. */
export function placesOf({ bytes, offsets }: TextPool, id: number): number {
  const end = offsets[id + 1]!;
  const isNegative = bytes[offsets[id]!] === MINUS;
  const first = offsets[id]! + (isNegative ? 1 : 0);
  let point = end;
  for (let at = first; at < end; at++) {
    const byte = bytes[at]!;
    if (byte === POINT && point === end) point = at;
    else if (byte < ZERO || byte > NINE) return -1;
  }
  if (point <= first || point === end - 1) return -1;
  if (bytes[first] === ZERO && (isNegative || point > first + 1)) return -1;
  return point === end ? 0 : end - point - 1;
}

/** A number in units of its last place, so `-12.50` gives -1250. It is NaN where that could be inexact. */
export function unitsOf({ bytes, offsets }: TextPool, id: number): number {
  const start = offsets[id]!;
  const end = offsets[id + 1]!;
  if (end - start > SAFE_LENGTH) return Number.NaN;
  let units = 0;
  for (let at = start; at < end; at++) if (bytes[at]! >= ZERO) units = units * 10 + bytes[at]! - ZERO;
  return bytes[start] === MINUS ? -units : units;
}

const POWERS_OF_TEN = Float64Array.from({ length: SAFE_LENGTH }, (_, power) => Number(`1e${power}`));

/** What `Number` makes of a plain number, since dividing two exact doubles rounds once. Otherwise NaN. */
export function roughValueOf(pool: TextPool, id: number): number {
  const places = placesOf(pool, id);
  return places < 0 || places >= SAFE_LENGTH ? Number.NaN : unitsOf(pool, id) / POWERS_OF_TEN[places]!;
}
