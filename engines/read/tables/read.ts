import type { ReadOptions } from '../../../domain/files/files.ts';
import type { LayoutSettings, TableProposal } from '../../../domain/profile/mapping-view.ts';
import type { TableAccount } from '../../../domain/run/account.ts';
import type { Report } from '../../../domain/run/finding.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import type { Table } from '../../base/table/index.ts';
import { dateStyleOf, EncodingError } from '../../base/values/index.ts';
import type { TableSource } from '../../contract/model/index.ts';
import { accountOf } from './account.ts';
import { matchTable, reportMissing, underOwnHeaders } from './columns.ts';
import { readSheet } from './formats.ts';
import type { UnreadSheet } from './grid.ts';
import { matchColumns } from './header.ts';
import { type Bound, bindColumns, type Heading, headerOf, labelled } from './layouts/bind.ts';
import { type Fitting, fittingLayouts, type KnownLayout } from './layouts/fit.ts';
import { openSheet } from './layouts/open.ts';
import { allowShortRows } from './layouts/rows.ts';
import { layoutAccount, settingsOf, settingsUsed } from './layouts/settings.ts';
import { spreadMerges } from './merges.ts';
import { passOver } from './pass-over.ts';
import { type Complain, quoted, Unreadable } from './problem.ts';
import { reportRagged } from './ragged.ts';
import { review } from './review.ts';
import { summaryOf, type TableSummary } from './summary.ts';
import type { OpenWorkbook } from './workbook/open.ts';

export interface Origin {
  file: string;
  sheet?: string;
  /** The workbook's visible sheets that no source has claimed by name. */
  unread?: string[];
  /** The source has read another sheet of this workbook, and has looked at the unread ones then. */
  isFurtherSheet?: boolean;
  /** Without a source, as for a sample, every column is read under its own header, and every row is a record. */
  source?: TableSource;
  options?: ReadOptions;
  /** The supplier's layouts, and this session's. */
  layouts?: KnownLayout[];
  /** Which unread columns may be absent ones. */
  propose?(table: Table, bound: Bound): TableProposal[];
  /** Changes cells before any row is judged. */
  edit?(table: Table): void;
  /** Spares opening a workbook anew for each of its sheets. */
  openWorkbook?: OpenWorkbook;
}

export interface TableReading {
  /** Absent if the table has none of the source's columns. */
  account?: TableAccount;
  /** Whether it is usable or not. */
  table: Table;
  heading: Heading;
  bound: Bound;
  /** The layouts that had a say. */
  layouts: Fitting[];
  /** What the upload and the layouts have set, as far as it was used. */
  settings: LayoutSettings;
  proposals: TableProposal[];
  /** The absent columns that an unread one may be. To confirm the table is to say that none is. */
  questioned: string[];
  unreadSheets: UnreadSheet[];
  /** Absent if a column that is needed is missing or repeated. */
  usable?: { table: Table; summary: TableSummary };
}

/**
 * Reads a file as a table. It returns nothing if it has reported why it cannot. A table with errors in single rows is
 * still returned, so that they can be shown in place.
 */
export const readTable = async (input: ByteSource, from: Origin, report: Report) =>
  (await readWithAccount(input, from, report))?.usable;

/** `readTable`, with all that is known of any file whose header was found. */
export async function readWithAccount(
  input: ByteSource,
  from: Origin,
  report: Report,
): Promise<TableReading | undefined> {
  const { file, source } = from;
  const complain: Complain = ({ rule, severity = 'error', message, ...place }) =>
    report({ stage: 'parsed', rule, severity, message, source: source?.name, file, sheet: from.sheet, ...place });
  try {
    return await read(input, from, complain);
  } catch (error) {
    if (error instanceof Unreadable) complain(error.problem);
    else if (error instanceof EncodingError)
      complain({ rule: 'table.encoding', message: error.message, row: error.line });
    else throw error;
    return undefined;
  }
}

/** Columns are named by their headers, but for those that are another form of a `wanted` name. */
export async function readCatalog(
  bytes: Uint8Array,
  file: string,
  report: Report,
  wanted: string[] = [],
  options?: ReadOptions,
): Promise<Table | undefined> {
  const table = (await readTable(bytes, { file, options }, report))?.table;
  const columns = table?.columns ?? [];
  for (const [name, found] of matchColumns(
    columns.map(({ header }) => [header]),
    [...new Set(wanted)],
  )) {
    if (found.length === 1) columns[found[0]!]!.name = name;
  }
  return table;
}

async function open(input: ByteSource, from: Origin, complain: Complain) {
  const { file, source, unread, isFurtherSheet, layouts = [], openWorkbook } = from;
  const options = { ...from.options, sheet: from.sheet ?? from.options?.sheet };
  if (!source)
    return { ...(await readSheet(input, file, options, { wanted: [], headerRows: 1 }, complain)), framing: {} };
  const others = { source: source.name, unread, ignore: source.ignore, settledBy: settlerOf(source, from.options) };
  return openSheet(
    input,
    { file, source, layouts, options, others: isFurtherSheet ? undefined : others, openWorkbook },
    complain,
  );
}

function checkDateFormat(format: string | undefined): void {
  if (format === undefined || dateStyleOf(format)) return;
  const message = `\`date_format\` is ${quoted(format)}. Set it to a pattern such as DD/MM/YYYY or MM/DD/YYYY`;
  throw new Unreadable('table.setting', message);
}

async function read(input: ByteSource, from: Origin, complainOfFile: Complain): Promise<TableReading> {
  const { file, source, options } = from;
  checkDateFormat(options?.date_format);
  const { dialect, framing, ...sheet } = await open(input, from, complainOfFile);
  const complain: Complain = (problem) => complainOfFile({ sheet: dialect.sheet, ...problem });
  const subject = dialect.sheet === undefined ? 'file' : `sheet ${quoted(dialect.sheet)}`;
  const heading = { names: sheet.names, hasHeader: sheet.headerRow !== undefined || !sheet.above };
  const layouts = source ? fittingLayouts(headerOf(heading), source, from.layouts ?? []) : [];
  const settings = settingsUsed(layouts, framing, options);
  checkDateFormat(settings.options.date_format);
  const bound = source ? bindColumns(heading, source, layouts) : underOwnHeaders(sheet.names);
  const matched = matchTable(sheet, bound, source, subject, complain);

  // What a feedback workbook remembers is how its own rows were read, which a new mapping may have changed since.
  const mapped = settingsOf(layouts.filter(({ by }) => by === 'session')).options;
  const spelled = <Key extends 'decimal' | 'date_format'>(key: Key) =>
    options?.[key] ?? mapped[key] ?? sheet.spelling?.[key] ?? settings.options[key] ?? source?.[key];
  const table: Table = {
    source: source?.name ?? '',
    file,
    sheet: dialect.sheet,
    headerRow: sheet.headerRow,
    rows: sheet.cells.rows.toArray(),
    columns: matched.columns,
    spelling: {
      decimal: spelled('decimal'),
      date_format: spelled('date_format'),
      standard: sheet.spelling?.standard ?? (dialect.format === 'json' || dialect.delimiter === ','),
    },
    ...(sheet.marks?.refs && { refs: sheet.marks.refs }),
    ...(bound.unpivot && { unpivot: labelled(bound.unpivot, headerOf(heading), source!) }),
  };
  // Rows are counted even where a column is missing, but what is wrong with them may only follow from that.
  const complainOfRow = matched.isUsable ? complain : () => {};
  from.edit?.(table);
  if (sheet.merges) spreadMerges(table, sheet.merges, source?.columns ?? [], complainOfRow);
  const passed = source ? passOver(table, sheet, matched, source, settings, complainOfRow) : [];
  if (sheet.marks && (source || dialect.format === 'csv')) {
    if (settings.short_rows) allowShortRows(sheet.marks, sheet.names.length);
    Object.assign(table, reportRagged(table, sheet.marks, sheet.names.length, complainOfRow));
  }
  const proposals = from.propose?.(table, bound) ?? [];
  reportMissing(matched, { subject, row: sheet.headerRow, proposals }, complain);
  const reviewed = { table, heading, matched, layouts, settings, proposals, subject };
  const questioned = source && matched.isUsable ? review(reviewed, source, complain) : [];
  const given = layoutAccount(settings, bound, layouts);
  const account = { ...accountOf(table, matched, sheet, passed), ...(given.length > 0 && { settings: given }) };
  return {
    ...{ table, heading, bound, layouts, settings, proposals, questioned },
    account: matched.isStranger ? undefined : account,
    unreadSheets: sheet.unreadSheets ?? [],
    usable: matched.isUsable ? { table, summary: summaryOf(table, matched, dialect) } : undefined,
  };
}

const settlerOf = (source: TableSource, options: ReadOptions | undefined) =>
  options?.sheet !== undefined ? ('upload' as const) : source.sheet !== undefined ? ('contract' as const) : undefined;
