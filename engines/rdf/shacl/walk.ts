import { IntList } from '../../base/compact/index.ts';
import type { Graph, Relation } from '../graph/index.ts';
import type { Path } from './path.ts';
import type { Batch } from './shape.ts';

/** From distinct nodes to the distinct nodes that a path reaches from any of them. */
type Step = (from: number[]) => number[];

/** A batch closes at this many values, since a path such as `p*` can reach the whole graph from every node. */
const BATCH_VALUES = 2 ** 21;

/** The focus nodes with their value nodes, in order. */
export function* batchesOf(data: Graph, path: Path | undefined, nodes: Int32Array): Generator<Batch> {
  if (path === undefined) {
    yield singles(nodes, nodes);
    return;
  }
  const relation = directRelation(data, path);
  const step = relation ? undefined : stepOf(data, path, false);
  for (let offset = 0; offset < nodes.length; ) {
    const rest = nodes.subarray(offset);
    const batch = step ? walked(step, rest) : gathered(relation!, rest);
    yield batch;
    offset += batch.nodes.length;
  }
}

export const valuesOf = (data: Graph, path: Path | undefined, node: number): number[] =>
  path === undefined ? [node] : stepOf(data, path, false)([node]);

function directRelation(data: Graph, path: Path): Relation | undefined {
  if (path.kind === 'inverse') return directRelation(data, path.path)?.inverse();
  return path.kind === 'predicate' ? data.relation(path.predicate) : undefined;
}

let counting = new Int32Array();

/** A batch in which each node has one value. All such batches share their `starts`, which count up from 0. */
function singles(nodes: Int32Array, values: Int32Array): Batch {
  if (counting.length <= nodes.length) {
    counting = new Int32Array(nodes.length + 1);
    for (let index = 0; index < counting.length; index++) counting[index] = index;
  }
  return { nodes, starts: counting.subarray(0, nodes.length + 1), values, isSingle: true };
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Int32Array) => Buffer.from(buffer, byteOffset, byteLength);

function gathered(relation: Relation, nodes: Int32Array): Batch {
  const { subjects, objects } = relation;
  // A field that every record fills has its values side by side already.
  const first = relation.search(nodes[0]!);
  const end = first + nodes.length;
  const isAligned = subjects[end] !== nodes.at(-1) && bytesOf(subjects.subarray(first, end)).equals(bytesOf(nodes));
  return isAligned && isAscending(nodes) ? singles(nodes, objects.subarray(first, end)) : collected(relation, nodes);
}

function isAscending(nodes: Int32Array): boolean {
  for (let index = 1; index < nodes.length; index++) if (nodes[index]! <= nodes[index - 1]!) return false;
  return true;
}

function collected(relation: Relation, nodes: Int32Array): Batch {
  const { subjects, objects, size } = relation;
  const starts = new Int32Array(nodes.length + 1);
  const values = new IntList(nodes.length);
  let position = relation.search(nodes[0]!);
  let index = 0;
  let last = 0;
  for (; index < nodes.length && values.length < BATCH_VALUES; index++) {
    const node = nodes[index]!;
    // Focus nodes mostly come in the relation's own order, and then the next pair is the right one.
    if (node <= last || (position < size && subjects[position]! < node)) position = relation.start(node);
    while (position < size && subjects[position] === node) values.push(objects[position++]!);
    starts[index + 1] = values.length;
    last = node;
  }
  return { nodes: nodes.subarray(0, index), starts, values: values.toArray() };
}

function walked(step: Step, nodes: Int32Array): Batch {
  const starts = new IntList();
  const values = new IntList();
  starts.push(0);
  while (starts.length <= nodes.length && values.length < BATCH_VALUES) {
    for (const value of step([nodes[starts.length - 1]!])) values.push(value);
    starts.push(values.length);
  }
  return { nodes: nodes.subarray(0, starts.length - 1), starts: starts.toArray(), values: values.toArray() };
}

function stepOf(data: Graph, path: Path, backwards: boolean): Step {
  const inner = (part: Path) => stepOf(data, part, backwards);
  switch (path.kind) {
    case 'predicate':
      return along(backwards ? data.relation(path.predicate).inverse() : data.relation(path.predicate));
    case 'inverse':
      return stepOf(data, path.path, !backwards);
    case 'sequence':
      return (backwards ? path.paths.toReversed() : path.paths).map(inner).reduce<Step>(
        (first, next) => (from) => next(first(from)),
        (from) => from,
      );
    case 'alternative':
      return either(path.paths.map(inner));
    case 'zeroOrOne':
      return either([(from) => from, inner(path.path)]);
    default:
      return repeated(inner(path.path), path.kind === 'zeroOrMore');
  }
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

function either(steps: Step[]): Step {
  return (from) => [...new Set(steps.flatMap((step) => step(from)))];
}

function repeated(step: Step, includesStart: boolean): Step {
  return (from) => {
    const seen = new Set(includesStart ? from : []);
    for (let frontier = from; frontier.length > 0; ) {
      frontier = step(frontier).filter((node) => !seen.has(node));
      for (const node of frontier) seen.add(node);
    }
    return [...seen];
  };
}
