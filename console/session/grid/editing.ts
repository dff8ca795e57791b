// What typing, pasting, clearing and filling do to the draft.

import type { GridApi } from 'ag-grid-community';
import { MENDING_LIMITS } from '../../../domain/mending/mending.ts';
import { normalized } from '../../../domain/normalize.ts';
import type { GridColumn } from '../../../domain/run/grid.ts';
import { counted, grouped } from '../../../domain/words.ts';
import { toast } from '../../ui/toast.tsx';
import type { CellEdit } from '../mending/edits.ts';
import { type Cell, isRecord, type ShownRow } from './cells.ts';
import { type Bounds, pasteArea } from './range.ts';
import { fetchedRows, heldRows, type RowsAsked } from './source.ts';

export interface Editing {
  grid: GridApi<ShownRow>;
  asked: RowsAsked;
  columns: GridColumn[];
  cellOf(row: ShownRow, at: number): Cell;
  /** `seen` is the run that the cells were read from. */
  add(cells: CellEdit[], seen: number): void;
}

/** The edit that gives a cell this text, unless it has it and is not struck through. The server too trims what it reads. */
export function editOf({ row, column, saved, value, isStruck }: Cell, text: string): CellEdit[] {
  const typed = normalized(text.trim());
  const edit = { row: row.row, position: column.position, was: saved, value: typed };
  if (isStruck && typed === saved) return [{ ...edit, unstrikes: true }];
  return typed === value ? [] : [edit];
}

/** The selected cells, if all of them have been loaded. */
export const heldBlock = ({ grid, cellOf }: Editing, { top, left, height, width }: Bounds) =>
  heldRows(grid, top, height)?.map((row) => Array.from({ length: width }, (_, at) => cellOf(row, left + at).value));

/** Writes a block from the selection's corner. All of it is written or none, so that nothing lands askew. */
export async function write(editing: Editing, selected: Bounds, block: string[][]): Promise<Bounds | undefined> {
  const { grid, asked, cellOf } = editing;
  const area = pasteArea(selected, block);
  const { top, left, height, width } = area;
  const refuse = (why: string) => void toast(`${why} Nothing was changed.`);
  if (height * width > MENDING_LIMITS.atOnce)
    return refuse(
      `That is ${grouped(height * width)} cells, and at most ${grouped(MENDING_LIMITS.atOnce)} go at once.`,
    );
  if (left + width > editing.columns.length || top + height > grid.getDisplayedRowCount())
    return refuse(`A block of ${counted(height, 'row')} and ${counted(width, 'column')} does not fit here.`);
  const rows = heldRows(grid, top, height) ?? (await fetchedRows(asked, top, height));
  const blockWidth = block.reduce((most, line) => Math.max(most, line.length), 0);
  const edits = rows.map((row, down) =>
    Array.from({ length: width }, (_, across) => block[down % block.length]![across % blockWidth]).flatMap(
      (text, across) => (text === undefined ? [] : editOf(cellOf(row, left + across), text)),
    ),
  );
  const passed = rows.filter((row, down) => !isRecord(row) && edits[down]!.length > 0);
  if (passed.length > 0) toast(`${counted(passed.length, 'row')} stayed unchanged, being set aside or no record.`);
  editing.add(
    edits.filter((_, down) => isRecord(rows[down]!)).flat(),
    rows.reduce((oldest, { run }) => Math.min(oldest, run), asked.run),
  );
  return area;
}
