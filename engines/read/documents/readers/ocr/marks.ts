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
  /** The first letter is as high as a capital. */
  startsHigh: boolean;
}

/** In heights of a capital: how far below the baseline a point ends at most, and a comma at least. */
const DESCENT = { point: 0.07, comma: 0.15 };

export function marksIn(picture: Grey, box: Box, height: number): Marks {
  const part = cutOut(picture, box, [box]);
  const darkest = shadeAt(part, 0.02);
  const at = (lightness: number) => marksAmong(blobsOf(inkOf(part, darkest + lightness * (WHITE - darkest))), height);
  const marks = at(0.55);
  // A thin accent is faint, and a heavy one runs into its letter.
  return { ...marks, above: Math.max(marks.above, at(0.38).above, at(0.75).above) };
}

function marksAmong(blobs: Blob[], height: number): Marks {
  blobs.sort((a, b) => a.box[0] - b.box[0]);
  const letters = blobs.filter((blob) => blob.height > 0.55 * height);
  const marks = blobs.filter((blob) => blob.height <= 0.55 * height && blob.area > height ** 2 / 75);
  const middleOf = ({ box }: Blob) => (box[0] + box[2]) / 2;
  const found = { dashes: 0, points: '', above: 0, startsHigh: (letters[0]?.height ?? 0) > 0.92 * height };
  for (const mark of letters.length > 0 ? marks : []) {
    const distance = (letter: Blob) => Math.abs(middleOf(letter) - middleOf(mark));
    const near = letters.toSorted((a, b) => distance(a) - distance(b)).slice(0, 2);
    const baseline = Math.min(...near.map(({ box }) => box[3]));
    const rise = (baseline - (mark.box[1] + mark.box[3]) / 2) / height;
    const descent = (mark.box[3] - baseline) / height;
    if (near.some((letter) => letter.box[1] >= mark.box[3] && distance(letter) < letter.width / 2 + 0.1 * height))
      found.above++;
    else if (isDash(mark, height) && rise > 0.2 && rise < 0.7) found.dashes++;
    else if (Math.abs(rise) < 0.2 && mark.width < 0.4 * height) {
      found.points += descent < DESCENT.point ? '.' : descent > DESCENT.comma ? ',' : '?';
    }
  }
  return found;
}

const count = (text: string, signs: RegExp) => text.match(signs)?.length ?? 0;

/** An umlaut is two marks. */
export const accentsOf = (text: string) =>
  count(normalized(text, 'NFD'), /[\u0300-\u030c]/g) + count(normalized(text, 'NFD'), /\u0308/g);

/** Whether the text has all of the marks. */
export function accountsFor(text: string, { dashes, points, above, startsHigh }: Marks): boolean {
  if (!/\d/.test(text)) return above <= accentsOf(text) + count(text, /[ij'"‘’“”*]/g);
  // These have one shape in both cases.
  if (startsHigh && /^[cosuvwxz]/.test(text)) return false;
  const written = (text.match(/[.,:;!?]/g) ?? []).map((sign) => (/[,;]/.test(sign) ? ',' : '.'));
  const arePointsRead =
    points.length < written.length + count(text, /%/g) ||
    (points.length === written.length + count(text, /%/g) &&
      written.every((sign, index) => [sign, '?'].includes(points[index]!)));
  return arePointsRead && dashes <= count(text, /[-‐‑‒–—−]/g) + 2 * count(text, /=/g);
}
