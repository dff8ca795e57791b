import { type Code, type Comparison, type Context, combine, emptyDiffers, type Frame } from './code.ts';
import { align } from './coerce.ts';
import { ExpressionError } from './error.ts';
import { capped, logical } from './operators.ts';
import { isScalar, keyFor, SCALARS } from './scalars.ts';
import { is, type List, nameOf, type Type, type Value } from './types.ts';

export function equality(wanted: boolean, a: Code, b: Code, context: Context): Code {
  const [left, right, type] = align(capped(a, b), capped(b, a), context, 'compare');
  const [items, others] = [left.items ?? [], right.items ?? []];
  if (items.length > 0 && items.length === others.length && items.some(({ field }) => field)) {
    const pairs = items.map((item, at) => equality(wanted, item, others[at]!, context));
    return pairs.reduce((all, pair) => logical(!wanted, all, pair));
  }
  const equal = equalityFor(type);
  const isSameField = left.field !== undefined && left.field.name === right.field?.name;
  const [leftIsValue, rightIsValue] = [emptyIsValue(left, right, context), emptyIsValue(right, left, context)];
  const code = combine('boolean', [left, right], (frame) => {
    const first = left.run(frame);
    const second = right.run(frame);
    if (first === undefined || second === undefined) return undefined;
    if ((first === null && !leftIsValue(frame)) || (second === null && !rightIsValue(frame))) return null;
    if (first === null || second === null) return (first === second) === wanted;
    const same = equal(first, second);
    return same === null ? null : same === wanted;
  });
  if (!keyFor(type)) return code;
  const comparison: Comparison = {
    sides: [
      { code: left, emptyIsValue: leftIsValue },
      { code: right, emptyIsValue: rightIsValue },
    ],
    // A record is its position.
    order: SCALARS[isScalar(type) ? type : 'integer'],
    holds: (sign) => (sign === 0) === wanted,
  };
  if (emptyDiffers(left, right, context) || emptyDiffers(right, left, context)) return { ...code, comparison };
  const sides = isSameField ? { left: keyed(left, leftIsValue), right: keyed(right, rightIsValue) } : { left, right };
  return { ...code, comparison, equality: { wanted, ...sides } };
}

/**
 * Whether an empty `side` counts as a value of its own, which equals only another empty one. It does where two records
 * are compared on one field. `parent.zone == zone` compares no two records where there is no parent.
 */
function emptyIsValue(side: Code, other: Code, context: Context): (frame: Frame) => boolean {
  const { field } = side;
  if (emptyDiffers(side, other, context)) return () => true;
  if (!field || field.name !== other.field?.name) return () => false;
  return field.path === other.field.path ? () => true : (frame) => field.holder.run(frame) !== null;
}

/** A side as an index sees it: its key, with the empty text for an empty value. Keys are compared as texts are. */
function keyed(side: Code, isValue: (frame: Frame) => boolean): Code {
  const keyOf = keyFor(side.type)!;
  return combine('string', [side], (frame) => {
    const value = side.run(frame);
    if (value === null) return isValue(frame) ? '' : null;
    return value === undefined ? value : keyOf(value);
  });
}

function equalityFor(type: Type): (a: Value, b: Value) => boolean | null {
  if (type === 'string' || type === 'null' || is('record', type)) return (a, b) => a === b;
  if (isScalar(type)) {
    const { compare } = SCALARS[type];
    return (a, b) => {
      const order = compare(a, b);
      return order === null ? null : order === 0;
    };
  }
  if (type.kind === 'map') throw new ExpressionError(`A ${nameOf(type)} cannot be compared`);
  const equal = equalityFor(type.of);
  return (a, b) => {
    const [first, second] = [a as List, b as List];
    let answer: boolean | null = first.length === second.length;
    for (let index = 0; index < first.length && answer !== false; index++) {
      const pair = [first.at(index), second.at(index)];
      const same = pair.includes(null) || pair.includes(undefined) ? null : equal(pair[0], pair[1]);
      if (same !== true) answer = same;
    }
    return answer;
  };
}
