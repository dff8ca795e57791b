// The results that a condition may have for a group of items, as a set of bits.
import { ExpressionError } from '../error.ts';
import type { Value } from '../types.ts';

export type Outcomes = number;

// Of two results, `&&` gives the one with the higher bit.
export const TRUE = 1;
export const EMPTY = 2;
export const FAULTY = 4;
export const ERROR = 8;
export const FALSE = 16;
const UNDECIDED = EMPTY | FAULTY | ERROR;
export const ANY = TRUE | FALSE | UNDECIDED;

/** Any value other than false counts as true. */
export function outcomeOf(result: Value | ExpressionError): Outcomes {
  if (result === null) return EMPTY;
  if (result === undefined) return FAULTY;
  return result instanceof ExpressionError ? ERROR : result === false ? FALSE : TRUE;
}

export const negated = (of: Outcomes): Outcomes => (of & UNDECIDED) | (of & TRUE ? FALSE : 0) | (of & FALSE ? TRUE : 0);

const lowest = (of: Outcomes) => of & -of;

/** The higher of two results is no lower than the lowest that either side may have. */
export const both = (a: Outcomes, b: Outcomes): Outcomes => (a | b) & -Math.max(lowest(a), lowest(b));

export const either = (a: Outcomes, b: Outcomes): Outcomes => negated(both(negated(a), negated(b)));

export const chosen = (test: Outcomes, then: Outcomes, otherwise: Outcomes): Outcomes =>
  (test & UNDECIDED) | (test & TRUE ? then : 0) | (test & FALSE ? otherwise : 0);

export const held = (of: Outcomes): Outcomes => (of & TRUE) | (of & ~TRUE ? FALSE : 0);
