import { CELL } from '../../values/index.ts';
import { checkWidth, type Merge, type Row } from '../cells.ts';
import { GENERAL, type NumberFormat, numberCell } from './numbers.ts';
import { cellText, type Workbook, type Worksheet } from './workbook.ts';
import { type Attributes, damagedWorkbook, readXml } from './xml.ts';

/** What turns a stored cell into its text. */
export interface Lookups extends Pick<Workbook, 'date1904' | 'uncalculated'> {
  formats: NumberFormat[];
  stringAt(index: number): string | undefined;
}

const LAST_ROW = 2 ** 31 - 1;

/** Hands over each row that has a value, until `enough` says so, and returns the merged ranges. */
export async function readRows(
  { part }: Worksheet,
  lookups: Lookups,
  take: (row: Row) => void,
  enough?: () => boolean,
): Promise<Merge[]> {
  const merges: Merge[] = [];
  let row: Required<Row> = { number: 0, cells: [], tags: [] };
  let position = -1;
  let cell: Attributes = {};
  let value: string | undefined;
  let formula: string | undefined;
  let inside: 'value' | 'formula' | 'phonetics' | undefined;

  const closeCell = () => {
    const [text, tag] = contentOf(cell, value, formula, lookups);
    if (text === '') return;
    if (position >= row.cells.length) checkWidth(position + 1);
    while (row.cells.length < position) row.tags[row.cells.push('') - 1] = CELL.text;
    row.cells[position] = text;
    row.tags[position] = tag;
  };
  await readXml(part, {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes();
        position = cell.r === undefined ? position + 1 : columnOf(cell.r);
        value = formula = undefined;
      } else if (name === 'v' || (name === 't' && inside !== 'phonetics')) {
        inside = 'value';
        value ??= '';
      } else if (name === 'row') {
        const number = Number(attributes().r ?? row.number + 1);
        if (!(number > row.number && number <= LAST_ROW)) throw damagedWorkbook('its rows are out of order');
        row = { number, cells: [], tags: [] };
        position = -1;
      } else if (name === 'f') {
        inside = 'formula';
        formula = '';
      } else if (name === 'rPh') inside = 'phonetics';
      else if (name === 'mergeCell') merges.push(mergeOf(attributes().ref ?? ''));
    },
    text(text) {
      if (inside === 'value') value += text;
      else if (inside === 'formula') formula += text;
    },
    close(name) {
      if (inside !== 'phonetics' || name === 'rPh') inside = undefined;
      if (name === 'c') closeCell();
      else if (name === 'row' && row.cells.length > 0 && !enough?.()) take(row);
    },
    done: enough,
  });
  return merges;
}

function contentOf(
  { t: type, s: style }: Attributes,
  value: string | undefined,
  formula: string | undefined,
  { formats, stringAt, date1904, uncalculated }: Lookups,
): [text: string, tag: number] {
  if (formula !== undefined) {
    // Programs that write formulas without calculating them store no result, or a 0 in its place.
    const hasResult = type === 'str' ? value !== undefined : value && !(uncalculated && value === '0' && !type);
    if (!hasResult) return [`=${formula}`, CELL.error];
  }
  if (!value) return ['', CELL.text];
  switch (type) {
    case 's': {
      const text = stringAt(Number(value));
      if (text === undefined) throw damagedWorkbook('a cell refers to a text that it does not hold');
      return [text, CELL.text];
    }
    case 'str':
    case 'inlineStr':
      return [cellText(value), CELL.text];
    case 'b':
      return [String(value === '1' || value === 'true'), CELL.exact];
    case 'e':
      return [value, CELL.error];
    case 'd':
      return [value.replace(/T00:00:00(?:\.0+)?$/, ''), CELL.moment];
    default:
      return numberCell(value.trim(), formats[Number(style ?? 0)] ?? GENERAL, date1904);
  }
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  if (column === 0) throw damagedWorkbook('a cell has no proper address');
  return column - 1;
}

function mergeOf(range: string): Merge {
  const [top = 0, bottom = top] = range.match(/\d+/g)?.map(Number) ?? [];
  return { range, position: columnOf(range), top, bottom };
}
