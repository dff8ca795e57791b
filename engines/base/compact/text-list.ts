import { grown } from './int-list.ts';

export const WORD = 4;
/** Up to this length a loop beats the call into native code. */
const LONGEST_LOOPED = 48;

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * Texts in one buffer of UTF-8, each with an integer tag. Millions of them cost the garbage collector nothing, and they
 * are saved and loaded without touching each one.
 *
 * A text is first staged behind the last entry, where it can be looked at, and then kept or written over.
 */
export class TextList {
  size = 0;
  bytes: Buffer = Buffer.allocUnsafeSlow(256);
  /** Entry `id` is `bytes[offsets[id]]` up to `bytes[offsets[id + 1]]`. */
  offsets: Int32Array = new Int32Array(17);
  tags: Int32Array = new Int32Array(16);
  /** For reading `bytes` a word at a time. */
  view = viewOf(this.bytes);

  /** Encodes a text, and returns where it ends. */
  stage(text: string, start = this.offsets[this.size]!): number {
    const { length } = text;
    if (start + length * 3 > this.bytes.length) this.reserve(start, length * 3);
    const { bytes } = this;
    if (length > LONGEST_LOOPED) return start + bytes.write(text, start);
    for (let index = 0; index < length; index++) {
      const unit = text.charCodeAt(index);
      if (unit > 127) return start + bytes.write(text, start);
      bytes[start + index] = unit;
    }
    return start + length;
  }

  /** Stages an entry of another list, and returns where it ends. */
  stageCopy(from: TextList, id: number, start = this.offsets[this.size]!): number {
    const first = from.offsets[id]!;
    const length = from.offsets[id + 1]! - first;
    if (start + length > this.bytes.length) this.reserve(start, length);
    if (length > LONGEST_LOOPED) this.bytes.set(from.bytes.subarray(first, first + length), start);
    else {
      const source = from.view;
      const target = this.view;
      let at = 0;
      for (; at + WORD <= length; at += WORD) target.setInt32(start + at, source.getInt32(first + at, true), true);
      for (; at < length; at++) target.setUint8(start + at, source.getUint8(first + at));
    }
    return start + length;
  }

  /** Makes an entry of what is staged, and returns its id. */
  keep(end: number, tag: number): number {
    const id = this.size++;
    if (id >= this.tags.length) {
      this.tags = grown(this.tags, id * 2);
      this.offsets = grown(this.offsets, id * 2 + 1);
    }
    this.tags[id] = tag;
    this.offsets[id + 1] = end;
    return id;
  }

  protected reserve(used: number, more: number): void {
    if (used + more >= 2 ** 31) throw new RangeError('The distinct values add up to more than 2 GiB');
    const larger = Buffer.allocUnsafeSlow(Math.min(Math.max(used * 2, used + more), 2 ** 31 - 1));
    this.bytes.copy(larger, 0, 0, used);
    this.bytes = larger;
    this.view = viewOf(larger);
  }
}
