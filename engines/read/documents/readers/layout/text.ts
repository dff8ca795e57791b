// The text of pages whose words have places. A table's row is one line, with ` | ` between its cells.
import type { Span } from '../../../../../domain/run/finding.ts';
import { type Look, newWriter, type Writer } from '../html/writer.ts';
import type { Column } from './columns.ts';
import { flowsOf } from './flows.ts';
import type { Row } from './header.ts';
import { rowsOf } from './rows.ts';
import { fitsWithin, isHeader, type Table, tablesOf } from './tables.ts';
import { type Line, NARROWEST_SPACE, type Phrase, type Word } from './word.ts';

export interface PageText {
  text: string;
  /** Where in the text each word stands. */
  words: (Span & { word: Word })[];
}

/** In font sizes. */
const [PARAGRAPH_GAP, LEAST_SHIFT] = [2.2, 0.15];
/** In points, from one page to the next. */
const MOST_SHIFT = 36;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;

/** Gives a function for the pages of one document, in their order. Each list of words has one direction of writing. */
export function pageWriter(): (directions: Word[][]) => PageText {
  /** The last table with a header, which may go on without one. */
  let carried: { columns: Column[]; header: Row } | undefined;
  return (directions) => {
    const out: Output = { writer: newWriter(), words: [] };
    const before = carried;
    carried = undefined;
    for (const lines of directions.flatMap(flowsOf)) {
      let next = 0;
      const writeLinesUpTo = (end: number) => {
        for (; next < end; next++) writeLine(out, lines[next]!, lines[next - 1]);
      };
      for (const table of tablesOf(lines, before?.columns)) {
        const isContinued = !carried && before !== undefined && continues(table, lines, before.columns);
        const free = next < table.first ? lines[table.first - 1] : undefined;
        const { rows, columns, takesAbove } = rowsOf(table, lines, isContinued, free);
        writeLinesUpTo(table.first - Number(takesAbove));
        const header = rows.slice(0, 2).find((row) =>
          isHeader(
            row.flatMap((cell) => cell.slice(0, 1)),
            columns,
          ),
        );
        const goesOn = !header && isContinued && columns.length === before.columns.length;
        writeTable(out, goesOn ? [before.header, ...rows] : rows, goesOn);
        if (goesOn || (header && columns.length >= (carried?.columns.length ?? 0)))
          carried = { columns, header: header ?? before!.header };
        next = table.first + table.fits.length;
      }
      writeLinesUpTo(lines.length);
    }
    return { text: out.writer.text(), words: out.words };
  };
}

/** No two sheets lie alike in a scanner, so the same columns may all stand a little to one side. */
function continues({ first, fits, columns: own }: Table, lines: Line[], columns: Column[]): boolean {
  const shift = own[0]!.left - columns[0]!.left;
  const moved = columns.map((column) => ({ ...column, left: column.left + shift, right: column.right + shift }));
  const mayBeMoved = own.length === columns.length && Math.abs(shift) < MOST_SHIFT;
  return lines
    .slice(first, first + fits.length)
    .some((line) => fitsWithin(line, columns) || (mayBeMoved && fitsWithin(line, moved)));
}

interface Output {
  writer: Writer;
  words: PageText['words'];
}

function writeLine(out: Output, line: Line, above: Line | undefined): void {
  out.writer.owe(!above || line.baseline - above.baseline > PARAGRAPH_GAP * line.size ? '\n\n' : '\n');
  writePhrases(out, line.phrases);
}

function writeTable(out: Output, rows: Row[], hasRepeatedHeader: boolean): void {
  const { writer } = out;
  writer.owe('\n\n');
  for (const [index, row] of rows.entries()) {
    // A repeated header is not on this page, so its words have no place on it.
    const target = hasRepeatedHeader && index === 0 ? { writer, words: [] } : out;
    for (const [column, cell] of row.entries()) {
      if (column > 0) {
        writer.owe(' ');
        writer.write('|');
        writer.owe(' ');
      }
      writePhrases(target, cell);
    }
    writer.owe('\n');
  }
  writer.owe('\n\n');
}

function writePhrases({ writer, words: places }: Output, phrases: Phrase[]): void {
  for (const [index, { words }] of phrases.entries()) {
    if (index > 0) writer.owe('\t');
    const isReversed = words.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length * 2 > words.length;
    let [before, base]: (Word | undefined)[] = [];
    for (const word of isReversed ? words.toReversed() : words) {
      const gap = before ? Math.max(word.left - before.right, before.left - word.right) / word.size : 0;
      // Words that are drawn over each other must not read as one.
      if (before && (word.followsSpace || gap > NARROWEST_SPACE || gap < -0.3)) writer.owe(' ');
      const rise: number =
        base && word.size < 0.9 * base.size && gap < 0.3 ? (base.baseline - word.baseline) / base.size : 0;
      const shift: Look['shift'] = Math.abs(rise) < LEAST_SHIFT ? undefined : rise > 0 ? 'raised' : 'lowered';
      const text = word.text === '|' ? '¦' : word.text;
      const end = writer.write(text, { isStruck: word.isStruck, shift });
      places.push({ start: end - text.length, end, word });
      [before, base] = [word, shift ? base : word];
    }
  }
}
