import { isAscii } from 'node:buffer';
import type { Blocks } from './blocks.ts';
import type { IntList } from './int-list.ts';
import { sharedInts } from './shared.ts';
import { TextList, viewOf, WORD } from './text-list.ts';

/** Texts are decoded a page at a time, because slicing a string is several times faster than decoding one. */
const PAGE_BITS = 10;
/** A page of which fewer texts are read, as for scattered findings, is not worth decoding. */
const READS_BEFORE_PAGE = 32;
/** So many lookups wait for memory together. */
const BATCH = 64;
/** A table of fewer slots stays in the processor's cache. */
const CACHED_SLOTS = 1 << 14;
const hashes = new Int32Array(BATCH);
const ahead = new Int32Array(BATCH);

/** Interns texts to dense integers. An entry's tag is part of its identity. Entry 0 is the empty text with tag 0. */
export class TextPool extends TextList {
  override size = 1;
  /** An open-addressing table of (hash, id) pairs. A loaded pool builds it at its first lookup. */
  private slots: Int32Array | undefined;
  /** For each page, what `asciiPage` gives, or until then how many of its texts have been read. */
  private pages: (string | null | number)[] = [];

  /** Makes room for this many entries at once, which saves growing in steps. */
  static sized(entries: number): TextPool {
    const pool = new TextPool();
    pool.offsets = new Int32Array(entries + 2);
    pool.tags = new Int32Array(entries + 1);
    pool.slots = slotsFor(entries);
    return pool;
  }

  /** Like `sized`, in memory that another thread can be given without a copy. Entries never change once they are made. */
  static shared(entries: number, bytes: number): TextPool {
    const buffer = Buffer.from(new SharedArrayBuffer(Math.min(bytes, 2 ** 30)));
    const pool = TextPool.from(buffer, sharedInts(entries + 2), sharedInts(entries + 1));
    return Object.assign(pool, { size: 1, slots: slotsFor(entries) });
  }

  add(text: string, tag = 0): number {
    return text === '' && tag === 0 ? 0 : this.intern(this.stage(text), tag);
  }

  /** Adds an entry of another pool, without making a string of it. */
  copy(from: TextPool, id: number, tag: number): number {
    return this.intern(this.stageCopy(from, id), tag);
  }

  /**
   * Adds every entry of a list or of another pool, in order, and pushes the id of each to `ids`. For an entry that is
   * here already, `inPlaceOf` may give another id to push at that position.
   */
  addAll(from: TextList, ids: IntList, inPlaceOf?: (known: number, position: number) => number): void {
    const { view, offsets, tags, size } = from;
    for (let first = 0; first < size; first += BATCH) {
      const count = Math.min(size - first, BATCH);
      hashBatch(from, first, count);
      this.fetchAhead(count);
      for (let at = 0, entry = first; at < count; at++, entry++) {
        const start = offsets[entry]!;
        const end = offsets[entry + 1]!;
        const tag = tags[entry]!;
        const found = start === end && tag === 0 ? 0 : this.lookUp(view, start, end, tag, hashes[at]!);
        if (found < 0) ids.push(this.insert(~found, hashes[at]!, this.stageCopy(from, entry), tag));
        else ids.push(inPlaceOf ? inPlaceOf(found, ids.length) : found);
      }
    }
  }

  /** The id of a text that was added before, or 0. */
  find(text: string, tag = 0): number {
    const [start, end] = [this.offsets[this.size]!, this.stage(text)];
    return Math.max(this.lookUp(this.view, start, end, tag, hashOf(this.view, start, end, tag)), 0);
  }

  text(id: number): string {
    const start = this.offsets[id]!;
    const end = this.offsets[id + 1]!;
    const page = this.asciiPage(id >> PAGE_BITS);
    if (page === null) return this.bytes.toString('utf8', start, end);
    const base = this.offsets[(id >> PAGE_BITS) << PAGE_BITS]!;
    return end - base <= page.length ? page.slice(start - base, end - base) : this.bytes.toString('utf8', start, end);
  }

  tag(id: number): number {
    return this.tags[id]!;
  }

  toBlocks(name: string): Blocks {
    return {
      [`${name}.bytes`]: this.bytes.subarray(0, this.offsets[this.size]),
      [`${name}.offsets`]: this.offsets.subarray(0, this.size + 1),
      [`${name}.tags`]: this.tags.subarray(0, this.size),
    };
  }

  static from(bytes: Buffer, offsets: Int32Array, tags: Int32Array): TextPool {
    return Object.assign(new TextPool(), { bytes, view: viewOf(bytes), offsets, tags, size: tags.length });
  }

  /** The page's entries as one string, or null if it is seldom read or byte offsets would not index it. */
  private asciiPage(index: number): string | null {
    const { pages } = this;
    while (pages.length <= index) pages.push(0);
    const known = pages[index]!;
    if (typeof known !== 'number') return known;
    pages[index] = known + 1;
    if (known < READS_BEFORE_PAGE) return null;
    const end = this.offsets[Math.min((index + 1) << PAGE_BITS, this.size)];
    const bytes = this.bytes.subarray(this.offsets[index << PAGE_BITS], end);
    pages[index] = bytes.length < 1 << 24 && isAscii(bytes) ? bytes.toString('latin1') : null;
    return pages[index];
  }

  /** The id of what is staged, which is kept if it is new. */
  private intern(end: number, tag: number): number {
    const start = this.offsets[this.size]!;
    const hash = hashOf(this.view, start, end, tag);
    const found = this.lookUp(this.view, start, end, tag, hash);
    return found >= 0 ? found : this.insert(~found, hash, end, tag);
  }

  /**
   * In a large pool a lookup mostly waits for memory: for its slot, then for the entry's place, then for its bytes.
   * Reads that do not depend on one another wait together, so these loops bring a whole batch into the cache.
   */
  private fetchAhead(count: number): void {
    const slots = this.slots ?? this.index();
    if (slots.length < CACHED_SLOTS) return;
    const { offsets, tags, bytes } = this;
    const mask = slots.length - 2;
    for (let at = 0; at < count; at++) ahead[at] = slots[((hashes[at]! << 1) & mask) + 1]!;
    for (let at = 0; at < count; at++) {
      const id = slots[(hashes[at]! << 1) & mask] === hashes[at] ? ahead[at]! : 0;
      ahead[at] = tags[id]! + bytes[offsets[id]!]!;
    }
  }

  /** The id of the entry with these bytes, or else the complement of the free slot where it belongs. */
  private lookUp(view: DataView, start: number, end: number, tag: number, hash: number): number {
    const slots = this.slots ?? this.index();
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (let id = slots[slot + 1]!; id !== 0; id = slots[slot + 1]!) {
      if (slots[slot] === hash && this.tags[id] === tag && this.holds(id, view, start, end)) return id;
      slot = (slot + 2) & mask;
    }
    return ~slot;
  }

  private insert(slot: number, hash: number, end: number, tag: number): number {
    const slots = this.slots!;
    const id = this.keep(end, tag);
    slots[slot] = hash;
    slots[slot + 1] = id;
    if (id * 3 > slots.length) this.slots = doubled(slots);
    return id;
  }

  private holds(id: number, other: DataView, start: number, end: number): boolean {
    const { view } = this;
    const shift = this.offsets[id]! - start;
    if (this.offsets[id + 1]! !== end + shift) return false;
    for (let at = start; at + WORD < end; at += WORD)
      if (other.getInt32(at, true) !== view.getInt32(at + shift, true)) return false;
    return lastWord(other, start, end) === lastWord(view, start + shift, end + shift);
  }

  private index(): Int32Array {
    const slots = slotsFor(this.size);
    for (let id = 1; id < this.size; id++) {
      place(slots, hashOf(this.view, this.offsets[id]!, this.offsets[id + 1]!, this.tags[id]!), id);
    }
    this.slots = slots;
    return slots;
  }
}

/** The last four bytes, which may overlap the word before them, or all the bytes of a shorter text. */
function lastWord(view: DataView, start: number, end: number): number {
  if (end - start >= WORD) return view.getInt32(end - WORD, true);
  if (end === start) return 0;
  return view.getUint8(start) | (view.getUint8((start + end) >>> 1) << 8) | (view.getUint8(end - 1) << 16);
}

function hashOf(view: DataView, start: number, end: number, tag: number): number {
  let hash = mixed(tag << 20, end - start);
  for (let at = start; at + WORD < end; at += WORD) hash = mixed(hash, view.getInt32(at, true));
  return mixed(mixed(hash, lastWord(view, start, end)), 0);
}

function hashBatch({ view, offsets, tags }: TextList, first: number, count: number): void {
  for (let at = 0, entry = first; at < count; at++, entry++)
    hashes[at] = hashOf(view, offsets[entry]!, offsets[entry + 1]!, tags[entry]!);
}

/** Multiplying by the golden ratio spreads a word upwards, and the shift brings it down again. */
function mixed(hash: number, word: number): number {
  const spread = Math.imul(hash ^ word, 0x9e3779b1);
  return spread ^ (spread >>> 15);
}

/** Fresh memory that is first read and then written is mapped twice, so it is written at once. */
const slotsFor = (entries: number) => new Int32Array(2 ** Math.ceil(Math.log2(entries * 3 + 32))).fill(0);

function place(slots: Int32Array, hash: number, id: number): void {
  const mask = slots.length - 2;
  let slot = (hash << 1) & mask;
  while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
  slots[slot] = hash;
  slots[slot + 1] = id;
}

function doubled(slots: Int32Array): Int32Array {
  const larger = new Int32Array(slots.length * 2);
  for (let slot = 0; slot < slots.length; slot += 2) {
    if (slots[slot + 1] !== 0) place(larger, slots[slot]!, slots[slot + 1]!);
  }
  return larger;
}
