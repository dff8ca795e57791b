import Papa from 'papaparse';
import { mayBeWrapped, unwrapped } from '../../base/values/index.ts';
import { inNfc, isFilled, type Row } from './cells.ts';
import { delimiterPattern, SEP_LINE } from './delimiter.ts';
import { Grid, type Sheet } from './grid.ts';
import { type Expectation, findHeader, HEAD_ROWS, usualWidth } from './header.ts';
import { LIMITS } from './limits.ts';
import { pastLimit, quoted, Unreadable } from './problem.ts';
import { swallowingCell } from './stray-quote.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** A file of this size repays the start of a thread. */
const LARGE_BYTES = 12e6;

interface Position {
  row: number;
  line: number;
  /** How many cells the row before has. */
  width: number;
}

export async function readCsv(
  chunks: Iterable<string>,
  bytes: number,
  setting: string | undefined,
  expectation: Expectation,
): Promise<Sheet & { delimiter: string }> {
  let reader: { grid: Grid; delimiter: string } | undefined;
  const position: Position = { row: 1, line: 1, width: 0 };
  let unfinished = '';
  try {
    for (let text of wholeLines(chunks, () => unfinished.length)) {
      if (!reader) {
        const [sepLine = '', declared] = SEP_LINE.exec(text) ?? [];
        text = text.slice(sepLine.length);
        if (declared) position.line++;
        const delimiter = declared ?? statedDelimiter(setting) ?? findDelimiter(text, expectation);
        reader = { delimiter, grid: new Grid(expectation, delimiter) };
      }
      unfinished = addRows(unfinished + text, reader.delimiter, position, reader.grid);
      if (unfinished.length > LIMITS.rowCharacters) break;
      if (bytes > LARGE_BYTES) reader.grid.cells.handOver();
    }
  } finally {
    await reader?.grid.cells.takeBack();
  }
  if (unfinished !== '') throw brokenQuote(position, 'opens a quote that is never closed');
  return { ...reader!.grid.finish(), delimiter: reader!.delimiter };
}

/**
 * Cuts text at line ends, in one piece or more. A lone CR becomes LF; the CR of a CRLF goes when a cell is trimmed.
 * A piece is no shorter than what is `carried` into it, so that a very long row is not parsed over and over.
 */
function* wholeLines(chunks: Iterable<string>, carried: () => number): Generator<string> {
  const withLineFeeds = (text: string) => (text.includes('\r') ? text.replace(/\r(?=[^\n])/g, '\n') : text);
  let rest = '';
  for (const chunk of chunks) {
    rest += chunk;
    if (rest.length >= carried() && /[\r\n]/.test(chunk)) {
      const text = withLineFeeds(rest);
      const end = text.lastIndexOf('\n') + 1;
      rest = text.slice(end);
      if (end > 0) yield text.slice(0, end);
    }
    if (rest.length > LIMITS.rowCharacters) {
      throw pastLimit('A line', LIMITS.rowCharacters, 'characters', 'Check that the file is a table');
    }
  }
  yield `${withLineFeeds(rest)}\n`;
}

/** Adds the rows of `lines` and returns the start of a row whose quoted cell goes on. */
function addRows(lines: string, delimiter: string, position: Position, grid: Grid): string {
  const text = withoutSpaceBeforeQuotes(lines, delimiter);
  const { data, errors, meta } = parse(text, delimiter);
  const [error] = errors;
  const normalize = inNfc(text) !== text;
  const unwrap = mayBeWrapped(text);
  const rows = error ? data.slice(0, error.row) : data;
  const end = error?.index ?? meta.cursor;
  const lineCount = lineEndsIn(text, end);
  if (lineCount > rows.length) checkLongCells(rows, delimiter, position);
  position.width = rows.findLast((cells) => cells.length > 1)?.length ?? position.width;
  for (const parsed of rows) {
    const cells = normalize ? parsed.map(inNfc) : parsed;
    grid.add({ number: position.row++, cells: unwrap ? cells.map(unwrapped) : cells });
  }
  position.line += lineCount;
  if (error) throw brokenQuote(position, 'opens a quote that does not close at the end of a cell');
  return text.slice(end);
}

function lineEndsIn(text: string, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Refuses a cell of several lines that is made of rows. */
function checkLongCells(rows: string[][], delimiter: string, { row, line, width }: Position): void {
  for (const [index, cells] of rows.entries()) {
    const swallowing = swallowingCell(cells, delimiter, width);
    if (swallowing >= 0) {
      const first = line + index + lineEndsIn([...rows.slice(0, index), cells.slice(0, swallowing)].flat().join(''));
      const last = first + lineEndsIn(cells[swallowing]!);
      throw brokenQuote(
        { row: row + index, line: first },
        `opens a quote that only closes on line ${last}, which makes one cell of several rows`,
      );
    }
    if (cells.length > 1) width = cells.length;
  }
}

/** The core parser takes a piece at a time without a stream, and with its last argument leaves an unfinished row. */
const parse = (text: string, delimiter: string, preview = 0): Papa.ParseResult<string[]> =>
  new Papa.Parser({ delimiter, newline: '\n', fastMode: false, preview }).parse(text, 0, true);

/** In `a, "b, c"` the parser would take the quotes as text. Whole cells are matched so that their insides stay. */
function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (delimiter === ' ' || !text.includes(' "')) return text;
  const escaped = delimiterPattern(delimiter);
  if (!new RegExp(`(?:^|\\n|${escaped}) +"`).test(text)) return text;
  return text.replace(new RegExp(`(?<=^|\\n|${escaped}) *("[^"]*(?:""[^"]*)*"?)`, 'g'), '$1');
}

const brokenQuote = ({ row, line }: { row: number; line: number }, fault: string) =>
  new Unreadable(
    'table.quotes',
    `Line ${line} ${fault}. Close it, and write a quote inside a quoted cell twice, as in "5"" nail"`,
    { row },
  );

function statedDelimiter(setting: string | undefined): string | undefined {
  if (setting === 'tab' || setting === '\\t') return '\t';
  if (setting === undefined || /^[^"\r\n\ufeff]{1,4}$/.test(setting)) return setting;
  throw new Unreadable(
    'table.setting',
    `\`delimiter\` is ${quoted(setting)}. Set it to a character such as ";", or tab`,
  );
}

/** The delimiter under which the header has most of the wanted columns, and then most rows are as wide as it. */
function findDelimiter(text: string, { wanted, headerRows }: Expectation): string {
  const scores = DELIMITERS.filter((delimiter) => delimiter === ',' || text.includes(delimiter)).map((delimiter) => {
    const head: Row[] = parse(withoutSpaceBeforeQuotes(text, delimiter), delimiter, HEAD_ROWS)
      .data.map((cells, index) => ({ number: index + 1, cells: cells.slice(0, LIMITS.columns) }))
      .filter(({ cells }) => cells.some(isFilled));
    if (head.length === 0) return { delimiter, matches: 0, even: 0, width: 0 };
    const { matches, row } = findHeader(head, wanted, headerRows);
    const widths = head.filter(({ number }) => number >= row).map(({ cells }) => cells.length);
    const width = widths[0]! > 1 ? usualWidth(widths) : 0;
    return { delimiter, matches, even: width > 1 ? widths.filter((each) => each === width).length : 0, width };
  });
  return scores.sort((a, b) => b.matches - a.matches || b.even - a.even || b.width - a.width)[0]!.delimiter;
}
