import { createHash } from 'node:crypto';
import type { Span } from '../../domain/finding.ts';
import { lowerBound } from '../compact/index.ts';
import type { Evidence } from '../tables/index.ts';
import type { DocumentText } from './parsed.ts';

export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function evidenceAt({ text, pages }: DocumentText, { start, end }: Span): Evidence {
  return {
    quote: text.slice(start, end),
    span: { start, end },
    ...(pages && { page: lowerBound(pages.length, (page) => pages[page]!, start + 1) }),
  };
}

const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/;
const PLAIN: [RegExp, string][] = [
  [/\s/, ' '],
  [/[‘’‚′`´]/, "'"],
  [/[“”„«»″]/, '"'],
  [/[‐‑‒–—−]/, '-'],
];

/** A text as a model might retype it: in lower case, with plain quotation marks and dashes, and single spaces. */
export interface Folded {
  text: string;
  /** For each unit of `text`, where its character stands in the original. */
  offsets: number[];
}

export function fold(original: string, { start, end }: Span = { start: 0, end: original.length }): Folded {
  const units: string[] = [];
  const offsets: number[] = [];
  for (let offset = start; offset < end; offset++) {
    const unit = plain(original[offset]!);
    if (unit === '' || (unit === ' ' && units.at(-1) === ' ')) continue;
    units.push(unit);
    offsets.push(offset);
  }
  return { text: units.join(''), offsets };
}

function plain(unit: string): string {
  if (unit > ' ' && unit < '\x7f' && unit !== '`') return unit.toLowerCase();
  if (INVISIBLE.test(unit)) return '';
  return PLAIN.find(([kind]) => kind.test(unit))?.[1] ?? unit.toLowerCase()[0]!;
}

export function folded(text: string): string {
  return fold(text.normalize('NFC')).text.trim();
}

/** Where a passage stands in the original, in order. */
export function occurrences(passage: string, { text, offsets }: Folded): Span[] {
  const needle = folded(passage);
  const spans: Span[] = [];
  if (needle === '') return spans;
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + needle.length)) {
    spans.push({ start: offsets[at]!, end: offsets[at + needle.length - 1]! + 1 });
  }
  return spans;
}
