// An expression compiles once to closures. Each knows its type and which variables it depends on.
import { ExpressionError, LimitError } from './error.ts';
import type { Node, Syntax } from './syntax.ts';
import type { Order, Scalar, Type, Value } from './types.ts';

export interface Frame {
  /** The current value of each variable. Slot 0 is the record or row that is being judged. */
  slots: Value[];
  /** What the expression asked of the delivery, each as a function of a record. */
  inputs: ((record: number) => Value)[];
  /** How many more list items may be visited. */
  steps: number;
}

export interface Code {
  type: Type;
  /** `DELIVERY`, and the bit of each variable that it reads. A constant has none. */
  needs: bigint;
  run(frame: Frame): Value;
  parts: Code[];
  /** For a variable as such, its slot. */
  slot?: number;
  /** It is a field or a column as such, and nothing computed from one. */
  stored?: boolean;
  /** For a column that no field gives a type: the same column, read as that type. */
  as?(type: Scalar): Code;
  /** It is a field of text that nothing marks as an identifier or a code, so it may hold numbers or dates. */
  loose?: boolean;
  /** For a column as such, its position among the expression's operands. */
  column?: number;
  /** The operator or function that the text has for it, and where. */
  operator?: string;
  offset?: number;
  /** It is a record's field, or a function of that field alone. */
  field?: FieldRead;
  /** For a list that is written out, its items. */
  items?: Code[];
  /** For a list that `map` made, what gives each item. */
  each?: Code;
  /** For `==` and `!=`, whose sides an index can serve. */
  equality?: { wanted: boolean; left: Code; right: Code };
  /** For a condition that is made of the conditions in `parts`, how. `holds` is true of true, and false of all else. */
  connective?: '!' | '&&' | '||' | '?:' | 'holds';
  comparison?: Comparison;
  /** For a list that `filter` made and that differs from record to record, how it was made. */
  filtered?: { source: Code; terms: Code[]; slot: number };
  /** For a list that `filter` made, or for its size: the same, but that it may stop once it has so many items. */
  upTo?(count: number): Code;
}

/** What an index must know of `==`, `!=`, `<`, `<=`, `>` or `>=`. */
export interface Comparison {
  sides: [Side, Side];
  order: Order;
  /** The result, given the sign of the order of the left side to the right. */
  holds(sign: number): boolean;
}

export interface Side {
  code: Code;
  /** Whether an empty value is one of its own here, which equals only another empty one. */
  emptyIsValue?(frame: Frame): boolean;
}

export interface FieldRead {
  /** Equal for the same function of the same field. */
  name: string;
  /** Equal if, besides, the same references lead to the field. */
  path: string;
  /** The record that has the field. It is empty where a reference is. */
  holder: Code;
}

/** How a field is read: for its value, for whether it has one, or for its text as delivered. */
export type Reading = 'value' | 'filled' | 'text';

/** What the names in an expression mean. */
export interface Scope {
  /** The code for a name, or for a dotted path of names; undefined leaves a path to be read step by step. */
  resolve(path: string[], reading: Reading): Code | undefined;
  member?(record: Code, name: string, reading: Reading): Code;
  /** A conversion that depends on how the delivery is written, where this one does. */
  convert?(code: Code, type: Scalar): Code | undefined;
  delivered?(entity: string): Code;
  /** Whether an empty value is simply unequal to others, even where neither side is a constant. */
  plainEquality: boolean;
}

export interface Context {
  syntax: Syntax;
  scope: Scope;
  variables: Map<string, Code>;
  slots: { count: number };
  compile(node: Node, context: Context, reading?: Reading): Code;
}

export const DELIVERY = 1n;
export const bitOf = (slot: number) => 2n << BigInt(slot);

export const newFrame = (steps: number, inputs: Frame['inputs'] = []): Frame => ({ slots: [], inputs, steps });

export const constant = (type: Type, value: Value): Code => ({ type, needs: 0n, run: () => value, parts: [] });

/** `over` is the list whose items the variable takes. */
export function variable(type: Type, slot: number, over?: Code): Code {
  return { type, needs: bitOf(slot), slot, run: (frame) => frame.slots[slot], parts: over ? [over] : [] };
}

export const constantOf = (code: Code): Value => (code.needs === 0n ? code.run(newFrame(1e6)) : undefined);

/**
 * Code made of parts. What depends on nothing is computed now, so that its mistakes show when the contract loads, and
 * what depends on no variable is computed once. `bound` is the variable that this code itself gives values to.
 */
export function combine(type: Type, parts: Code[], run: Code['run'], bound = 0n): Code {
  const code = { type, needs: parts.reduce((needs, part) => needs | part.needs, 0n) & ~bound, run, parts };
  if (code.needs === 0n) return constant(type, constantOf(code));
  return code.needs === DELIVERY ? { ...code, run: once(run) } : code;
}

function once(run: Code['run']): Code['run'] {
  let known: { value: Value } | ExpressionError | undefined;
  return (frame) => {
    known ??= attempt((each) => ({ value: run(each) }), frame);
    if (known instanceof ExpressionError) throw known;
    return known.value;
  };
}

export function attempt<Result>(run: (frame: Frame) => Result, frame: Frame): Result | ExpressionError {
  try {
    return run(frame);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}

/** A function of values, whose types the compiler has checked. */
export type Operation = (...operands: never[]) => Value;

/** Applies an operation to operands that all have a value. A faulty operand outweighs an empty one. */
export function strict(type: Type, parts: Code[], operation: Operation): Code {
  const apply = operation as (...operands: Value[]) => Value;
  const [first, second] = parts.map((part) => part.run);
  if (parts.length === 1) {
    return combine(type, parts, (frame) => {
      const value = first!(frame);
      return value === undefined || value === null ? value : apply(value);
    });
  }
  if (parts.length === 2) {
    return combine(type, parts, (frame) => {
      const left = first!(frame);
      const right = second!(frame);
      if (left === undefined || right === undefined) return undefined;
      return left === null || right === null ? null : apply(left, right);
    });
  }
  return combine(type, parts, (frame) => {
    const values = parts.map((part) => part.run(frame));
    return values.includes(undefined) ? undefined : values.includes(null) ? null : apply(...values);
  });
}

/**
 * Whether `side`, when it is empty, is plainly unequal to `other`. An empty field differs from every constant. What is
 * computed from an empty field is not known, and neither is how it compares with another value of the delivery.
 */
export const emptyDiffers = (side: Code, other: Code, { scope }: Context) =>
  side.stored === true && (scope.plainEquality || other.needs === 0n);

export function spend(frame: Frame, steps: number): void {
  frame.steps -= steps;
  if (frame.steps < 0) throw new LimitError('it goes through too many list items');
}
