import type { Finding, Severity } from '../../../domain/run/finding.ts';
import type { Table } from '../../base/table/index.ts';
import { CELL, type FieldType } from '../../base/values/index.ts';
import type { ColumnRef, Contract, Transformer } from '../../contract/model/index.ts';
import { type CellOrigin, type Inputs, placeOf, type SpreadInput } from '../records/index.ts';
import { type Cells, columnCells, noCells } from './cells.ts';
import { recoded } from './recoded.ts';

/** The rows that one transformer takes from one table, each beside the rows that it is joined to. */
export interface Frame {
  contract: Contract;
  transformer: Transformer;
  count: number;
  sides: Side[];
  report(finding: Finding): void;
}

/** One source's share of a frame. */
export interface Side {
  /** Of several tables, the first in which a row has its partner. */
  table: Table;
  /** For each row of the frame, a position in the table or -1. Without it, the frame has the table's own rows. */
  picks?: Int32Array;
  spread?: Spread;
}

/** A joined source of several tables, where each of `picks` is a position in the table that `which` names. */
export interface Spread {
  tables: Table[];
  described: SpreadInput['tables'];
  which: Int32Array;
  /** The positions of the tables in which some row has its partner, ascending. */
  matched: number[];
}

/** A frame with far fewer rows than its pool has entries gets codes of its own, so that it costs only its rows. */
const MOST_CODES_A_ROW = 8;

export const tableIn = ({ table, spread }: Side, row: number): Table =>
  spread ? spread.tables[spread.which[row]!]! : table;

const picked = (items: Int32Array, picks: Int32Array | undefined) =>
  picks ? picks.map((pick) => (pick < 0 ? 0 : items[pick]!)) : items;

export function keepRows(frame: Frame, rows: Int32Array): Frame {
  const sides = frame.sides.map(({ table, picks, spread }) => ({
    table,
    picks: picks ? picked(picks, rows) : rows,
    spread: spread && { ...spread, which: picked(spread.which, rows) },
  }));
  return { ...frame, count: rows.length, sides };
}

export const inputsOf = ({ sides }: Frame) =>
  sides.map((side) => {
    const { table, picks, spread } = side;
    const { source, file, sheet, evidence } = table;
    if (!spread) return { source, file, sheet, rows: picked(table.rows, picks), evidence };
    const rows = picks!.map((pick, row) => (pick < 0 ? 0 : tableIn(side, row).rows[pick]!));
    return { tables: spread.described, which: spread.which, rows };
  }) as Inputs;

/** The type of the field that takes a column as it is. */
export const columnType = (contract: Contract, { source, column }: ColumnRef): FieldType =>
  contract.sources.find(({ name }) => name === source)!.columns.find(({ name }) => name === column)?.type ?? 'string';

const columnIn = ({ columns }: Table, { column }: ColumnRef) => columns.find(({ name }) => name === column);

/** A column's cells, read as a type. Each file of a source decides for itself how they are spelled. */
export function cellsOf(frame: Frame, ref: ColumnRef, type: FieldType): Cells {
  const input = frame.sides.findIndex(({ table }) => table.source === ref.source);
  const side = frame.sides[input];
  const cells = side && (side.spread ? spreadCells(side, side.spread, ref, type) : tableCells(frame, side, ref, type));
  if (!cells) return { ...noCells(frame.count), origin: { inputs: [] } };
  const column = side.spread ? undefined : columnIn(side.table, ref);
  const inputs = [{ input, column: ref.column, header: column?.header, position: column?.position }];
  return { ...cells, origin: { inputs, ambiguity: cells.ambiguity } };
}

function tableCells(frame: Frame, { table, picks }: Side, ref: ColumnRef, type: FieldType) {
  const column = columnIn(table, ref);
  if (!column) return undefined;
  const cells = { ...columnCells(column, type, table.spelling), codes: picked(column.codes, picks) };
  if (cells.size <= (frame.count + 1) * MOST_CODES_A_ROW) return cells;
  return { ...recoded(cells.codes, () => cells), ambiguity: cells.ambiguity };
}

function spreadCells({ picks }: Side, { tables, which, matched }: Spread, ref: ColumnRef, type: FieldType) {
  const pieces = new Map<number, ReturnType<typeof columnCells>>();
  for (const at of matched) {
    const column = columnIn(tables[at]!, ref);
    if (column) pieces.set(at, columnCells(column, type, tables[at]!.spelling));
  }
  if (pieces.size === 0) return undefined;
  const codes = picks!.map((pick, row) => (pick < 0 ? 0 : (pieces.get(which[row]!)?.codes[pick] ?? 0)));
  const ambiguity = [...pieces.values()].find((piece) => piece.ambiguity !== undefined)?.ambiguity;
  return { ...recoded(codes, (row) => pieces.get(which[row]!)!), ambiguity };
}

/** The kind of each row's cell in a column. */
export function cellTags({ sides }: Frame, ref: ColumnRef): (row: number) => number {
  const side = sides.find(({ table }) => table.source === ref.source);
  return (row) => {
    const pick = side?.picks?.[row] ?? row;
    const column = side && pick >= 0 ? columnIn(tableIn(side, row), ref) : undefined;
    return column ? column.values.tag(column.codes[pick]!) : CELL.text;
  };
}

/** Whether a field takes the column as it is, with this type, and so reports a cell that is not of it. */
export function isTaken({ contract, transformer }: Frame, ref: ColumnRef, wanted: FieldType): boolean {
  const { fields } = contract.entities.find(({ name }) => name === transformer.to)!;
  return fields.some(({ name, type, severity }) => {
    const mapping = transformer.map[name];
    const isSame = mapping?.kind === 'column' && mapping.source === ref.source && mapping.column === ref.column;
    return isSame && type === wanted && severity === 'error';
  });
}

/** Reports findings of one rule of the frame's transformer, at a row's cell in a column. */
export function reporter(frame: Frame, rule: string, origin?: CellOrigin) {
  const transformer = frame.transformer.name;
  let inputs: Inputs | undefined;
  return (row: number, message: string, value?: string, severity: Severity = 'error') => {
    inputs ??= inputsOf(frame);
    const part = { transformer, first: 0, count: frame.count, inputs, cells: { it: origin ?? { inputs: [] } } };
    const place = placeOf(part, row, 'it');
    frame.report({ stage: 'transformed', rule: `${transformer}.${rule}`, severity, message, ...place, value });
  };
}
