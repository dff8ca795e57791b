// Words into lines and phrases, by where they stand and not by the order in which they were drawn.
import { type Line, median, NARROWEST_SPACE, type Phrase, phraseOf, TOUCH, type Word } from './word.ts';

/** All distances are in font sizes. */
const SAME_BASELINE = 0.2;
/** A raised digit, or a value that is set a little higher than its label, is still on the line. */
const SAME_LINE = 0.55;
/** Where a page has typed its spaces, even a narrow gap without one parts two cells. */
const WIDEST_SPACE = { typed: 0.9, implied: 0.5, amongTyped: 0.3 };
const SHORTEST_LEADER = 5;

interface Row {
  words: Word[];
  baseline: number;
  size: number;
}

export function linesOf(words: Word[]): Line[] {
  const rows: Row[] = [];
  for (const word of words.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1);
    if (row && word.baseline - row.baseline <= SAME_BASELINE * Math.min(word.size, row.size)) row.words.push(word);
    else rows.push({ words: [word], baseline: word.baseline, size: word.size });
  }
  const merged: Row[] = [];
  for (const { words, baseline } of rows) {
    const row = { words: inOrder(words), baseline, size: median(words.map(({ size }) => size))! };
    const above = merged.at(-1);
    const both = above && isNear(above, row) ? inOrder([...above.words, ...row.words]) : undefined;
    if (!both || collisionsIn(both) > collisionsIn(above!.words) + collisionsIn(row.words)) merged.push(row);
    else merged[merged.length - 1] = { ...(row.size > above!.size ? row : above!), words: both };
  }
  const untyped = typesSpaces(merged) ? WIDEST_SPACE.amongTyped : WIDEST_SPACE.implied;
  const touching = touchingCells(merged);
  return merged.map(({ words, baseline, size }) => ({ phrases: phrasesOf(words, untyped, touching), baseline, size }));
}

/** A title beside two lines of small print must not make one line of them. */
function isNear(above: Row, below: Row): boolean {
  const size = Math.min(Math.max(above.size, below.size), 1.7 * Math.min(above.size, below.size));
  return below.baseline - above.baseline <= SAME_LINE * size;
}

/** From left to right. Some programs make text bold, or give it a shadow, by drawing it twice. */
function inOrder(words: Word[]): Word[] {
  const sorted = words.sort((a, b) => a.left - b.left);
  return sorted.filter((word, index) => {
    const before = sorted[index - 1];
    const reach = Math.min(0.3 * word.size, (word.right - word.left) / 2);
    return !(
      before?.text === word.text &&
      word.left - before.left < reach &&
      Math.abs(word.baseline - before.baseline) < 0.3 * word.size
    );
  });
}

const collisionsIn = (words: Word[]) =>
  words.filter((word, index) => index > 0 && word.left < words[index - 1]!.right - 0.3 * word.size).length;

function typesSpaces(rows: Row[]): boolean {
  const spaced = rows.flatMap(({ words }) =>
    words.filter((word, index) => {
      const gap = (word.left - (words[index - 1]?.right ?? -Infinity)) / word.size;
      return gap > NARROWEST_SPACE && gap <= WIDEST_SPACE.implied;
    }),
  );
  return spaced.filter(({ followsSpace }) => followsSpace).length > 0.75 * spaced.length;
}

/** Without padding, a figure that is set right runs into the next cell's words. Those start at one place in each row. */
function touchingCells(rows: Row[]): Set<Word> {
  const stopOf = ({ left }: Word) => Math.round(left / TOUCH);
  const stops = new Map<number, number>();
  const suspects: Word[] = [];
  for (const { words } of rows) {
    for (const [index, word] of words.entries()) {
      if (word.followsSpace) continue;
      stops.set(stopOf(word), (stops.get(stopOf(word)) ?? 0) + 1);
      const before = words[index - 1];
      const seam =
        before && word.left - before.right < 0.1 * word.size && word.size >= 0.9 * before.size
          ? `${before.text.at(-1)} ${word.text}`
          : '';
      if (/^(?:[\d%\p{Sc}] \p{L}|[\p{Ll}.] \p{Lu})\p{Ll}/u.test(seam)) suspects.push(word);
    }
  }
  const sharing = (word: Word) => [-1, 0, 1].reduce((sum, step) => sum + (stops.get(stopOf(word) + step) ?? 0), 0);
  return new Set(suspects.filter((word) => sharing(word) > 1));
}

/** Dots that lead the eye from a label to its value are a gap. A line of nothing else stays. */
function withoutLeaders(words: Word[]): Word[] {
  const kept: Word[] = [];
  for (let [start, end] = [0, 0]; start < words.length; start = end) {
    for (end = start; /^[.·…]+$/.test(words[end]?.text ?? ''); ) end++;
    const dots = words.slice(start, end);
    if (end === start) kept.push(words[end++]!);
    else if (dots.reduce((sum, { text }) => sum + text.length, 0) < SHORTEST_LEADER) kept.push(...dots);
  }
  return kept.length > 0 ? kept : words;
}

/** In a font of fixed width a space is as wide as any letter. */
function isFixedSpace(before: Word, word: Word): boolean {
  const gap = word.left - before.right;
  const hasThatPitch = ({ left, right, text }: Word) => Math.abs((right - left) / text.length - gap) < 0.04 * gap;
  return hasThatPitch(before) && hasThatPitch(word) && /\p{L}/u.test(before.text + word.text);
}

function phrasesOf(words: Word[], untyped: number, touching: Set<Word>): Phrase[] {
  const groups: Word[][] = [];
  for (const word of withoutLeaders(words)) {
    const phrase = groups.at(-1);
    if (phrase && !touching.has(word) && goesOn(phrase, word, untyped)) phrase.push(word);
    else groups.push([word]);
  }
  return groups.map(phraseOf);
}

function goesOn(phrase: Word[], word: Word, untyped: number): boolean {
  const before = phrase.at(-1)!;
  const gap = (word.left - before.right) / Math.max(word.size, before.size);
  const startsNumber = /^[-−(]?\d/.test(word.text);
  // Some programs draw each character on its own.
  const ending = () =>
    phrase
      .slice(-3)
      .map(({ text }) => text)
      .join('');
  if (startsNumber && (gap > 0.1 || word.followsSpace) && /[.,]\d\d$/.test(ending())) return false;
  if (gap <= (word.followsSpace ? WIDEST_SPACE.typed : untyped)) return true;
  // Justified text stretches its spaces, most of all after punctuation.
  const isProse = !startsNumber && (before.right - phrase[0]!.left > 12 * word.size || /\p{L}[:,]$/u.test(before.text));
  if (gap <= WIDEST_SPACE.typed && (isProse || isFixedSpace(before, word))) return true;
  // An accounting format sets the currency at the left of its cell, and a list its bullet.
  return phrase.length === 1 && (startsNumber ? /^\p{Sc}$/u : /^[•◦▪‣\uf0b7]$/).test(before.text);
}
