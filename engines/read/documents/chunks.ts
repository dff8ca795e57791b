import type { Span } from '../../../domain/run/finding.ts';

/** In UTF-16 units. A chunk is about 1,500 tokens of English, so a call fits a context of 4,096. */
const CHUNKING = { size: 6000, overlap: 600 };

/** Places to cut, from the best to the worst: page or paragraph, line, sentence, word. */
const BREAKS = [/\f\s*|\n[ \t]*\n\s*/g, /\n/g, /[.!?]\s+|[。！？]/g, /\s+/g];
const BETWEEN_SENTENCES = BREAKS.slice(0, -1);

/** Covers the text with chunks that overlap, so that a record that one of them cuts is whole in the next. */
export function chunksOf(text: string): Span[] {
  const { size, overlap } = CHUNKING;
  const chunks: Span[] = [];
  let start = 0;
  while (text.length - start > size) {
    const end =
      breakNear(text, start + size, start + size * 0.75, start + size) ?? betweenCharacters(text, start + size);
    chunks.push({ start, end });
    start = overlapStart(text, end, overlap);
  }
  chunks.push({ start, end: text.length });
  return chunks;
}

/** Two chunks that cover this one. A short one is cut only between sentences, since no overlap would span the cut. */
export function halvesOf(text: string, { start, end }: Span): [Span, Span] | undefined {
  const quarter = (end - start) >> 2;
  const middle = start + 2 * quarter;
  const isLong = quarter >= CHUNKING.overlap / 2;
  const last = start + text.slice(start, end).trimEnd().length - 1;
  const cut = isLong
    ? (breakNear(text, middle, start + quarter, end - quarter) ?? betweenCharacters(text, middle))
    : breakNear(text, middle, start + 1, last, BETWEEN_SENTENCES);
  if (cut === undefined) return undefined;
  const from = isLong
    ? overlapStart(text, cut, Math.min(CHUNKING.overlap, quarter >> 1))
    : breakNear(text, cut - quarter, Math.max(start + 1, cut - quarter), cut - 1, BETWEEN_SENTENCES);
  return [
    { start, end: cut },
    { start: from ?? cut, end },
  ];
}

function overlapStart(text: string, end: number, overlap: number): number {
  const from = end - overlap;
  // A line or sentence far back is worth more than a paragraph that starts just before the end.
  return breakNear(text, from, from, end - (overlap >> 1)) ?? betweenCharacters(text, from);
}

/** Of the best kind of break between `from` and `to`, the one nearest to `target`. */
function breakNear(text: string, target: number, from: number, to: number, kinds = BREAKS): number | undefined {
  const window = text.slice(from, to);
  for (const kind of kinds) {
    let best: number | undefined;
    for (const match of window.matchAll(kind)) {
      const place = from + match.index + match[0].length;
      if (best === undefined || Math.abs(place - target) < Math.abs(best - target)) best = place;
    }
    if (best !== undefined) return best;
  }
  return undefined;
}

/** Never inside a surrogate pair. */
function betweenCharacters(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}
