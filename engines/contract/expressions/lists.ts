// Lists, maps and aggregates. Work on a long list is done once, however many records ask for it.
import { type Code, type Context, combine, emptyDiffers, type Frame, spend, strict } from './code.ts';
import { align, coerce, mismatch, plain } from './coerce.ts';
import { ExpressionError } from './error.ts';
import { add, divide, type Exact, toNumber } from './numbers.ts';
import { isScalar, keyFor } from './scalars.ts';
import { orderOf } from './text-order.ts';
import { addSpans } from './time.ts';
import { common, is, isNumber, type Key, type List, listOf, nameOf, type Type, type Value } from './types.ts';

/** Going through a shorter list costs less than remembering the result. */
export const LONG = 16;

export function perList<Result>(work: (list: List, frame: Frame) => Result): typeof work {
  const results = new WeakMap<List, Result>();
  return (list, frame) => {
    if (list.length < LONG) return work(list, frame);
    const known = results.get(list);
    if (known !== undefined || results.has(list)) return known as Result;
    const result = work(list, frame);
    results.set(list, result);
    return result;
  };
}

export function overList(type: Type, list: Code, work: (list: List, frame: Frame) => Value, body?: Code, bound = 0n) {
  const run = (frame: Frame) => {
    const items = list.run(frame);
    return items === undefined || items === null ? items : work(items as List, frame);
  };
  return combine(type, body ? [list, body] : [list], run, bound);
}

export function itemType({ type }: Code, what: string): Type {
  if (is('list', type)) return type.of;
  throw new ExpressionError(`${what} needs a list, and this is of type ${nameOf(type)}`);
}

export function listLiteral(written: Code[], context: Context): Code {
  const type = written.reduce<Type>((all, item) => common(all, item.type) ?? mixed(all, item, context), 'null');
  const items = written.map((item) => coerce(item, type, context) ?? mixed(type, item));
  return { ...combine(listOf(type), items, (frame) => items.map((item) => item.run(frame))), items };
}

function mixed(type: Type, item: Code): never;
function mixed(type: Type, item: Code, context: Context): Type;
function mixed(type: Type, item: Code, context?: Context): Type {
  if (context && coerce(item, type, context)) return type;
  throw mismatch('make one list of', type, item.type);
}

export function concatenation(a: Code, b: Code, context: Context): Code {
  const [left, right, type] = align(a, b, context, 'add');
  return strict(type, [left, right], (first: List, second: List) => ({
    length: first.length + second.length,
    at: (index: number) => (index < first.length ? first.at(index) : second.at(index - first.length)),
  }));
}

export function mapLiteral(entries: [Code, Code][], context: Context): Code {
  const [keys, values] = [0, 1].map((side) =>
    listLiteral(
      entries.map((entry) => entry[side]!),
      context,
    ),
  ) as [Code, Code];
  const key = itemType(keys, 'A map');
  const keyOf = keyFor(key);
  if (!keyOf) throw new ExpressionError(`A ${nameOf(key)} cannot be the key of a map`);
  return strict(
    { kind: 'map', key, of: itemType(values, 'A map') },
    [keys, values],
    (names: Value[], items: Value[]) => {
      if (names.includes(undefined) || names.includes(null)) return undefined;
      return new Map(names.map((name, index) => [keyOf(name), items[index]]));
    },
  );
}

export function subscript(target: Code, index: Code, context: Context): Code {
  const { type } = target;
  const given = is('map', type) ? coerce(index, type.key, context) : coerce(index, 'integer', context);
  if (!given || !(is('map', type) || is('list', type))) throw mismatch('use [ ] with', type, index.type);
  return strict(type.of, [target, given], (holder: List | Map<Key, Value>, at: Value) => {
    if (holder instanceof Map) {
      const key = keyFor(given.type)!(at);
      if (holder.has(key)) return holder.get(key);
      throw new ExpressionError(`the map has no key "${key}"`);
    }
    const position = toNumber(at as Exact);
    if (position >= 0 && position < holder.length) return holder.at(position);
    throw new ExpressionError(`there is no item ${position} in a list of ${holder.length}`);
  });
}

export function membership(given: Code, b: Code, context: Context): Code {
  const a = given.as && is('list', b.type) && isNumber(b.type.of) ? given.as('decimal') : given;
  const holder = coerce(b, listOf(a.type), context) ?? b;
  const of = is('map', holder.type) ? holder.type.key : itemType(holder, 'The right side of "in"');
  const item = common(a.type, of) ? a : plain(a, context);
  const type = common(item.type, of);
  const keyOf = type && keyFor(type);
  if (!keyOf) throw mismatch('compare', a.type, of);
  const keysIn = perList((list, frame) => {
    spend(frame, list.length);
    const keys = new Set<Key | null | undefined>();
    for (let index = 0; index < list.length; index++) {
      const value = list.at(index);
      keys.add(value === undefined || value === null ? value : keyOf(value));
    }
    return keys;
  });
  const sets = is('map', holder.type) ? holder : overList(holder.type, holder, keysIn as never);
  const decided = emptyDiffers(item, holder, context) || (!!item.field && item.field.path === holder.each?.field?.path);
  return combine('boolean', [item, sets], (frame) => {
    const value = item.run(frame);
    const keys = sets.run(frame) as Set<unknown> | null | undefined;
    if (value === undefined || keys === undefined) return undefined;
    if (keys === null || value === null) return keys && decided ? keys.has(null) : null;
    return keys.has(keyOf(value)) || (keys.has(undefined) ? undefined : false);
  });
}

/** Folds the items that have a value. One faulty item makes the result faulty. */
function fold<State>(
  type: Type,
  list: Code,
  steps: { start(): State; step(state: State, item: never): State; end(state: State): Value },
): Code {
  const work = perList((items, frame) => {
    spend(frame, items.length);
    let state = steps.start();
    for (let index = 0; index < items.length; index++) {
      const item = items.at(index);
      if (item === undefined) return undefined;
      if (item !== null) state = steps.step(state, item as never);
    }
    return steps.end(state);
  });
  return overList(type, list, work);
}

function extreme(list: Code, of: Type, sign: number): Code | undefined {
  if (!isScalar(of)) return undefined;
  const { compare } = orderOf(of, [list]);
  const step = (best: Value, item: Value) => {
    if (best === null || best === undefined) return best === null ? item : best;
    const order = compare(item, best);
    return order === null ? undefined : order * sign > 0 ? item : best;
  };
  return fold<Value>(of, list, { start: () => null, step, end: (best) => best });
}

/** By name; each gives undefined for a list of the wrong type. */
export const AGGREGATES: Record<string, (list: Code, of: Type) => Code | undefined> = {
  min: (list, of) => extreme(list, of, -1),
  max: (list, of) => extreme(list, of, 1),
  sum(list, of) {
    if (isNumber(of)) return fold<Exact>(of, list, { start: () => 0, step: add, end: (sum) => sum });
    if (of !== 'duration') return undefined;
    return fold(of, list, { start: () => ({ months: 0, seconds: 0 as Exact }), step: addSpans, end: (sum) => sum });
  },
  avg(list, of) {
    if (!isNumber(of)) return undefined;
    return fold<[Exact, number]>('decimal', list, {
      start: () => [0, 0],
      step: ([sum, count], item) => [add(sum, item), count + 1],
      end: ([sum, count]) => (count === 0 ? null : divide(sum, count)),
    });
  },
  distinct(list, of) {
    const keyOf = keyFor(of);
    const step = (seen: Map<Key, Value>, item: Value) => seen.set(keyOf!(item), item);
    return keyOf && fold(list.type, list, { start: () => new Map(), step, end: (seen) => [...seen.values()] });
  },
};

export function joined(list: Code, separator: string): Code {
  const step = (texts: string[], text: string) => {
    texts.push(text);
    return texts;
  };
  return fold('string', list, { start: () => [], step, end: (texts) => texts.join(separator) });
}
