// The sheets of an `.xlsx` workbook, and what they share (ECMA-376, part 1).
import type { Member } from '../../../base/zip/index.ts';
import { LIMITS } from '../limits.ts';
import { MARKS } from '../marks.ts';
import { pastLimit } from '../problem.ts';
import type { Workbook, Worksheet } from '../workbook/model.ts';
import type { Lookups } from './content.ts';
import type { Parts } from './parts.ts';
import { rangeOf } from './references.ts';
import { cellText, type StoredText, textCollector } from './rich-text.ts';
import { readRows } from './rows.ts';
import { cellStyles } from './styles.ts';
import { damagedWorkbook, elementsOf, isTrue, readXml } from './xml.ts';

const USUAL_STRING = /<si><t(?: xml:space="preserve")?>([^<&\r]*)<\/t><\/si>/y;

export async function openXlsx({ main, relationsOf }: Parts): Promise<Workbook> {
  const relations = await relationsOf(main);
  const byId = new Map(relations.map((relation) => [relation.id, relation]));
  const elements = await elementsOf(main, ['sheet', 'workbookPr', 'calcPr', 'definedName']);
  const all = (name: string) => elements.filter((each) => each.name === name).map(({ attributes }) => attributes);
  const optional = new Set(all('definedName').map((each) => each.name === MARKS.optionalSheet && each.localSheetId));
  if (all('sheet').length > LIMITS.filesPerDelivery) {
    throw pastLimit('The workbook', LIMITS.filesPerDelivery, 'sheets', 'Remove those that are not needed');
  }
  const anyText: Lookups = {
    date1904: all('workbookPr').some(({ date1904 }) => isTrue(date1904)),
    uncalculated: all('calcPr').some(({ fullCalcOnLoad }) => isTrue(fullCalcOnLoad)),
    formats: [],
    stringAt: () => 'text',
  };
  const partOf = (type: string) => relations.find((each) => each.type === type)?.part;
  const load = async (): Promise<Lookups> => {
    const strings = await sharedStrings(partOf('sharedStrings'));
    return { ...anyText, formats: await cellStyles(partOf('styles')), stringAt: (index) => strings[index] };
  };
  let lookups: Promise<Lookups> | undefined;
  const sheets: Worksheet[] = [];
  for (const [index, { name = '', id, state = 'visible' }] of all('sheet').entries()) {
    const { type = 'worksheet', part } = byId.get(id) ?? {};
    if (type !== 'worksheet') continue;
    if (!part) throw damagedWorkbook('one of its sheets is missing');
    const sheet = { part, totalsRows: await totalsRowsOf(await relationsOf(part)) };
    sheets.push({
      name,
      hidden: state !== 'visible',
      optional: optional.has(String(index)),
      async readRows(take, enough) {
        lookups ??= load();
        return readRows(sheet, await lookups, take, enough);
      },
      skimRows: (take, enough) => readRows(sheet, anyText, take, enough),
    });
  }
  return { format: 'xlsx', sheets };
}

async function totalsRowsOf(relations: { type: string; part?: Member }[]): Promise<Set<number>> {
  const rows = new Set<number>();
  for (const table of relations.filter(({ type }) => type === 'table')) {
    const { ref, totalsRowCount } = (await elementsOf(table.part, ['table']))[0]?.attributes ?? {};
    if (ref && Number(totalsRowCount) > 0) rows.add(rangeOf(ref).bottom);
  }
  return rows;
}

async function sharedStrings(part: Member | undefined): Promise<StoredText[]> {
  const strings: StoredText[] = [];
  if (!part) return strings;
  const fix = 'Split it, or send CSV';
  if (part.bytes > LIMITS.textBytes) throw pastLimit('The workbook', LIMITS.textBytes, 'bytes of text', fix);
  const add = (stored: StoredText) => {
    if (strings.push(stored) > LIMITS.workbookTexts) {
      throw pastLimit('The workbook', LIMITS.workbookTexts, 'texts', fix);
    }
  };
  const collector = textCollector();
  await readXml(part, {
    ...collector,
    close: (name) => (name === 'si' ? add(collector.take()) : collector.close(name)),
    shortcut: {
      after: '</si>',
      read(xml, start) {
        USUAL_STRING.lastIndex = start;
        const match = USUAL_STRING.exec(xml);
        if (match) add(cellText(match[1]!));
        return match ? USUAL_STRING.lastIndex : undefined;
      },
    },
  });
  return strings;
}
