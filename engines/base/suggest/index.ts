import { distance } from 'fastest-levenshtein';
import { normalized } from '../../../domain/normalize.ts';
import { TextPool } from '../compact/index.ts';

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

/** The candidates' folded texts, of which a catalog may have millions. */
interface Suggestions {
  keys: TextPool;
  /** Two candidates that share a key leave nothing to suggest. */
  candidateOf(key: number): string | undefined;
}

const CONTESTED = -1;

export function suggestions(count: number, candidateAt: (position: number) => string): Suggestions {
  const keys = TextPool.sized(count);
  const positions = new Int32Array(count + 1).fill(CONTESTED);
  const candidateOf = (key: number) => (positions[key] === CONTESTED ? undefined : candidateAt(positions[key]!));
  for (let position = 0; position < count; position++) {
    const [candidate, newKey] = [candidateAt(position), keys.size];
    const key = keys.add(fold(candidate));
    if (key === newKey) positions[key] = position;
    else if (candidateOf(key) !== candidate) positions[key] = CONTESTED;
  }
  return { keys, candidateOf };
}

/**
 * Prepares `nearest` for many texts. A candidate that differs only in case, accents or spacing is always found. The
 * search for other slips ends after `budget` comparisons in all, so many misses on a long list cost a bounded time.
 */
export function suggester(candidates: Iterable<string>, budget?: number): Suggest {
  const all = [...candidates];
  return suggesterOn(
    suggestions(all.length, (position) => all[position]!),
    budget,
  );
}

/** For candidates that many searches share, each with a budget of its own. */
export function suggesterOn({ keys, candidateOf }: Suggestions, budget = 3_000_000): Suggest {
  const answers = new Map<string, string | undefined>();
  let left = budget;
  return (text) => {
    if (text.length > LONGEST) return undefined;
    if (answers.has(text)) return answers.get(text);
    const folded = fold(text);
    const same = keys.find(folded);
    if (same !== 0 || left <= 0) return candidateOf(same);
    left -= keys.size - 1;
    const key = closest(folded, keys);
    const answer = key === undefined ? undefined : candidateOf(key);
    answers.set(text, answer);
    return answer;
  };
}

/** One slip is allowed in a short text and two in a longer one. In a code of two letters a slip makes another code. */
function closest(text: string, keys: TextPool): number | undefined {
  let least = text.length > 5 ? 2 : 1;
  let found: number[] = [];
  for (let id = 1; id < keys.size; id++) {
    const key = keys.text(id);
    if (Math.abs(key.length - text.length) > least || Math.max(key.length, text.length) < 3) continue;
    const slips = slipsBetween(text, key);
    if (slips < least) [least, found] = [slips, []];
    if (slips === least) found.push(id);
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
