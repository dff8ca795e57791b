// A point, a comma, a minus and an accent are a few pixels each, and a model may pass over them with full confidence. So
// they are counted in the ink, without one.
import { normalized } from '../../../../../domain/normalize.ts';
import type { Box } from '../layout/word.ts';
import { cutOut, type Grey, shadeAt, WHITE } from './grey.ts';
import { type Blob, blobsOf, inkOf } from './ink.ts';
import { isDash } from './strips.ts';

/** Those that stand free. One that touches a letter is not among them. */
export interface Marks {
  dashes: number;
  /** On the baseline, from left to right: `.`, `,`, or `?` for one that could be either. */
  points: string;
  /** Accents and dots over letters. */
  above: number;
  /** Those of them that are too wide for the dot of an i. */
  wide: number;
  /** A letter reaches below the others, by its own tail or by a cedilla. */
  descends: boolean;
  /** The first letter is as high as a capital. */
  startsHigh: boolean;
}

/** In heights of a capital: how far below the baseline a point ends at most, and a comma or a letter's tail at least. */
const DESCENT = { point: 0.07, comma: 0.15, tail: 0.17 };

/** In squares of that height. The dots of an umlaut are smaller than a point. */
const LEAST_AREA = { point: 1 / 75, above: 1 / 160 };
/** In heights of a capital. */
const WIDEST_DOT = 0.3;

export function marksIn(picture: Grey, box: Box, height: number): Marks {
  const part = cutOut(picture, box, [box]);
  const darkest = shadeAt(part, 0.02);
  const at = (lightness: number, least: number) =>
    marksAmong(blobsOf(inkOf(part, darkest + lightness * (WHITE - darkest))), height, least * height ** 2);
  // A thin accent is faint, and a heavy one runs into its letter.
  const above = [0.3, 0.38, 0.46, 0.55, 0.65, 0.75].map((lightness) => at(lightness, LEAST_AREA.above).above);
  return { ...at(0.55, LEAST_AREA.point), above: Math.max(...above) };
}

function marksAmong(blobs: Blob[], height: number, leastArea: number): Marks {
  blobs.sort((a, b) => a.box[0] - b.box[0]);
  const letters = blobs.filter((blob) => blob.height > 0.55 * height);
  const marks = blobs.filter((blob) => blob.height <= 0.55 * height && blob.area > leastArea);
  const middleOf = ({ box }: Blob) => (box[0] + box[2]) / 2;
  const feet = letters.map(({ box }) => box[3]);
  const descends = feet.some((foot, index) => Math.abs(foot - (feet[index - 1] ?? foot)) > DESCENT.tail * height);
  const found = {
    dashes: 0,
    points: '',
    above: 0,
    wide: 0,
    descends,
    startsHigh: (letters[0]?.height ?? 0) > 0.92 * height,
  };
  for (const mark of letters.length > 0 ? marks : []) {
    const distance = (letter: Blob) => Math.abs(middleOf(letter) - middleOf(mark));
    const near = letters.toSorted((a, b) => distance(a) - distance(b)).slice(0, 2);
    // Where a hairline fades, the end of a 3 or the serif of a T comes loose, and still lies within its letter.
    const isPiece = ({ box }: Blob) =>
      middleOf(mark) > box[0] && middleOf(mark) < box[2] && mark.box[1] < box[3] && mark.box[1] >= box[1];
    const baseline = Math.min(...near.map(({ box }) => box[3]));
    const rise = (baseline - (mark.box[1] + mark.box[3]) / 2) / height;
    // A decimal point may stand under the arm of a 7, though.
    const isUnderArm = (letter: Blob) => rise < 0.2 && middleOf(mark) > middleOf(letter);
    if (near.some((letter) => isPiece(letter) && !isUnderArm(letter))) continue;
    const descent = (mark.box[3] - baseline) / height;
    if (near.some((letter) => letter.box[1] >= mark.box[3] && distance(letter) < letter.width / 2 + 0.1 * height)) {
      found.above++;
      if (mark.width > WIDEST_DOT * height) found.wide++;
    } else if (isDash(mark, height) && rise > 0.2 && rise < 0.7) found.dashes++;
    else if (Math.abs(rise) < 0.2 && mark.width < 0.4 * height) {
      found.points += descent < DESCENT.point ? '.' : descent > DESCENT.comma ? ',' : '?';
    }
  }
  return found;
}

const count = (text: string, signs: RegExp) => text.match(signs)?.length ?? 0;

/** An umlaut is two marks, and a thin ring may fall into two. */
const accentsOf = (text: string) =>
  count(normalized(text, 'NFD'), /[\u0300-\u030c]/g) + count(normalized(text, 'NFD'), /\u0308|\u030a/g);

/** Whether the text has all of the marks. */
export function accountsFor(text: string, { dashes, points, above, wide, descends, startsHigh }: Marks): boolean {
  if (descends && /^[^\P{L}gjpqyJQßµçÇ]+\.?$/u.test(text)) return false;
  if (!/\d/.test(text)) {
    const signs = accentsOf(text) + count(text, /['"‘’“”*]/g);
    return wide <= signs && above <= signs + count(text, /[ij]/g);
  }
  // These have one shape in both cases.
  if (startsHigh && /^[cosuvwxz]/.test(text)) return false;
  const written = (text.match(/[.,:;!?]/g) ?? []).map((sign) => (/[,;]/.test(sign) ? ',' : '.'));
  const arePointsRead =
    points.length < written.length + count(text, /%/g) ||
    (points.length === written.length + count(text, /%/g) &&
      written.every((sign, index) => [sign, '?'].includes(points[index]!)));
  return arePointsRead && dashes <= count(text, /[-‐‑‒–—−]/g) + 2 * count(text, /=/g);
}
