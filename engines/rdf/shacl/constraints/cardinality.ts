import { counted } from '../../../../domain/words.ts';
import { NONE } from '../../graph/index.ts';
import type { ShapeNode } from '../shape-node.ts';
import type { Check, Family } from './family.ts';

export const cardinality: Family = {
  minCount(value, shape) {
    const least = countOf('minCount', value, shape);
    const words = least === 1 ? 'must have a value' : `must have at least ${counted(least, 'value')}`;
    return least === 0 ? undefined : between(least, Infinity, words);
  },
  maxCount(value, shape) {
    const most = countOf('maxCount', value, shape);
    return between(0, most, most === 0 ? 'must be empty' : `must have at most ${counted(most, 'value')}`);
  },
};

function countOf(name: string, value: number, shape: ShapeNode): number {
  if (shape.one('path') === undefined) shape.refuse(`sh:${name} needs an sh:path whose values it counts`);
  return shape.count(name, value);
}

function between(least: number, most: number, words: string): Check {
  return {
    requirement: () => words,
    check({ nodes, starts, isSingle }, _run, fail) {
      if (isSingle && least <= 1 && most >= 1) return;
      for (let index = 0; index < nodes.length; index++) {
        const count = starts[index + 1]! - starts[index]!;
        if (count < least || count > most) fail(index, NONE);
      }
    },
  };
}
