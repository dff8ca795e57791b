// Which of a run's tables stand in the place of which earlier ones.
import { groupBy } from '../../../domain/group-by.ts';
import { tableName } from '../../../domain/run/account.ts';
import { bytesOf, type GivenTable, withoutCopies } from '../../../domain/run/precedent.ts';

/** Earlier tables, and those that stand in their place now. Either side may be empty. */
export interface Succession {
  before: GivenTable[];
  now: GivenTable[];
  /** The bytes are the same, so nothing was taken out, however they are read now. */
  isUnchanged?: boolean;
}

const stemOf = ({ source, file }: GivenTable) => `${source}/${file.replace(/^.*\/|\.[^.]*$/g, '').toLowerCase()}`;

/**
 * A table follows the one with its bytes, or else the one of its name, or one whose name its own starts with, as
 * `jan_v2.xlsx` follows `jan.csv`. The rest are weighed source by source.
 */
export function successions(marks: GivenTable[], tables: GivenTable[]): Succession[] {
  const before = new Set(marks);
  // A copy brings no rows of its own: it makes up for no loss, and taking it away is none.
  const now = new Set(withoutCopies(tables));
  const found: Succession[] = [];
  const pairBy = (keyOf: (table: GivenTable) => string | undefined, isUnchanged = false) => {
    const earlier = groupBy(before, keyOf);
    for (const [key, own] of groupBy(now, keyOf)) {
      const theirs = earlier.get(key);
      if (!theirs || key === undefined) continue;
      found.push({ before: theirs, now: own, isUnchanged });
      for (const table of theirs) before.delete(table);
      for (const table of own) now.delete(table);
    }
  };
  pairBy(bytesOf, true);
  // Of a workbook that could not be read, or that 0.2.0 read, the sheet is not known.
  const whole = new Set([...before, ...now].filter(({ sheet }) => sheet === undefined).map(({ sha256 }) => sha256));
  pairBy(({ sha256, sheet }) => JSON.stringify(whole.has(sha256) ? [sha256] : [sha256, sheet]), true);
  pairBy(({ source, file, sheet }) => JSON.stringify([source, file, sheet]));
  pairBy(({ file, sheet }) => JSON.stringify([file, sheet]));
  // A loss stays with the tables that had it, so that a file which is added later does not make up for it.
  const lines = new Map([...before].flatMap(({ successors = [] }) => successors.map((name) => [name, successors[0]!])));
  pairBy((table) => (before.has(table) ? table.successors?.[0] : lines.get(tableName(table))));
  // An archive that could not be opened has no source, so any new table may be what it held.
  if (now.size > 0) for (const table of before) if (table.source === undefined) before.delete(table);
  const stems = [...before].map(stemOf).sort((one, other) => other.length - one.length);
  const leadingStem = (own: string) => stems.find((stem) => own.startsWith(stem));
  pairBy((table) => leadingStem(stemOf(table)));
  pairBy(({ source }) => source);
  const gone = [...groupBy(before, ({ source }) => source).values()];
  return [...found, ...gone.map((lost) => ({ before: lost, now: [] })), { before: [], now: [...now] }];
}
