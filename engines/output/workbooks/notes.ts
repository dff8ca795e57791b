import type { Finding, Place, Severity } from '../../../domain/run/finding.ts';
import { positionOf } from '../../../domain/run/grid.ts';
import { isAboutWholeColumn } from '../../../domain/run/whole-column.ts';
import { IntList, lowerBound, TextPool } from '../../base/compact/index.ts';
import type { Table } from '../../base/table/index.ts';
import { prose } from './prose.ts';
import type { SheetRow } from './xlsx/model.ts';

export interface Note {
  /** The column of the faulty cell, or -1 if the row as a whole is meant. */
  position: number;
  severity: Severity;
  message: string;
}

const SEVERITIES = ['error', 'warning'] as const;
const ABOUT_TOTALS = [
  'table.totals-row',
  'table.stated-total',
  'table.unchecked-total',
  'table.doubtful-row',
  'table.note-row',
];

/** The findings on one table's rows, held without an object for each. */
export class Notes {
  /** Those on the header, and those on a column as a whole. */
  readonly onHeader: Note[] = [];
  /** The severity of each column that is faulty as a whole. */
  readonly wholeColumns = new Map<number, Severity>();
  /** Some finding is about whether a row is a record, or a sound total. */
  questionsRows = false;
  private readonly onTitles: Finding[] = [];
  private readonly messages = new TextPool();
  private readonly entries = { message: new IntList(), position: new IntList(), previous: new IntList() };
  /** For each row, its newest entry plus one. Each entry leads to the one before in the same way. */
  private readonly newest: Int32Array;

  /** `rows` are the numbers of the rows that are shown. */
  constructor(
    private readonly table: Table,
    private readonly rows: Int32Array,
  ) {
    this.newest = new Int32Array(rows.length);
  }

  /** Returns where the finding lies, with the index -1 for the header, or nothing if it is on none of the rows. */
  add(finding: Finding): { index: number; position: number } | undefined {
    const { row, severity, message } = finding;
    const position = positionOf(finding, this.table.columns);
    this.questionsRows ||= ABOUT_TOTALS.includes(finding.rule);
    if (finding.value && row !== undefined && row < (this.table.headerRow ?? 0)) this.onTitles.push(finding);
    const isWhole = isAboutWholeColumn(finding) && position >= 0;
    if (isWhole && this.wholeColumns.get(position) !== 'error') this.wholeColumns.set(position, severity);
    const isOnHeader = row !== undefined && row === this.table.headerRow && position >= 0;
    if (isWhole || isOnHeader) this.onHeader.push({ position, severity, message });
    return isOnHeader ? { index: -1, position } : this.addRelated(finding, finding);
  }

  /** Marks another cell that the finding's rule has read. */
  addRelated(
    place: Place,
    { severity, message, row, file, sheet }: Finding,
  ): { index: number; position: number } | undefined {
    const { rows } = this;
    const index = lowerBound(rows.length, (at) => rows[at]!, place.row ?? 0);
    if (place.row === undefined || rows[index] !== place.row) return undefined;
    const position = positionOf(place, this.table.columns);
    const isSameTable = place.file === file && place.sheet === sheet;
    const where = () => [!isSameTable && (sheet ?? file), row !== undefined && `row ${row}`].filter(Boolean).join(', ');
    const text = isSameTable && place.row === row ? message : `See ${where() || 'the summary'}: ${message}`;
    this.entries.message.push(this.messages.add(text, SEVERITIES.indexOf(severity)));
    this.entries.position.push(position);
    this.entries.previous.push(this.newest[index]!);
    this.newest[index] = this.entries.previous.length;
    return { index, position };
  }

  /** The titles that have a finding. Without them, a total that disagrees would be gone when the workbook comes back. */
  titles(): SheetRow[] {
    return this.onTitles
      .toSorted((a, b) => a.row! - b.row!)
      .map(({ row, value, severity, message }) => ({
        number: row!,
        cells: [{ ...prose(value!), wrap: false, look: severity, comment: prose(message).value }],
      }));
  }

  at(index: number): Note[] {
    const { message, position, previous } = this.entries;
    const notes: Note[] = [];
    for (let entry = this.newest[index]! - 1; entry >= 0; entry = previous.at(entry) - 1) {
      const id = message.at(entry);
      notes.push({
        position: position.at(entry),
        severity: SEVERITIES[this.messages.tag(id)]!,
        message: this.messages.text(id),
      });
    }
    return notes.reverse();
  }
}
