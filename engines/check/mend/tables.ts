// A table as it would have been read had the changes been made in its file.
import { groupBy } from '../../../domain/group-by.ts';
import type { LandedEdit, TableMends } from '../../../domain/mending/landing.ts';
import { TextPool } from '../../base/compact/index.ts';
import type { Column, Table } from '../../base/table/index.ts';
import { withOwnPool } from '../../read/tables/index.ts';
import { indexOfRow } from './ties.ts';

/** A cell as the supplier wrote it, with a marker for a missing value as it stands. */
export const writtenIn = ({ values, codes, written = codes }: Column, index: number) => values.text(written[index]!);

/** Edits of columns that the table was loaded without are left out. */
export function withEdits(table: Table, edits: LandedEdit[]): Table {
  if (edits.length === 0) return table;
  const byPosition = groupBy(edits, ({ position }) => position);
  const columns = table.columns.map((column) => {
    const own = byPosition.get(column.position);
    return own ? edited(column, new Map(own.map((edit) => [indexOfRow(table, edit.row), edit]))) : column;
  });
  return { ...table, columns };
}

/** The pool is made anew, since a value that has been replaced must no longer speak for the column's spelling. */
function edited(column: Column, edits: Map<number, LandedEdit>): Column {
  const { values: from } = column;
  const values = TextPool.sized(from.size);
  const recoded = new Int32Array(from.size);
  const isEdited = new Uint8Array(column.codes.length);
  for (const index of edits.keys()) isEdited[index] = 1;
  const recode = (code: number, index: number) => {
    if (!isEdited[index]) {
      if (code !== 0) recoded[code] ||= values.copy(from, code, from.tag(code));
      return recoded[code]!;
    }
    const { value, tag } = edits.get(index)!;
    return value === '' ? 0 : values.add(value, tag);
  };
  return { ...column, values, written: column.written?.map(recode), codes: column.codes.map(recode) };
}

/** The indexes of a table's records that have one of these numbers, and of the others. */
export function parted({ rows }: Table, listed: { row: number }[]): { listed: Int32Array; others: Int32Array } {
  const numbers = new Set(listed.map(({ row }) => row));
  const indexes = rows.map((_, index) => index);
  return {
    listed: indexes.filter((index) => numbers.has(rows[index]!)),
    others: indexes.filter((index) => !numbers.has(rows[index]!)),
  };
}

const pick = (list: Int32Array, indexes: Int32Array) => indexes.map((index) => list[index]!);

/** Some of a table's records. With `sharesPools`, the values of the others still have a say in how they are read. */
export function withRows(table: Table, indexes: Int32Array, { sharesPools = false } = {}): Table {
  const columns = table.columns.map((column) =>
    sharesPools ? { ...column, codes: pick(column.codes, indexes), written: undefined } : withOwnPool(column, indexes),
  );
  return { ...table, rows: pick(table.rows, indexes), columns, ragged: table.ragged && pick(table.ragged, indexes) };
}

const withoutRows = (table: Table, rows: { row: number }[]): Table =>
  rows.length === 0 ? table : withRows(table, parted(table, rows).others);

export const mended = (table: Table, mends?: TableMends): Table =>
  mends ? withoutRows(withEdits(table, mends.edits), mends.set_aside) : table;
