import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { placeFiles } from '../../../../domain/files/placement.ts';
import { membersOf } from '../../../../engines/base/zip/index.ts';
import { folderReader, loadContract } from '../../../../engines/contract/load/index.ts';
import { feedbackWorkbook, findingsCsv, templateWorkbook } from '../../../../engines/output/workbooks/index.ts';
import { place } from '../../../../engines/output/workbooks/marked-sheets.ts';
import { load } from '../../../support/contracts.ts';
import { upload } from '../../../support/intake.ts';
import { read } from '../../../support/tables.ts';

const { contract: orders } = await loadContract(folderReader('examples/orders'));

/** What each source gets when a workbook is uploaded. */
async function sentBack(workbook, { sources }) {
  const bytes = await buffer(workbook);
  const { placements } = placeFiles((await upload('back.xlsx', bytes)).files, sources);
  const sourceNamed = (name) => sources.find((source) => source.name === name);
  return Promise.all(placements.map(({ source, sheet }) => read(bytes, sourceNamed(source), { sheet, unread: [] })));
}

const partsOf = async (workbook) =>
  membersOf(await buffer(workbook)).then(async (members) => {
    const parts = {};
    for (const { name, chunks } of members) parts[name] = String(await buffer(chunks()));
    return parts;
  });

async function contractOf(settings, name = 'things') {
  const fields = '{ id: {}, n: { type: decimal }, day: { type: date }, at: { type: datetime } }';
  const yaml = `name: a\nsources:\n  ${name}: { type: table, ${settings} }\nentities:\n  Thing: { fields: ${fields} }`;
  return (await load(`${yaml}\ntransformers:\n  t: { from: ${name}, to: Thing }`)).contract;
}

describe('a template', () => {
  it('feeds the required sources, and leaves out an optional one that stays empty', async () => {
    const tables = await sentBack(templateWorkbook(orders), orders);
    expect(tables.map(({ table, summary }) => [table.source, summary.absent_columns])).toEqual([
      ['customers', []],
      ['orders', []],
    ]);
    expect(tables.flatMap(({ findings }) => findings.map(({ rule }) => rule))).toEqual([
      'table.min-rows',
      'table.min-rows',
    ]);
  });

  it.each([
    'sheet: Ledger',
    'match: "ledger-*.csv"',
    'header_rows: 2',
    'header_rows: 0, columns: [n, id, at, day]',
    'unpivot: { names_to: id, values_to: n }',
  ])('lacks nothing but rows under %s', async (settings) => {
    const contract = await contractOf(settings);
    const tables = await sentBack(templateWorkbook(contract), contract);
    expect(tables.map(({ findings }) => findings.map(({ rule }) => rule))).toEqual([['table.min-rows']]);
  });

  it('has drop-down lists of enums and catalogs', async () => {
    const parts = await partsOf(templateWorkbook(orders));
    expect(parts['xl/worksheets/sheet2.xml']).toMatch(/type="list"[^>]*promptTitle="country".*?\$A\$1:\$A\$12</);
    expect(parts['xl/worksheets/sheet3.xml']).toMatch(/type="list"[^>]*promptTitle="currency".*?\$B\$1:\$B\$4</);
  });
});

describe('a feedback workbook', () => {
  it('tints and explains a faulty cell, and links to it', async () => {
    const text = readFileSync('examples/orders/orders.csv', 'utf8').replace(',12,', ',=1+1,');
    const { table, records } = await read(text, orders.sources[1]);
    const finding = {
      stage: 'checked',
      severity: 'error',
      rule: 'r',
      message: '=no number',
      source: 'orders',
      file: 'things.csv',
      row: 4,
      column: 'quantity',
    };
    const parts = await partsOf(feedbackWorkbook(orders, [table], [finding]));
    const style = /<c r="E4" s="(\d+)"/.exec(parts['xl/worksheets/sheet2.xml'])[1];
    const fill = [...parts['xl/styles.xml'].matchAll(/fillId="(\d+)" borderId="0" xfId/g)][style][1];
    expect(parts['xl/styles.xml'].split('<fill>')[Number(fill) + 1]).toContain('FBD5D5');
    expect(parts['xl/comments2.xml']).toMatch(/ref="E4".*=no number/);
    expect(parts['xl/worksheets/sheet1.xml']).toContain(`location="'orders'!E4"`);
    expect(Object.values(parts).join('')).not.toMatch(/<f[ >]/);
    const [back] = await sentBack(feedbackWorkbook(orders, [table], [finding]), orders);
    expect(back).toMatchObject({ records, findings: [], summary: { unknown_columns: [] } });
  });

  const ROWS = '007;1.234;03/04/2026;03/04/2026 10:00\nNA;NA;NA;NA\n1e3;12345678901234567,80;01/02/1850;x\n';
  it.each([
    ["the contract's spelling", 'decimal: ",", date_format: DD/MM/YYYY, missing: [NA]', {}, 'id;n;day;at\n'],
    ["an upload's spelling", 'sheet: Data', { decimal: ',', date_format: 'MM/DD/YYYY' }, 'Title\n\nID;N;Day;At\n'],
    ['two header rows and ambiguous cells', 'header_rows: 2', {}, ';Group;;\nid;n;day;at\n'],
  ])('comes back unchanged with %s, for each of two files', async (_, settings, options, header) => {
    const contract = await contractOf(settings, 'a_source_whose_name_is_too_long_for_a_sheet');
    const sent = [];
    for (const file of ['a.csv', 'b.csv'])
      sent.push(await read(`${header}${ROWS}${file};;;`, contract.sources[0], { file, options }));
    const back = await sentBack(
      feedbackWorkbook(
        contract,
        sent.map(({ table }) => table),
        [],
      ),
      contract,
    );
    const essence = ({ records, table, findings }) => ({
      records,
      rows: [...table.rows],
      findings: findings.map(({ message }) => message),
    });
    expect(back.map(essence)).toEqual(sent.map(essence));
  });

  it('keeps any text and any number', async () => {
    const contract = await contractOf('');
    const row = fc.record({
      id: fc.oneof(fc.string(), fc.string({ unit: 'binary' })),
      n: fc.stringMatching(/^-?\d{1,18}(\.\d{1,6})?$/),
    });
    const holds = async (rows) => {
      const { table, records } = await read(Papa.unparse(rows), contract.sources[0]);
      expect((await sentBack(feedbackWorkbook(contract, [table], []), contract))[0].records).toEqual(records);
    };
    await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 40, size: 'max' }), holds), {
      numRuns: 15,
    });
  });

  it('goes on in a second sheet where the first is full', () => {
    const rows = Int32Array.from({ length: 1_048_577 }, (_, index) => index + 2);
    const { sheetOf, rowOf } = place({ rows }, orders.sources[1], 1);
    expect([1_048_574, 1_048_575].map((index) => [sheetOf(index), rowOf(index)])).toEqual([
      ['orders', 1_048_576],
      ['orders #2', 2],
    ]);
  });
});

it('writes findings as CSV in which no value is a formula', async () => {
  const values = ['=1+1', '@x', '-3', '-3+A1', '\t=1', 'a "b",\n=c'];
  const csv = String(await buffer(findingsCsv(values.map((value) => ({ value, row: 2 })))));
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(data.map(({ value }) => value)).toEqual(["'=1+1", "'@x", '-3', "'-3+A1", "'\t=1", 'a "b",\n=c']);
});
