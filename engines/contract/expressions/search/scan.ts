// The plain way to search a list, item by item. Every faster way must give its answers.
import { attempt, bitOf, type Code, DELIVERY, type Frame, spend } from '../code.ts';
import { ExpressionError } from '../error.ts';
import { LONG, perList } from '../lists.ts';
import { keyFor } from '../scalars.ts';
import type { List, Value } from '../types.ts';

export interface Matches {
  items: List;
  /** Some other item could not be judged. */
  unsure: boolean;
  /** A term had no result, as with a division by zero. Another term may guard it, so the items are yet to be judged. */
  undecided?: boolean;
  /** The few items that an index could not place, since their value is faulty. Another term may yet rule them out. */
  unplaced?: Value[];
}

export interface Goal {
  /** The variable that takes each item. */
  slot: number;
  /** After this many matches, the other items do not count. */
  enough: number;
  /** Matches beyond this many may be left out, but an item that cannot be judged still counts. */
  wanted?: number;
  /** Whether an item for which the condition is null leaves the answer open, or just does not match. */
  emptyIsUnsure: boolean;
}

export type Stage = (list: List, frame: Frame) => Matches;

/** It reads no variable but the item. */
export const isOwn = ({ needs }: Code, slot: number) => (needs & ~(bitOf(slot) | DELIVERY)) === 0n;

/** It does not read the item. */
export const isOuter = ({ needs }: Code, slot: number) => (needs & bitOf(slot)) === 0n;

export function scan(test: Code, goal: Goal): Stage {
  const { slot, enough } = goal;
  const nullIsUnsure = doubtOfNull(test, goal);
  return (list, frame) => {
    const items: Value[] = [];
    let unsure = false;
    for (let index = 0; index < list.length && items.length < enough; index++) {
      spend(frame, 1);
      const item = list.at(index);
      frame.slots[slot] = item;
      const holds = test.run(frame);
      if (holds === true) items.push(item);
      else if (holds === undefined) unsure = true;
      else if (holds === null) unsure ||= nullIsUnsure(frame);
    }
    return { items, unsure };
  };
}

/** An item's own empty value is no match. One from outside leaves every item undecided. */
export function doubtOfNull(test: Code, { slot, emptyIsUnsure }: Goal): (frame: Frame) => boolean {
  const outside = outsideParts(test, slot, ({ connective }) => connective === 'holds');
  return (frame) => emptyIsUnsure || outside.some((part) => attempt(part.run, frame) === null);
}

/** A scan of a long list whose short answer is kept for each combination of the values that it takes from outside. */
export function remembered(run: Stage, test: Code, goal: Goal): Stage {
  const outside = outsideParts(test, goal.slot);
  if (goal.enough > LONG || outside.some((part) => !keyFor(part.type))) return run;
  const answersFor = perList(() => new Map<string, Matches>());
  return (list, frame) => {
    if (list.length < LONG) return run(list, frame);
    const keys = outside.map((part) => {
      const value = attempt(part.run, frame);
      if (value instanceof ExpressionError) return [value.message];
      return value === undefined ? [] : value === null ? null : keyFor(part.type)!(value);
    });
    const answers = answersFor(list, frame);
    const key = JSON.stringify(keys);
    if (!answers.has(key)) answers.set(key, run(list, frame));
    return answers.get(key)!;
  };
}

/** The largest parts that read only variables from outside the macro. Those from outside have lower slots. */
function outsideParts(code: Code, slot: number, isLeftOut = (_: Code) => false): Code[] {
  const below = bitOf(slot) - 1n;
  if ((code.needs & below & ~DELIVERY) === 0n || isLeftOut(code)) return [];
  return code.needs <= below ? [code] : code.parts.flatMap((part) => outsideParts(part, slot, isLeftOut));
}
