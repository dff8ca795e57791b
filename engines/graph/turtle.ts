// The bulk writer. It copies bytes from the dictionary into large blocks and makes no string for any term.
import type { Graph } from './graph.ts';
import type { Relation } from './relation.ts';
import { BLANK_FORM, IRI_FORM, type Terms } from './terms.ts';
import { RDF, XSD } from './vocabulary.ts';

const BLOCK_BYTES = 1 << 20;

/** Subjects are written this many terms at a time, so that each looks only at the predicates that occur near it. */
const SUBJECT_RANGE = 4096;

const escapeTable = (escapeOf: (byte: number) => string | undefined) =>
  Array.from({ length: 256 }, (_, byte) => escapeOf(byte)).map((text) =>
    text === undefined ? null : Buffer.from(text),
  );

const hex = (byte: number, digits: number) => byte.toString(16).toUpperCase().padStart(digits, '0');

const NAMED_ESCAPES: Record<number, string> = { 9: '\\t', 10: '\\n', 13: '\\r', 34: '\\"', 92: '\\\\' };
const STRING_ESCAPES = escapeTable((byte) => NAMED_ESCAPES[byte] ?? (byte < 32 ? `\\u${hex(byte, 4)}` : undefined));
/** Turtle has no way to write these in an IRI. No valid IRI holds one. */
const IRI_ESCAPES = escapeTable((byte) =>
  byte <= 32 || '<>"{}|^`\\'.includes(String.fromCharCode(byte)) ? `%${hex(byte, 2)}` : undefined,
);
const LONGEST_ESCAPE = 6;

/** How the terms of one form are written. */
interface Spelling {
  open: number;
  close: Buffer;
  escapes: (Buffer | null)[];
  /** 1 for each byte that has an escape. */
  special: Uint8Array;
}

interface Cursor {
  relation: Relation;
  position: number;
  /** What stands before an object: when its predicate is the subject's first, and when it is a later one. */
  first: Buffer;
  later: Buffer;
}

const NEXT_OBJECT = Buffer.from(', ');
const END_OF_SUBJECT = Buffer.from(' .\n');

export function* writeTurtle(graph: Graph, prefixes: Record<string, string> = {}): Generator<Uint8Array> {
  const { terms } = graph;
  const declared = Object.entries({ xsd: XSD, ...prefixes });
  yield Buffer.from(`${declared.map(([prefix, iri]) => `@prefix ${prefix}: <${iri}> .\n`).join('')}\n`);

  const out = new Output(terms, (iri) => shortened(iri, declared));
  let cursors = [...graph.relations].map(([predicate, relation]): Cursor => {
    const name = terms.text(predicate) === `${RDF}type` ? 'a' : shortened(terms.text(predicate), declared);
    return { relation, position: 0, first: Buffer.from(` ${name} `), later: Buffer.from(` ;\n  ${name} `) };
  });
  for (;;) {
    cursors = cursors.filter(({ relation, position }) => position < relation.size);
    if (cursors.length === 0) break;
    const start = cursors.reduce((lowest, cursor) => Math.min(lowest, nextSubject(cursor)), Number.POSITIVE_INFINITY);
    const near = cursors.filter((cursor) => nextSubject(cursor) < start + SUBJECT_RANGE);
    for (let subject = start; subject < start + SUBJECT_RANGE; subject++) writeSubject(out, subject, near);
    yield* out.takeFull();
  }
  yield* out.takeAll();
}

const nextSubject = ({ relation, position }: Cursor) => relation.subjects[position]!;

function writeSubject(out: Output, subject: number, cursors: Cursor[]): void {
  let isOpen = false;
  for (const cursor of cursors) {
    const { subjects, objects, size } = cursor.relation;
    let position = cursor.position;
    if (position >= size || subjects[position] !== subject) continue;
    if (!isOpen) out.term(subject);
    out.bytes(isOpen ? cursor.later : cursor.first);
    isOpen = true;
    out.term(objects[position++]!);
    while (position < size && subjects[position] === subject) {
      out.bytes(NEXT_OBJECT);
      out.term(objects[position++]!);
    }
    cursor.position = position;
  }
  if (isOpen) out.bytes(END_OF_SUBJECT);
}

function shortened(iri: string, prefixes: [string, string][]): string {
  const fitting = prefixes.find(([, start]) => iri.startsWith(start) && /^[A-Za-z_]\w*$/.test(iri.slice(start.length)));
  return fitting ? `${fitting[0]}:${iri.slice(fitting[1].length)}` : `<${iri}>`;
}

class Output {
  private full: Buffer[] = [];
  private block = Buffer.allocUnsafe(BLOCK_BYTES >> 4);
  private used = 0;
  private readonly spellings: Spelling[];

  constructor(
    private readonly terms: Terms,
    nameOf: (iri: string) => string,
  ) {
    const spelling = (open: string, close: string, escapes: Spelling['escapes']): Spelling => {
      const special = Uint8Array.from(escapes, (bytes) => Number(bytes !== null));
      return { open: open.charCodeAt(0), close: Buffer.from(close), escapes, special };
    };
    this.spellings = terms.forms.map(({ datatype, language }, form) => {
      if (form <= IRI_FORM) return spelling('<', '>', IRI_ESCAPES);
      const suffix = language ? `@${language}` : datatype === `${XSD}string` ? '' : `^^${nameOf(datatype)}`;
      return spelling('"', `"${suffix}`, STRING_ESCAPES);
    });
  }

  /** For pieces this short, a loop is faster than `set` or `copy`. */
  bytes(bytes: Buffer): void {
    const length = bytes.length;
    if (this.used + length > this.block.length) this.nextBlock(length);
    const { block, used } = this;
    for (let index = 0; index < length; index++) block[used + index] = bytes[index]!;
    this.used = used + length;
  }

  term(term: number): void {
    const { bytes, offsets, tags } = this.terms.pool;
    if (tags[term] === BLANK_FORM) {
      this.bytes(Buffer.from(`_:b${term}`));
      return;
    }
    const { open, close, escapes, special } = this.spellings[tags[term]!]!;
    const start = offsets[term]!;
    const end = offsets[term + 1]!;
    const most = (end - start) * LONGEST_ESCAPE + 1;
    if (this.used + most > this.block.length) this.nextBlock(most);
    const block = this.block;
    let used = this.used;
    block[used++] = open;
    for (let index = start; index < end; index++) {
      const byte = bytes[index]!;
      if (special[byte] === 0) block[used++] = byte;
      else used += escapes[byte]!.copy(block, used);
    }
    this.used = used;
    this.bytes(close);
  }

  takeFull(): Buffer[] {
    return this.full.splice(0);
  }

  takeAll(): Buffer[] {
    return [...this.takeFull(), this.block.subarray(0, this.used)];
  }

  private nextBlock(needed: number): void {
    this.full.push(this.block.subarray(0, this.used));
    this.block = Buffer.allocUnsafe(Math.max(BLOCK_BYTES, needed * 2));
    this.used = 0;
  }
}
