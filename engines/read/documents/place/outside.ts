// Where the records are a table's rows, one from elsewhere is probably an address, a total or a note.
import { labelIn } from '../../tables/index.ts';
import type { ParsedRecord, ParsedValue } from '../parsed.ts';
import { doubt, isPlaced, startOf } from './doubt.ts';
import type { Grid } from './grid.ts';
import type { Tables } from './tables.ts';

/** Gives the records that have no line of their own in a table, and doubts them if they are the exception. */
export function checkOutsiders(tables: Tables, grids: Grid[], records: ParsedRecord[]): ParsedRecord[] {
  // The head of an invoice may be a table too, whose one line all records share.
  const lists = grids.filter(
    ({ members }) => members.length === 1 || members.some(({ home }) => home !== members[0]!.home),
  );
  const listed = new Set(lists.flatMap(({ members }) => members.map(({ record }) => record)));
  const widths = new Set(lists.map(({ lines }) => lines[0]!.length).filter((width) => width > 2));
  // A last row may stand alone on its page, without the header.
  const isInStrayRow = (value: ParsedValue) => widths.has(tables.lineAt(startOf(value))?.cells.length ?? 0);
  const outsiders = records.filter((record) => !listed.has(record));
  for (const { values } of listed.size > 0 ? outsiders : []) {
    const placed = values.filter(isPlaced);
    const isTotal = placed.some(({ value }) => labelIn(value!));
    if (!isTotal && (outsiders.length > listed.size || placed.every(isInStrayRow))) continue;
    for (const value of placed) doubt(value, 'document.other-row', 'its record stands outside the table of the others');
  }
  return outsiders;
}
