// A scan that passes over the items that cannot change its answer. An index only picks the items: the plain scan
// judges them, in the order of the list, so that matches, doubts and errors are those of a scan of every item.
import { attempt, type Code, type Frame, spend } from '../code.ts';
import { perList } from '../lists.ts';
import type { List } from '../types.ts';
import type { EachItem } from './columns.ts';
import { type Columns, estimatorOf, type Term } from './estimate.ts';
import { EMPTY, ERROR, FAULTY, type Outcomes, outcomeOf, TRUE } from './outcomes.ts';
import { doubtOfNull, type Goal, type Stage, scan } from './scan.ts';
import { positionsIn, summaryOf, type Tree, treeOf } from './tree.ts';

/** So many items are always scanned. That settles many a search, and a finding marks the first cells that are read. */
const HEAD = 24;
/** A shorter list is scanned. */
const SHORTEST_INDEXED = 64;
/** An index costs about as much as this many scans, so it is built once a list has had them. */
const SCANS_BEFORE_INDEX = 4;
/** A walk through the tree gives way to a scan after this many steps, and one more for every fourth item. */
const STEPS_OF_WALK = 500;

interface Index {
  tree: Tree;
  columns: Columns;
}

export function skippingScan(test: Code, goal: Goal): Stage {
  const run = scan(test, goal);
  const { estimator, terms } = estimatorOf(test, goal.slot);
  if (terms.length === 0) return run;
  const nullIsUnsure = doubtOfNull(test, goal);
  const historyOf = perList((): { steps: number; index?: Index } => ({ steps: 0 }));

  return (list, frame) => {
    if (list.length < SHORTEST_INDEXED) return run(list, frame);
    const history = historyOf(list, frame);
    if (history.steps < SCANS_BEFORE_INDEX * list.length) {
      const before = frame.steps;
      try {
        return run(list, frame);
      } finally {
        history.steps += before - frame.steps;
      }
    }
    const head = run({ length: HEAD, at: (position) => list.at(position) }, frame);
    if (head.items.length >= goal.enough) return head;
    history.index ??= indexOf(list, terms, goal.slot, frame);
    const judge = (position: number) => {
      frame.slots[goal.slot] = list.at(position);
      return outcomeOf(attempt(test.run, frame));
    };
    const left = { ...goal, enough: goal.enough - head.items.length };
    const doubts = head.unsure ? 0 : FAULTY | (nullIsUnsure(frame) ? EMPTY : 0);
    const picked = pick(history.index.tree, estimator(history.index.columns, frame), judge, left, doubts);
    if (!picked) return run(list, frame);
    spend(frame, picked.steps);
    const items = Array.from({ length: head.items.length }, (_, index) => head.items.at(index));
    const matches = run(items.concat(picked.positions.map((position) => list.at(position))), frame);
    return head.unsure ? { ...matches, unsure: true } : matches;
  };
}

function indexOf(list: List, terms: Term[], slot: number, frame: Frame): Index {
  spend(frame, list.length);
  const eachItem: EachItem = (read) =>
    Array.from({ length: list.length }, (_, position) => {
      frame.slots[slot] = list.at(position);
      return read();
    });
  const sorted = terms.toSorted((a, b) => a.precedence - b.precedence);
  const columns = sorted.map((term) => term.column(eachItem, frame));
  const tree = treeOf(columns, HEAD);
  const summaries = columns.map((column) => ({ ...summaryOf(tree, column), locate: column.locate }));
  return { tree, columns: new Map(sorted.map((term, at) => [term, summaries[at]!])) };
}

/**
 * The positions, in ascending order, of the items that settle a scan: its matches, its first error, and one item with
 * an outcome among `doubts`. Undefined where the tree rules out too little.
 */
function pick(
  tree: Tree,
  estimate: (node: number) => Outcomes,
  judge: (position: number) => Outcomes,
  { enough, wanted = Number.POSITIVE_INFINITY }: Goal,
  doubts: Outcomes,
): { positions: number[]; steps: number } | undefined {
  const { earliest, firstLeaf, positions } = tree;
  const mostSteps = STEPS_OF_WALK + positions.length / 4;
  const matches: number[] = [];
  const others: number[] = [];
  let sought = TRUE | ERROR | doubts;
  /** A scan would stop before this position, for it has enough matches or an error by then. */
  let end = HEAD + positions.length;
  let steps = 0;

  function take(position: number, outcome: Outcomes): void {
    (outcome === TRUE ? matches : others).push(position);
    if (outcome === ERROR) end = position;
    else if (outcome !== TRUE) sought &= ~doubts;
    else if (matches.length >= wanted) sought &= ~TRUE;
    else if (matches.length >= enough) end = Math.min(end, matches.sort(ascending)[enough - 1]!);
  }

  function visit(node: number): void {
    if (earliest[node]! >= end || ++steps > mostSteps || (estimate(node) & sought) === 0) return;
    if (node < firstLeaf) {
      const first = earliest[2 * node]! < earliest[2 * node + 1]! ? 2 * node : 2 * node + 1;
      visit(first);
      visit(first ^ 1);
      return;
    }
    for (const position of positionsIn(tree, node)) {
      if (position >= end) continue;
      steps++;
      const outcome = judge(position);
      if (outcome & sought) take(position, outcome);
    }
  }

  visit(1);
  return steps > mostSteps ? undefined : { positions: matches.concat(others).sort(ascending), steps };
}

const ascending = (a: number, b: number) => a - b;
