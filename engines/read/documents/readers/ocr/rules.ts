// The lines of a table, and those under or through words. OCR would read them as letters.
import type { Box } from '../layout/word.ts';
import { type Grey, grown, WHITE } from './grey.ts';
import { blankLike, eachRun, type Ink, inkOf, paint } from './ink.ts';

/** In heights of a letter. */
const SHORTEST = { across: 4, down: 4, fromRule: 1.4 };
/** In pixels. A line's edge is ragged. */
const EDGE = 2;

/** A grey hairline: the shades that it lies between, and its measures in heights of a letter. */
const FAINT = { lightest: 246, darkest: 130, thickest: 0.3, widestGap: 0.25, shortest: 5 };

export interface Rules {
  across: Ink;
  down: Ink;
}

/** Erases them from the picture and its ink, and gives where they were. */
export function eraseRules(picture: Grey, ink: Ink, letter: number): Rules {
  const [across, down] = [blankLike(ink), blankLike(ink)];
  const has = ({ pixels, width }: Ink, x: number, y: number) => pixels[y * width + x] === 1;
  const erased: Box[] = [];
  eachRun(ink, 'across', (run) => run[2] - run[0] > SHORTEST.across * letter && paint(across, run, 1));
  for (const run of faintRules(picture, letter)) paint(across, run, 1);
  eachRun(ink, 'down', (run) => {
    const [x, top, , bottom] = run;
    const isBetweenRules = has(across, x, top + 1) && has(across, x, bottom - 2);
    if (bottom - top < letter * (isBetweenRules ? SHORTEST.fromRule : SHORTEST.down)) return;
    paint(down, run, 1);
    erased.push(grown(run, EDGE, 0));
  });
  eachRun(across, 'down', (run) => {
    const [x, top, , bottom] = run;
    // A stroke that crosses the line stays whole, and one that ends on it keeps its end.
    const [isMetAbove, isMetBelow] = [has(ink, x, top - EDGE - 1), has(ink, x, bottom + EDGE)];
    if (!isMetAbove || !isMetBelow)
      erased.push([x, top - (isMetAbove ? 0 : EDGE), x + 1, bottom + (isMetBelow ? 0 : EDGE)]);
  });
  for (const box of erased) {
    paint(picture, box, WHITE);
    paint(ink, box, 0);
  }
  return { across, down };
}

/** Only bits of such a line are dark enough for ink, and those would be read as minus signs, points and accents. */
function faintRules(picture: Grey, letter: number): Box[] {
  const thin = blankLike(picture);
  eachRun(inkOf(picture, FAINT.lightest), 'down', (run) => {
    const [x, top, , bottom] = run;
    if (bottom - top > FAINT.thickest * letter) return;
    for (let y = top; y < bottom; y++) if (picture.pixels[y * picture.width + x]! < FAINT.darkest) return;
    paint(thin, run, 1);
  });
  const lines: Box[] = [];
  eachRun(thin, 'across', (run) => {
    const last = lines.at(-1);
    if (last?.[1] === run[1] && run[0] - last[2] <= FAINT.widestGap * letter) last[2] = run[2];
    else lines.push(run);
  });
  return lines.filter(([left, , right]) => right - left > FAINT.shortest * letter);
}
