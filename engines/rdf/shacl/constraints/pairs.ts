import type { Relation } from '../../graph/index.ts';
import { localName } from '../../graph/index.ts';
import { compareValues } from '../../xsd/index.ts';
import type { Batch, Fail } from '../shape.ts';
import type { ShapeNode } from '../shape-node.ts';
import type { Validation } from '../validation.ts';
import { INCOMPARABLE, termWords } from '../words.ts';
import type { Check, Family } from './family.ts';
import { BOUNDS } from './ranges.ts';
import { sharedBelow, sharedDisjoint, sharedEquals } from './shared-pairs.ts';

export const pairs: Family = {
  equals: (predicate, shape) => ({
    requirement: wordsOn('equals', predicate, shape, 'must be the same as'),
    checkShared: sharedEquals(predicate),
    check(batch, { data }, fail) {
      const { nodes, starts, values } = batch;
      const others = data.relation(predicate);
      failWhere(batch, others, false, fail);
      for (let index = 0; index < nodes.length; index++) {
        const [first, end] = [others.start(nodes[index]!), others.start(nodes[index]! + 1)];
        if (
          first === end ||
          (end - first === 1 && starts[index]! < starts[index + 1]! && values[starts[index]!] === others.objects[first])
        )
          continue;
        const own = new Set(values.subarray(starts[index], starts[index + 1]));
        for (const other of others.objects.subarray(first, end)) if (!own.has(other)) fail(index, other);
      }
    },
  }),
  disjoint: (predicate, shape) => ({
    requirement: wordsOn('disjoint', predicate, shape, 'must differ from'),
    checkShared: sharedDisjoint(predicate),
    check: (batch, { data }, fail) => failWhere(batch, data.relation(predicate), true, fail),
  }),
  lessThan: (predicate, shape) => below(predicate, nameOf('lessThan', predicate, shape), BOUNDS.maxExclusive),
  lessThanOrEquals: (predicate, shape) =>
    below(predicate, nameOf('lessThanOrEquals', predicate, shape), BOUNDS.maxInclusive),
};

function nameOf(parameter: string, predicate: number, shape: ShapeNode): string {
  return shape.names?.get(predicate) ?? localName(shape.iri(parameter, predicate));
}

function wordsOn(name: string, predicate: number, shape: ShapeNode, words: string): () => string {
  const other = nameOf(name, predicate, shape);
  return () => `${words} ${other}`;
}

/** Fails each value that the focus node also has, or does not have, for another predicate. */
function failWhere({ nodes, starts, values }: Batch, others: Relation, isShared: boolean, fail: Fail): void {
  for (let index = 0; index < nodes.length; index++) {
    for (let position = starts[index]!; position < starts[index + 1]!; position++) {
      if (others.has(nodes[index]!, values[position]!) === isShared) fail(index, values[position]!);
    }
  }
}

function below(predicate: number, name: string, { orders, quantity, time }: typeof BOUNDS.maxInclusive): Check {
  const order = (validation: Validation, value: number, other: number) =>
    compareValues(validation.ordered(value), validation.ordered(other));
  return {
    requirement: () => `must be ${quantity} ${name}`,
    requirementFor({ value, other, validation }) {
      const words = `must be ${validation.ordered(other)?.kind === 'moment' ? time : quantity} ${name} (${termWords(validation.terms, other)})`;
      return order(validation, value, other) === undefined ? words + INCOMPARABLE : words;
    },
    checkShared: sharedBelow(predicate, orders),
    check({ nodes, starts, values }, validation, fail) {
      const others = validation.data.relation(predicate);
      for (let index = 0; index < nodes.length; index++) {
        const end = others.start(nodes[index]! + 1);
        for (let position = starts[index]!; position < starts[index + 1]!; position++) {
          for (let at = others.start(nodes[index]!); at < end; at++) {
            const value = values[position]!;
            const other = others.objects[at]!;
            if (!orders.includes(order(validation, value, other)!)) fail(index, value, { other });
          }
        }
      }
    },
  };
}
