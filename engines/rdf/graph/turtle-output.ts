// Turtle as blocks of bytes. Terms are a few bytes long, so a call to `copy` would cost more than the copying: they
// are moved four bytes at a time, and what runs over the end is overwritten by whatever comes next.
import { viewOf, WORD } from '../../base/compact/index.ts';
import { BLANK_FORM, NONE, type Terms } from './terms.ts';
import { type Escapes, LONGEST_ESCAPE, Speller } from './turtle-spelling.ts';

const BLOCK_BYTES = 1 << 20;

/** Text that is written many times. */
export interface Piece {
  words: Int32Array;
  length: number;
}

/** What leads up to a term, such as its predicate. It is kept joined with the opening of each spelling that follows it. */
export interface Lead {
  text: string;
  openings: (Piece | undefined)[];
}

export function pieceOf(text: string): Piece {
  const length = Buffer.byteLength(text);
  const words = new Int32Array(Math.ceil(length / WORD));
  Buffer.from(words.buffer).write(text);
  return { words, length };
}

export class TurtleOutput {
  private readonly speller: Speller;
  private readonly full: Buffer[] = [];
  private block: Buffer = Buffer.allocUnsafe(BLOCK_BYTES >> 4);
  private view = viewOf(this.block);
  private used = 0;
  /** Keeps the reads of `fetchAhead` from being optimized away. */
  fetched = 0;
  private readonly spellings: { open: string; skipped: number; close: Piece; escapes: Escapes | undefined }[];
  /** The spelling of each term that has been written. */
  private readonly spelled: Int32Array;
  private readonly offsets: Int32Array;
  private readonly texts: DataView;
  /** A text that ends after this cannot be read a word at a time. */
  private readonly lastWord: number;

  constructor(
    private readonly terms: Terms,
    prefixes: Record<string, string>,
  ) {
    this.speller = new Speller(terms, Object.entries(prefixes));
    this.offsets = terms.pool.offsets;
    this.texts = viewOf(terms.pool.bytes);
    this.lastWord = this.texts.byteLength - WORD;
    this.spelled = new Int32Array(terms.size);
    this.spellings = this.speller.spellings.map(({ open, skipped, close, escapes }) => {
      return { open, skipped, close: pieceOf(close), escapes };
    });
  }

  lead(text: string): Lead {
    return { text, openings: [] };
  }

  piece(piece: Piece): void {
    this.reserve(piece.length);
    this.used = put(this.view, this.used, piece);
  }

  /**
   * In a large dictionary a term mostly waits for memory. Reads that do not depend on one another wait together, so
   * this brings the terms that are written next into the cache.
   */
  fetchAhead(terms: Int32Array, first: number, end: number): void {
    const { spelled, offsets } = this;
    const { bytes } = this.terms.pool;
    let { fetched } = this;
    for (let at = first; at < end; at++) {
      const term = terms[at]!;
      if (term !== NONE) fetched ^= spelled[term]! ^ bytes[offsets[term + 1]! - 1]!;
    }
    this.fetched = fetched;
  }

  term(lead: Lead, term: number): void {
    let spelling = this.spelled[term]!;
    if (spelling === 0) {
      if (this.terms.pool.tags[term] === BLANK_FORM) {
        this.piece(pieceOf(`${lead.text}_:b${term}`));
        return;
      }
      spelling = this.spelled[term] = this.speller.spellingOf(term);
    }
    const { open, skipped, close, escapes } = this.spellings[spelling]!;
    lead.openings[spelling] ??= pieceOf(lead.text + open);
    const opening = lead.openings[spelling]!;
    const start = this.offsets[term]! + skipped;
    const end = this.offsets[term + 1]!;
    this.reserve(opening.length + (end - start) * LONGEST_ESCAPE + close.length);
    const { view, texts } = this;
    let used = put(view, this.used, opening);
    if (escapes === undefined && end <= this.lastWord) {
      for (let at = start; at < end; at += WORD) view.setInt32(used + at - start, texts.getInt32(at, true), true);
      used += end - start;
    } else used = this.byteByByte(used, start, end, escapes);
    this.used = put(view, used, close);
  }

  nameOf(iri: string): string {
    return this.speller.nameOf(iri);
  }

  takeFull(): Buffer[] {
    return this.full.splice(0);
  }

  takeAll(): Buffer[] {
    return [...this.takeFull(), this.block.subarray(0, this.used)];
  }

  private byteByByte(from: number, start: number, end: number, escapes: Escapes | undefined): number {
    const { block } = this;
    const { bytes } = this.terms.pool;
    let used = from;
    for (let index = start; index < end; index++) {
      const escaped = escapes?.[bytes[index]!];
      if (!escaped) block[used++] = bytes[index]!;
      else for (let at = 0; at < escaped.length; at++) block[used++] = escaped[at]!;
    }
    return used;
  }

  private reserve(bytes: number): void {
    if (this.used + bytes + WORD > this.block.length) this.nextBlock(bytes);
  }

  private nextBlock(bytes: number): void {
    this.full.push(this.block.subarray(0, this.used));
    this.block = Buffer.allocUnsafe(Math.max(BLOCK_BYTES, bytes * 2));
    this.view = viewOf(this.block);
    this.used = 0;
  }
}

/** Returns where the piece ends. */
function put(view: DataView, start: number, { words, length }: Piece): number {
  for (let index = 0; index * WORD < length; index++) view.setInt32(start + index * WORD, words[index]!, true);
  return start + length;
}
