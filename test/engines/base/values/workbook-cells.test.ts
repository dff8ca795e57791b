import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { CELL } from '../../../../engines/base/values/index.ts';
import { feedbackWorkbook } from '../../../../engines/output/workbooks/index.ts';
import { openWorkbook } from '../../../../engines/read/tables/workbook/open.ts';
import { load } from '../../../support/contracts.ts';
import { read, workbookOf, zipOf } from '../../../support/tables.ts';

const text = (reference, value) => `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;

/** A column `v` of [stored number, format] cells. */
async function workbookWith(cells) {
  const rows = cells.map(
    ([value], index) =>
      `<row r="${index + 2}">${text(`A${index + 2}`, `k${index}`)}<c r="B${index + 2}" s="${index + 1}"><v>${value}</v></c></row>`,
  );
  const formats = cells.map(([, code = 'General']) => code.replaceAll('"', '&quot;').replaceAll('<', '&lt;'));
  return workbookOf(`<row r="1">${text('A1', 'id')}${text('B1', 'v')}</row>${rows.join('')}`, { formats });
}

/** The values and findings of the column `v`, which must be the same when the feedback workbook is sent back. */
async function column(type, cells) {
  const yaml = `name: a\nsources: { things: { type: table } }\nentities: { T: { fields: { id: {}, v: { type: ${type} } } } }`;
  const { contract } = await load(`${yaml}\ntransformers: { t: { from: things, to: T } }`);
  const outcome = ({ records, findings }) => ({
    values: records.map(({ v }) => v),
    findings: findings.map(({ rule, cell }) => `${cell} ${rule}`),
  });
  const first = await read(typeof cells === 'string' ? cells : await workbookWith(cells), contract.sources[0]);
  const feedback = await buffer(feedbackWorkbook(contract, [first.table], first.findings));
  expect(outcome(await read(feedback, contract.sources[0], { sheet: 'things' }))).toEqual(outcome(first));
  return outcome(first);
}

it.each([
  ['a,£1.00\nb,"(£1,200.00)"\nc,3 USD', ['1.00', '-1200.00', '3'], ['B4 table.mixed-currencies']],
  ['a,1.50\nb,10.00 CR', ['1.50', '-10.00'], ['B3 table.credit-mark']],
  ['a,1.50\nb,1.23457E+11', ['1.50', '123457000000'], ['B3 table.altered-text']],
])('the amounts %j keep their warning in a workbook', async (rows, values, findings) => {
  expect(await column('decimal', `id,v\n${rows}\n`)).toEqual({ values, findings });
});

describe('a formatted number', () => {
  it.each([
    [42, '"INV-"00000', 'INV-00042', '42'],
    [123456, '000\\-0000', '012-3456', '123456'],
    [2025550143, '[<=9999999]###-####;(###) ###-####', '(202) 555-0143', '2025550143'],
    [612345678, '00\\ 00\\ 00\\ 00\\ 00', '06 12 34 56 78', '612345678'],
    [12.55, '0.0 "m2"', '12.55 m2', '12.55'],
    [-3, 'General" kg"', '-3 kg', '-3'],
    [21, '0"%"', '21%', '21'],
    [0.2, '0.0%', '20.0%', '0.2'],
    [-1234.5, '[$€-2] #,##0.00', '-€ 1234.50', '-1234.50'],
    [1.234, '#,##0.000\\ [$zł-415]', '1.234 zł', '1.234'],
    [5, '"USD"0', 'USD 5', '5'],
    [-1234.5, '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_)', '-1234.50', '-1234.50'],
    [-5, '0.00 "Dr";0.00 "Cr"', '-5.00', '-5.00'],
    [1234567, '# ##0', '1234567', '1234567'],
    [4006381333931, '0.00E+00', '4006381333931', '4006381333931'],
    [42, '"A1-"000', 'A1-042', '!A1-042'],
  ])('%s under %s is the string %s and the decimal %s', async (value, format, string, decimal) => {
    expect(await column('string', [[value, format]])).toEqual({ values: [string], findings: [] });
    expect(await column('decimal', [[value, format]])).toEqual({ values: [decimal], findings: [] });
  });

  it('that is shown as a month is that month in a string, and its first day in a date', async () => {
    expect((await column('string', [[46082, 'mmm-yy']])).values).toEqual(['Mar-26']);
    expect(
      (
        await column('date', [
          [46082, 'mmm-yy'],
          [46083, 'mmm-yy'],
        ])
      ).values,
    ).toEqual(['2026-03-01', '2026-03-02']);
  });

  it.each([
    [
      'decimal',
      [
        [1234567, '#,##0,'],
        [7654321, '0.0,,"m"'],
      ],
      ['B2 table.scaled-numbers'],
    ],
    [
      'decimal',
      [
        [1, '0 "kg"'],
        [2, '0 "kg"'],
        [500, '0 "g"'],
      ],
      ['B4 table.mixed-units'],
    ],
    ['decimal', [[0.21, '0%'], [0.09, '0%'], [21]], ['B4 table.mixed-percent']],
    ['decimal', [[0.21, '0%'], [0.09], [0]], []],
    ['decimal', [[1, '"£"0'], [2, '[$GBP] 0'], [3]], []],
    [
      'decimal',
      [
        [1, '"$"0'],
        [2, '[$USD] 0'],
        [3, '[$CAD] 0'],
      ],
      ['B4 table.mixed-currencies'],
    ],
    ['string', [['4111111111111110', '0']], ['B2 table.altered-text']],
  ])('in the %s column %j gets %j', async (type, cells, findings) => {
    expect(await column(type, cells)).toEqual({ values: cells.map(([value]) => String(value)), findings });
  });
});

/** The rows of a sheet in which style 1 is struck through, and a table ends in row 9 with its totals. */
async function rowsOf(xml, strings = '') {
  const relations = (...targets) =>
    `<Relationships>${targets.map(([type, to]) => `<Relationship Id="${type}" Type="x/${type}" Target="${to}"/>`).join('')}</Relationships>`;
  const book = await zipOf([
    ['_rels/.rels', relations(['officeDocument', 'workbook.xml'])],
    ['workbook.xml', '<workbook><sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>'],
    ['_rels/workbook.xml.rels', relations(['worksheet', 's.xml'], ['styles', 'y.xml'], ['sharedStrings', 't.xml'])],
    ['s.xml', `<worksheet><sheetData>${xml}</sheetData></worksheet>`],
    ['_rels/s.xml.rels', relations(['table', 'table.xml'])],
    ['table.xml', '<table ref="A1:B9" totalsRowCount="1"/>'],
    [
      'y.xml',
      '<styleSheet><fonts><font><strike val="0"/></font><font><b/><strike/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs></styleSheet>',
    ],
    ['t.xml', `<sst>${strings}</sst>`],
  ]);
  const { sheets } = await openWorkbook(book, { signature: 'zip', extent: 'whole' });
  const rows = [];
  await sheets[0].readRows((row) => rows.push(row));
  return rows;
}

describe('a row', () => {
  it('says whether it is hidden, struck or the totals of a table', async () => {
    const rows = await rowsOf(
      '<row r="1" hidden="1"><c r="A1"><v>1</v></c></row><row r="2" spans="1:2" hidden="true"><c r="A2"><v>1</v></c></row>' +
        '<row r="3" hidden="false"><c r="A3" s="1"><v>1</v></c><c r="C3" s="1"><v>1</v></c></row>' +
        '<row r="4"><c r="A4" s="1"><v>1</v></c><c r="B4"><v>1</v></c></row><row r="9"><c r="A9"><v>1</v></c></row>',
    );
    const marks = rows.map((row) => ['hidden', 'struck', 'totals'].filter((mark) => row[mark]).join());
    expect(marks).toEqual(['hidden', 'hidden', 'struck', '', 'totals']);
    expect(rows[3].tags).toEqual([CELL.struck, CELL.number]);
  });

  it.each([
    ...['SUM(B2:B4)', 'SUM($B$2:B4)', 'SUBTOTAL(109,B2:B4)', 'B2+B4', 'ROUND(SUM(B2:B3,B4), 2)'].map((each) => [
      each,
      [1],
    ]),
    ...['SUM(A2:A4)', 'B4+A5', 'B4+1', 'B4', 'SUM(B6:B9)', 'AVERAGE(B2:B4)', 'SUBTOTAL(1,B2:B4)', 'SUM(T!B2:B4)'].map(
      (each) => [each, undefined],
    ),
  ])('with =%s in B5 has the sums %j', async (formula, sums) => {
    expect((await rowsOf(`<row r="5"><c r="B5"><f>${formula}</f><v>3</v></c></row>`))[0].sums).toEqual(sums);
  });

  it('knows a sum that is shared along it', async () => {
    const cells =
      '<c r="A5"><f t="shared" si="0">SUM(A2:A4)</f><v>3</v></c><c r="B5"><f t="shared" si="0"/><v>3</v></c>';
    expect((await rowsOf(`<row r="5">${cells}</row>`))[0].sums).toEqual([0, 1]);
  });

  it("has rich text as it is shown, where a run with no font has the cell's", async () => {
    const run = (value, font) => `<r>${font === undefined ? '' : `<rPr>${font}</rPr>`}<t>${value}</t></r>`;
    const strings = [
      run(4) + run(6, '<b/>'),
      run('m') + run(2, '<vertAlign val="superscript"/>'),
      run('CO') + run(2, '<vertAlign val="subscript"/>'),
    ].map((runs) => `<si>${runs}</si>`);
    const cells = '<c t="s" s="1"><v>0</v></c><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c>';
    expect((await rowsOf(`<row>${cells}</row>`, strings.join('')))[0].cells).toEqual(['6', '46', 'm²', 'CO2']);
  });
});
