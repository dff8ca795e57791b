import type { TextPool } from '../../base/compact/index.ts';

/** What an IRI's path segment cannot hold (RFC 3987, `iunreserved`), and the comma that parts a key's fields. */
const UNSAFE = /[^\w\-.~\u00a0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef\u{10000}-\u{1fffd}\u{20000}-\u{2fffd}]/gu;
const PLAIN = /^\w[\w\-.]*$/;

const ESCAPES = Array.from({ length: 256 }, (_, byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`);

function percentEncoded(text: string): string {
  if (text.length === 1 && text < '\x80') return ESCAPES[text.charCodeAt(0)]!;
  return Buffer.from(text).reduce((encoded, byte) => encoded + ESCAPES[byte], '');
}

/** A key's value as part of an IRI. Different values give different segments. */
export function segmentOf(value: string): string {
  if (PLAIN.test(value)) return value;
  // A parser would resolve these two away.
  if (value === '.' || value === '..') return percentEncoded(value);
  return value.replace(UNSAFE, percentEncoded);
}

const DOT = 0x2e;
const IS_PLAIN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(PLAIN.test(`a${String.fromCharCode(byte)}`)),
);

/** True only for an entry that `segmentOf` leaves as it is. */
export function isPlainSegment({ bytes, offsets }: TextPool, id: number): boolean {
  const end = offsets[id + 1]!;
  for (let at = offsets[id]!; at < end; at++) if (IS_PLAIN_BYTE[bytes[at]!] === 0) return false;
  return bytes[offsets[id]!] !== DOT;
}

/** What the IRIs of an entity's records start with. */
export const namespaceOf = (base: string, entity: string) => `${base}${segmentOf(entity)}/`;

/** The key that a reference names. */
export const keyIn = (iri: string) => decodeURIComponent(iri.slice(iri.lastIndexOf('/') + 1));
