// Finds the header among a table's first rows, and the contract's columns in it.
import { normalized } from '../../../domain/normalize.ts';
import { filledWidth, isFilled, type Row } from './cells.ts';
import { MARKS } from './marks.ts';

/** A header is looked for in this many rows that are not empty. */
export const HEAD_ROWS = 50;

/** What a reader is told of the table that it is to find. */
export interface Expectation {
  /** The contract's names for the columns, and their other known headers. None if there is no contract. */
  wanted: string[];
  headerRows: number;
  /** For a table with no header: how many cells a row is expected to have. */
  width?: { cells: number; mayBeShort?: boolean };
  /** Hears of the header as soon as it is found, and may throw. */
  onHeader?(names: Names[]): void;
  /** What is known of a workbook's other sheets, if a source is reading. */
  others?: {
    source: string;
    /** The visible sheets that no source has claimed by name. */
    unread?: string[];
    ignore: string[];
    /** What has named the sheet to read. */
    settledBy?: 'contract' | 'upload';
  };
}

/** The names that one column may go by. The first is its header; a header of several rows adds each row's part. */
export type Names = string[];

export interface Header {
  /** Its first row. */
  row: number;
  /** How many rows it takes. With 0, `row` is the first record. */
  height: number;
  names: Names[];
  /** How many of the contract's columns it has. */
  matches: number;
}

/** What `Order ID`, `orderId`, `order_id` and `ORDER-ID *` have in common. Signs such as `%` and `€` still count. */
export const fold = (header: string): string =>
  normalized(header, 'NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\s\p{Cf}\p{Pd}_.:*()[\]/']/gu, '');

/** Whether a header or the name of a sheet is among these, in any of its forms. */
export const isListed = (name: string, names: string[] = []): boolean =>
  names.some((each) => each === name || (fold(each) !== '' && fold(each) === fold(name)));

/** The `height` rows that name most of the wanted columns, or else the first that are as wide as a header. */
export function findHeader(head: Row[], wanted: string[], height: number): Header {
  if (height === 0) return headerOrNone(head, wanted);
  let best: Header | undefined;
  for (const { number } of wanted.length > 0 ? head : []) {
    const header = headerAt(head, number, wanted, height);
    if (header.matches > (best?.matches ?? 0)) best = header;
    if (header.matches === wanted.length) break;
  }
  if (best && (best.matches > 1 || wanted.length === 1)) return best;
  const wide = headerAt(head, firstWideRow(head, height).number, wanted, height);
  // A title such as `Date: 1 May` names one column, above a header that has yet to be mapped.
  return best && !(best.row < wide.row && best.names.length <= 2 && wide.names.length > 3) ? best : wide;
}

/** A template or a feedback workbook names its columns, even for a source whose files do not. */
function headerOrNone(head: Row[], wanted: string[]): Header {
  const header = findHeader(head, wanted, 1);
  const named = header.names.filter(([name]) => name !== '' && name !== MARKS.notesColumn).length;
  const isHeader = header.matches > 2 || (header.matches >= Math.min(2, wanted.length) && header.matches * 2 >= named);
  return isHeader ? header : { row: head[0]!.number, height: 0, names: [], matches: 0 };
}

export function headerAt(head: Row[], row: number, wanted: string[], height: number): Header {
  const lines = head.filter(({ number }) => number >= row && number < row + height).map(({ cells }) => cells);
  const names = columnNames(lines);
  return {
    row,
    height,
    names,
    matches: [...matchColumns(names, wanted).values()].filter((at) => at.length > 0).length,
  };
}

/** For each wanted column, the positions whose header names it. More than one is a repeated column. */
export function matchColumns(names: Names[], wanted: string[]): Map<string, number[]> {
  const found = new Map(wanted.map((name) => [name, [] as number[]]));
  const byFold = new Map<string, string | undefined>();
  // Two wanted columns that fold alike can be told apart only as they are written.
  for (const name of wanted) byFold.set(fold(name), byFold.has(fold(name)) ? undefined : name);
  const lookUp = (name: string) => (found.has(name) ? name : fold(name) ? byFold.get(fold(name)) : undefined);
  const whole = names.map(([header = '']) => lookUp(header));
  const taken = new Set(whole);
  names.forEach(([, ...parts], position) => {
    const name = whole[position] ?? parts.map(lookUp).findLast((each) => each !== undefined && !taken.has(each));
    if (name !== undefined) found.get(name)!.push(position);
  });
  return found;
}

/** The width that most rows have, the greater one in a tie. */
export function usualWidth(widths: number[]): number {
  const count = (width: number) => widths.filter((each) => each === width).length;
  return widths.toSorted((a, b) => count(b) - count(a) || b - a)[0] ?? 0;
}

/** Single cells below an empty row can outnumber the rows of a short table. */
function withoutFootnotes(head: Row[]): Row[] {
  const end = head.findLastIndex((row) => filledWidth(row.cells) > 1) + 1;
  const isSetApart = end > 1 && end < head.length && head[end]!.number > head[end - 1]!.number + 1;
  return isSetApart ? head.slice(0, end) : head;
}

function firstWideRow(head: Row[], height: number): Row {
  const usual = usualWidth(withoutFootnotes(head).map(({ cells }) => filledWidth(cells)));
  const enough = Math.min(usual, Math.max(usual / (2 * height), 2));
  const isWide = ({ cells }: Row) => cells.filter(isFilled).length >= enough && filledWidth(cells) >= usual * 0.7;
  // Data frames are saved with no name over their index.
  const hasUnnamedIndex = !isFilled(head[0]!.cells[0]!) && head[0]!.cells.filter(isFilled).length === usual - 1;
  return (hasUnnamedIndex ? undefined : head.find(isWide)) ?? head[0]!;
}

function columnNames(lines: string[][]): Names[] {
  const width = Math.max(...lines.map((cells) => filledWidth(cells)));
  let before: string[] = [];
  return Array.from({ length: width }, (_, position) => {
    const parts = lines.map((cells) => cells[position]?.trim() ?? '');
    // A group's name is written once, above the first of its columns.
    const first = parts.findIndex(isFilled);
    before = first > 0 ? [...before.slice(0, first), ...parts.slice(first)] : parts;
    const filled = [...new Set(before.filter(isFilled))];
    return filled.length > 1 ? [filled.join(' '), ...filled] : [filled[0] ?? ''];
  });
}
