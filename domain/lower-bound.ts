/** The first position, among `length` ascending items, whose item is not below `wanted`. */
export function lowerBound(length: number, itemAt: (position: number) => number, wanted: number): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (itemAt(middle) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
