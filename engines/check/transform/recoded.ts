import { memoized } from '../../../domain/memoized.ts';
import type { Cells } from './cells.ts';

/** The cells that some rows have, under codes that count up from 1. Each row's code belongs to `cellsAt(row)`. */
export function recoded(codes: Int32Array, cellsAt: (row: number) => Cells): Cells {
  const newCodesOf = memoized((_cells: Cells) => new Map<number, number>());
  const firstRows = [-1];
  const own = codes.map((code, row) => {
    if (code === 0) return 0;
    const known = newCodesOf(cellsAt(row));
    if (!known.has(code)) known.set(code, firstRows.push(row) - 1);
    return known.get(code)!;
  });
  const asking =
    <Answer>(ask: (cells: Cells, code: number) => Answer, ofEmpty: Answer) =>
    (code: number) =>
      code === 0 ? ofEmpty : ask(cellsAt(firstRows[code]!), codes[firstRows[code]!]!);
  return {
    codes: own,
    size: firstRows.length,
    raw: asking((cells, code) => cells.raw(code), ''),
    read: asking((cells, code) => cells.read(code), undefined),
    reason: asking((cells, code) => cells.reason(code), undefined),
  };
}
