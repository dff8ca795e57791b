import type { DeliveredFile, Feedback } from '../../../domain/files/files.ts';
import { groupBy } from '../../../domain/group-by.ts';
import { memoized } from '../../../domain/memoized.ts';
import { cellName, type Finding, type Place } from '../../../domain/run/finding.ts';
import type { Table } from '../../base/table/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { spellingToKeep } from './cells.ts';
import { guidance, tableSources } from './guidance.ts';
import { markedSheets, place } from './marked-sheets.ts';
import { Notes } from './notes.ts';
import { copiedSheets, hashed, lackingSheets, originsSheet, type UnreadRows } from './origins.ts';
import { shownRows } from './shown-rows.ts';
import { tally } from './summary.ts';
import { writeWorkbook } from './xlsx/write.ts';

/** The rest of the delivery that the tables came from. */
interface Beside {
  files?: DeliveredFile[];
  /** The files that could not be read whole, and so are not among the tables. */
  lacks?: Feedback['lacks'];
  /** Sheets that no source has read. They go along, since the workbook will replace the file that has them. */
  unread?: UnreadRows[];
  /** The tables hold only the rows that are set aside, so the workbook goes beside their files and replaces none. */
  isPart?: boolean;
}

/**
 * A summary, then all of the supplier's rows with the faulty cells tinted and explained. Once corrected, it is the
 * next upload. Tables of documents are passed over, and their findings are listed in the summary.
 */
export async function* feedbackWorkbook(
  contract: Contract,
  tables: Table[],
  findings: Iterable<Finding> | AsyncIterable<Finding>,
  { files = [], lacks = [], unread = [], isPart = false }: Beside = {},
): AsyncGenerator<Uint8Array> {
  const marked = tableSources(contract).flatMap((source) => {
    let part = 1;
    return tables
      .filter((table) => table.source === source.name)
      .map((read) => {
        const table = { ...read, spelling: spellingToKeep(read, source.columns) };
        const shown = shownRows(table);
        const placing = place({ ...table, rows: shown.rows }, source, part);
        part += placing.sheets.length;
        return { table, source, shown, placing, sheets: placing.sheets, notes: new Notes(table, shown.rows) };
      });
  });
  const bySheet = memoized((file: Place['file']) =>
    groupBy(
      marked.filter(({ table }) => table.file === file),
      ({ table }) => table.sheet,
    ),
  );
  const markedAt = ({ source, file, sheet }: Place) =>
    bySheet(file)
      .get(sheet)
      ?.findLast(({ table }) => table.source === source);
  const lacking = [...lacks];
  const summary = tally(contract, marked, lacking);
  for await (const finding of findings) {
    if (finding.rule === 'file.lacking') lacking.push({ name: finding.file!, source: finding.source });
    const { notes, placing } = markedAt(finding) ?? {};
    const spot = notes?.add(finding);
    const link = spot && {
      sheet: placing!.sheetOf(Math.max(spot.index, 0)),
      cell: cellName(Math.max(spot.position, 0), spot.index < 0 ? placing!.header.first : placing!.rowOf(spot.index)),
    };
    summary.add(finding, link);
    for (const other of finding.related ?? []) markedAt(other)?.notes.addRelated(other, finding);
  }
  const guide = guidance(contract);
  const hashes = new Map<string, string>();
  const sheets = marked.flatMap((each) => markedSheets(each, guide)).map((sheet) => hashed(sheet, hashes));
  yield* writeWorkbook([
    summary.sheet(isPart),
    ...sheets,
    ...copiedSheets(unread, contract),
    ...lackingSheets(lacking),
    ...guide.listSheets(),
    originsSheet(
      isPart ? marked.map((each) => ({ ...each, table: { ...each.table, file: '' } })) : marked,
      files,
      hashes,
    ),
  ]);
}
