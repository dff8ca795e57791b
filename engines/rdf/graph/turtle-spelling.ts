// How each term is spelled in Turtle. It is decided from the dictionary's bytes, once for a term.
import { BLANK_FORM, IRI_FORM, type Terms } from './terms.ts';
import { XSD } from './vocabulary.ts';

/** A term is written as `open`, its text without the first `skipped` bytes, and `close`. */
export interface Spelling {
  open: string;
  skipped: number;
  close: string;
  /** What stands for each byte, for a text that cannot be copied as it is. */
  escapes?: Escapes;
}

export type Escapes = (Buffer | null)[];

const byByte = <Value>(of: (byte: number) => Value) => Array.from({ length: 256 }, (_, byte) => of(byte));

const escapeTable = (escapeOf: (byte: number) => string | undefined): Escapes =>
  byByte(escapeOf).map((text) => (text === undefined ? null : Buffer.from(text)));

const hex = (byte: number, digits: number) => byte.toString(16).toUpperCase().padStart(digits, '0');

const NAMED_ESCAPES: Record<number, string> = { 9: '\\t', 10: '\\n', 13: '\\r', 34: '\\"', 92: '\\\\' };
const STRING_ESCAPES = escapeTable((byte) => NAMED_ESCAPES[byte] ?? (byte < 32 ? `\\u${hex(byte, 4)}` : undefined));
/** Turtle has no way to write these in an IRI. No valid IRI holds one. */
const IRI_ESCAPES = escapeTable((byte) =>
  byte <= 32 || '<>"{}|^`\\'.includes(String.fromCharCode(byte)) ? `%${hex(byte, 2)}` : undefined,
);
export const LONGEST_ESCAPE = 6;

/** What may follow a prefix here. Turtle allows more, on which parsers differ. */
const IN_LOCAL_NAME = Uint8Array.from(byByte((byte) => Number(/[\w-]/.test(String.fromCharCode(byte)))));
const [MINUS, POINT, ZERO, NINE] = [...Buffer.from('-.09')] as [number, number, number, number];

/** The spellings that a form can take, as positions in `Speller.spellings`. */
interface Choices {
  plain: number;
  escaped: number;
  escapes: Escapes;
  number?: 'integer' | 'decimal';
}

export class Speller {
  /** The first stands for none, so that 0 can mean that a term has not been looked at. */
  readonly spellings: Spelling[] = [{ open: '', skipped: 0, close: '' }];
  private readonly bare = this.add({ open: '', skipped: 0, close: '' });
  private readonly namespaces: { bytes: Buffer; spelling: number }[];
  private readonly choices: Choices[];

  constructor(
    private readonly terms: Terms,
    prefixes: [string, string][],
  ) {
    this.namespaces = prefixes.map(([prefix, iri]) => {
      const bytes = Buffer.from(iri);
      return { bytes, spelling: this.add({ open: `${prefix}:`, skipped: bytes.length, close: '' }) };
    });
    this.choices = terms.forms.map(({ datatype, language }, form) => {
      if (form <= BLANK_FORM) return this.choicesOf('<', '>', IRI_ESCAPES);
      const suffix = language ? `@${language}` : datatype === `${XSD}string` ? '' : `^^${this.nameOf(datatype)}`;
      const number = (['integer', 'decimal'] as const).find((name) => datatype === `${XSD}${name}`);
      return this.choicesOf('"', `"${suffix}`, STRING_ESCAPES, number);
    });
  }

  /** The position in `spellings` of the shortest way to write an IRI or a literal. */
  spellingOf(term: number): number {
    const { bytes, offsets, tags } = this.terms.pool;
    const start = offsets[term]!;
    const end = offsets[term + 1]!;
    const prefixed = tags[term] === IRI_FORM ? this.prefixed(bytes, start, end) : 0;
    if (prefixed !== 0) return prefixed;
    const { plain, escaped, escapes, number } = this.choices[tags[term]!]!;
    if (number !== undefined && numberIn(bytes, start, end) === number) return this.bare;
    for (let at = start; at < end; at++) if (escapes[bytes[at]!] !== null) return escaped;
    return plain;
  }

  /** An IRI that stands as a predicate, a class or a datatype. */
  nameOf(iri: string): string {
    const bytes = Buffer.from(iri);
    const { open, skipped } = this.spellings[this.prefixed(bytes, 0, bytes.length)]!;
    if (skipped > 0) return `${open}${bytes.toString('utf8', skipped)}`;
    return `<${Buffer.concat([...bytes].map((byte) => IRI_ESCAPES[byte] ?? Buffer.of(byte)))}>`;
  }

  private prefixed(bytes: Uint8Array, start: number, end: number): number {
    let local = end;
    while (local > start && IN_LOCAL_NAME[bytes[local - 1]!] === 1) local--;
    if (local === end || bytes[local] === MINUS) return 0;
    for (const namespace of this.namespaces) {
      if (namespace.bytes.length === local - start && holdsAt(bytes, start, namespace.bytes)) return namespace.spelling;
    }
    return 0;
  }

  private choicesOf(open: string, close: string, escapes: Escapes, number?: Choices['number']): Choices {
    const plain = { open, skipped: 0, close };
    return { plain: this.add(plain), escaped: this.add({ ...plain, escapes }), escapes, number };
  }

  private add(spelling: Spelling): number {
    return this.spellings.push(spelling) - 1;
  }
}

/** Namespaces mostly start alike, so they are compared from the end. */
function holdsAt(bytes: Uint8Array, start: number, part: Uint8Array): boolean {
  for (let at = part.length - 1; at >= 0; at--) if (bytes[start + at] !== part[at]) return false;
  return true;
}

/** The datatype that Turtle gives to this text when it stands without quotes, if it is a number in its usual form. */
function numberIn(bytes: Uint8Array, start: number, end: number): Choices['number'] {
  const first = bytes[start] === MINUS ? start + 1 : start;
  const point = endOfDigits(bytes, first, end);
  if (point === first || (bytes[first] === ZERO && point > first + 1)) return undefined;
  if (point === end) return 'integer';
  const hasFraction = bytes[point] === POINT && point + 1 < end && endOfDigits(bytes, point + 1, end) === end;
  return hasFraction ? 'decimal' : undefined;
}

function endOfDigits(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at]! >= ZERO && bytes[at]! <= NINE) at++;
  return at;
}
