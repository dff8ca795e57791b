// Blocks of cells as spreadsheets put them on the clipboard: tabs between cells, and a line for each row.
import { FORMULA } from '../../../domain/words.ts';

/** The cells as they are, for a paste into this grid. Other programs take the plain text. */
const EXACT = 'application/x-waybill-cells';

/** A spreadsheet quotes a cell only if it holds a tab, a line break or a quote. Any other quote belongs to the text. */
const CELL = /(?:"((?=[^"]*(?:[\t\r\n]|""))(?:[^"]|"")*)"(?=[\t\r\n]|$)|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/gy;

export function blockIn(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r?\n$/, '').matchAll(CELL)) {
    rows.at(-1)!.push(quoted?.replaceAll('""', '"') ?? plain!);
    if (end === '') break;
    if (end !== '\t') rows.push([]);
  }
  return rows;
}

function textOf(block: string[][]): string {
  const quoted = (cell: string) => (/["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return block.map((row) => row.map(quoted).join('\t')).join('\n');
}

export const pasted = (clipboard: DataTransfer) => blockIn(clipboard.getData(EXACT) || clipboard.getData('text/plain'));

export function copy(clipboard: DataTransfer, block: string[][]): void {
  clipboard.setData(EXACT, `${textOf(block)}\n`);
  clipboard.setData('text/plain', textOf(block.map((row) => row.map((cell) => cell.replace(FORMULA, "'$&")))));
}
