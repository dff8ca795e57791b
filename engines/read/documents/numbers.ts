// A number in running text, with the sign, the scale and the fraction that are part of it.

import Big from 'big.js';
import { normalized } from '../../../domain/normalize.ts';
import type { Span } from '../../../domain/run/finding.ts';
import { type FieldType, readingsOf, type Spelling } from '../../base/values/index.ts';

export interface Token extends Span {
  text: string;
}

export interface ReadToken extends Token {
  /** More than one, if the text leaves a choice. */
  readings: string[];
  /** The choice is that of its sign, which no setting settles. */
  hasUnclearSign?: boolean;
}

/** How far a sign, a scale or a fraction may reach from the digits. */
const REACH = 24;

const MINUS_BEFORE = /(?:^|[^\d%])[-−–](?:\p{Sc} ?|[A-Z]{3} )?$|(?:^|[^\d ]) ?− $|(?:\p{Sc} ?|\| )[-–] (?:\p{Sc} ?)?$/u;
const MINUS_BEHIND = /^[-−](?:$|[\t\n]| ?[\p{Sc}|]| [A-Z]{3}\b)/u;
const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3})`;
const OPENING = new RegExp(String.raw`(\p{Sc} ?)?\((${CURRENCY} ?)?$`, 'u');
const CLOSING = new RegExp(String.raw`^( ?${CURRENCY})?\)`, 'u');

/** `-5`, `-€5`, and the accountant's `5.00-` and `(5.00)`. A dash between two numbers is a range. */
function signsOf(before: string, digits: string, after: string): string[] {
  if (MINUS_BEFORE.test(before) || MINUS_BEHIND.test(after)) return ['-'];
  if (/^ ?CR\b/.test(after)) return ['', '-'];
  const [opening, closing] = [OPENING.exec(before), CLOSING.exec(after)];
  if (!opening || !closing) return [''];
  // Brackets also repeat a number in words, as in "twelve (12) crates".
  return (opening[1] ?? opening[2] ?? closing[1]) || /[.,]\d\d$|\d[.,]\d{3}/.test(digits) ? ['-'] : ['', '-'];
}

const SCALES = Object.entries({
  '12': 'dozen|dutzend|douzaines?',
  '1e2': 'hundred',
  '1e3': 'thousand|tausend|tsd|teur|mille|duizend|千',
  '1e4': '万|萬',
  '1e5': 'lakhs?',
  '1e6': 'millions?|millionen|millón|millones|milh(?:ão|ões)|milion[ei]|miljoen|mio|mln|mn',
  '1e7': 'crores?',
  '1e8': '億|亿',
  '1e9': 'billions?|bn|milliards?|milliarden?|miliard[io]|miljard|mrd|mld',
  '1e12': 'trillions?|billionen',
}).map(([factor, words]) => [factor, new RegExp(`^[ \\n\\u00a0]?(?:${words})(?!\\p{sc=Latin})`, 'iu')] as const);

/** A letter is a scale only beside a currency: `$5m` is money, and `5m` a length. */
const LETTERS: Record<string, string> = { k: '1e3', m: '1e6', b: '1e9' };

function scaleOf(before: string, after: string): { factor: string; length: number } | undefined {
  for (const [factor, words] of SCALES) {
    const found = words.exec(after);
    if (found) return { factor, length: found[0].length };
  }
  const power = /^ ?[x×·*] ?10\^([-−]?\d\d?)(?!\d)/.exec(after);
  if (power) return { factor: `1e${power[1]!.replace('−', '-')}`, length: power[0].length };
  const letter = (/\p{Sc} ?$/u.test(before) ? /^([kmb])\b/i : /^ ?([km])\p{Sc}/iu).exec(after);
  return letter ? { factor: LETTERS[letter[1]!.toLowerCase()]!, length: letter[0].length } : undefined;
}

/** `2 1/2`, `2-1/2` and `2½`. Without the dates `2 1/2/26` and `2 03/04`. */
const FRACTION = /^(?:[ \u00a0-]([1-9]\d?[/⁄](?:[2-68]|10|16|32|64))(?![\d/]|[.,]\d)| ?([¼-¾⅐-⅞]))/u;

function fractionOf(after: string): { part: Big; length: number } | undefined {
  const found = FRACTION.exec(after);
  const [numerator = 0, denominator = 0] = normalized(found?.[1] ?? found?.[2] ?? '', 'NFKC')
    .split(/[/⁄]/)
    .map(Number);
  return numerator < denominator ? { part: new Big(numerator).div(denominator), length: found![0].length } : undefined;
}

/** Where a number's fraction ends, if it has one. */
export const fractionEnd = (text: string, end: number) => end + (fractionOf(text.slice(end, end + REACH))?.length ?? 0);

export function readNumber(text: string, digits: Token, type: FieldType, spelling: Spelling): ReadToken {
  const before = text.slice(Math.max(0, digits.start - REACH), digits.start);
  const behind = (offset: number) => text.slice(offset, offset + REACH);
  const fraction = /^\d+$/.test(digits.text) ? fractionOf(behind(digits.end)) : undefined;
  const scale = scaleOf(before, behind(digits.end + (fraction?.length ?? 0)));
  const end = digits.end + (fraction?.length ?? 0) + (scale?.length ?? 0);
  const signs = signsOf(before, digits.text, behind(end));
  const read = (sign: string) => {
    if (!fraction && !scale) return readingsOf(sign + digits.text, type, spelling);
    // A third has no exact decimal form.
    if (fraction && !fraction.part.eq(fraction.part.round(6))) return [];
    return readingsOf(digits.text, 'decimal', spelling)
      .map((number) => new Big(number).plus(fraction?.part ?? 0).times(scale?.factor ?? 1))
      .flatMap((number) => readingsOf(sign + number.toFixed(), type, { decimal: '.' }));
  };
  return { ...digits, end, readings: signs.flatMap(read), hasUnclearSign: signs.length > 1 };
}
