import { normalized } from '../../../domain/normalize.ts';
import { cellName } from '../../../domain/run/finding.ts';
import { IntList, TextList } from '../../base/compact/index.ts';
import type { Column } from '../../base/table/index.ts';
import { Interner } from './interner.ts';
import { handOver, type InternerAway } from './interning.thread.ts';
import { LIMITS } from './limits.ts';
import { pastLimit } from './problem.ts';

/** One row as a reader found it. Its cells are in NFC, but not trimmed. */
export interface Row {
  /** The number that a spreadsheet shows. */
  number: number;
  cells: string[];
  /** A `CELL` for each cell. Without it, all are text. */
  tags?: number[];
}

/** What a workbook says of a row beside its cells. */
export interface RowMarks {
  /** A spreadsheet does not show it, by a filter or by hand. */
  hidden?: boolean;
  /** Every cell that has a value is struck through. */
  struck?: boolean;
  /** The positions of the cells whose formula adds up cells above them in their own column, as `SUM(C2:C9)` does. */
  sums?: number[];
  /** A formula works a cell out from other rows of its column in another way, as `AVERAGE(C2:C9)` does. */
  derived?: boolean;
  /** The workbook declares it the totals row of one of its tables. */
  totals?: boolean;
}

/** Merged cells, by their first column and their first and last row. */
export interface Merge {
  range: string;
  position: number;
  top: number;
  bottom: number;
}

const isPrinted = (unit: number) => unit > 0x20 && unit < 0x7f;

/** Looking at both ends is cheaper than calling `trim`. */
const trimmed = (cell: string) =>
  cell.length === 0 || (isPrinted(cell.charCodeAt(0)) && isPrinted(cell.charCodeAt(cell.length - 1)))
    ? cell
    : cell.trim();

export const isFilled = (cell: string): boolean => trimmed(cell) !== '';

/** How many cells there are up to the last that is filled. */
export const filledWidth = (cells: string[]): number => cells.findLastIndex(isFilled) + 1;

/** Nothing below U+0300 changes under NFC, and looking is far cheaper than normalizing. */
const mayNeedNfc = (text: string): boolean => /[\u0300-\uffff]/.test(text);

export const inNfc = (text: string): string => (mayNeedNfc(text) ? normalized(text) : text);

const SPLIT = 'Split it into several files';
/** Cells wait until they take so much memory. They are then interned column by column, with one pool in the cache. */
const WAITING_BYTES = 1 << 20;
/** What a waiting cell takes beside its text. */
const CELL_BYTES = 8;

/** Collects rows into one pool and one list of codes for each column. */
export class Cells {
  readonly rows = new IntList();
  private interner = new Interner();
  private away: InternerAway | undefined;
  /** The waiting cells of each column. */
  private readonly columns: TextList[] = [];
  private waitingBytes = 0;

  add({ number, cells, tags }: Row): void {
    const { columns } = this;
    if (cells.length > columns.length) this.widen(filledWidth(cells));
    for (let position = 0; position < columns.length; position++) {
      const waiting = columns[position]!;
      const text = position < cells.length ? trimmed(cells[position]!) : '';
      if (text.length > LIMITS.cellCharacters) {
        const place = { row: number, cell: cellName(position, number) };
        throw pastLimit(`Cell ${place.cell}`, LIMITS.cellCharacters, 'characters', 'Shorten it', place);
      }
      waiting.keep(waiting.stage(text), tags === undefined || text === '' ? 0 : (tags[position] ?? 0));
      this.waitingBytes += text.length + CELL_BYTES;
    }
    this.rows.push(number);
    if (this.rows.length > LIMITS.rows) throw pastLimit('The table', LIMITS.rows, 'rows', SPLIT);
    if (this.waitingBytes > WAITING_BYTES) this.weigh(columns.length);
  }

  /** From here on cells are interned on another core, and nothing but `add` may be called until `takeBack`. */
  handOver(): void {
    this.away ??= handOver(this.interner);
  }

  async takeBack(): Promise<void> {
    if (!this.away) return;
    this.interner = await this.away.takeBack();
    this.away = undefined;
    this.weigh(this.columns.length);
  }

  isEmpty(position: number): boolean {
    this.intern();
    return (this.interner.columns[position]?.values.size ?? 1) === 1;
  }

  /** The columns that have a header or a value. */
  toColumns(headers: string[]): Column[] {
    this.widen(filledWidth(headers));
    this.intern();
    this.interner.widen(this.columns.length, this.rows.length);
    return this.interner.columns
      .map(({ values, codes }, position) => {
        const header = headers[position] ?? '';
        return { name: header, header, position, values, codes: codes.toArray() };
      })
      .filter(({ header, values }) => header !== '' || values.size > 1);
  }

  private widen(width: number): void {
    checkWidth(width);
    if (width > this.columns.length) this.weigh(width);
    while (this.columns.length < width) this.columns.push(new TextList());
  }

  private intern(): void {
    if (this.waitingBytes === 0) return;
    (this.away ?? this.interner).add({ lists: this.columns, rows: this.rows.length });
    for (const waiting of this.columns) waiting.size = 0;
    this.waitingBytes = 0;
  }

  private weigh(width: number): void {
    this.intern();
    if (width * this.rows.length > LIMITS.cells) throw pastLimit('The table', LIMITS.cells, 'cells', SPLIT);
    if ((this.away ?? this.interner).textBytes > LIMITS.textBytes)
      throw pastLimit('The table', LIMITS.textBytes, 'bytes of text', SPLIT);
  }
}

export function checkWidth(width: number): void {
  if (width > LIMITS.columns) {
    throw pastLimit('The table', LIMITS.columns, 'columns', 'Leave out the columns that are not needed');
  }
}
