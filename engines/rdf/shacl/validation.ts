import { fillAt, IntList, tally } from '../../base/compact/index.ts';
import type { Graph, Terms } from '../graph/index.ts';
import { type Ordered, orderedValue } from '../xsd/index.ts';
import { batchesOf } from './batches.ts';
import { CONFORMS, FAILS, Marks } from './marks.ts';
import { settleRecursion } from './recursion.ts';
import type { Batch, Constraint, Fail, Shape, SharedBatch } from './shape.ts';
import { Walker } from './walk.ts';

const ORDERED_SLOTS = 1 << 14;

type Test = Pick<Constraint, 'check' | 'checkShared'>;

/** One validation of one data graph, with all that is remembered during it. */
export class Validation {
  readonly terms: Terms;
  readonly walker: Walker;
  /** The recursive shapes whose shared values have verdicts that may yet be withdrawn. */
  readonly unsettled = new Set<Shape>();
  private readonly kept = new Map<object, unknown>();
  private readonly conformances = new Map<Shape, Test>();
  /** A number for each term, for use within one call. All are zero between calls. */
  private readonly scratch: Uint8ClampedArray;
  private readonly orderedTerms = new Int32Array(ORDERED_SLOTS);
  private readonly orderedValues = new Array<Ordered | undefined>(ORDERED_SLOTS).fill(undefined);

  constructor(readonly data: Graph) {
    this.terms = data.terms;
    this.walker = new Walker(data);
    this.scratch = new Uint8ClampedArray(data.terms.size);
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
    for (const batch of batchesOf(this.walker, shape.path, nodes)) {
      const fail = (index: number) => found(batch.nodes[index]!);
      for (const constraint of shape.constraints) this.check(shape, constraint, batch, fail, true);
      for (const property of shape.properties) this.check(shape, this.conformanceTo(property), batch, fail, true);
    }
  }

  /** Runs one of a shape's checks. What it finds in shared values, it finds once, and reports for each focus node. */
  check(shape: Shape, test: Test, batch: Batch | SharedBatch, fail: Fail, firstOnly = false): void {
    if (!('list' in batch)) test.check(batch, this, fail);
    else if (test.checkShared) test.checkShared(batch, this, fail, firstOnly);
    else {
      const find = () => {
        const failures: Parameters<Fail>[] = [];
        test.check(batch.list.batch, this, (...failure) => failures.push(failure));
        return failures;
      };
      const failures = this.unsettled.has(shape) ? find() : batch.list.once(test, find);
      const reported = firstOnly ? failures.slice(0, 1) : failures;
      for (let index = 0; index < batch.nodes.length; index++) {
        for (const [, value, own] of reported) fail(index, value, own);
      }
    }
  }

  /** Fails each value that does not conform to a shape. */
  conformanceTo(shape: Shape): Test {
    const check: Test['check'] = (batch, _validation, fail) => {
      const verdicts = this.verdicts(shape, this.distinctIn(batch));
      this.testValues(batch, (value) => verdicts.get(value) === CONFORMS, fail);
    };
    if (!this.conformances.has(shape)) this.conformances.set(shape, { check });
    return this.conformances.get(shape)!;
  }
}

function refusedAmong(terms: Int32Array, test: (term: number) => boolean): Int32Array {
  const refused = new IntList();
  for (let index = 0; index < terms.length; index++) if (!test(terms[index]!)) refused.push(terms[index]!);
  return refused.toArray();
}

function markedPositions(terms: Int32Array, marks: Uint8ClampedArray): Int32Array {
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
