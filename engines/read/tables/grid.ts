import type { Spelling } from '../../base/values/index.ts';
import { Cells, checkWidth, filledWidth, isFilled, type Merge, type Row, type RowMarks } from './cells.ts';
import { type Expectation, findHeader, HEAD_ROWS, type Header, type Names, usualWidth } from './header.ts';
import { checkHeader } from './header-checks.ts';
import { MARKS } from './marks.ts';
import { Unreadable } from './problem.ts';
import { isSplitNumber } from './row-kinds.ts';

/** A file's cells and headers, before they are matched to the contract. */
export interface Sheet {
  cells: Cells;
  names: Names[];
  headerRow?: number;
  merges?: Merge[];
  /** The titles and the header. */
  above?: Row[];
  marks?: Marks;
  unreadSheets?: UnreadSheet[];
  /** What a feedback workbook remembers of the file that the sheet was made from. */
  spelling?: Spelling;
}

/** A sheet with data that the reader of a workbook did not read. */
export interface UnreadSheet {
  name: string;
  why: string;
  /** A person has said that it is not wanted. */
  isSettled?: boolean;
  /** It has several rows of several cells, which a page of remarks has not. */
  isTable?: boolean;
}

/** What is known of rows beside their cells. Rows are given by their numbers. */
export interface Marks {
  hidden: number;
  struck: number[];
  totals: number[];
  derived: number[];
  /** The header's cells, those with no name included. */
  width: number;
  /** For each row that is shorter or longer than the header, how many cells it has. */
  ragged: Map<number, number>;
  refs?: Record<number, string[]>;
}

const REFS = new RegExp(`${MARKS.refsNote}((?: [\\w.]+)+)`);

/** Takes the rows of a CSV file or a worksheet, and parts them into titles, header and data. */
export class Grid {
  readonly cells = new Cells();
  private readonly head: (Row & RowMarks)[] = [];
  private readonly marks: Marks = { hidden: 0, struck: [], totals: [], derived: [], width: 0, ragged: new Map() };
  private header: Header | undefined;
  private usualWidth = 0;
  private notesAt = -1;

  /** With a `delimiter`, a row has a length of its own, which shows whether its cells have shifted. */
  constructor(
    private readonly expectation: Expectation,
    private readonly delimiter?: string,
  ) {}

  add(row: Row & RowMarks): void {
    if (this.notesAt >= 0) this.takeNote(row);
    if (!row.cells.some(isFilled)) return;
    if (this.header) this.addData(row, this.header.names.length);
    else {
      checkWidth(filledWidth(row.cells));
      if (this.head.push(row) === HEAD_ROWS) this.settle();
    }
  }

  finish(): Sheet {
    if (this.head.length === 0) throw new Unreadable('table.empty', 'The file is empty. Export it again');
    const { names, row, height } = this.header ?? this.settle();
    const above = this.head.filter(({ number }) => number < row + height);
    const hidden = this.marks.hidden + above.filter((each) => each.hidden).length;
    const headerRow = height > 0 ? row : undefined;
    return { cells: this.cells, names, headerRow, above, marks: { ...this.marks, hidden } };
  }

  private settle(): Header {
    const { head, expectation, marks } = this;
    const header = findHeader(head, expectation.wanted, expectation.headerRows);
    if (header.height > 0) this.takeHeader(header);
    else {
      marks.width = this.widthWithoutHeader();
      header.names = Array.from({ length: marks.width }, () => ['']);
    }
    expectation.onHeader?.(header.names);
    const data = head.filter(({ number }) => number >= header.row + header.height);
    this.header = header;
    const fitting = data.filter(({ cells }) => cells.findLastIndex(isFilled) < marks.width);
    this.usualWidth = usualWidth([marks.width, ...fitting.map(({ cells }) => cells.length)]);
    for (const row of data) this.add(row);
    return header;
  }

  private takeHeader(header: Header): void {
    checkHeader(this.head, header, this.expectation);
    this.notesAt = header.names.findIndex(([name]) => name === MARKS.notesColumn);
    if (this.notesAt >= 0) header.names[this.notesAt] = [''];
    header.names.length = header.names.findLastIndex(([name]) => name !== '') + 1;
    header.names = header.names.map((names) => (names[0] === MARKS.noHeader ? [''] : names));
    const written = this.head.find(({ number }) => number === header.row)!.cells.length;
    this.marks.width = Math.max(this.delimiter && this.notesAt < 0 ? written : 0, header.names.length);
  }

  /** A sheet's rows have no length of their own, so a last column that is empty does not show there. */
  private widthWithoutHeader(): number {
    const { cells: expected = 0, mayBeShort } = this.expectation.width ?? {};
    const filled = Math.max(...this.head.map(({ cells }) => filledWidth(cells)));
    if (this.delimiter === undefined || mayBeShort) return Math.max(filled, expected);
    const lengths = this.head.map(({ cells }) => cells.length);
    const width = filled === expected && lengths.includes(expected) ? expected : usualWidth(lengths);
    checkWidth(width);
    return width;
  }

  private takeNote(row: Row & RowMarks): void {
    if (this.notesAt >= row.cells.length) return;
    row.totals ||= row.cells[this.notesAt]!.startsWith(MARKS.totalsNote);
    row.derived ||= row.cells[this.notesAt]!.startsWith(MARKS.derivedNote);
    const refs = REFS.exec(row.cells[this.notesAt]!)?.[1];
    if (refs) {
      this.marks.refs ??= {};
      this.marks.refs[row.number] = [...new Set(refs.trim().split(' '))];
    }
    row.cells[this.notesAt] = '';
  }

  private addData(row: Row & RowMarks, named: number): void {
    const { marks } = this;
    const isCsv = this.delimiter !== undefined && this.notesAt < 0;
    if (!isCsv || row.cells.length !== marks.width) {
      const count = isCsv ? this.raggedLine(row.cells, named) : raggedRow(row.cells, marks.width);
      if (count !== undefined) marks.ragged.set(row.number, count);
      if (count !== undefined && !row.cells.some(isFilled)) return;
    }
    if (row.hidden) marks.hidden++;
    if (row.struck) marks.struck.push(row.number);
    if (row.totals || row.sums?.length) marks.totals.push(row.number);
    else if (row.derived) marks.derived.push(row.number);
    this.cells.add(row);
  }

  private raggedLine(cells: string[], named: number): number | undefined {
    if (cells.length < named) return cells.length;
    if (cells.length <= this.marks.width) return undefined;
    const filled = filledWidth(cells);
    const splitsANumber = () =>
      this.delimiter === ',' && cells.some((cell, at) => isSplitNumber(cell, cells[at + 1] ?? ''));
    const isLong = filled > named || (cells.length > this.usualWidth && (splitsAPhrase(cells) || splitsANumber()));
    return isLong ? Math.max(filled, named + 1) : undefined;
  }
}

/** `Acme, Inc.` without quotes, in a row whose last cell is empty, differs from a trailing separator only by this. */
const splitsAPhrase = (cells: string[]): boolean => cells.filter((cell) => /^ \S/.test(cell)).length === 1;

/** Takes the marks of a feedback workbook out of `cells`, wherever the supplier has moved them. */
function raggedRow(cells: string[], width: number): number | undefined {
  const filled = cells.length > width ? filledWidth(cells) : 0;
  let [missing, extra] = [0, 0];
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] === MARKS.missingCell) missing++;
    else if (cells[at] === MARKS.extraCell) extra++;
    else continue;
    cells[at] = '';
  }
  if (missing > 0) return Math.max(width - missing, 0);
  return filled > width || extra > 0 ? Math.max(filled, width + 1) : undefined;
}
