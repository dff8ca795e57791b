import type { Graph, Relation } from '../graph/index.ts';
import { LONG, LongList } from './long-list.ts';
import type { Path } from './path.ts';

/** From distinct nodes to the distinct nodes that a path reaches from any of them. */
type Step = (from: number[]) => number[];

/**
 * Follows paths through one graph. Equal long lists are one array, and a step that takes or gives one is remembered.
 * So the second of many siblings reaches the others, and whatever lies beyond them, in constant time.
 */
export class Walker {
  /** How many values of long lists are remembered at most. Lists that do not overlap always fit. */
  readonly mostHeld: number;
  private held = 0;
  private made = 0;
  private readonly steps = new Map<Path, Step>();
  private readonly byValues = new Map<number[], LongList>();
  private readonly byHash = new Map<number, LongList[]>();

  constructor(readonly data: Graph) {
    this.mostHeld = 2 ** 21 + 2 * data.size;
  }

  valuesOf(path: Path | undefined, node: number): number[] {
    if (path === undefined) return [node];
    if (this.held > this.mostHeld) this.forget();
    if (!this.steps.has(path)) this.steps.set(path, this.stepOf(path, false));
    return this.steps.get(path)!([node]);
  }

  /** What is kept for the values that the last walk gave, if they are many. */
  longList(values: number[]): LongList | undefined {
    return values.length < LONG ? undefined : this.byValues.get(values);
  }

  private forget(): void {
    for (const each of [this.steps, this.byValues, this.byHash]) each.clear();
    this.held = 0;
  }

  private stepOf(path: Path, backwards: boolean): Step {
    const inner = (part: Path) => this.stepOf(part, backwards);
    const stay: Step = (from) => from;
    switch (path.kind) {
      case 'predicate': {
        const relation = this.data.relation(path.predicate);
        return this.remembered(along(backwards ? relation.inverse() : relation));
      }
      case 'inverse':
        return this.stepOf(path.path, !backwards);
      case 'sequence':
        return (backwards ? path.paths.toReversed() : path.paths).map(inner).reduce(chained, stay);
      case 'alternative':
        return this.either(path.paths.map(inner));
      case 'zeroOrOne':
        return this.either([stay, inner(path.path)]);
      default: {
        // Nodes that agree after one step agree in all the rest.
        const step = inner(path.path);
        const atLeastOnce = chained(step, this.remembered(repeated((from) => step(this.interned(from)))));
        return path.kind === 'oneOrMore' ? atLeastOnce : this.either([stay, atLeastOnce]);
      }
    }
  }

  private remembered(step: Step): Step {
    const known = new Map<number | string, number[]>();
    return (from) => {
      const found = known.size > 0 ? known.get(this.keyOf(from)) : undefined;
      if (found) return found;
      const reached = this.interned(step(from));
      if (from.length >= LONG || reached.length >= LONG) known.set(this.keyOf(from), reached);
      return reached;
    };
  }

  private either(steps: Step[]): Step {
    const known = new Map<string, number[]>();
    return (from) => {
      const parts = steps.map((step) => step(from));
      const lists = parts.flatMap((part) => this.longList(part) ?? []);
      if (lists.length === 0) return this.interned([...new Set(parts.flat())]);
      // What a long list holds already, such as a node among its own siblings, makes no new list.
      const rest = parts.flatMap((part) =>
        part.length < LONG ? part.filter((value) => !lists.some((list) => list.has(value))) : [],
      );
      if (lists.length === 1 && rest.length === 0) return lists[0]!.values;
      const key = `${lists.map(({ id }) => id)} ${rest}`;
      if (!known.has(key))
        known.set(key, this.interned([...new Set(rest.concat(...lists.map(({ values }) => values)))]));
      return known.get(key)!;
    };
  }

  private keyOf(nodes: number[]): number | string {
    if (nodes.length === 1) return nodes[0]!;
    return nodes.length < LONG ? nodes.join() : `list ${this.byValues.get(nodes)!.id}`;
  }

  private interned(values: number[]): number[] {
    if (values.length < LONG) return values;
    const hash = values.reduce((sum, value) => (Math.imul(sum, 0x9e3779b1) + value) | 0, values.length);
    const rivals = this.byHash.get(hash) ?? [];
    const isEqual = (other: number[]) =>
      other.length === values.length && other.every((value, at) => value === values[at]);
    const equal = rivals.find((list) => isEqual(list.values));
    if (equal) return equal.values;
    const list = new LongList(this.made++, values);
    this.byHash.set(hash, [...rivals, list]);
    this.byValues.set(values, list);
    this.held += values.length;
    return values;
  }
}

function chained(first: Step, next: Step): Step {
  return (from) => next(first(from));
}

function along(relation: Relation): Step {
  return (from) => {
    const reached: number[] = [];
    for (const node of from) {
      const end = relation.start(node + 1);
      for (let position = relation.start(node); position < end; position++) reached.push(relation.objects[position]!);
    }
    return from.length > 1 ? [...new Set(reached)] : reached;
  };
}

/** The nodes themselves, and all that any number of steps reach. */
function repeated(step: Step): Step {
  return (from) => {
    const seen = new Set(from);
    for (let frontier = from; frontier.length > 0; ) {
      frontier = step(frontier).filter((node) => !seen.has(node));
      for (const node of frontier) seen.add(node);
    }
    return [...seen];
  };
}
