/** A growing list of 32-bit integers. */
export class IntList {
  length = 0;
  private items: Int32Array;

  constructor(capacity = 16) {
    this.items = new Int32Array(Math.max(capacity, 1));
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = grown(this.items, this.length * 2);
    this.items[this.length++] = item;
  }

  at(index: number): number {
    return this.items[index]!;
  }

  /** A view of the items so far, not a copy. */
  toArray(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}

export function grown(items: Int32Array, capacity: number): Int32Array {
  const larger = new Int32Array(capacity);
  larger.set(items);
  return larger;
}
