// A field with no type is text, and what it will hold is not known when the contract loads. Names, keys and ISO dates
// are ordered well as text. Numbers and other dates are not, and there a rule gives no verdict rather than a wrong one.
import { readingsOf } from '../../base/values/index.ts';
import type { Code } from './code.ts';
import { ExpressionError } from './error.ts';
import { compare, parseNumber } from './numbers.ts';
import { SCALARS } from './scalars.ts';
import { isLooseText } from './text-use.ts';
import type { Key, Order, Scalar } from './types.ts';

/** Spares most texts the reading: those with a word in them, and ISO dates. */
const MAY_BE_NUMBER = /^(?!\d{4}-\d\d)(?:[A-Z]{3} ?)?[^\p{L}\d]*\d\P{L}*(?:[A-Z]{3})?$/u;
const YEAR_LAST = /^\d\d?([/.-])(?:\d\d?|\p{L}{3})\1\d{4}\b/u;

const numbersIn = (text: string) => readingsOf(text, 'decimal', {}).map(parseNumber);

function checkedOrder(a: string, b: string): number {
  const order = SCALARS.string.compare(a, b)!;
  if (order === 0) return order;
  if (YEAR_LAST.test(a) && YEAR_LAST.test(b)) throw misordered('dates', 'date');
  if (!MAY_BE_NUMBER.test(a) || !MAY_BE_NUMBER.test(b)) return order;
  const others = numbersIn(b);
  const differs = numbersIn(a).some((one) => others.some((other) => Math.sign(compare(one, other)) !== order));
  if (differs) throw misordered('numbers', 'decimal');
  return order;
}

const misordered = (what: string, type: string) =>
  new ExpressionError(
    `it would order ${what} as text, where 9 comes after 10; the contract must give the fields \`type: ${type}\`, or say string(…) if text is meant`,
  );

/** Texts that can be neither numbers nor dates are always in order, and so are digits of one length. */
function familyOf(text: string): Key | undefined {
  if (YEAR_LAST.test(text)) return undefined;
  if (/^\d+$/.test(text)) return text.length;
  return MAY_BE_NUMBER.test(text) && numbersIn(text).length > 0 ? undefined : 'words';
}

const LOOSE_TEXT: Order<string> = { key: (text) => text, compare: checkedOrder, family: familyOf };

/** How values of a type are ordered, where they come from these operands. */
export const orderOf = (type: Scalar, operands: Code[]): Order =>
  type === 'string' && operands.some(isLooseText) ? LOOSE_TEXT : SCALARS[type];
