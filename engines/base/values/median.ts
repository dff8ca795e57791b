/** Of numbers in ascending order. It is NaN if there are none. */
export const medianOfSorted = (sorted: ArrayLike<number>): number =>
  (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
