// The pair constraints on nodes that share their values. Each node costs its own values and results, and not the list's.
import { groupBy } from '../../../../domain/group-by.ts';
import { NONE } from '../../graph/index.ts';
import { compareValues, type Ordered } from '../../xsd/index.ts';
import type { Constraint } from '../shape.ts';
import type { Validation } from '../validation.ts';

type SharedCheck = NonNullable<Constraint['checkShared']>;

export function sharedEquals(predicate: number): SharedCheck {
  return ({ nodes, list }, { data }, fail, firstOnly) => {
    const others = data.relation(predicate);
    for (const [index, node] of nodes.entries()) {
      const own = others.objectsOf(node);
      const extra = own.filter((other) => !list.has(other));
      if (extra.length === 0 && own.length === list.values.length) continue;
      if (firstOnly) {
        fail(index, NONE);
        continue;
      }
      for (const value of list.values) if (!others.has(node, value)) fail(index, value);
      for (const other of extra) fail(index, other);
    }
  };
}

export function sharedDisjoint(predicate: number): SharedCheck {
  return ({ nodes, list }, { data }, fail) => {
    const others = data.relation(predicate);
    nodes.forEach((node, index) => {
      for (const other of others.objectsOf(node)) if (list.has(other)) fail(index, other);
    });
  };
}

export function sharedBelow(predicate: number, orders: number[]): SharedCheck {
  return ({ nodes, list }, validation, fail, firstOnly) => {
    const others = validation.data.relation(predicate);
    const chains = list.once(descendingChains, () => descendingChains(list.values, validation));
    nodes.forEach((node, index) => {
      for (const other of others.objectsOf(node)) {
        const bound = validation.ordered(other);
        for (const chain of chains) {
          for (const { term, value } of chain) {
            if (orders.includes(compareValues(value, bound)!)) break;
            fail(index, term, { other });
            if (firstOnly) return;
          }
        }
      }
    });
  };
}

/** Values that all have an order among themselves share a name. Those that have none even with themselves share ''. */
function chainOf(value: Ordered | undefined): string {
  if (value === undefined || compareValues(value, value) === undefined) return '';
  return value.kind === 'duration' ? `${value.months} months` : value.scale;
}

/** In each chain, whatever follows a value that lies below a bound lies below it too. */
function descendingChains(terms: number[], validation: Validation) {
  const entries = terms.map((term) => ({ term, value: validation.ordered(term) }));
  return [...groupBy(entries, ({ value }) => chainOf(value)).values()].map((chain) =>
    chain.sort((one, other) => compareValues(other.value, one.value) ?? 0),
  );
}
