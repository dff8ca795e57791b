// Works out, from what a node of the tree sums up, which results a condition may have for the items below that node.
// An estimate may hold a result that no item has. It never lacks one that some item has.
import { attempt, type Code, type Comparison, constantOf, type Frame, type Side } from '../code.ts';
import { type Column, conditionColumn, type EachItem, isEquality, outcomesOf, rankColumn } from './columns.ts';
import { ANY, both, chosen, either, FALSE, held, negated, type Outcomes, outcomeOf, TRUE } from './outcomes.ts';
import { isOuter, isOwn } from './scan.ts';
import type { Summary } from './tree.ts';

/** A part of the condition for which an index keeps a column. */
export interface Term {
  /** Items are sorted by the terms with the lowest number first. */
  precedence: number;
  column(eachItem: EachItem, frame: Frame): Column;
}

/** The columns of one list's index. */
export type Columns = Map<Term, Summary & Pick<Column, 'locate'>>;

/** Given the values from outside, which are in the frame, it gives the estimate for each node. */
export type Estimator = (columns: Columns, frame: Frame) => (node: number) => Outcomes;

/**
 * What splits the list into groups comes first. Within a group, `o.ends < starts` narrows a search to a few
 * neighbours, `o.id < id` rules out half of the items, and `o.id != id` hardly any.
 */
const PRECEDENCE = { equal: 0, own: 1, range: 2, sameField: 3, unequal: 4 };

export function estimatorOf(test: Code, slot: number): { estimator: Estimator; terms: Term[] } {
  const terms: Term[] = [];

  /** `sought` is the result of this part that brings an item nearer to a match. */
  function of(code: Code, sought: boolean): Estimator {
    if (isOuter(code, slot)) return (_, frame) => always(outcomeOf(attempt(code.run, frame)));
    if (isOwn(code, slot)) return own(code);
    const [first, second, third] = code.parts as [Code, Code, Code];
    switch (code.connective) {
      case '!':
        return joined(negated, of(first, !sought));
      case 'holds':
        return joined(held, of(first, sought));
      case '&&':
      case '||':
        return joined(code.connective === '&&' ? both : either, of(first, sought), of(second, sought));
      case '?:': {
        const seeksThen = constantOf(second) !== !sought && constantOf(third) !== sought;
        return joined(chosen, of(first, seeksThen), of(second, sought), of(third, sought));
      }
      default:
        return (code.comparison && compared(code.comparison, sought)) ?? (() => always(ANY));
    }
  }

  function own(code: Code): Estimator {
    const term: Term = { precedence: PRECEDENCE.own, column: (each, frame) => conditionColumn(code, each, frame) };
    terms.push(term);
    return (columns) => {
      const { unranked } = columns.get(term)!;
      return (node) => unranked[node]!;
    };
  }

  function compared(comparison: Comparison, sought: boolean): Estimator | undefined {
    const inner = comparison.sides.find(({ code }) => isOwn(code, slot) && !isOuter(code, slot));
    const outer = comparison.sides.find(({ code }) => isOuter(code, slot));
    if (!inner || !outer) return undefined;
    const precedence = precedenceOf(comparison, sought);
    const term: Term = { precedence, column: (each, frame) => rankColumn(comparison, inner, each, frame) };
    terms.push(term);
    return ranged(term, outer, (sign) => comparison.holds(inner === comparison.sides[0] ? sign : -sign));
  }

  return { estimator: of(test, true), terms };
}

const always = (outcomes: Outcomes) => () => outcomes;

function joined(join: (a: Outcomes, b: Outcomes, c: Outcomes) => Outcomes, ...parts: Estimator[]): Estimator {
  return (columns, frame) => {
    const [first, second, third] = parts.map((part) => part(columns, frame));
    return (node) => join(first!(node), second ? second(node) : 0, third ? third(node) : 0);
  };
}

function precedenceOf(comparison: Comparison, sought: boolean): number {
  if (isEquality(comparison)) return comparison.holds(0) === sought ? PRECEDENCE.equal : PRECEDENCE.unequal;
  const [left, right] = comparison.sides.map(({ code }) => code.field?.name);
  return left !== undefined && left === right ? PRECEDENCE.sameField : PRECEDENCE.range;
}

/** `holds` takes the sign of the order of the item's value to the one from outside. */
function ranged(term: Term, outer: Side, holds: Comparison['holds']): Estimator {
  const outcomeFor = (sign: number) => (holds(sign) ? TRUE : FALSE);
  const [below, level, above] = [outcomeFor(-1), outcomeFor(0), outcomeFor(1)];
  return (columns, frame) => {
    const { least, greatest, unranked, locate } = columns.get(term)!;
    const rank = locate!(outer, frame);
    if (rank < 0) return (node) => outcomesOf(rank) | unranked[node]!;
    return (node) =>
      unranked[node]! |
      (least[node]! < rank ? below : 0) |
      (greatest[node]! > rank ? above : 0) |
      (least[node]! <= rank && rank <= greatest[node]! ? level : 0);
  };
}
