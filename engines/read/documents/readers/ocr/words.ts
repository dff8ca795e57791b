// The words of a level page.
import { union } from '../box.ts';
import { median, type Word } from '../layout/word.ts';
import type { ReadWord } from '../sheet.ts';
import type { Settled } from './compare.ts';
import { type Grey, grown } from './grey.ts';
import { type Blob, inkedShare } from './ink.ts';
import { readStrip } from './readings.ts';
import type { Rules } from './rules.ts';
import type { Strip } from './strips.ts';
import type { Tesseract } from './tesseract.ts';
import { withUnderscores } from './underscores.ts';

export interface Level {
  picture: Grey;
  rules: Rules;
  strips: Strip[];
  dashes: Blob[];
}

/** In pixels: the height of the usual letter on a level page. */
export const LETTER = 24;
/** Stands for ink that is shaped like letters and could not be read. */
const ILLEGIBLE = '\ufffd';
/** A capital's share of its font's size. */
const CAPITAL = 0.72;
/** In usual spaces, and in font sizes. */
const WIDEST_SPACE = { ofUsual: 1.8, always: 0.55 };
/** Without padding, a figure that is set right touches the next cell's first word. A shorter word is its unit. */
const TWO_CELLS = /[\d%\p{Sc}]\p{Lu}\p{Ll}{3}/u;
/** In a code, every model takes an I or an O for a digit. */
const MAY_BE_LETTER = /^[01]\p{Lu}+\W?\d/u;

export async function wordsOf(tesseract: Tesseract, level: Level): Promise<ReadWord[]> {
  const words: ReadWord[] = [];
  for (const strip of level.strips) {
    const read = await readStrip(tesseract, level.picture, strip);
    words.push(...wordsIn(level, strip, withUnderscores(read, strip, level.dashes)));
  }
  return [...withCellsApart(words), ...dashesAmong(words, level.dashes)];
}

/** A gap that is far wider than the page's usual space was not typed, and may part two cells. */
function withCellsApart(words: ReadWord[]): ReadWord[] {
  const gapBefore = ({ left, size }: Word, index: number) => (left - words[index - 1]!.right) / size;
  const space = median(words.flatMap((word, index) => (word.followsSpace ? [gapBefore(word, index)] : []))) ?? 0;
  const widest = Math.max(WIDEST_SPACE.ofUsual * space, WIDEST_SPACE.always);
  return words.map((word, index) => ({ ...word, followsSpace: word.followsSpace && gapBefore(word, index) < widest }));
}

function wordsIn({ rules }: Level, strip: Strip, read: Settled[]): ReadWord[] {
  const { box: whole, baseline, height, blobs } = strip;
  const isDust = blobs.length < 3 && read.every(({ text, isUncertain }) => isUncertain && !/[\p{L}\p{N}]/u.test(text));
  if (isDust && height < 0.75 * LETTER) return [];
  const seen = read.length > 0 ? read : [{ text: ILLEGIBLE, left: whole[0], right: whole[2], isUncertain: true }];
  return seen.map(({ text, left, right, isUncertain }, index) => {
    const own = blobs.map(({ box }) => box).filter((box) => box[0] < right && box[2] > left);
    const [, top, , bottom] = own.length > 0 ? own.reduce(union) : whole;
    const box = grown([left, top, right, bottom], 0);
    const waist = grown([left, baseline - 0.65 * height, right, baseline - 0.25 * height], 0);
    const isStruck = inkedShare(rules.across, waist) * (waist[3] - waist[1]) > 0.9;
    return {
      text,
      left,
      right,
      baseline,
      size: height / CAPITAL,
      box,
      followsSpace: index > 0,
      isStruck,
      isUncertain: isUncertain || TWO_CELLS.test(text) || MAY_BE_LETTER.test(text),
    };
  });
}

/** A dash counts if it is at the height of a line's hyphens. Those of a broken rule are too many. */
function dashesAmong(words: Word[], dashes: Blob[]): Word[] {
  const size = median(words.map((word) => word.size)) ?? 0;
  return dashes.flatMap(({ box }) => {
    const line = words.find(({ baseline }) => baseline - box[3] > 0.12 * size && baseline - box[1] < 0.5 * size);
    const isInRule = dashes.some(
      ({ box: other }) => other !== box && Math.hypot(other[0] - box[0], other[1] - box[1]) < 1.5 * size,
    );
    return line && !isInRule ? [{ text: '-', left: box[0], right: box[2], baseline: line.baseline, size, box }] : [];
  });
}
