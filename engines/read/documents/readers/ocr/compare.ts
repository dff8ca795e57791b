// Several readings of one strip, made into one. A word is certain only where they and its ink bear each other out.
import { groupBy } from '../../../../../domain/group-by.ts';
import { accountsFor, type Marks } from './marks.ts';
import type { Seen } from './tesseract.ts';

export interface Settled extends Seen {
  isUncertain: boolean;
}

/** One way to read a stretch of the strip. */
interface Candidate {
  words: Seen[];
  text: string;
  /** That of each reading that has it, from the highest down. */
  confidences: number[];
  fitsInk: boolean;
}

/** The least confidence: in a figure and in a word that two readings have, and in a word that only one model can spell. */
const SURE = { figure: 75, word: 60, foreign: 88 };
/** A model is this confident of a word in its dictionary, and less of one that it spells out. */
export const FAMILIAR = 95;
/** In points of confidence. A rival spelling that comes closer is a doubt. */
const LEAD = { familiar: 3, other: 10 };

export const isForeign = (text: string) => /[^\P{L}a-z]/iu.test(text);

/** A long minus is often read as two or three signs. */
const withPlainDashes = (text: string) =>
  text.replace(/(?<![-‐‑‒–—−])(?:[~=‐‑‒–—−]+-|-[~=‐‑‒–—−]+|[‐‑‒–—−])(?=\d)/g, '-');

/** Without the differences that change no value. A space between two digits does, unless it groups those of an amount. */
const gist = (text: string) =>
  text
    .replace(/[‐‑‒–—−]/g, '-')
    .replace(/[‘’`´]/g, "'")
    .replace(/(?<![\d.,]) | (?!\d)|(?<=^-?\d{1,3}) (?=\d{3}[.,]\d)/g, '');

const textOf = (words: Seen[]) => words.map(({ text }) => text).join(' ');
const confidenceOf = (words: Seen[]) => Math.min(...words.map(({ confidence }) => confidence));
const votesFor = ({ confidences }: Candidate) => confidences.reduce((sum, each) => sum + each, 0);

export function settle(readings: Seen[][], marksAt: (left: number, right: number) => Marks): Settled[] {
  const plain = readings.map((words) => words.map((word) => ({ ...word, text: withPlainDashes(word.text) })));
  return stretchesOf(plain).flatMap((stretch) => {
    const all = stretch.flat();
    const marks = marksAt(Math.min(...all.map(({ left }) => left)), Math.max(...all.map(({ right }) => right)));
    const byConfidence = stretch.toSorted((a, b) => confidenceOf(b) - confidenceOf(a));
    const candidates = [...groupBy(byConfidence, (words) => gist(textOf(words))).values()].map((same): Candidate => {
      const text = textOf(same[0]!);
      return { words: same[0]!, text, confidences: same.map(confidenceOf), fitsInk: accountsFor(text, marks) };
    });
    const isWord = !/[\d\p{Sc}]/u.test(candidates[0]!.text) && candidates.some(({ text }) => isForeign(text));
    const { best, isSure } = isWord ? bySpelling(candidates) : byVote(candidates);
    return best.words.map((word) => ({ ...word, isUncertain: !isSure || !best.fitsInk }));
  });
}

const ranked = (candidates: Candidate[], score: (candidate: Candidate) => number) =>
  candidates.toSorted((a, b) => Number(b.fitsInk) - Number(a.fitsInk) || score(b) - score(a)) as [
    Candidate,
    Candidate?,
  ];

function byVote(candidates: Candidate[]) {
  const [best, rival] = ranked(candidates, votesFor);
  const least = /^\p{L}{3}\D*$/u.test(best.text) ? SURE.word : SURE.figure;
  const isAhead = !rival?.fitsInk || votesFor(best) > 2.5 * votesFor(rival);
  return { best, isSure: best.confidences.length > 1 && best.confidences[0]! >= least && isAhead };
}

/** Each model knows the letters of its own language alone, so the others cannot outvote it. */
function bySpelling(candidates: Candidate[]) {
  const score = ({ confidences }: Candidate) => confidences[0]!;
  const [best, rival] = ranked(candidates, score);
  const least = best.confidences.length > 1 && !isForeign(best.text) ? SURE.word : SURE.foreign;
  const lead = score(best) >= FAMILIAR ? LEAD.familiar : LEAD.other;
  if (!rival?.fitsInk || score(best) - score(rival) >= lead) return { best, isSure: score(best) >= least };
  // Of spellings that are as likely as each other, the person who checks is shown the one that most models have.
  const close = candidates.filter((each) => isForeign(each.text) && score(best) - score(each) < LEAD.familiar);
  return { best: ranked([best, ...close], votesFor)[0], isSure: false };
}

/** Cuts the strip wherever most readings have a space. One that has none there has no say on either side. */
function stretchesOf(readings: Seen[][]): Seen[][][] {
  const starts = groupBy(
    readings.flatMap((words) => [...new Set(words.slice(1).map(({ left }) => left))]),
    (left) => left,
  );
  const cuts = [...starts]
    .flatMap(([left, same]) => (same.length * 2 > readings.length ? [left] : []))
    .sort((a, b) => a - b);
  return [-Infinity, ...cuts]
    .map((from, index) => {
      const to = cuts[index] ?? Infinity;
      return readings
        .map((words) => words.filter(({ left, right }) => right > from && left < to))
        .filter((words) => words.length > 0 && words.every(({ left, right }) => left >= from && right <= to));
    })
    .filter((stretch) => stretch.length > 0);
}
