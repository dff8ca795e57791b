// JSON Lines for objects that are much like the one before, as the findings of one rule are. Whatever has not changed
// is copied from the last line's bytes, which is faster than `JSON.stringify` and the encoding of its result.
import { viewOf, WORD } from '../../base/compact/index.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** Up to this length a loop beats the call into native code. */
const LONGEST_LOOPED = 32;

/** A member of the last line, with the offsets of its comma or brace, of its value and of its end. */
interface Member {
  key: string;
  value: unknown;
  start: number;
  valueStart: number;
  end: number;
}

export class JsonLines {
  private bytes = Buffer.allocUnsafe(256);
  private view = viewOf(this.bytes);
  private used = 0;
  private readonly members: Member[] = [];

  /** Writes what `JSON.stringify` gives for a plain object that is not empty, and a line break. */
  add(object: object): void {
    const { members } = this;
    // This stretch of the last line is still to be copied.
    let from = 0;
    let to = 0;
    let count = 0;
    for (const key in object) {
      const value = (object as Record<string, unknown>)[key];
      if (value === undefined) continue;
      let member = members[count];
      const start = this.used + to - from;
      if (member?.key === key) {
        if (from === to) from = member.start;
        const isSame = member.value === value && typeof value !== 'object';
        to = isSame ? member.end : member.valueStart;
        const shift = start - member.start;
        member.start = start;
        member.valueStart += shift;
        member.end += shift;
        count++;
        if (isSame) continue;
        this.copy(from, to);
      } else {
        this.copy(from, to);
        this.text(`${count === 0 ? '{' : ','}${JSON.stringify(key)}:`);
        member = { key, value, start, valueStart: this.used, end: 0 };
        members[count++] = member;
      }
      from = to;
      if (Number.isInteger(value)) this.text(`${value}`);
      else if (typeof value !== 'string' || !this.plainString(value)) this.text(JSON.stringify(value));
      member.value = value;
      member.end = this.used;
    }
    this.copy(from, to);
    this.text('}\n');
    if (members.length > count) members.length = count;
  }

  /** The lines since the last call. They are overwritten by the next that is added. */
  take(): Buffer {
    const lines = this.bytes.subarray(0, this.used);
    this.used = 0;
    this.members.length = 0;
    return lines;
  }

  private copy(from: number, to: number): void {
    this.reserve(to - from + WORD);
    const { view, used } = this;
    // What runs over the end is overwritten by whatever comes next.
    for (let at = from; at < to; at += WORD) view.setInt32(used + at - from, view.getInt32(at, true), true);
    this.used += to - from;
  }

  private text(text: string): void {
    this.reserve(text.length * 3);
    const { bytes, used } = this;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit > 127 || text.length > LONGEST_LOOPED) {
        this.used += bytes.write(text, used);
        return;
      }
      bytes[used + at] = unit;
    }
    this.used += text.length;
  }

  /** Writes a string of printable ASCII, and says whether it was one. */
  private plainString(text: string): boolean {
    this.reserve(text.length * 2 + 2);
    const { bytes } = this;
    let used = this.used;
    bytes[used++] = QUOTE;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (unit < 32 || unit > 127) return false;
      if (unit === QUOTE || unit === BACKSLASH) bytes[used++] = BACKSLASH;
      bytes[used++] = unit;
    }
    bytes[used++] = QUOTE;
    this.used = used;
    return true;
  }

  private reserve(more: number): void {
    if (this.used + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe((this.used + more) * 2);
    this.bytes.copy(larger, 0, 0, this.used);
    this.bytes = larger;
    this.view = viewOf(larger);
  }
}
