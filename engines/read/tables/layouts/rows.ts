// What a layout says of rows: those to pass over, and those that may be short.
import { normalized } from '../../../../domain/normalize.ts';
import type { Table } from '../../../base/table/index.ts';
import { CELL } from '../../../base/values/index.ts';
import type { Marks } from '../grid.ts';

/** The indexes of the rows that have these cells. A row is known by its content, since its number changes. */
export function rowsToSkip({ rows, columns }: Table, skip: (string | null)[][]): number[] {
  const positions = new Set(columns.map(({ position }) => position));
  return skip.flatMap((given) => {
    const cells = given.map((cell) => (cell === null ? null : normalized(cell.trim())));
    // With no text to go by, it would fit records.
    if (!cells.some(Boolean) || cells.some((cell, at) => cell && !positions.has(at))) return [];
    const tests = columns.flatMap(({ position, values, codes, written }) => {
      const text = cells[position];
      if (text === null) return [];
      const fitting = text ? Object.values(CELL).flatMap((tag) => values.find(text, tag) || []) : [0];
      return { codes: written ?? codes, fitting };
    });
    if (tests.some(({ fitting }) => fitting.length === 0)) return [];
    const found: number[] = [];
    for (let index = 0; index < rows.length; index++) {
      if (tests.every(({ codes, fitting }) => fitting.includes(codes[index]!))) found.push(index);
    }
    return found;
  });
}

export function allowShortRows({ ragged }: Marks, width: number): void {
  for (const [row, count] of ragged) if (count < width) ragged.delete(row);
}
