// Checks the edits that a person asks for against the cells as they are now.

import { CodedError } from '../../../../domain/errors.ts';
import { someOf } from '../../../../domain/files/uploads.ts';
import type { LandedEdit, Landing } from '../../../../domain/mending/landing.ts';
import type { EditedCell } from '../../../../domain/mending/mending.ts';
import type { EditRequest, MendRequest, ReplaceRequest } from '../../../../domain/mending/request.ts';
import { normalized } from '../../../../domain/normalize.ts';
import { tableName } from '../../../../domain/run/account.ts';
import { cellName, cellPosition } from '../../../../domain/run/finding.ts';
import { shortened } from '../../../../domain/words.ts';
import type { Column } from '../../../base/table/index.ts';
import { CELL, isNumeric, readColumn } from '../../../base/values/index.ts';
import { type Delivered, type RowAt, rowNumber, withEdits, writtenIn } from '../../../check/mend/index.ts';
import {
  badMending,
  columnsNamed,
  mendsOf,
  noSuchColumn,
  rowAt,
  type Seen,
  sourceOf,
  tablesNamed,
  theOnly,
} from './seen.ts';

export interface CellAt extends RowAt, Pick<EditedCell, 'isNumber' | 'means'> {
  column: Column;
}

export interface Edit {
  id: string;
  cells: CellAt[];
  old: string;
  value: string;
  reason?: string;
}

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;

/** As the readers keep a cell. */
const asRead = (text: string) => normalized(text.toWellFormed().trim());

const quoted = (text: string) => (text === '' ? 'nothing' : `"${shortened(text, 60)}"`);

const typeOf = (seen: Seen, { delivered, column }: CellAt) =>
  sourceOf(seen, delivered.source).columns.find(({ name }) => name === column.name)?.type ?? 'string';

/** What the cells hold under the edits of a landing, and under those that are `put` on top. */
function cellsUnder({ tables }: Landing) {
  const keyOf = (folder: string, row: number, position: number) => `${folder} ${row} ${position}`;
  const values = new Map<string, string>();
  const put = (folder: string, { row, position, value }: LandedEdit) => values.set(keyOf(folder, row, position), value);
  for (const [folder, { edits }] of Object.entries(tables)) for (const edit of edits) put(folder, edit);
  const edited = (cell: CellAt) => values.get(keyOf(cell.delivered.folder, rowNumber(cell), cell.column.position));
  return { put, edited, text: (cell: CellAt) => edited(cell) ?? writtenIn(cell.column, cell.index) };
}

/** `shown` are the edits that the person saw, if that is known. An edit that changes nothing is left out. */
export function checkedEdits(seen: Seen, request: MendRequest, nextId: () => string, shown?: Landing): Edit[] {
  const [before, now, then] = [cellsUnder(seen.landing), cellsUnder(seen.landing), shown && cellsUnder(shown)];
  const holdsNumbers = numberColumns(seen);
  const edits: Edit[] = [];
  const stale: string[] = [];
  function make(cells: CellAt[], old: string, typed: string, reason?: string): void {
    const isMissing = sourceOf(seen, cells[0]!.delivered.source).missing.some((each) => asRead(each) === typed);
    const [id, value] = [nextId(), isMissing ? '' : typed];
    for (const cell of cells) {
      if (PLAIN_NUMBER.test(value) && holdsNumbers(cell)) cell.isNumber = true;
      const tag = cell.isNumber ? CELL.number : CELL.text;
      const edit = { id, row: rowNumber(cell), position: cell.column.position, old, value, tag };
      mendsOf(seen, cell.delivered).edits.push(edit);
      now.put(cell.delivered.folder, edit);
    }
    edits.push({ id, cells, old, value, reason });
  }

  for (const asked of request.edits) {
    const cell = cellAt(seen, asked);
    if (asked.is_number && PLAIN_NUMBER.test(asked.value) && isNumeric(typeOf(seen, cell))) cell.isNumber = true;
    const [old, value] = [now.text(cell), asRead(asked.value)];
    const isStruck =
      now.edited(cell) === undefined && cell.column.values.tag(cell.column.codes[cell.index]!) === CELL.struck;
    if (value === old && !isStruck) continue;
    const was = asked.was === undefined ? then?.text(cell) : asRead(asked.was);
    if (was === undefined || was === old || was === before.text(cell)) make([cell], old, value, asked.reason);
    else
      stale.push(
        `${cellName(cell.column.position, rowNumber(cell))} of ${tableName(cell.delivered)} holds ${quoted(old)}, not ${quoted(was)}`,
      );
  }
  if (stale.length > 0)
    throw new CodedError('mending.stale', `Nothing was saved, since a cell is not as you saw it: ${someOf(stale)}.`);
  for (const asked of request.replacements) {
    const [from, value] = [asRead(asked.from), asRead(asked.value)];
    if (value !== from)
      make(
        cellsHolding(seen, asked, (cell) => now.text(cell) === from),
        from,
        value,
      );
  }
  noteMeanings(seen, edits);
  return edits;
}

function cellAt(seen: Seen, { cell, row, column: name, ...table }: EditRequest): CellAt {
  const delivered = theOnly(tablesNamed(seen, table));
  const at = cell === undefined ? undefined : cellPosition(cell);
  if (cell !== undefined && !at) throw badMending(`${quoted(cell)} is not the name of a cell, such as E118.`);
  if (!at && (row === undefined || name === undefined)) throw badMending('Name a cell, or a row and a column.');
  const { columns } = delivered.table();
  const found = at ? columns.filter(({ position }) => position === at.column) : columnsNamed(delivered, name!);
  if (found.length === 0) throw noSuchColumn(delivered, at ? cell!.replace(/\d+$/, '') : name!);
  if (found.length > 1) throw badMending(`${tableName(delivered)} has several columns for ${name}. Name the cell.`);
  return { ...rowAt(seen, delivered, at?.row ?? row!), column: found[0]! };
}

function cellsHolding(seen: Seen, asked: ReplaceRequest, holds: (cell: CellAt) => boolean): CellAt[] {
  const tables = tablesNamed(seen, asked);
  const having = tables.filter((table) => columnsNamed(table, asked.column).length > 0);
  if (having.length === 0) throw noSuchColumn(tables[0]!, asked.column);
  if (new Set(having.map(({ source }) => source)).size > 1) theOnly(having);
  // One file's header finds the same column in the source's other files, whatever those call it.
  const { name } = columnsNamed(having[0]!, asked.column)[0]!;
  const columnsIn = (table: Delivered) =>
    having.includes(table) || name === table.table().unpivot?.values_to
      ? columnsNamed(table, asked.column)
      : table.table().columns.filter((column) => table.source === having[0]!.source && column.name === name);
  const cells: CellAt[] = [];
  for (const delivered of tables) {
    for (const column of columnsIn(delivered)) {
      for (const [index, row] of delivered.table().rows.entries())
        if (holds({ delivered, index, column })) cells.push({ ...rowAt(seen, delivered, row), column });
    }
  }
  if (cells.length === 0) throw badMending(`No cell of ${asked.column} holds ${quoted(asked.from)}.`);
  return cells;
}

/** A number that is typed among a workbook's numbers is one of them, and is shown with a point as they are. */
function numberColumns(seen: Seen): (cell: CellAt) => boolean {
  const known = new Map<Column, boolean>();
  return (cell) => {
    const { column } = cell;
    if (!known.has(column)) {
      const tags = column.values.tags.subarray(1, column.values.size);
      const numbers = tags.reduce((count, tag) => count + Number(tag === CELL.number), 0);
      known.set(column, isNumeric(typeOf(seen, cell)) && numbers * 2 >= tags.length && numbers > 0);
    }
    return known.get(column)!;
  };
}

/** What a number or a date means rests on how its file spells them, which the next file may do otherwise. */
function noteMeanings(seen: Seen, edits: Edit[]): void {
  const readers = new Map<Column, (value: string) => string | undefined>();
  function readerOf(cell: CellAt) {
    const table = { ...cell.delivered.table(), columns: [cell.column] };
    const { values } = withEdits(table, mendsOf(seen, cell.delivered).edits).columns[0]!;
    const { read } = readColumn(values, typeOf(seen, cell), table.spelling);
    return (value: string) => read(values.find(value));
  }
  for (const { cells, value } of edits.filter((edit) => !/^(-?\d*|\d{4}-\d\d-\d\d)$/.test(edit.value))) {
    for (const cell of cells.filter((each) => !each.isNumber && /^(integer|decimal|date)/.test(typeOf(seen, each)))) {
      if (!readers.has(cell.column)) readers.set(cell.column, readerOf(cell));
      cell.means = readers.get(cell.column)!(value);
    }
  }
}
