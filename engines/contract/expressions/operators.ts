import { attempt, type Code, type Context, combine, constantOf, type Operation, strict } from './code.ts';
import { align, coerce, condition, mismatch, plain, typed } from './coerce.ts';
import { ExpressionError } from './error.ts';
import { add, divide, type Exact, floor, multiply, remainder, subtract, toNumber } from './numbers.ts';
import { isScalar } from './scalars.ts';
import { orderOf } from './text-order.ts';
import { addSpans, between, type Moment, type MomentType, type Span, scaleSpan, shift } from './time.ts';
import { isNumber, type Type, type Value } from './types.ts';

/** Parameter types, the result's type, and the operation. */
export type Overload = [Type[], Type, Operation];

/** The first overload that takes these operands as they are, or else the first that they can be converted for. */
export function applyOverload(overloads: Overload[], operands: Code[], context: Context): Code | undefined {
  const fitting = overloads.filter(([parameters]) => parameters.length === operands.length);
  const exact = fitting.filter(([parameters]) => parameters.every((type, at) => type === operands[at]!.type));
  for (const [parameters, result, operation] of [...exact, ...fitting]) {
    const converted = parameters.map((type, at) => coerce(operands[at]!, type, context));
    if (converted.every((each) => each !== undefined)) return strict(result, converted, operation);
  }
  return undefined;
}

const MOMENTS: MomentType[] = ['date', 'datetime', 'time'];

const numeric = (operation: Operation): Overload[] => [
  [['integer', 'integer'], 'integer', operation],
  [['decimal', 'decimal'], 'decimal', operation],
];

const shifts = (sign: number) =>
  MOMENTS.map(
    (type): Overload => [[type, 'duration'], type, (at: Moment, by: Span) => shift(at, scaleSpan(by, sign), type)],
  );

const ARITHMETIC: Record<string, { verb: string; overloads: Overload[] }> = {
  '+': {
    verb: 'add',
    overloads: [
      ...numeric(add),
      [['string', 'string'], 'string', (a: string, b: string) => a + b],
      ...shifts(1),
      ...MOMENTS.map((type): Overload => [['duration', type], type, (by: Span, at: Moment) => shift(at, by, type)]),
      [['duration', 'duration'], 'duration', addSpans],
    ],
  },
  '-': {
    verb: 'subtract',
    overloads: [
      ...numeric(subtract),
      ...MOMENTS.map((type): Overload => [[type, type], 'duration', between]),
      ...shifts(-1),
      [['duration', 'duration'], 'duration', (a: Span, b: Span) => addSpans(a, scaleSpan(b, -1))],
    ],
  },
  '*': {
    verb: 'multiply',
    overloads: [
      ...numeric(multiply),
      [['duration', 'integer'], 'duration', scaleSpan],
      [['integer', 'duration'], 'duration', (factor: Exact, span: Span) => scaleSpan(span, factor)],
    ],
  },
  // CEL drops the fraction when it divides integers, which would make `shipped / ordered` 0 without a word.
  '/': { verb: 'divide', overloads: [[['decimal', 'decimal'], 'decimal', divide]] },
  '%': { verb: 'divide', overloads: numeric(remainder) },
};

export function arithmetic(operator: string, left: Code, right: Code, context: Context): Code {
  const { verb, overloads } = ARITHMETIC[operator]!;
  const [a, b] = [plain(left, context), plain(right, context)];
  // Between two constant texts, `+` joins and nothing else applies.
  const code = a.type === 'string' && operator !== '+' ? undefined : applyOverload(overloads, [a, b], context);
  if (code) return code;
  if (operator !== '-' || ![a, b].every(({ type }) => type === 'date' || type === 'datetime')) {
    throw mismatch(verb, a.type, b.type);
  }
  return strict('duration', align(a, b, context, verb).slice(0, 2) as Code[], between);
}

const ORDERS: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

export function ordering(operator: string, a: Code, b: Code, context: Context): Code {
  const [left, right, type] = align(plain(capped(a, b), context), plain(capped(b, a), context), context, 'compare');
  if (!isScalar(type) || a.type === 'null' || b.type === 'null') throw mismatch('order', a.type, b.type);
  const order = orderOf(type, [left, right]);
  const { compare } = order;
  const holds = ORDERS[operator]!;
  const code = strict('boolean', [left, right], (first: Value, second: Value) => {
    const sign = compare(first, second);
    return sign === null ? null : holds(sign);
  });
  return { ...code, comparison: { sides: [{ code: left }, { code: right }], order, holds } };
}

/** `size(list.filter(…)) <= 1` is settled by two items, however many there are. */
export function capped(side: Code, other: Code): Code {
  if (!side.upTo || !isNumber(side.type) || !isNumber(other.type) || other.needs !== 0n) return side;
  const limit = constantOf(other);
  return limit === null || limit === undefined ? side : side.upTo(toNumber(floor(limit as Exact)) + 1);
}

/** `||` is decided by a true side and `&&` by a false one, whatever becomes of the other side. */
export function logical(decisive: boolean, a: Code, b: Code): Code {
  const what = `Each side of ${decisive ? '||' : '&&'}`;
  const [left, right] = [condition(a, what).run, condition(b, what).run];
  const code = combine('boolean', [a, b], (frame) => {
    const first = attempt(left, frame);
    if (first === decisive) return decisive;
    const second = right(frame);
    if (second === decisive || first === !decisive) return second;
    if (first instanceof ExpressionError) throw first;
    return second === undefined ? undefined : first;
  });
  return { ...code, connective: decisive ? '||' : '&&' };
}

export const not = (code: Code): Code => ({
  ...strict('boolean', [condition(code, 'What follows !')], (value: boolean) => !value),
  connective: '!',
});

export function choice(test: Code, a: Code, b: Code, context: Context): Code {
  condition(test, 'What stands before ?');
  const [then, otherwise, type] = align(...typed('==', a, b), context, 'choose between');
  const code = combine(type, [test, then, otherwise], (frame) => {
    const holds = test.run(frame);
    return holds === true ? then.run(frame) : holds === false ? otherwise.run(frame) : holds;
  });
  return { ...code, connective: '?:' };
}
