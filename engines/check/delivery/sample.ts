// A few rows of a table, as hashes, by which a later run tells a mended version of it from other data.
import { memoized } from '../../../domain/memoized.ts';
import type { RowSample } from '../../../domain/run/precedent.ts';
import type { Column } from '../../base/table/index.ts';
import { cellHashes, hashOf, headerIfShared, type TypedTable, valuesOf } from './cell-hashes.ts';

const SAMPLED_ROWS = 16;
const ROWS_TRIED = 32;
const SEED = 0x811c9dc5;

/** Keys may be repeated by mistake, so a column identifies its rows if nearly all of its values differ. */
const NEARLY_ALL = 0.8;

const packed = (hashes: number[]) => hashes.map((hash) => (hash >>> 0).toString(36)).join(' ');
const unpacked = (text: string) => text.split(' ').map((hash) => Number.parseInt(hash, 36) | 0);

const isFilled = ({ codes }: Column) => codes.some((code) => code !== 0);

/** Rows from all over a table, no two the same: one that recurs, as a standing charge does, is in other data too. */
function unlikeRows(count: number, cellsAt: (row: number) => number[]): number[][] {
  const size = Math.min(count, SAMPLED_ROWS);
  const found = new Map<string, number[]>();
  for (let at = 0; at < size; at++) {
    const [first, before] = [Math.floor(((at + 0.5) * count) / size), found.size];
    for (let step = 0; step < ROWS_TRIED && found.size === before; step++) {
      const cells = cellsAt((first + step) % count);
      found.set(cells.join(), cells);
    }
  }
  return [...found.values()];
}

export function sampleOf(typed: TypedTable, of: string): RowSample {
  const { table, known } = typed;
  const count = table.rows.length;
  const read = table.columns.filter((column) => known.some(({ name }) => name === column.name) && isFilled(column));
  const distinct = ({ values }: Column) => values.size - 1;
  const most = Math.max(...read.map(distinct));
  // Amounts too may all differ, but ids stand further to the left.
  const id = read.find((column) => distinct(column) >= most * NEARLY_ALL);
  const hashers = read.map((column) => {
    const { valueAt, isFaulty } = valuesOf(typed, column);
    // A faulty cell is expected to change.
    const hash = (code: number) => (code === 0 || isFaulty(code) ? 0 : hashOf(valueAt(code), SEED));
    return (row: number) => hash(column.codes[row]!);
  });
  const rows = unlikeRows(count, (row) => hashers.map((hashAt) => hashAt(row)));
  const columns = read.map((column, at) => {
    const cells = packed(rows.map((row) => row[at]!));
    const role = column === id ? 'id' : count > 1 && distinct(column) === 1 ? 'constant' : undefined;
    return { name: column.name, header: headerIfShared(table, column), role, cells } as const;
  });
  return { of, columns };
}

/** `same` has the row's id and other values. `alike` is the same row but for its id, which may have been mended. */
type Likeness = 'exact' | 'same' | 'alike' | undefined;

/** A table as an earlier one's sample is held against it. */
export interface Comparable {
  /** For each row of the sample, whether this table has it, mended or not. */
  holds(sample: RowSample): Likeness[];
  /** Whether a column that had values has gone, or has been emptied of more than a stray one. */
  lacks(column: RowSample['columns'][number]): boolean;
}

export function comparable(typed: TypedTable): Comparable {
  const named = (name: string, header?: string) =>
    typed.table.columns.find((column) => column.name === name && column.header === (header ?? column.header));
  const hashesOf = memoized((column: Column) => cellHashes(typed, column, [SEED])[0]!);
  return {
    holds: memoized((sample) => {
      const columns = sample.columns.map(({ name, header, role, cells }) => ({
        role,
        was: unpacked(cells),
        now: named(name, header),
      }));
      return Array.from({ length: columns[0]?.was.length ?? 0 }, (_, at) => {
        const cells = columns.flatMap(({ role, was, now }) =>
          was[at] && now && isFilled(now) ? { role, wanted: was[at], codes: now.codes, hashes: hashesOf(now) } : [],
        );
        return cells.length === 0 ? 'alike' : likenessIn(cells, typed.table.rows.length);
      });
    }),
    lacks({ name, header, cells }) {
      if (!typed.known.some((each) => each.name === name)) return false;
      const now = named(name, header);
      return !now || (!isFilled(now) && unpacked(cells).filter(Boolean).length > 1);
    },
  };
}

interface WantedCell {
  role?: 'id' | 'constant';
  wanted: number;
  codes: Int32Array;
  hashes: Int32Array;
}

/**
 * A row is the same if it has its id and half of its cells, or if one cell alone differs. So next month's rent, with
 * another id and date, is another row. A cell that all rows share shows no likeness.
 */
function likenessIn(cells: WantedCell[], rows: number): Likeness {
  let found: Likeness;
  const id = cells.find(({ role }) => role === 'id');
  for (let row = 0; row < rows; row++) {
    const hasId = id !== undefined && id.hashes[id.codes[row]!] === id.wanted;
    let [same, other] = [0, 0];
    for (const { role, wanted, codes, hashes } of cells) {
      if (hashes[codes[row]!] === wanted) same += role === 'constant' ? 0 : 1;
      else if (++other > 1 && !hasId) break;
    }
    if (other === 0) return 'exact';
    if (hasId && same >= other) found = 'same';
    else if (other === 1 && same > 1) found ??= 'alike';
  }
  return found;
}
