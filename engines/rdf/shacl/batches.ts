import { IntList } from '../../base/compact/index.ts';
import type { Graph, Relation } from '../graph/index.ts';
import type { LongList } from './long-list.ts';
import type { Path } from './path.ts';
import type { Batch, SharedBatch } from './shape.ts';
import type { Walker } from './walk.ts';

/** A batch closes at this many values, since a path such as `p*` can reach the whole graph from every node. */
export const BATCH_VALUES = 2 ** 21;

/**
 * The focus nodes with their value nodes. `mayRecur` says that the same nodes may be asked about again and again, so
 * that even the values of a single predicate are worth sharing.
 */
export function* batchesOf(
  walker: Walker,
  path: Path | undefined,
  nodes: Int32Array,
  mayRecur = false,
): Generator<Batch | SharedBatch> {
  if (path === undefined) {
    yield singles(nodes, nodes);
    return;
  }
  const relation = mayRecur ? undefined : directRelation(walker.data, path);
  for (let offset = 0; offset < nodes.length; ) {
    const rest = nodes.subarray(offset);
    for (const batch of relation ? [gathered(relation, rest)] : walked(walker, path, rest)) {
      yield batch;
      offset += batch.nodes.length;
    }
  }
}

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

/** One batch for the nodes that have few values, and one for each long list with all the nodes that reach it. */
function walked(walker: Walker, path: Path, from: Int32Array): (Batch | SharedBatch)[] {
  const [nodes, starts, values] = [new IntList(), new IntList(), new IntList()];
  const sharers = new Map<LongList, IntList>();
  let held = 0;
  starts.push(0);
  for (let index = 0; index < from.length && values.length < BATCH_VALUES && held < walker.mostHeld; index++) {
    const reached = walker.valuesOf(path, from[index]!);
    const list = walker.longList(reached);
    if (list) {
      if (!sharers.has(list)) held += reached.length;
      (sharers.get(list) ?? sharers.set(list, new IntList()).get(list)!).push(from[index]!);
      continue;
    }
    nodes.push(from[index]!);
    for (const value of reached) values.push(value);
    starts.push(values.length);
  }
  return [
    ...(nodes.length > 0 ? [{ nodes: nodes.toArray(), starts: starts.toArray(), values: values.toArray() }] : []),
    ...Array.from(sharers, ([list, own]) => ({ nodes: own.toArray(), list })),
  ];
}
