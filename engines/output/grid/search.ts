import { normalized } from '../../../domain/normalize.ts';
import { loadTable } from '../../read/tables/index.ts';
import { type OpenTable, openRows } from './table.ts';

/** By its number, 1 for each row in which a cell holds the text, in any case. An edited cell counts by its new value. */
export async function rowsWith(table: OpenTable, text: string): Promise<Uint8Array> {
  const sought = normalized(text.trim()).toLowerCase();
  const holds = (cell: string) => cell.toLowerCase().includes(sought);
  const stored = loadTable(await openRows(table));
  const found = new Uint8Array(Math.max(stored.rows.at(-1) ?? 0, stored.passed?.rows.at(-1) ?? 0) + 1);
  for (const { rows, columns } of stored.passed ? [stored, stored.passed] : [stored]) {
    for (const { values, position, codes, written = codes } of columns) {
      const matching = new Uint8Array(values.size).map((_, code) => Number(holds(values.text(code))));
      if (!matching.includes(1)) continue;
      const isEdited = (row: number) => table.editsByRow.get(row)?.some((edit) => edit.position === position);
      for (let at = 0; at < rows.length; at++) if (matching[written[at]!] && !isEdited(rows[at]!)) found[rows[at]!] = 1;
    }
  }
  for (const [row, edits] of table.editsByRow) {
    const latest = new Map(edits.map(({ position, value }) => [position, value]));
    if ([...latest.values()].some(holds)) found[row] = 1;
  }
  return found;
}
