import { normalized } from '../../../domain/normalize.ts';
import type { Span } from '../../../domain/run/finding.ts';
import { lowerBound } from '../../base/compact/index.ts';
import type { Evidence } from '../../base/table/index.ts';
import type { DocumentText } from './parsed.ts';

export function evidenceAt({ text, pages }: DocumentText, { start, end }: Span): Evidence {
  return {
    quote: text.slice(start, end),
    span: { start, end },
    ...(pages && { page: lowerBound(pages.length, (page) => pages[page]!, start + 1) }),
  };
}

const UNSEEN = /[\s\u00ad\u200b-\u200f\u2060\ufeff]/;
const LETTER = /\p{L}/u;
const PLAIN: [RegExp, string][] = [
  [/[‘’‚′`´]/, "'"],
  [/[“”„«»″]/, '"'],
  [/[‐‑‒–—−]/, '-'],
];

/**
 * A text without what a model changes when it retypes one: case, accents, spacing, hyphens between words, and the
 * style of quotation marks and dashes. It serves only to find a passage; what is kept is always the original.
 */
export interface Folded {
  text: string;
  /** For each unit of `text`, where it stands in the original. */
  offsets: number[];
}

export function fold(original: string, { start, end }: Span = { start: 0, end: original.length }): Folded {
  const units: string[] = [];
  const offsets: number[] = [];
  for (let offset = start; offset < end; offset++) {
    const unit = plain(original[offset]!);
    if (unit === '') continue;
    if ((units.at(-1) === '-' || units.at(-1) === '_') && LETTER.test(unit) && LETTER.test(units.at(-2) ?? '')) {
      units.pop();
      offsets.pop();
    }
    units.push(unit);
    offsets.push(offset);
  }
  return { text: units.join(''), offsets };
}

function plain(unit: string): string {
  if (unit > ' ' && unit < '\x7f' && unit !== '`') return unit.toLowerCase();
  if (unit === ' ' || UNSEEN.test(unit)) return '';
  const bare = /\p{sc=Latin}/u.test(unit) ? normalized(unit, 'NFD') : unit;
  return PLAIN.find(([kind]) => kind.test(unit))?.[1] ?? bare.toLowerCase()[0]!;
}

export function folded(text: string): string {
  return fold(normalized(text)).text;
}

/** Where a passage stands in the original, in order. */
export function occurrences(passage: string, { text, offsets }: Folded): Span[] {
  const needle = folded(passage);
  const spans: Span[] = [];
  if (needle === '') return spans;
  // Short passages may overlap themselves (`11` in `1 11`). Long ones would cost quadratic time on a repetitive text.
  const step = needle.length > 8 ? needle.length : 1;
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + step)) {
    spans.push({ start: offsets[at]!, end: offsets[at + needle.length - 1]! + 1 });
  }
  return spans;
}
