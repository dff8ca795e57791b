/** Counts that stop at 255 take a quarter of the cache. */
type Counts = Int32Array | Uint8ClampedArray;

/**
 * The distinct items, in the order in which they first occur. Each occurrence is added to `counts`, which must be zero
 * for all of them.
 */
export function tally(items: Int32Array, counts: Counts): Int32Array {
  const distinct = new Int32Array(Math.min(items.length, counts.length));
  let size = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index]!;
    if (counts[item]!++ === 0) distinct[size++] = item;
  }
  return distinct.subarray(0, size);
}

/** Sets `numbers` to one number at each of the positions. */
export function fillAt(numbers: Counts, positions: Int32Array, number: number): void {
  for (let index = 0; index < positions.length; index++) numbers[positions[index]!] = number;
}
