// The first sheet of the feedback workbook.

import type { Feedback } from '../../../domain/files/files.ts';
import { memoized } from '../../../domain/memoized.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import { counted } from '../../../domain/words.ts';
import type { Table } from '../../base/table/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { MARKS } from '../../read/tables/index.ts';
import { heading, paragraph, prose, title } from './prose.ts';
import type { Cell, Sheet, SheetRow } from './xlsx/model.ts';

/** Findings that have no row to stand on are listed one by one, up to this many. */
const LISTED = 1000;

const HEADINGS = ['Severity', 'Count', 'First at', 'What is wrong there', 'Rule'];

interface Line {
  finding: Finding;
  count: number;
  link?: Cell['link'];
}

const number = (count: number): Cell => ({ value: String(count), type: 'number', format: '#,##0', wrap: true });

export function tally(contract: Contract, included: { table: Table; sheets: string[] }[], lacks: Feedback['lacks']) {
  const totals = { error: 0, warning: 0 };
  const groups: Line[] = [];
  /** By rule and source. Among these few, the severity and whether there is a link tell them apart. */
  const groupsOf = memoized((_rule: string) => memoized((_source: Finding['source']): Line[] => []));
  const loose: Line[] = [];

  function add(finding: Finding, link: Line['link']): void {
    const { severity, rule, source } = finding;
    totals[severity]++;
    if (!link && loose.length < LISTED) {
      loose.push({ finding, count: 1 });
      return;
    }
    const alike = groupsOf(rule)(source);
    let line = alike.find((each) => each.finding.severity === severity && !each.link === !link);
    if (!line) {
      line = { finding, count: 0, link };
      alike.push(line);
      groups.push(line);
    }
    line.count++;
  }

  function* rows(isPart: boolean): Generator<SheetRow> {
    yield title(
      `${contract.title ?? contract.name}: ${counted(totals.error, 'error')}, ${counted(totals.warning, 'warning')}`,
    );
    const lines = [...loose, ...groups];
    if (lines.length === 0) yield paragraph('Nothing needs correcting.');
    else if (isPart) {
      yield paragraph(
        `These rows were set aside. Correct them in this workbook, and add it to the delivery beside its files. Keep the column "${MARKS.notesColumn}", by which each row is known again.`,
      );
      yield* heading(HEADINGS);
    } else {
      yield paragraph(
        'Errors are tinted red and must be corrected. Warnings are tinted yellow and do not hold up the delivery.',
      );
      yield paragraph(`The column "${MARKS.notesColumn}" explains each row; filter by it to see only those rows.`);
      yield paragraph('Correct the cells in this workbook and send it back. Leave the notes and this sheet in it.');
      for (const file of new Set(lacks.map(({ name }) => name)))
        yield paragraph(`${file} could not be read, so it is not in this workbook. Correct it and send it too.`);
      yield* heading(HEADINGS);
    }
    const rank = ({ finding }: Line) => (finding.severity === 'error' ? 0 : 1);
    yield* lines.sort((a, b) => rank(a) - rank(b) || b.count - a.count).map(lineRow);
    if (included.length > 0) yield* heading(['Sheet', 'Rows', 'From', '', '']);
    for (const { table, sheets } of included) {
      const sheet = sheets[0]!;
      const link: Cell = { ...prose(sheets.join(', ')), look: 'link', link: { sheet, cell: 'A1' } };
      yield { cells: [link, number(table.rows.length), prose([table.file, table.sheet].filter(Boolean).join(', '))] };
    }
  }

  const columns = [18, 10, 28, 80, 34].map((width) => ({ width }));
  return { add, sheet: (isPart: boolean): Sheet => ({ name: MARKS.sheets.summary, columns, rows: rows(isPart) }) };
}

function lineRow({ finding, count, link }: Line): SheetRow {
  const { severity, message, rule, file, sheet, source, row, quote } = finding;
  const where: Cell = link
    ? { ...prose(`${link.sheet}, ${link.cell}`), look: 'link', link }
    : prose([file ?? source ?? 'The whole delivery', sheet, row && `row ${row}`].filter(Boolean).join(', '));
  const text = quote ? `${message}\nThe document says: "${quote}"` : message;
  return { cells: [{ ...prose(severity), look: severity }, number(count), where, prose(text), prose(rule)] };
}
