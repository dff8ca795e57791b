// Reads one strip with several models, each of which is shown it a little differently, so that their errors differ too.
import type { Box } from '../layout/word.ts';
import { FAMILIAR, isForeign, type Settled, settle } from './compare.ts';
import { cutOut, type Grey, grown, resized } from './grey.ts';
import { marksIn } from './marks.ts';
import { isDash, type Strip } from './strips.ts';
import type { Language, Seen, Tesseract } from './tesseract.ts';

interface View {
  /** In heights of a capital, over it and under the baseline. With less, commas are read as points. */
  margin: number;
  widening: number;
  /** Shows all that lies between the letters, such as a point too faint for ink. The others show no dust. */
  isWhole?: boolean;
}

const VIEWS: Record<Language, View> = {
  eng: { margin: 0.42, widening: 1 },
  deu: { margin: 0.5, widening: 1.15, isWhole: true },
  fra: { margin: 0.36, widening: 1 },
  spa: { margin: 0.5, widening: 1.08 },
  por: { margin: 0.42, widening: 1 },
  dan: { margin: 0.42, widening: 1 },
  swe: { margin: 0.42, widening: 1 },
};

/** A model that lacks a letter takes the nearest one, so only a model that has the letter can gainsay it. */
const mayBeForeign = ({ text, confidence }: Seen) =>
  /fi/.test(text) || (confidence < FAMILIAR && /\p{Ll}{3}/u.test(text));

export async function readStrip(tesseract: Tesseract, picture: Grey, strip: Strip): Promise<Settled[]> {
  const marksAt = (left: number, right: number) =>
    marksIn(picture, grown([left, strip.box[1], right, strip.box[3]], 1), strip.height);
  const readings: Seen[][] = [];
  async function withModels(...languages: Language[]) {
    readings.push(...(await Promise.all(languages.map((language) => reading(tesseract, language, picture, strip)))));
    const words = settle(readings, marksAt);
    const isSpelt = !words.some(mayBeForeign) && !readings.flat().some(({ text }) => isForeign(text));
    return { words, isSpelt };
  }
  const two = await withModels('eng', 'deu');
  if (two.isSpelt && two.words.length > 0 && !two.words.some(({ isUncertain }) => isUncertain)) return two.words;
  const four = await withModels('fra', 'spa');
  return (four.isSpelt ? four : await withModels('por', 'dan', 'swe')).words;
}

export async function reading(tesseract: Tesseract, language: Language, picture: Grey, strip: Strip): Promise<Seen[]> {
  const { margin, widening, isWhole } = VIEWS[language];
  const { box, baseline, height, blobs } = strip;
  const line = grown([box[0], baseline - height, box[2], baseline], 0.1 * height, margin * height);
  const frame: Box = [line[0], Math.min(line[1], box[1] - 1), line[2], Math.max(line[3], box[3] + 1)];
  const part = cutOut(picture, frame, isWhole ? [grown(box, 2)] : blobs.map(({ box }) => grown(box, 2)));
  const shown = widening === 1 ? part : await resized(part, widening, part.height);
  const onPage = (x: number) => frame[0] + (x * part.width) / shown.width;
  const words = await tesseract.read(language, shown);
  return onInk(
    words.map((word) => ({ ...word, left: onPage(word.left), right: onPage(word.right) })),
    strip,
  );
}

/** Tesseract places words roughly, so each gets the ends of the ink that it covers. */
function onInk(words: Seen[], { blobs, baseline, height }: Strip): Seen[] {
  // An underscore that was read as a space must leave a gap to cut at.
  const standing = blobs.filter((blob) => !isDash(blob, height) || blob.box[1] < baseline);
  const boxes = standing.map(({ box }) => box).sort((a, b) => a[0] - b[0]);
  const gaps: [number, number][] = [];
  let end = boxes[0]![2];
  for (const [left, , right] of boxes) {
    if (left > end) gaps.push([end, left]);
    end = Math.max(end, right);
  }
  let last = -Infinity;
  const cuts = words.slice(1).map(({ left, right }, index) => {
    const from = Math.min(left, words[index]!.right) - 0.5 * height;
    // The gap behind a word of one letter is as near as the one before it.
    const to = Math.min(left + 0.5 * height, (left + right) / 2);
    const near = gaps.filter((gap) => gap[1] > from && gap[0] < to && gap[0] > last);
    const cut = near.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))[0] ?? [
      Math.max(left, last + 1),
      Math.max(left, last + 1),
    ];
    last = cut[1]!;
    return cut;
  });
  return words.map((word, index) => {
    const left = cuts[index - 1]?.[1] ?? boxes[0]![0];
    return { ...word, left, right: Math.max(cuts[index]?.[0] ?? end, left + 1) };
  });
}
