// Opens a file whose layout is not known yet. A header shows the layout, but may need that layout's settings to be
// found, so each way in which the supplier frames its tables is tried, as far as the header.
import type { ReadOptions } from '../../../../domain/files/files.ts';
import { merged } from '../../../../domain/profile/merge.ts';
import type { ByteSource } from '../../../base/bytes/index.ts';
import { EncodingError } from '../../../base/values/index.ts';
import type { TableSource } from '../../../contract/model/index.ts';
import { readSheet } from '../formats.ts';
import { type Expectation, fold, type Names } from '../header.ts';
import { type Complain, type Problem, Unreadable } from '../problem.ts';
import type { OpenWorkbook } from '../workbook/open.ts';
import { type Heading, headerOf, positionsOf } from './bind.ts';
import { fittingLayouts, type KnownLayout } from './fit.ts';
import { type Framing, framingOf, settingsOf } from './settings.ts';

export interface Opening {
  file: string;
  source: TableSource;
  layouts: KnownLayout[];
  /** The upload's, which outrank a layout's. */
  options: ReadOptions;
  others?: Expectation['others'];
  openWorkbook?: OpenWorkbook;
}

interface Attempt extends Framing, Pick<Expectation, 'width'> {
  /** Absent for the contract's own settings, which come last and take any header. */
  by?: KnownLayout['by'];
}

class Stop extends Error {}

const keyOf = ({ encoding, delimiter, sheet, header_rows }: Framing) =>
  JSON.stringify([encoding, delimiter, sheet, header_rows]);

function attemptsFor({ source, layouts }: Opening): Attempt[] {
  const own = layouts.filter((layout) => layout.source === source.name);
  const attempts = (merged([{ layouts: own, codes: [] }]).layouts as KnownLayout[]).reverse().map((layout): Attempt => {
    const isBare = (layout.header_rows ?? source.header_rows) === 0;
    const width = isBare ? { cells: layout.header.length, mayBeShort: layout.short_rows } : undefined;
    return { ...framingOf(layout), width, by: layout.by };
  });
  const distinct = new Map(
    attempts.map((attempt) => [keyOf(attempt) + (attempt.width ? JSON.stringify(attempt.width) : ''), attempt]),
  );
  distinct.delete(keyOf({}));
  return [...distinct.values(), { width: { cells: positionsOf(source).length } }];
}

/** The headers by which the row that names the columns is told from others. */
function wantedBy({ source, layouts }: Opening, isBare: boolean): string[] {
  const names = source.columns.map(({ name }) => name);
  const others = [
    ...source.columns.flatMap(({ aliases = [] }) => aliases),
    ...layouts
      .filter((layout) => layout.source === source.name)
      .flatMap(({ header, columns }) => (isBare ? header : columns.flatMap((each) => each.header ?? []))),
  ];
  const byFold = new Map(others.map((header) => [fold(header), header]));
  for (const name of ['', ...names]) byFold.delete(fold(name));
  return [...names, ...byFold.values()];
}

function isAccepted(attempt: Attempt, names: Names[], { source, layouts }: Opening): boolean {
  if (!attempt.by) return true;
  const fitting = fittingLayouts(headerOf({ names }), source, layouts).filter(({ fit }) => fit !== 'far');
  return fitting.length > 0 && keyOf(framingOf(settingsOf(fitting))) === keyOf(attempt);
}

/** `onHeader` may throw, to end the reading there. */
export async function openSheet(
  input: ByteSource,
  opening: Opening,
  complain: Complain,
  onHeader?: Expectation['onHeader'],
) {
  const { file, source, options } = opening;
  for (const attempt of attemptsFor(opening)) {
    const framing = {
      encoding: options.encoding ?? attempt.encoding ?? source.encoding,
      delimiter: options.delimiter ?? attempt.delimiter ?? source.delimiter,
      sheet: options.sheet ?? attempt.sheet ?? source.sheet,
    };
    const headerRows = attempt.header_rows ?? source.header_rows;
    // A sheet that is only remembered may be last month's, so others like it are still spoken of.
    const chooser = attempt.sheet === undefined ? undefined : attempt.by === 'session' ? 'upload' : 'contract';
    const others: Expectation['others'] = opening.others && {
      ...opening.others,
      settledBy: opening.others.settledBy ?? chooser,
    };
    const problems: Problem[] = [];
    let isChosen = !attempt.by;
    const check = (names: Names[]) => {
      isChosen ||= isAccepted(attempt, names, opening);
      if (!isChosen) throw new Stop();
      onHeader?.(names);
    };
    const wanted = wantedBy(opening, headerRows === 0);
    const layout = { wanted, headerRows, width: attempt.width, others, onHeader: check };
    try {
      const sheet = await readSheet(
        input,
        file,
        framing,
        layout,
        (problem) => problems.push(problem),
        opening.openWorkbook,
      );
      // An empty list of records has every column, and each of them once.
      const isEmptyList = sheet.dialect.format === 'json' && !sheet.above && sheet.cells.rows.length === 0;
      if (isEmptyList) sheet.names = source.columns.map(({ name }) => [name]);
      if (!sheet.above) check(sheet.names);
      return { ...sheet, framing: attempt as Framing };
    } catch (error) {
      if (isChosen || !(error instanceof Stop || isFaultOfFile(error))) throw error;
    } finally {
      if (isChosen) problems.forEach(complain);
    }
  }
  throw new Error('The last attempt takes any header');
}

const isFaultOfFile = (error: unknown) => error instanceof Unreadable || error instanceof EncodingError;

/** A file's header as this source would find it, without reading on. Nothing if the file is no table to it. */
export async function peekHeading(input: ByteSource, opening: Opening): Promise<Heading | undefined> {
  let heading: Heading | undefined;
  const stop = (names: Names[]) => {
    heading = { names, hasHeader: headerOf({ names }).some(Boolean) };
    throw new Stop();
  };
  await openSheet(input, opening, () => {}, stop).catch((error) => {
    if (!(error instanceof Stop || isFaultOfFile(error))) throw error;
  });
  return heading;
}
