// An `.xlsb` workbook has the parts of an `.xlsx`, each a stream of records ([MS-XLSB]). SheetJS reads their values,
// after a walk that notes what it drops, counts the cells, and takes out the records that hold no data.
import { buffer } from 'node:stream/consumers';
import { totalBytes } from '../../../../domain/files/files.ts';
import type { Member } from '../../../base/zip/index.ts';
import { LIMITS } from '../limits.ts';
import { pastLimit } from '../problem.ts';
import { Tally } from '../workbook/held.ts';
import type { Extent, Workbook } from '../workbook/model.ts';
import type { Parts } from '../xlsx/parts.ts';
import { damagedWorkbook } from '../xlsx/xml.ts';
import { asStored, orDamaged, sheetJs } from './library.ts';
import { type FontRun, fontOf, type Looks, runsIn, SheetLooks } from './looks.ts';
import { sheetsOf } from './sheets.ts';

const [ROW, SHARED_TEXT, SHORT_SHARED_TEXT, RICH_TEXT, MERGE, SHARED_FORMULA] = [0, 7, 18, 62, 176, 427];
const [STRING, FONT, STYLE, CELL_STYLES, CELL_STYLES_END, CALCULATION, TABLE] = [19, 43, 47, 617, 618, 157, 343];
const [FORMAT, SHEET_END] = [44, 130];

export async function openXlsb({ members, main, relationsOf }: Parts, extent: Extent): Promise<Workbook> {
  // Without a sheet's own relations, the library leaves its comments and drawings alone.
  const needed = members.filter(({ name }) => !/sheets\/_rels\/|\/(?:media|embeddings|pivotCache)\//i.test(name));
  if (totalBytes(needed) > LIMITS.binaryBytes) {
    throw pastLimit('Expanded, the workbook', LIMITS.binaryBytes, 'bytes', 'Save it as .xlsx or CSV');
  }
  const contents = new Map<Member | undefined, Buffer>();
  for (const member of needed) contents.set(member, await buffer(member.chunks()));
  const relations = await relationsOf(main);
  const partOf = (type: string) => contents.get(relations.find((each) => each.type === type)?.part);
  const looks = orDamaged(() => looksIn(partOf('styles'), contents.get(main)));
  const stringRuns = orDamaged(() => runsOfStrings(partOf('sharedStrings')));
  const tally = new Tally(extent, LIMITS.binaryCells);
  const sheets = new Map<string | undefined, SheetLooks>();
  for (const { id, part } of relations.filter(({ type }) => type === 'worksheet')) {
    const content = contents.get(part);
    if (!part || !content) throw damagedWorkbook('one of its sheets is missing');
    const sheet = new SheetLooks(tally);
    sheets.set(id, sheet);
    contents.set(
      part,
      orDamaged(() => dataRecords(content, sheet, stringRuns)),
    );
    for (const table of (await relationsOf(part)).filter(({ type }) => type === 'table')) {
      orDamaged(() => noteTotals(contents.get(table.part), sheet));
    }
  }
  return orDamaged(() => {
    const { CFB, parse_zip } = sheetJs();
    const container = CFB.utils.cfb_new();
    for (const member of needed) CFB.utils.cfb_add(container, member.name, contents.get(member), { unsafe: true });
    const book = parse_zip(container, asStored());
    const listed = (book.Workbook?.Sheets ?? []) as { strRelID?: string }[];
    return { format: 'xlsb', sheets: sheetsOf(book, looks, (index) => sheets.get(listed[index]?.strRelID)) };
  });
}

/** A record's type and its length are written in seven bits to a byte. */
function eachRecord(part: Buffer | undefined, visit: (type: number, data: number, start: number, end: number) => void) {
  let at = 0;
  const number = (bytes: Buffer) => {
    let value = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      const byte = bytes.readUInt8(at++);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    return value;
  };
  while (part && at < part.length) {
    const [start, type, length] = [at, number(part), number(part)];
    at += length;
    if (at > part.length) throw new RangeError('A record is cut short');
    visit(type, at - length, start, at);
  }
}

function looksIn(styles: Buffer | undefined, workbook: Buffer | undefined): Looks {
  const looks: Looks = { fonts: [], styles: [], ownFormats: new Set(), asksToCalculate: false };
  let isOfCells = false;
  eachRecord(styles, (type, data) => {
    const word = (at: number) => styles!.readUInt16LE(data + at);
    if (type === FONT) looks.fonts.push(fontOf(word(2), word(6)));
    else if (type === FORMAT) looks.ownFormats.add(word(0));
    else if (type === CELL_STYLES || type === CELL_STYLES_END) isOfCells = type === CELL_STYLES;
    else if (type === STYLE && isOfCells) looks.styles.push({ format: word(2), font: word(4) });
  });
  eachRecord(workbook, (type, data) => {
    if (type === CALCULATION) looks.asksToCalculate = (workbook![data + 24]! & 1) !== 0;
  });
  return looks;
}

function runsOfText(part: Buffer, at: number): FontRun[] | undefined {
  if ((part.readUInt8(at) & 1) === 0) return undefined;
  const end = at + 5 + 2 * part.readUInt32LE(at + 1);
  return runsIn(part, end + 4, part.readUInt32LE(end));
}

function runsOfStrings(part: Buffer | undefined): (FontRun[] | undefined)[] {
  const runs: (FontRun[] | undefined)[] = [];
  eachRecord(part, (type, data) => type === STRING && runs.push(runsOfText(part!, data)));
  return runs;
}

function noteTotals(table: Buffer | undefined, sheet: SheetLooks): void {
  eachRecord(table, (type, data) => {
    if (type === TABLE && table!.readUInt32LE(data + 28) > 0) sheet.totalsRows.add(table!.readUInt32LE(data + 4));
  });
}

/** Moves the records that are kept to the front of the part, and returns them. */
function dataRecords(part: Buffer, sheet: SheetLooks, stringRuns: (FontRun[] | undefined)[]): Buffer {
  let [row, column, length] = [0, -1, 0];
  let [keptCell, hasEnded] = [false, false];
  eachRecord(part, (type, data, start, end) => {
    let keeps = type === ROW || type === MERGE || (type === SHARED_FORMULA && keptCell);
    hasEnded ||= type === SHEET_END;
    if (type === ROW) [row, column] = [part.readUInt32LE(data), -1];
    else if (type <= SHORT_SHARED_TEXT || type === RICH_TEXT) {
      // A short record is that of the next cell, so it names no column.
      const isShort = type >= 12 && type !== RICH_TEXT;
      column = isShort ? column + 1 : part.readUInt32LE(data);
      const style = isShort ? data : data + 4;
      const isShared = type === SHARED_TEXT || type === SHORT_SHARED_TEXT;
      const runs = isShared
        ? stringRuns[part.readUInt32LE(style + 4)]
        : type === RICH_TEXT
          ? runsOfText(part, style + 4)
          : undefined;
      const isBlank = type === 1 || type === 12;
      keptCell = !isBlank && sheet.admit(row, column, part.readUIntLE(style, 3), runs);
      keeps = keptCell || isBlank;
    }
    if (!keeps) return;
    part.copyWithin(length, start, end);
    length += end - start;
  });
  if (!hasEnded) throw new RangeError('A sheet has no end');
  return part.subarray(0, length);
}
