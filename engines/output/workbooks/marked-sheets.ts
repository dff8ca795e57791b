// A supplier's table in the feedback workbook. Each cell keeps its address, so that findings still point at it.
import { sheetName } from '../../../domain/files/sheet-name.ts';
import type { Column, Table } from '../../base/table/index.ts';
import type { TableSource } from '../../contract/model/index.ts';
import { MARKS } from '../../read/tables/index.ts';
import type { Guidance } from './guidance.ts';
import { rowWriter, tinted } from './marked-rows.ts';
import type { Notes } from './notes.ts';
import { prose } from './prose.ts';
import type { ShownRows } from './shown-rows.ts';
import { type Cell, SHEET_ROWS, type Sheet, type SheetColumn, type SheetRow } from './xlsx/model.ts';

const SAMPLED_FOR_WIDTH = 200;

interface Placing {
  sheets: string[];
  keepsAddresses: boolean;
  header: { first: number; last: number };
  /** The first row of each sheet, then the number of rows. */
  starts: number[];
  rowOf(index: number): number;
  sheetOf(index: number): string;
}

/** Where a table's rows go. Only a table that is too long for one sheet has its rows renumbered. */
export function place({ rows, headerRow = 1 }: Table, source: TableSource, firstPart: number): Placing {
  const height = Math.max(source.header_rows, 1);
  const stays = (rows.at(-1) ?? 0) <= SHEET_ROWS && (rows[0] ?? SHEET_ROWS) >= headerRow + height;
  const perSheet = SHEET_ROWS - height;
  const count = Math.max(Math.ceil(rows.length / perSheet), 1);
  const sheets = Array.from({ length: count }, (_, part) => sheetName(source.name, firstPart + part));
  const first = stays ? headerRow : 1;
  return {
    sheets,
    keepsAddresses: stays,
    header: { first, last: first + height - 1 },
    starts: [...sheets.map((_, part) => part * perSheet), rows.length],
    rowOf: (index) => (stays ? rows[index]! : height + 1 + (index % perSheet)),
    sheetOf: (index) => sheets[Math.floor(index / perSheet)]!,
  };
}

export interface Marked {
  table: Table;
  source: TableSource;
  shown: ShownRows;
  placing: Placing;
  notes: Notes;
}

export function markedSheets(marked: Marked, guide: Guidance): Sheet[] {
  const { table, source, placing, notes } = marked;
  const { notesAt, cellsAt } = rowWriter(marked);
  const columns: SheetColumn[] = Array.from({ length: notesAt + 1 }, (_, at) => ({ width: at === notesAt ? 70 : 14 }));
  const headers: Cell[] = columns.map((_, at) => ({
    value: at === notesAt ? MARKS.notesColumn : '',
    look: 'light-header',
  }));
  for (const column of table.columns) {
    const known = source.columns.find(({ name }) => name === column.name);
    columns[column.position] = { width: widthOf(column), ...(known && guide.sheetColumn(source, known)) };
    // A header of several rows may have matched by one of them alone.
    const name = source.header_rows > 1 && column.name !== table.unpivot?.values_to ? column.name : column.header;
    const value = name === '' && column.position + 1 === table.width ? MARKS.noHeader : name;
    headers[column.position] = { ...prose(value), wrap: false, look: 'header' };
  }
  function* rows(part: number): Generator<SheetRow> {
    if (placing.keepsAddresses) yield* notes.titles();
    yield { number: placing.header.first, cells: tinted(structuredClone(headers), notes.onHeader) };
    for (let index = placing.starts[part]!; index < placing.starts[part + 1]!; index++) {
      const cells = cellsAt(index);
      if (cells) yield { number: placing.rowOf(index), cells };
    }
  }
  const header = { ...placing.header, filter: true };
  const merges = placing.keepsAddresses ? table.mergedAmounts : undefined;
  return placing.sheets.map((name, part) => ({ name, header, columns, merges, commented: true, rows: rows(part) }));
}

function widthOf({ header, values }: Column): number {
  let longest = header.length + 2;
  for (let code = 1; code < Math.min(values.size, SAMPLED_FOR_WIDTH); code++) {
    longest = Math.max(longest, values.text(code).length);
  }
  return Math.min(Math.max(longest + 3, 12), 50);
}
