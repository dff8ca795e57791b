import { NONE } from '../graph/index.ts';
import type { Batch } from './shape.ts';

/** From this length on, a list of values is kept once for all the nodes that reach it. */
export const LONG = 64;

/** Distinct values that many focus nodes may have in common, as siblings do, with what has been worked out from them. */
export class LongList {
  private readonly kept = new Map<object, unknown>();
  private members: Set<number> | undefined;
  private own: Batch | undefined;

  constructor(
    readonly id: number,
    readonly values: number[],
  ) {}

  has(value: number): boolean {
    this.members ??= new Set(this.values);
    return this.members.has(value);
  }

  /** The list as the values of one focus node, which stands for all. */
  get batch(): Batch {
    const { values } = this;
    this.own ??= {
      nodes: Int32Array.of(NONE),
      starts: Int32Array.of(0, values.length),
      values: new Int32Array(values),
    };
    return this.own;
  }

  /** Makes a thing the first time that its owner asks for it. */
  once<Thing>(owner: object, make: () => Thing): Thing {
    if (!this.kept.has(owner)) this.kept.set(owner, make());
    return this.kept.get(owner) as Thing;
  }
}
