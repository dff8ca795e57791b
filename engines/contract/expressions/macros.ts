// `map`, `filter`, `all`, `exists` and `exists_one`.
import { bitOf, type Code, type Context, DELIVERY, type Frame, spend, variable } from './code.ts';
import { condition } from './coerce.ts';
import { ExpressionError } from './error.ts';
import { itemType, overList, perList } from './lists.ts';
import { not } from './operators.ts';
import type { Goal, Matches } from './search/scan.ts';
import { search, searchAmong } from './search/search.ts';
import type { Node } from './syntax.ts';
import { type List, listOf, type Value } from './types.ts';

interface Question {
  /** How many matches settle it. */
  enough: number;
  answer(matches: Matches): Value;
}

const QUESTIONS: Record<string, Question> = {
  filter: { enough: Number.POSITIVE_INFINITY, answer: ({ items, unsure }) => (unsure ? undefined : items) },
  exists: { enough: 1, answer: ({ items, unsure }) => items.length > 0 || (unsure ? undefined : false) },
  // It looks for an item that breaks the condition.
  all: { enough: 1, answer: ({ items, unsure }) => items.length === 0 && (unsure ? undefined : true) },
  exists_one: { enough: 2, answer: ({ items, unsure }) => items.length < 2 && (unsure ? undefined : items.length > 0) },
};

export const MACROS = ['map', ...Object.keys(QUESTIONS)];

export function macro(name: string, list: Code, [declared, ...bodies]: Node[], outer: Context): Code {
  if (declared?.op !== 'id' || bodies.length < 1 || bodies.length > (name === 'map' ? 2 : 1)) {
    throw new ExpressionError(`${name} takes a name for each item and an expression, as in orders.${name}(o, …)`);
  }
  // A question about a filtered list shares the filter's variable, so that the two can be one search.
  const slot = (name !== 'map' ? list.filtered?.slot : undefined) ?? outer.slots.count++;
  const item = variable(itemType(list, name), slot, list);
  const context = { ...outer, variables: new Map(outer.variables).set(outer.syntax.nameOf(declared), item) };
  if (name !== 'map') return question(name, list, bodies[0]!, slot, context);
  const source = bodies.length === 2 ? question('filter', list, bodies[0]!, slot, context) : list;
  return mapping(source, context.compile(bodies.at(-1)!, context), slot);
}

function mapping(list: Code, body: Code, slot: number): Code {
  const view = (items: List, frame: Frame): List => ({
    length: items.length,
    at(index) {
      frame.slots[slot] = items.at(index);
      return body.run(frame);
    },
  });
  // A view takes no memory, but it holds only while the variables that it reads keep their values.
  const copy = (items: List, frame: Frame) => {
    spend(frame, items.length);
    const { at } = view(items, frame);
    return Array.from({ length: items.length }, (_, index) => at(index));
  };
  const selfContained = (body.needs & ~(bitOf(slot) | DELIVERY)) === 0n;
  return { ...overList(listOf(body.type), list, selfContained ? perList(view) : copy, body, bitOf(slot)), each: body };
}

function question(name: string, list: Code, body: Node, slot: number, context: Context): Code {
  const terms = termsOf(body, name === 'all' ? '||' : '&&').map((node) => {
    const term = condition(context.compile(node, context), `The condition of ${name}`);
    if (name !== 'all') return term;
    const { equality } = term;
    return { ...not(term), equality: equality && { ...equality, wanted: !equality.wanted } };
  });
  const goal = { slot, enough: QUESTIONS[name]!.enough, emptyIsUnsure: name === 'all' };
  const { code, isShared } = asked(name, list, terms, goal);
  if (name !== 'filter' || isShared) return code;
  const upTo = (count: number) => asked(name, list, terms, { ...goal, wanted: count }).code;
  return { ...code, upTo, filtered: { source: list, terms, slot } };
}

/** A filtered list with fewer items is made in full before a question is asked of it. */
const MOST_FILTERED = 64;

function asked(name: string, list: Code, terms: Code[], goal: Goal): { code: Code; isShared: boolean } {
  const { answer } = QUESTIONS[name]!;
  const { whole, find, isShared } = search(terms, goal);
  const over = (items: Code, work: (items: List, frame: Frame) => Value) =>
    overList(name === 'filter' ? list.type : 'boolean', items, work, whole, bitOf(goal.slot));
  const plainly = over(list, (items, frame) => answer(find(items, frame)));
  if (!list.filtered) return { code: plainly, isShared };

  // `Stay.filter(o, o != self).all(o, …)` would make a long list for each record. Its first items show that the filter
  // has a result, and the question then goes to the list that was filtered, which has an index.
  const { source, terms: passed } = list.filtered;
  const findAmong = searchAmong(passed, terms, goal);
  const code = over(list.upTo!(MOST_FILTERED), (first, frame) => {
    if (first.length < MOST_FILTERED) return answer(find(first, frame));
    const matches = findAmong(source.run(frame) as List, frame);
    return matches ? answer(matches) : plainly.run(frame);
  });
  return { code, isShared: false };
}

function termsOf(node: Node, operator: '&&' | '||'): Node[] {
  return node.op === operator ? node.args.flatMap((side) => termsOf(side, operator)) : [node];
}
