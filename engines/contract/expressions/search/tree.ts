// A balanced tree over a list's items, which are sorted by their columns. Each node sums up the items below it.
// Node 1 is the root, and the children of node `n` are `2n` and `2n + 1`.
import { type Column, outcomesOf } from './columns.ts';

const ITEMS_IN_LEAF = 4;
const BEYOND_ALL = 2 ** 31 - 1;

export interface Tree {
  /** The positions of the items in their list, in the order of the leaves. */
  positions: Int32Array;
  firstLeaf: number;
  /** For each node, the lowest position below it. A node with no items has a higher one than any list. */
  earliest: Int32Array;
}

/** One column, for each node. */
export interface Summary {
  /** The least and the greatest rank. Where no item has a rank, the least is above the greatest. */
  least: Int32Array;
  greatest: Int32Array;
  /** The outcomes of the items that have no rank. */
  unranked: Uint8Array;
}

/** The tree of the items from position `start` on, sorted by the first column, then by the second, and so on. */
export function treeOf(columns: Column[], start: number): Tree {
  const keys = columns.map(({ entries }) => entries);
  const positions = Int32Array.from({ length: keys[0]!.length - start }, (_, index) => start + index).sort((a, b) => {
    for (const entries of keys) if (entries[a] !== entries[b]) return entries[a]! - entries[b]!;
    return a - b;
  });
  const firstLeaf = 2 ** Math.ceil(Math.log2(positions.length / ITEMS_IN_LEAF));
  const empty = new Int32Array(2 * firstLeaf).fill(BEYOND_ALL);
  return { positions, firstLeaf, earliest: folded(positions, empty, (position) => position, Math.min) };
}

export function summaryOf({ positions, earliest: { length } }: Tree, { entries }: Column): Summary {
  const rankOrBeyond = (position: number) => (entries[position]! < 0 ? BEYOND_ALL : entries[position]!);
  const outcomes = (position: number) => outcomesOf(entries[position]!);
  return {
    least: folded(positions, new Int32Array(length).fill(BEYOND_ALL), rankOrBeyond, Math.min),
    greatest: folded(positions, new Int32Array(length).fill(-1), (position) => entries[position]!, Math.max),
    unranked: folded(positions, new Uint8Array(length), outcomes, (a, b) => a | b),
  };
}

export function positionsIn({ positions, firstLeaf }: Tree, leaf: number): Int32Array {
  const start = (leaf - firstLeaf) * ITEMS_IN_LEAF;
  return positions.subarray(start, start + ITEMS_IN_LEAF);
}

/** Fills the leaves from their items, and then each node from its children. */
function folded<Nodes extends Int32Array | Uint8Array>(
  positions: Int32Array,
  nodes: Nodes,
  valueAt: (position: number) => number,
  merge: (a: number, b: number) => number,
): Nodes {
  const firstLeaf = nodes.length / 2;
  positions.forEach((position, index) => {
    const leaf = firstLeaf + Math.floor(index / ITEMS_IN_LEAF);
    nodes[leaf] = merge(nodes[leaf]!, valueAt(position));
  });
  for (let node = firstLeaf - 1; node > 0; node--) nodes[node] = merge(nodes[2 * node]!, nodes[2 * node + 1]!);
  return nodes;
}
