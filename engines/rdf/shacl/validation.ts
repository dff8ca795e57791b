import { fillAt, IntList, tally } from '../../base/compact/index.ts';
import type { Graph, Terms } from '../graph/index.ts';
import { type Ordered, orderedValue } from '../xsd/index.ts';
import { CONFORMS, FAILS, Marks } from './marks.ts';
import { settleRecursion } from './recursion.ts';
import type { Batch, Fail, Shape } from './shape.ts';
import { batchesOf } from './walk.ts';

const ORDERED_SLOTS = 1 << 14;

/** One validation of one data graph, with all that is remembered during it. */
export class Validation {
  readonly terms: Terms;
  private readonly kept = new Map<object, unknown>();
  /** A number for each term, for use within one call. All are zero between calls. */
  private readonly scratch: Int32Array;
  private readonly orderedTerms = new Int32Array(ORDERED_SLOTS);
  private readonly orderedValues = new Array<Ordered | undefined>(ORDERED_SLOTS).fill(undefined);

  constructor(readonly data: Graph) {
    this.terms = data.terms;
    this.scratch = new Int32Array(data.terms.size);
  }

  /** Makes a thing the first time that its owner asks for it in this run. */
  once<Thing>(owner: object, make: () => Thing): Thing {
    if (!this.kept.has(owner)) this.kept.set(owner, make());
    return this.kept.get(owner) as Thing;
  }

  /** Fails each value that a test refuses, and tests each distinct term once. The test must not use other shapes. */
  testValues(batch: Batch, test: (term: number) => boolean, fail: Fail): void {
    const { starts, values } = batch;
    const refused = refusedAmong(this.distinctIn(batch), test);
    if (refused.length === 0) return;
    fillAt(this.scratch, refused, 1);
    const positions = markedPositions(values, this.scratch);
    fillAt(this.scratch, refused, 0);
    let index = 0;
    for (const position of positions) {
      index = batch.isSingle ? position : holderFrom(starts, index, position);
      fail(index, values[position]!);
    }
  }

  private distinctIn(batch: Batch): Int32Array {
    if (batch.distinct === undefined) {
      batch.distinct = tally(batch.values, this.scratch);
      fillAt(this.scratch, batch.distinct, 0);
    }
    return batch.distinct;
  }

  /** A term's place in the order of its type. Recent terms are not parsed again. */
  ordered(term: number): Ordered | undefined {
    const slot = term % ORDERED_SLOTS;
    if (this.orderedTerms[slot] !== term) {
      this.orderedTerms[slot] = term;
      this.orderedValues[slot] = orderedValue(this.terms.text(term), this.terms.form(term).datatype);
    }
    return this.orderedValues[slot];
  }

  /** Marks that hold CONFORMS or FAILS for at least these nodes. */
  verdicts(shape: Shape, nodes: Int32Array): Marks {
    const verdicts = shape.isShared ? this.keptVerdicts(shape) : new Marks();
    if (shape.cycle) {
      settleRecursion(this, shape, nodes);
      return verdicts;
    }
    const unknown = new IntList(nodes.length);
    for (let index = 0; index < nodes.length; index++) {
      if (verdicts.claim(nodes[index]!, CONFORMS)) unknown.push(nodes[index]!);
    }
    this.findFailing(shape, unknown.toArray(), (node) => verdicts.set(node, FAILS));
    return verdicts;
  }

  keptVerdicts(shape: Shape): Marks {
    return this.once(shape, () => new Marks());
  }

  /** Calls back, perhaps more than once, for each node that does not conform. */
  findFailing(shape: Shape, nodes: Int32Array, found: (node: number) => void): void {
    if (nodes.length === 0) return;
    for (const batch of batchesOf(this.data, shape.path, nodes)) {
      const fail = (index: number) => found(batch.nodes[index]!);
      for (const constraint of shape.constraints) constraint.check(batch, this, fail);
      for (const property of shape.properties) this.testConformance(batch, property, fail);
    }
  }

  /** Fails each value that does not conform to a shape. */
  testConformance(batch: Batch, shape: Shape, fail: Fail): void {
    const verdicts = this.verdicts(shape, this.distinctIn(batch));
    this.testValues(batch, (value) => verdicts.get(value) === CONFORMS, fail);
  }
}

function refusedAmong(terms: Int32Array, test: (term: number) => boolean): Int32Array {
  const refused = new IntList();
  for (let index = 0; index < terms.length; index++) if (!test(terms[index]!)) refused.push(terms[index]!);
  return refused.toArray();
}

function markedPositions(terms: Int32Array, marks: Int32Array): Int32Array {
  const positions = new IntList();
  for (let position = 0; position < terms.length; position++)
    if (marks[terms[position]!] !== 0) positions.push(position);
  return positions.toArray();
}

/** The index of the focus node that has the value at a position, looking from an earlier index on. */
function holderFrom(starts: Int32Array, from: number, position: number): number {
  let index = from;
  while (starts[index + 1]! <= position) index++;
  return index;
}
