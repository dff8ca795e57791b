// Changes to a CSV file that leave every other byte as it was: quotes, spaces, line ends, encoding and all.
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { UsageError } from '../../../../domain/errors.ts';
import { decodeText } from '../../../base/values/index.ts';
import { delimiterPattern, SEP_LINE } from '../../../read/tables/index.ts';

/** New texts by a cell's position in its row. */
export type Cells = Map<number, string>;

export interface CsvEdit {
  /** By the number that a spreadsheet shows. Null removes the row. */
  rows: Map<number, Cells | null>;
  /** They follow the row `last`, and are quoted like it. */
  added: Cells[];
  last: number;
}

const MULTIBYTE = /^(big5|euc-|gb|iso-2022|shift_jis)/;

function encoderOf(encoding: string): (text: string) => Uint8Array {
  if (encoding === 'utf-8') return (text) => Buffer.from(text);
  if (encoding === 'utf-16le') return (text) => Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return (text) => Buffer.from(text, 'utf16le').swap16();
  return (MULTIBYTE.test(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(encoding);
}

export function csvCell(text: string, delimiter: string, like = ''): string {
  const isQuoted = like.trimStart().startsWith('"') || text.includes(delimiter) || /["\r\n]/.test(text);
  return isQuoted ? `"${text.replaceAll('"', '""')}"` : text;
}

export function editCsv(bytes: Uint8Array, dialect: { encoding: string; delimiter: string }, edit: CsvEdit): Buffer {
  const { encoding, delimiter } = dialect;
  const encode = encoderOf(encoding);
  const before = decodeText(bytes, encoding);
  const mark = encoding.startsWith('utf-') ? Buffer.from(encode('\ufeff')) : Buffer.alloc(0);
  const start = mark.equals(bytes.subarray(0, mark.length)) ? mark : Buffer.alloc(0);
  for (const text of [...edit.added, ...edit.rows.values()].flatMap((cells) => [...(cells?.values() ?? [])])) {
    try {
      encode(text);
    } catch {
      throw new UsageError(`"${text}" cannot be written in ${encoding}. Replace the file with one in UTF-8 first.`);
    }
  }
  return Buffer.concat([start, encode(editText(before, delimiter, edit))]);
}

function editText(text: string, delimiter: string, { rows, added, last }: CsvEdit): string {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const written = (cells: Cells, like: string[], others: string[]) =>
    Array.from({ length: Math.max(like.length, Math.max(-1, ...cells.keys()) + 1) }, (_, position) => {
      const cell = cells.get(position);
      return cell === undefined ? (others[position] ?? '') : csvCell(cell, delimiter, like[position]);
    }).join(delimiter);
  const pieces: string[] = [];
  let copied = 0;
  for (const { number, start, end, cells, ending } of recordsOf(text, delimiter)) {
    if (number > last) break;
    if (!rows.has(number) && number !== last) continue;
    const change = rows.get(number);
    const own = change === null ? [] : [written(change ?? new Map(), cells, cells)];
    const lines = [...own, ...(number === last ? added.map((each) => written(each, cells, [])) : [])];
    pieces.push(text.slice(copied, start), lines.join(lineEnd), lines.length > 0 ? ending : '');
    copied = end;
  }
  return pieces.join('') + text.slice(copied);
}

/** Each row with its cells as they are written. Rows are counted as the reader counts them, without a `sep=` line. */
function* recordsOf(text: string, delimiter: string) {
  const escaped = delimiterPattern(delimiter);
  const space = delimiter === ' ' ? '' : ' *';
  const cell = new RegExp(`(${space}"[^"]*(?:""[^"]*)*"${space}|[^\\r\\n]*?)(${escaped}|\\r\\n?|\\n|$)`, 'y');
  let end = SEP_LINE.exec(text)?.[0].length ?? 0;
  for (let number = 1; end < text.length; number++) {
    const start = end;
    const cells: string[] = [];
    let ending = delimiter;
    while (ending === delimiter) {
      cell.lastIndex = end;
      const [, content = '', after = ''] = cell.exec(text)!;
      cells.push(content);
      [ending, end] = [after, cell.lastIndex];
    }
    yield { number, start, end, cells, ending };
  }
}
