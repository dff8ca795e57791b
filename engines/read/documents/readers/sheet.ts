// Where the words of a page stand, on the page as a person would hold it to read.
import { normalized } from '../../../../domain/normalize.ts';
import type { Span } from '../../../../domain/run/finding.ts';
import { lowerBound } from '../../../base/compact/index.ts';
import type { PageText } from './layout/text.ts';
import type { Word } from './layout/word.ts';

/** A word that may have come from OCR. */
export type ReadWord = Word & { isUncertain?: boolean };

export interface Sheet {
  /** In tenths of a point. */
  width: number;
  height: number;
  /** The quarter turns, clockwise, that set the page upright. */
  turns: number;
  /** Six numbers for each word: its start and end in the page's text, and its left, top, right and bottom. */
  words: number[];
  /** In the page's text. */
  uncertain: Span[];
}

/** `angle` is the direction in which most of the page is written. */
export function sheetOf(
  { text, words: written }: PageText,
  size: { width: number; height: number },
  angle: number,
): Sheet {
  const turns = (8 - Math.round(angle / (Math.PI / 2))) % 4;
  const [width, height] = turns % 2 ? [size.height, size.width] : [size.width, size.height];
  const offset = storedOffsets(text);
  const sheet: Sheet = { width: tenths(width), height: tenths(height), turns, words: [], uncertain: [] };
  for (const { start, end, word } of written) {
    let [left, top, right, bottom] = word.box;
    for (let turn = 0; turn < turns; turn++) {
      const side = turn % 2 ? size.width : size.height;
      [left, top, right, bottom] = [side - bottom, left, side - top, right];
    }
    sheet.words.push(offset(start), offset(end), tenths(left), tenths(top), tenths(right), tenths(bottom));
    if ((word as ReadWord).isUncertain) sheet.uncertain.push({ start: offset(start), end: offset(end) });
  }
  return sheet;
}

/** An accent that is drawn apart from its letter becomes one with it in the stored text, which moves what follows. */
function storedOffsets(text: string): (at: number) => number {
  if (text === normalized(text)) return (at) => at;
  // Nothing is joined across a space, so each piece is measured once.
  const starts = [{ drawn: 0, stored: 0 }];
  for (const piece of text.split(/(?=\s)/)) {
    const { drawn, stored } = starts.at(-1)!;
    starts.push({ drawn: drawn + piece.length, stored: stored + normalized(piece).length });
  }
  return (at) => {
    const { drawn, stored } = starts[lowerBound(starts.length, (piece) => starts[piece]!.drawn, at + 1) - 1]!;
    return stored + normalized(text.slice(drawn, at)).length;
  };
}

/** As a small integer, which is written as JSON far more quickly. */
const tenths = (points: number) => Math.round(10 * points) | 0;
