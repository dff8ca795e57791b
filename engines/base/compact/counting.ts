/**
 * The first half of a counting sort: where each key's run starts once the keys are in order, at the index `key - lowest`.
 * One more entry at the end gives the number of keys.
 */
export function startsByCount(keys: Int32Array, lowest: number, highest: number): Int32Array {
  const starts = new Int32Array(highest - lowest + 2);
  for (let index = 0; index < keys.length; index++) starts[keys[index]! - lowest + 1]!++;
  for (let offset = 1; offset < starts.length; offset++) starts[offset]! += starts[offset - 1]!;
  return starts;
}
