// Finds the items of a list that meet every term of a condition. A search that runs once for each record would be
// quadratic if it scanned, so a long list is narrowed first: once by the terms that concern only the item, then
// through an index for each term that equates something of the item with something from outside. The other terms are
// left to a scan, which passes over what it can.
import { attempt, type Code, combine, type Frame, spend } from '../code.ts';
import { ExpressionError } from '../error.ts';
import { LONG, perList } from '../lists.ts';
import { logical } from '../operators.ts';
import { keyFor } from '../scalars.ts';
import type { Key, List, Value } from '../types.ts';
import { type Goal, isOuter, isOwn, type Matches, remembered, type Stage, scan } from './scan.ts';
import { skippingScan } from './skip.ts';

const NOTHING: List = [];
/** Each search tries every unplaced item, so beyond this many it is left unsure. */
const MOST_UNPLACED = 32;

const allOf = (terms: Code[]) => terms.reduce((left, right) => logical(false, left, right));

/** With `isShared`, records that look for the same values are given the same list. */
export function search(terms: Code[], goal: Goal): { whole: Code; find: Stage; isShared: boolean } {
  const whole = allOf(terms);
  if (isOwn(whole, goal.slot)) return { whole, find: perList(scan(whole, goal)), isShared: true };
  const { narrow, rest } = narrowing(terms, goal);
  const finish = finishing(whole, rest, goal);
  return { whole, find: (list, frame) => finish(narrow(list, frame), frame), isShared: rest.length === 0 };
}

/**
 * The search for `terms` among those items of a list that meet the terms `passed` of a filter, which must have a
 * result. It gives undefined where an item that the filter leaves out may have put the answer in doubt.
 */
export function searchAmong(passed: Code[], terms: Code[], goal: Goal) {
  const settled = passed.map(
    (term): Code => ({
      ...combine('boolean', [term], (frame) => attempt(term.run, frame) === true),
      connective: 'holds',
      equality: term.equality,
    }),
  );
  const unnarrowed = isOwn(allOf(terms), goal.slot) ? terms : [];
  const { narrow, rest } = narrowing(terms === unnarrowed ? settled : [...settled, ...terms], goal);
  const finish = finishing(allOf([...settled, ...terms]), [...rest, ...unnarrowed], goal);
  return (list: List, frame: Frame): Matches | undefined => {
    const matches = narrow(list, frame);
    return matches.unsure || matches.undecided ? undefined : finish(matches, frame);
  };
}

function narrowing(terms: Code[], goal: Goal): { narrow: Stage; rest: Code[] } {
  const { slot } = goal;
  const own = terms.filter((term) => isOwn(term, slot));
  const stages = own.length > 0 ? [perList(sieve(allOf(own), goal))] : [];
  const rest: Code[] = [];
  for (const term of terms.filter((each) => !isOwn(each, slot))) {
    const sides = term.equality?.wanted ? [term.equality.left, term.equality.right] : [];
    const inner = sides.find((side) => isOwn(side, slot));
    const outer = sides.find((side) => !isOwn(side, slot) && isOuter(side, slot));
    if (inner && outer) stages.push(index(inner, outer, slot));
    else rest.push(term);
  }
  const narrow: Stage = (list, frame) => {
    let matches: Matches = { items: list, unsure: false };
    for (const stage of stages) matches = narrowed(matches, stage, frame);
    return matches;
  };
  return { narrow, rest };
}

/** Judges what the narrowing has left: its items by the `rest` of the terms, and what it is not sure of by all. */
function finishing(whole: Code, rest: Code[], goal: Goal): (matches: Matches, frame: Frame) => Matches {
  const scanFor = (test: Code) => remembered(skippingScan(test, goal), test, goal);
  const byRest = rest.length > 0 ? scanFor(allOf(rest)) : undefined;
  const byAll = scanFor(whole);
  return (before, frame) => {
    const last = before.undecided ? byAll : byRest;
    const matches = last ? narrowed(before, last, frame) : before;
    const mayMatch = (item: Value) => {
      frame.slots[goal.slot] = item;
      return attempt(whole.run, frame) !== false;
    };
    return !matches.unsure && matches.unplaced?.some(mayMatch) ? { ...matches, unsure: true } : matches;
  };
}

function narrowed(before: Matches, stage: Stage, frame: Frame): Matches {
  const { items, unsure, undecided, unplaced } = stage(before.items, frame);
  return {
    items,
    unsure: unsure || before.unsure,
    undecided: undecided || before.undecided,
    unplaced: unplaced && before.unplaced ? [...before.unplaced, ...unplaced] : (unplaced ?? before.unplaced),
  };
}

/** All items that meet the test, and those for which it has no result. */
function sieve(test: Code, goal: Goal): Stage {
  let failures = 0;
  const run = (frame: Frame) => {
    const holds = attempt(test.run, frame);
    if (!(holds instanceof ExpressionError)) return holds;
    failures++;
    return true;
  };
  const scanAll = scan({ ...test, run }, { ...goal, enough: Number.POSITIVE_INFINITY });
  return (list, frame) => {
    const before = failures;
    const { items, unsure } = scanAll(list, frame);
    return { items, unsure, undecided: failures > before };
  };
}

function index(inner: Code, outer: Code, slot: number): Stage {
  const keyOf = keyFor(inner.type)!;

  /** Hands on each item that has a key, and gives those whose value is faulty. Undefined if one has no result. */
  function sortOut(list: List, frame: Frame, place: (key: Key, item: Value) => void): Value[] | undefined {
    spend(frame, list.length);
    const faulty: Value[] = [];
    for (let position = 0; position < list.length; position++) {
      const item = list.at(position);
      frame.slots[slot] = item;
      const value = attempt(inner.run, frame);
      if (value instanceof ExpressionError) return undefined;
      if (value === undefined) faulty.push(item);
      else if (value !== null) place(keyOf(value), item);
    }
    return faulty;
  }

  const groupsOf = perList((list, frame) => {
    const groups = new Map<Key, Value[]>();
    const faulty = sortOut(list, frame, (key, item) => groups.get(key)?.push(item) ?? groups.set(key, [item]));
    return { groups, faulty };
  });

  function groupOf(list: List, wanted: Key, frame: Frame): { items: List; faulty: Value[] | undefined } {
    if (list.length >= LONG) {
      const { groups, faulty } = groupsOf(list, frame);
      return { items: groups.get(wanted) ?? NOTHING, faulty };
    }
    const items: Value[] = [];
    return { items, faulty: sortOut(list, frame, (key, item) => key === wanted && items.push(item)) };
  }

  return (list, frame) => {
    const wanted = attempt(outer.run, frame);
    if (wanted === undefined || wanted === null) return { items: NOTHING, unsure: list.length > 0 };
    const group = wanted instanceof ExpressionError ? undefined : groupOf(list, keyOf(wanted), frame);
    if (!group?.faulty) return { items: list, unsure: false, undecided: true };
    const { items, faulty } = group;
    const unsure = faulty.length > MOST_UNPLACED;
    return { items, unsure, unplaced: unsure || faulty.length === 0 ? undefined : faulty };
  };
}
