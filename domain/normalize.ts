// Unicode normalization, for all text that users write. `String.prototype.normalize` puts the combining marks of a
// letter in order by insertion, which takes minutes for a million of them. So a long run is sorted here first.

type Form = 'NFC' | 'NFD' | 'NFKC' | 'NFKD';

/** Up to this many marks, sorting by insertion is as quick as any other way. So a text is probed at this distance. */
const STRIDE = 256;
/** The halfwidth sound marks of Katakana are letters, but decompose to combining marks. */
const MARKS = '\\p{M}\\uff9e\\uff9f';
/** One pattern for a whole run would overflow the stack of the matcher. */
const LONG_RUN = new RegExp(`[${MARKS}]{${STRIDE}}`, 'yu');
const RUN_END = new RegExp(`[^${MARKS}]|$`, 'gu');
/** A mark of the lowest combining class, and one of the highest. */
const [LOWEST, HIGHEST] = ['\u0334', '\u0345'];

/** The same as `text.normalize(form)`, in a time that grows as the text does. */
export function normalized(text: string, form: Form = 'NFC'): string {
  let ordered = '';
  let done = 0;
  for (let at = 0; at + STRIDE <= text.length; at += STRIDE) {
    const start = search(text, LONG_RUN, at);
    if (start === undefined) continue;
    at = search(text, RUN_END, start)!;
    ordered += text.slice(done, start) + inOrder(text.slice(start, at), form.includes('K') ? 'NFKD' : 'NFD');
    done = at;
  }
  return (ordered + text.slice(done)).normalize(form);
}

function search(text: string, pattern: RegExp, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index;
}

/** The canonical ordering of the Unicode Standard, section 3.11: a stable sort of the marks between two starters. */
function inOrder(run: string, form: Form): string {
  const parts = new Map([...new Set(run)].map((mark) => [mark, mark.normalize(form)]));
  const marks = Array.from(run, (mark) => parts.get(mark)).join('');
  const ranks = ranksOf(new Set(marks));
  let ordered = '';
  let byRank: string[] = [];
  for (const mark of marks) {
    const rank = ranks.get(mark);
    if (rank !== undefined) byRank[rank] = (byRank[rank] ?? '') + mark;
    else {
      ordered += byRank.join('') + mark;
      byRank = [];
    }
  }
  return ordered + byRank.join('');
}

/** JavaScript does not tell a mark's combining class, but shows whether two marks change places. */
const belongsAfter = (mark: string, other: string) => (mark + other).normalize('NFD') !== mark + other;

/** Numbers the marks by their classes. A starter, which never moves, has no number. */
function ranksOf(marks: Set<string>): Map<string, number> {
  const moving = [...marks]
    .filter((mark) => belongsAfter(mark, LOWEST) || belongsAfter(HIGHEST, mark))
    .sort((mark, other) => Number(belongsAfter(mark, other)) - Number(belongsAfter(other, mark)));
  let rank = 0;
  return new Map(moving.map((mark, at) => [mark, at > 0 && belongsAfter(mark, moving[at - 1]!) ? ++rank : rank]));
}
