/** Left, top, right and bottom, from the top left of the page as it is shown. */
export type Box = [left: number, top: number, right: number, bottom: number];

/** A word or a part of one, measured along its own direction of writing, with `baseline` growing from line to line. */
export interface Word {
  text: string;
  left: number;
  right: number;
  baseline: number;
  /** Of its font. */
  size: number;
  box: Box;
  /** A space was typed before it, so even a wide gap there may be only that. */
  followsSpace?: boolean;
  isStruck?: boolean;
}

/** Words that belong together: a cell, a label, or a line of running text. */
export interface Phrase {
  words: Word[];
  left: number;
  right: number;
}

export interface Line {
  phrases: Phrase[];
  baseline: number;
  size: number;
}

export const phraseOf = (words: Word[]): Phrase => ({
  words,
  left: words[0]!.left,
  right: words.reduce((most, { right }) => Math.max(most, right), -Infinity),
});

/** Of an even count it gives the upper of the two in the middle, so that it is always a measure which occurs. */
export const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** In font sizes. */
export const NARROWEST_SPACE = 0.14;

/** They are two words, and not the parts of one. */
export const isApart = (before: Word, word: Word) =>
  word.followsSpace === true || word.left - before.right > NARROWEST_SPACE * word.size;

/** In points. Cells without padding touch, and may overlap by a rounding error. */
export const TOUCH = 0.3;

export const overlaps = (a: Omit<Phrase, 'words'>, b: Omit<Phrase, 'words'>) =>
  a.left < b.right - TOUCH && b.left < a.right - TOUCH;

/** A cell that is mostly digits, such as an amount, a date or `PO-75998`. */
export function isFigure({ words }: Phrase): boolean {
  const text = words.map((word) => word.text).join('');
  const digits = text.replace(/\D/g, '').length;
  if (digits === 0 || text.replace(/\P{L}/gu, '').length > Math.max(digits, 5)) return false;
  return /^\P{L}{0,3}\d|^[A-Z]{3}-?\d/u.test(text) || (digits > 2 && words.length === 1);
}
