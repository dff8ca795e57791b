// Which tables hold records, and on which of their lines each record stands.
import { groupBy } from '../../../../domain/group-by.ts';
import type { Span } from '../../../../domain/run/finding.ts';
import { isTotalPhrase, labelIn, summaryIn } from '../../tables/index.ts';
import type { ParsedRecord, ParsedValue } from '../parsed.ts';
import type { Tables, TextTable } from './tables.ts';

/** A table whose lines are records. Its lines are its rows or, where each record is a column, its columns. */
export interface Grid {
  lines: Span[][];
  members: Member[];
}

export interface Member {
  record: ParsedRecord;
  /** The line that holds most of its values. */
  home: number;
  /** Those of its values that stand in this table. */
  placed: Placed[];
}

export interface Placed {
  value: ParsedValue;
  line: number;
  slot: number;
}

/** Whether a cell has that value in it. */
export type Holds = (cell: Span | undefined, value: ParsedValue) => boolean;

export const textOf = (text: string, { start, end }: Span) => text.slice(start, end);

export const isFilled = ({ start, end }: Span) => end > start;

/** The slots that at least half of the records fill. */
export const usualSlots = ({ lines, members }: Grid) =>
  [...lines[0]!.keys()].filter(
    (slot) => members.filter(({ home }) => isFilled(lines[home]![slot]!)).length * 2 >= members.length,
  );

export function isTotalLine(text: string, cells: Span[]): boolean {
  return cells.some((cell) => {
    const words = textOf(text, cell);
    return labelIn(words) === 'alone' || isTotalPhrase(words) || summaryIn(words) === 'carried';
  });
}

export function gridsOf(text: string, tables: Tables, records: ParsedRecord[], key: string[], holds: Holds): Grid[] {
  const found = records.flatMap((record) =>
    record.values.flatMap((value) => {
      const cell = value.span && value.value !== null ? tables.cellAt(value.at ?? value.span.start) : undefined;
      return cell ? [{ record, value, ...cell }] : [];
    }),
  );
  return [...groupBy(found, ({ table }) => table)].flatMap(([table, cells]) => {
    const ofRecords = [...groupBy(cells, ({ record }) => record)];
    const shared = (side: 'row' | 'column') =>
      ofRecords.reduce((sum, [, own]) => sum + own.length - new Set(own.map((cell) => cell[side])).size, 0);
    const isTurned = shared('column') > shared('row');
    const lines = isTurned ? columnsOf(table) : table.rows.map((row) => row.cells);
    const members = ofRecords.map(([record, own]) => {
      const placed = own.map(({ value, row, column }) =>
        isTurned ? { value, line: column, slot: row } : { value, line: row, slot: column },
      );
      return { record, placed, home: homeOf(placed, lines, key, holds) };
    });
    const grid = { lines, members };
    return holdsRecords(text, grid, isTurned) ? [grid] : [];
  });
}

const columnsOf = ({ rows }: TextTable) => rows[0]!.cells.map((_, column) => rows.map(({ cells }) => cells[column]!));

function homeOf(placed: Placed[], lines: Span[][], key: string[], holds: Holds): number {
  const candidates = [...new Set(placed.map(({ line }) => line))];
  if (candidates.length === 1) return candidates[0]!;
  const score = (candidate: number) =>
    placed
      .filter(({ value, line }) => line === candidate || lines[candidate]!.some((cell) => holds(cell, value)))
      .reduce((sum, { value }) => sum + (key.includes(value.column) ? 1.5 : 1), 0);
  return candidates.map((line) => ({ line, score: score(line) })).sort((a, b) => b.score - a.score)[0]!.line;
}

/** A form, or the totals under an invoice, is a table too, from all over which one record takes its values. */
function holdsRecords(text: string, { lines, members }: Grid, isTurned: boolean): boolean {
  const proper = members.filter(({ home }) => !isTotalLine(text, lines[home]!));
  if (new Set(proper.map(({ home }) => home)).size > 1) return true;
  const [first] = proper;
  if (!first || isTurned) return false;
  const hasHeader = lines[0]!.every((cell) => !/^\W*\d|:$/.test(textOf(text, cell)));
  const isBelowIt = members.every(({ placed }) => placed.every(({ line }) => line > 0));
  return hasHeader && isBelowIt && first.placed.filter(({ line }) => line === first.home).length > 1;
}
