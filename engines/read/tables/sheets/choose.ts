// Chooses the sheet of a workbook and reads it.
import type { Row, RowMarks } from '../cells.ts';
import { Grid, type Sheet } from '../grid.ts';
import { type Expectation, fold, isListed } from '../header.ts';
import { type Complain, listed, type Problem, quoted, Unreadable } from '../problem.ts';
import type { Workbook, Worksheet } from '../workbook/model.ts';
import { spellingOf } from './origins.ts';
import { dataSheets, type Preview, previewOf, rowsOf } from './preview.ts';
import { accountForOthers } from './unread-sheets.ts';

const XLS_ROWS = 65_536;

/** A program that saves more rows as `.xls` drops the rest. */
const fullSheet = (sheet: string): Problem => ({
  rule: 'table.full-sheet',
  severity: 'warning',
  sheet,
  row: XLS_ROWS,
  message: `The sheet ${quoted(sheet)} is filled to row 65,536, the last that .xls has, so further rows may be lost. Export it as .xlsx or CSV`,
});

export async function readWorksheet(
  workbook: Workbook,
  setting: string | undefined,
  expectation: Expectation,
  complain: Complain,
): Promise<Sheet & { sheet: string }> {
  // A page's only table has no name that anyone chose.
  const isOnlyTable = workbook.format === 'html' && workbook.sheets.length === 1;
  const sheet =
    setting === undefined || isOnlyTable ? await likelySheet(workbook, expectation) : namedSheet(workbook, setting);
  try {
    const unreadSheets = await accountForOthers(workbook, sheet, expectation, complain);
    const grid = new Grid(expectation);
    const merges = await sheet.readRows((row) => grid.add(row));
    const read = grid.finish();
    if (workbook.format === 'xls' && read.cells.rows.toArray().at(-1) === XLS_ROWS) complain(fullSheet(sheet.name));
    const spelling = await spellingOf(workbook, sheet.name);
    return { ...read, merges, unreadSheets, spelling, sheet: sheet.name };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const { rule, message, ...place } = error.problem;
    const told =
      rule === 'table.empty'
        ? `The sheet ${quoted(sheet.name)} is empty`
        : `On the sheet ${quoted(sheet.name)}: ${message}`;
    throw new Unreadable(rule, told, { ...place, sheet: sheet.name });
  }
}

export interface WholeSheet {
  name: string;
  hidden: boolean;
  rows: (Row & RowMarks)[];
}

/** Every row of these sheets, with no regard to a header. */
export async function wholeSheets(workbook: Workbook, names: string[]): Promise<WholeSheet[]> {
  const sheets: WholeSheet[] = [];
  for (const sheet of workbook.sheets.filter(({ name }) => names.includes(name))) {
    sheets.push({ name: sheet.name, hidden: sheet.hidden, rows: await rowsOf(sheet) });
  }
  return sheets;
}

function namedSheet({ sheets }: Workbook, name: string): Worksheet {
  const exact = sheets.find((sheet) => sheet.name === name);
  const alike = exact ? [exact] : sheets.filter((sheet) => fold(sheet.name) === fold(name));
  if (alike.length === 1) return alike[0]!;
  const message = `The workbook has no sheet ${quoted(name)}, only ${namesOf(sheets)}. Rename the one to read, or give it as \`sheet\` with the upload`;
  throw new Unreadable('table.sheet', message);
}

/** The only sheet with data, or the only one that has at least half as many of the wanted columns as any other. */
async function likelySheet(workbook: Workbook, expectation: Expectation): Promise<Worksheet> {
  const visible = (await dataSheets(workbook)).filter(({ hidden }) => !hidden);
  const { unread, ignore } = expectation.others ?? {};
  const free = visible.filter(({ name }) => (unread?.includes(name) ?? true) && !isListed(name, ignore));
  const sheets = free.length > 0 ? free : visible;
  if (sheets.length === 0) throw new Unreadable('table.empty', 'The workbook has no visible sheet with data');
  if (sheets.length === 1) return sheets[0]!;
  const previews: Preview[] = [];
  for (const sheet of sheets) previews.push(await previewOf(sheet, expectation));
  const most = Math.max(...previews.map(({ matches }) => matches));
  const fitting = sheets.filter((_, index) => previews[index]!.matches * 2 >= most);
  // A month that is still to come has its header and nothing else.
  const filledIn = fitting.filter((sheet) => previews[sheets.indexOf(sheet)]!.records.length > 0);
  if (filledIn.length === 1 && previews[sheets.indexOf(filledIn[0]!)]!.matches === most) return filledIn[0]!;
  if (fitting.length === 1) return fitting[0]!;
  throw new Unreadable(
    'table.sheet',
    `The workbook has the sheets ${namesOf(fitting)}. Keep only the one to read, or give it as \`sheet\` with the upload`,
  );
}

const namesOf = (sheets: Worksheet[]) => listed(sheets.map(({ name }) => name));
