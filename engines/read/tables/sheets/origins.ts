// What a feedback workbook says of the files that it was made from. Anyone can edit it, so nothing in it is trusted
// further than the supplier's own upload settings are.
import type { Feedback } from '../../../../domain/files/files.ts';
import { rowsHash } from '../../../base/hash/index.ts';
import { CELL, dateStyleOf, numberWithFormat, type Spelling } from '../../../base/values/index.ts';
import { LIMITS } from '../limits.ts';
import { MARKS, ORIGIN_COLUMNS, type SheetOrigin } from '../marks.ts';
import type { Workbook, Worksheet } from '../workbook/model.ts';
import { rowsOf } from './preview.ts';

const LONGEST_NAME = 1024;

async function linesOf({ sheets }: Workbook, name: string): Promise<string[][]> {
  const sheet = sheets.find((each) => each.name === name);
  const rows = sheet ? await rowsOf(sheet, LIMITS.filesPerDelivery) : [];
  return rows.slice(1).map(({ cells }) => cells.map((cell) => cell.slice(0, LONGEST_NAME)));
}

/** The list is asked for once for each sheet that is read. */
const knownOrigins = new WeakMap<Workbook, SheetOrigin[]>();

async function originsOf(workbook: Workbook): Promise<SheetOrigin[]> {
  const origins =
    knownOrigins.get(workbook) ??
    (await linesOf(workbook, MARKS.sheets.origins)).map((cells) =>
      Object.fromEntries(ORIGIN_COLUMNS.map((name, at) => [name, cells[at]?.trim() ? cells[at] : undefined])),
    );
  knownOrigins.set(workbook, origins);
  return origins;
}

export async function spellingOf(workbook: Workbook, name: string): Promise<Spelling | undefined> {
  const origin = (await originsOf(workbook)).find(({ sheet }) => sheet === name);
  if (!origin) return undefined;
  const { decimal, date_format, standard } = origin;
  return {
    decimal: decimal === '.' || decimal === ',' ? decimal : undefined,
    date_format: date_format && dateStyleOf(date_format) ? date_format : undefined,
    standard: standard === 'yes',
  };
}

/** Nothing, for any other workbook. */
export async function feedbackIn(workbook: Workbook): Promise<Feedback | undefined> {
  if (!workbook.sheets.some(({ name }) => name === MARKS.sheets.origins)) return undefined;
  const holds = new Map<string, Feedback['holds'][number]>();
  const origins = await originsOf(workbook);
  // The rows that were set aside come with their spelling, and stand for no file.
  if (origins.length > 0 && origins.every(({ file }) => !file)) return undefined;
  for (const { sheet, file: name, source, sha256 } of origins) {
    if (!name || !source || !workbook.sheets.some((each) => each.name === sheet)) continue;
    holds.set(JSON.stringify([name, source]), { name, source, sha256: asHash(sha256) });
  }
  const lacks = (await linesOf(workbook, MARKS.sheets.lacking)).flatMap(([name, source]) =>
    name?.trim() ? { name, source: source?.trim() || undefined } : [],
  );
  return { holds: [...holds.values()], lacks, unmended: await unmendedIn(workbook, origins) };
}

const asHash = (text?: string) => text?.match(/^[\da-f]{64}$/)?.[0];

async function unmendedIn({ sheets }: Workbook, origins: SheetOrigin[]): Promise<Feedback['unmended']> {
  const unmended: Feedback['unmended'] = [];
  for (const origin of origins) {
    const [sheet, sha256] = [sheets.find(({ name }) => name === origin.sheet), asHash(origin.first_sha256)];
    if (!sheet || !sha256 || (await hashOf(sheet)) !== origin.rows_sha256) return undefined;
    unmended.push({ sheet: sheet.name, sha256 });
  }
  return unmended;
}

const NUMBERS: number[] = [CELL.number, CELL.shown, CELL.scaled, CELL.month];

async function hashOf(sheet: Worksheet): Promise<string> {
  const hash = rowsHash(MARKS.notesColumn);
  await sheet.readRows(({ cells, tags, struck }) => {
    const plain = cells.map((text, at) => {
      const tag = tags?.[at] ?? CELL.text;
      const isNumber = NUMBERS.includes(tag);
      const value = (isNumber && numberWithFormat(text, tag)?.value) || text;
      return { value, isNumber, isStruck: !!struck || tag === CELL.struck };
    });
    hash.add(plain);
  });
  return hash.end();
}
