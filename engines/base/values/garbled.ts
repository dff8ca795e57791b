// Text that was read in a wrong encoding before it was saved as the file that arrived.
import { isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';

/** The encodings that UTF-8 is most often taken for. In Cyrillic, one honest word of two letters can look garbled. */
const MISTAKEN = [
  { encoding: 'windows-1252', least: 1 },
  { encoding: 'windows-1250', least: 1 },
  { encoding: 'macintosh', least: 1 },
  { encoding: 'windows-1251', least: 2 },
];
/** A character that is likely to stand alone among ASCII: a Latin letter, punctuation, a sign or an emoji. */
const LIKELY_ALONE = /^[\u00a0-\u017f\u0218-\u021b\u1ea0-\u1ef9\u2010-\u2122\ufeff\ufffd\u{1f300}-\u{1faff}]$/u;
/** U+FFFD stands for bytes that were lost, and no text has a C1 control. */
const LOST = /[\ufffd\u0080-\u009f]/;

/** In UTF-8, a character beyond ASCII starts with a byte from the first of these on, and goes on with bytes below the second. */
const [FIRST_LEAD, CONTINUATION_END] = [0xc2, 0xc0];

let maps: Map<string, number>[] | undefined;
let suspect: RegExp | undefined;

const byteMaps = () => (maps ??= MISTAKEN.map(({ encoding }) => bytesByCharacter(encoding)));

function bytesByCharacter(encoding: string): Map<string, number> {
  const upperHalf = Uint8Array.from({ length: 128 }, (_, index) => 128 + index);
  return new Map([...new TextDecoder(encoding).decode(upperHalf)].map((character, index) => [character, 128 + index]));
}

/** What a run of characters beyond ASCII was, if it is UTF-8 that was taken for another encoding. */
function meantBy(run: string): string | undefined {
  for (const [index, byteOf] of byteMaps().entries()) {
    if ((byteOf.get(run[0]!) ?? 0) < FIRST_LEAD) continue;
    const bytes = Buffer.from([...run].map((character) => byteOf.get(character) ?? 0xff));
    if (!isUtf8(bytes)) continue;
    const meant = bytes.toString();
    const count = [...meant].length;
    if (count > 1 ? !/\p{Cn}|\p{Cc}/u.test(meant) : count >= MISTAKEN[index]!.least && LIKELY_ALONE.test(meant)) {
      return meant;
    }
  }
  return undefined;
}

/** In `IRMÃ”` and `PÄŤ` a capital with an accent honestly stands before a closing mark or another capital. */
const isInCapitals = (run: string, before: string, after: string) =>
  /\p{Lu}/u.test(before) &&
  (/^\p{Lu}\p{Lu}$/u.test(run) || (/^[ÃÄÅĂ][”“’»…®™–—\u00a0]$/.test(run) && !/\p{L}/u.test(after)));

/** The text as it was before it was garbled, if it has been. */
export function ungarbled(text: string): string | undefined {
  const meant = text.replace(/\P{ASCII}{2,}/gu, (run, at: number) =>
    isInCapitals(run, text[at - 1] ?? '', text[at + run.length] ?? '') ? run : (meantBy(run) ?? run),
  );
  return meant === text ? undefined : (ungarbled(meant) ?? meant);
}

export const hasLostCharacters = (text: string): boolean => LOST.test(text);

/** It rules out most honest text in one pass: garbled text has a lead byte's character before a continuation's. */
export function mayBeGarbled(text: string): boolean {
  suspect ??= new RegExp(`[\\u0080-\\uffff](?<=${[LOST.source, ...byteMaps().map(startOfRun)].join('|')})`);
  return suspect.test(text);
}

function startOfRun(byteOf: Map<string, number>): string {
  const where = (test: (byte: number) => boolean) =>
    [...byteOf.keys()].filter((each) => test(byteOf.get(each)!)).join('');
  return `[${where((byte) => byte >= FIRST_LEAD)}][${where((byte) => byte < CONTINUATION_END)}]`;
}
