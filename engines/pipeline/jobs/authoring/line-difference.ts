// What two versions of a file do not share, in whatever order their lines stand. A catalog may have millions.
import { TextPool } from '../../../base/compact/index.ts';

const LINE_FEED = 10;

/** What is left of each list when every item of the other has taken away an equal one. */
export function difference(one: string[], other: string[]): [string[], string[]] {
  const pool = TextPool.sized(Math.max(one.length, other.length));
  const idsOf = (items: string[]) => new Int32Array(items.length).map((_, at) => pool.add(items[at]!));
  const [ids, otherIds] = [idsOf(one), idsOf(other)];
  function left(items: string[], own: Int32Array, taking: Int32Array): string[] {
    const counts = new Int32Array(pool.size);
    for (const id of taking) counts[id]!++;
    return items.filter((_, at) => counts[own[at]!]!-- <= 0);
  }
  return [left(one, ids, otherIds), left(other, otherIds, ids)];
}

const linesOf = (bytes: Uint8Array) =>
  new TextDecoder()
    .decode(bytes)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);

/** The lines with which both begin and end are passed over unread. */
export function lineDifference(one: Uint8Array, other: Uint8Array): [string[], string[]] {
  const shorter = Math.min(one.length, other.length);
  let start = 0;
  while (start < shorter && one[start] === other[start]) start++;
  while (start > 0 && one[start - 1] !== LINE_FEED) start--;
  let tail = 0;
  while (tail < shorter - start && one[one.length - tail - 1] === other[other.length - tail - 1]) tail++;
  while (tail > 0 && one[one.length - tail] !== LINE_FEED) tail--;
  const middleOf = (bytes: Uint8Array) => linesOf(bytes.subarray(start, bytes.length - tail));
  return difference(middleOf(one), middleOf(other));
}
