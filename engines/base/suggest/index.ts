import { distance } from 'fastest-levenshtein';
import { normalized } from '../../../domain/normalize.ts';

/** Longer texts are prose, where a near miss means nothing and an edit distance is dear. */
const LONGEST = 80;

const fold = (text: string) =>
  normalized(text, 'NFD')
    .replace(/[\p{M}\s_-]/gu, '')
    .toLowerCase();

/** The candidate that a text was most likely meant to be, if exactly one is close. */
export function nearest(text: string, candidates: Iterable<string>): string | undefined {
  return suggester(candidates)(text);
}

export type Suggest = (text: string) => string | undefined;

/** Candidates by their folded text. Two that share it leave nothing to suggest. */
interface Suggestions {
  byFolded: Map<string, string | undefined>;
  keys: string[];
}

export function suggestions(candidates: Iterable<string>): Suggestions {
  const byFolded = new Map<string, string | undefined>();
  for (const candidate of candidates) {
    const folded = fold(candidate);
    const isContested = byFolded.has(folded) && byFolded.get(folded) !== candidate;
    byFolded.set(folded, isContested ? undefined : candidate);
  }
  return { byFolded, keys: [...byFolded.keys()] };
}

/**
 * Prepares `nearest` for many texts. A candidate that differs only in case, accents or spacing is always found. The
 * search for other slips ends after `budget` comparisons in all, so many misses on a long list cost a bounded time.
 */
export const suggester = (candidates: Iterable<string>, budget?: number) =>
  suggesterOn(suggestions(candidates), budget);

/** For candidates that many searches share, each with a budget of its own. */
export function suggesterOn({ byFolded, keys }: Suggestions, budget = 3_000_000): Suggest {
  const answers = new Map<string, string | undefined>();
  let left = budget;
  return (text) => {
    if (text.length > LONGEST) return undefined;
    if (answers.has(text)) return answers.get(text);
    const folded = fold(text);
    if (byFolded.has(folded) || left <= 0) return byFolded.get(folded);
    left -= keys.length;
    const key = closest(folded, keys);
    const answer = key === undefined ? undefined : byFolded.get(key);
    answers.set(text, answer);
    return answer;
  };
}

/** One slip is allowed in a short text and two in a longer one. In a code of two letters a slip makes another code. */
function closest(text: string, keys: string[]): string | undefined {
  let least = text.length > 5 ? 2 : 1;
  let found: string[] = [];
  for (const key of keys) {
    if (Math.abs(key.length - text.length) > least || Math.max(key.length, text.length) < 3) continue;
    const slips = slipsBetween(text, key);
    if (slips < least) [least, found] = [slips, []];
    if (slips === least) found.push(key);
  }
  return found.length === 1 ? found[0] : undefined;
}

/** The edit distance, but two neighbours that have changed places are one slip. */
export function slipsBetween(text: string, other: string): number {
  const edits = distance(text, other);
  return edits === 2 && isSwap(text, other) ? 1 : edits;
}

function isSwap(text: string, key: string): boolean {
  let at = 0;
  while (text[at] === key[at]) at++;
  return text[at] === key[at + 1] && text[at + 1] === key[at] && text.slice(at + 2) === key.slice(at + 2);
}
