// Sheets that are kept in memory, for formats in which one sheet cannot be read without the others.
import { cellName } from '../../../../domain/run/finding.ts';
import type { Merge } from '../cells.ts';
import { LIMITS } from '../limits.ts';
import { pastLimit } from '../problem.ts';
import type { Extent, ReadRows, Worksheet } from './model.ts';
import { closeRow, type OpenRow } from './row.ts';

/** Enough for a feedback workbook's list of files. */
export const ROWS_OF_A_HEAD = LIMITS.filesPerDelivery + 1;

/** Counts what all the sheets of one file hold. */
export class Tally {
  private cells = 0;
  private sheets = 0;

  constructor(
    readonly extent: Extent,
    private readonly mostCells: number = LIMITS.heldCells,
  ) {}

  addCells(count: number): void {
    this.cells += count;
    if (this.cells > this.mostCells) {
      throw pastLimit('The file', this.mostCells, 'cells', 'Save it as .xlsx or CSV, which may hold more');
    }
  }

  addSheet(): void {
    if (++this.sheets > LIMITS.filesPerDelivery) {
      throw pastLimit('The file', LIMITS.filesPerDelivery, 'sheets or tables', 'Remove those that are not needed');
    }
  }
}

export class HeldSheet implements Worksheet {
  readonly rows: OpenRow[] = [];
  readonly merges: Merge[] = [];

  constructor(
    public name: string,
    public hidden: boolean,
    private readonly tally: Tally,
  ) {}

  /** Further rows would not be kept. */
  get isFull(): boolean {
    return this.tally.extent === 'heads' && this.rows.length >= ROWS_OF_A_HEAD;
  }

  /** Adds a row and, if it stands for several that are alike, the rest of them. */
  add(row: OpenRow, times = 1): void {
    if (row.cells.length === 0 || this.isFull) return;
    if (row.number + times - 1 > LIMITS.rows) throw pastLimit('The table', LIMITS.rows, 'rows', 'Split it');
    this.tally.addCells(row.cells.length * times);
    closeRow(row);
    this.rows.push(row);
    for (let copy = 1; copy < times && !this.isFull; copy++) {
      this.rows.push({ ...row, number: row.number + copy, cells: [...row.cells] });
    }
  }

  merge(position: number, top: number, width: number, height: number): void {
    if (height < 2 || this.isFull) return;
    this.tally.addCells(1);
    const bottom = top + height - 1;
    const range = `${cellName(position, top)}:${cellName(position + width - 1, bottom)}`;
    this.merges.push({ range, position, top, bottom });
  }

  /** Takes over the rows of another sheet, `offset` rows further down. */
  append({ rows, merges }: HeldSheet, offset: number): void {
    for (const row of rows) this.rows.push({ ...row, number: row.number + offset });
    for (const { position, top, bottom } of merges) this.merge(position, top + offset, 1, bottom - top + 1);
  }

  readonly readRows: ReadRows = async (take, enough) => {
    for (const row of this.rows) {
      if (enough?.()) break;
      // Whoever takes a row may change it, and the sheet may be read again.
      take({ ...row, cells: [...row.cells] });
    }
    return this.merges;
  };
}

/** An attribute that counts cells or rows. One that is absent or makes no sense counts one. */
export const countIn = (text: string | undefined): number =>
  text === undefined ? 1 : Math.min(Math.max(Number.parseInt(text, 10) || 1, 1), 2 ** 31);
