import { buffer } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { membersOf } from '../../../../engines/base/zip/index.ts';
import { cellAsItCame } from '../../../../engines/output/workbooks/cells.ts';
import { writeWorkbook } from '../../../../engines/output/workbooks/index.ts';
import { MARKS, readWholeSheets } from '../../../../engines/read/tables/index.ts';
import { checkDelivery } from '../../../support/check.ts';
import { feedbackFor, PAYMENTS } from '../../../support/deliveries.ts';
import { workbookOf } from '../../../support/tables.ts';

const HEADER = 'id,payee,day,amount,note';
const told = ({ findings }) => findings.map(({ rule, row }) => `${rule} ${row ?? ''}`.trim());
const totalOf = ({ account }) => [account.entities[0].records, Number(account.entities[0].sums.amount)];

/** Saves the workbook again with some cells changed. `changes` has, by sheet, the new texts by address. */
async function mended(workbook, changes) {
  const names = ['pay', 'pay #2', 'February', MARKS.sheets.origins, MARKS.sheets.lacking];
  const sheets = (await readWholeSheets(workbook, names)).map(({ name, hidden, rows }) => ({
    name: changes[name]?.name ?? name,
    hidden,
    rows: rows.map(({ number, cells, tags }) => ({
      number,
      cells: cells.map((text, at) => changes[name]?.[`${'ABCDEFGH'[at]}${number}`] ?? cellAsItCame(text, tags[at])),
    })),
  }));
  return buffer(writeWorkbook(sheets));
}

async function roundTrip(files, options) {
  const first = await checkDelivery(PAYMENTS, files, { options });
  const workbook = await feedbackFor(first);
  const send = async (changes, beside) =>
    checkDelivery(PAYMENTS, { 'back.xlsx': changes ? await mended(workbook, changes) : workbook, ...beside });
  return { first, send };
}

describe('a feedback workbook that comes back', () => {
  it('keeps long and short rows faulty until they are mended', async () => {
    const { first, send } = await roundTrip({
      'pay.csv': `${HEADER}\nA,Acme,,1,250.00,rent\nB,Bolt,,5\nC,Cole, Inc,,7,\nD,Dale,,1,`,
    });
    expect(told(first).sort()).toEqual(['table.long-row 2', 'table.long-row 4', 'table.short-row 3']);
    expect((await send()).findings.map(({ message }) => message)).toEqual(first.findings.map(({ message }) => message));
    const last = await send({ pay: { D2: '1250.00', E2: 'rent', F2: '', E3: '', C4: '', D4: '7', E4: '', F4: '' } });
    expect([told(last), totalOf(last)]).toEqual([[], [4, 1263]]);
  });

  it('still doubts a row that only its formula gave away', async () => {
    const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
    const row = (id, amount) => `<row>${[id, 'Acme', '2026-01-05'].map(text).join('')}<c>${amount}</c></row>`;
    const rows = [row('A', '<v>1</v>'), row('B', '<v>3</v>'), row('C', '<f>AVERAGE(D2:D3)</f><v>2</v>')];
    const header = `<row>${HEADER.split(',').map(text).join('')}</row>`;
    const { first, send } = await roundTrip({ 'pay.xlsx': await workbookOf(header + rows.join('')) });
    expect([told(first), told(await send())]).toEqual([['table.doubtful-row 4'], ['table.doubtful-row 4']]);
  });

  it('is blocked without a file that could not be read, until it comes or is struck off', async () => {
    const { send } = await roundTrip({
      'pay_jan.csv': `${HEADER}\nA,Acme,,1,`,
      'pay_feb.csv': `${HEADER}\nB,"Bolt,,2,`,
    });
    expect((await send()).findings).toMatchObject([{ rule: 'file.lacking', severity: 'error', file: 'pay_feb.csv' }]);
    for (const name of ['pay_feb.csv', 'pay_february.csv']) {
      expect(totalOf(await send(undefined, { [name]: `${HEADER}\nB,Bolt,,2,` }))).toEqual([2, 3]);
    }
    expect(totalOf(await send({ [MARKS.sheets.lacking]: { A2: '' } }))).toEqual([1, 1]);
  });

  it("is read by the upload's settings, which the faulty cell still breaks", async () => {
    const files = { 'pay.csv': 'id;payee;day;amount;note\nA;Acme;03/04/2026;1.250;\nB;Bolt;04/22/2026;2.5;' };
    const { first, send } = await roundTrip(files, { 'pay.csv': { decimal: ',', date_format: 'DD/MM/YYYY' } });
    expect(told(first)).toEqual(expect.arrayContaining(['Payment.amount.type 3', 'Payment.day.type 3']));
    expect(told(await send())).toEqual(told(first));
    const last = await send({ pay: { C3: '22/04/2026', D3: '2,5' } });
    expect([told(last), totalOf(last)]).toEqual([[], [2, 1252.5]]);
  });

  it('has no total that a correction would spoil, but keeps one that is in question', async () => {
    const rows = `${HEADER}\nA1,Acme,,-5,\nA2,Bolt,,7,\nTotal,,,`;
    const sound = await roundTrip({ 'pay.csv': `${rows}2,` });
    expect(totalOf(await sound.send({ pay: { D2: '5' } }))).toEqual([2, 12]);
    const wrong = await roundTrip({ 'pay.csv': `${rows}12,` });
    expect(told(await wrong.send())).toEqual(['table.totals-row 4']);
    expect(told(await wrong.send({ pay: { D2: '5' } }))).toEqual([]);
  });

  it('keeps a total that only its formula marked, and amounts that were merged', async () => {
    const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
    const row = (words, amount) => `<row>${words.map(text).join('')}${amount}</row>`;
    const rows = [
      row(['id', 'payee', 'amount'], ''),
      row(['one', 'Acme'], '<c><v>4</v></c>'),
      row(['two', 'Bolt'], ''),
      row(['all', ''], '<c><f>SUM(C2:C3)</f><v>9</v></c>'),
    ];
    const { first, send } = await roundTrip({
      'pay.xlsx': await workbookOf(rows.join(''), { after: '<mergeCell ref="C2:C3"/>' }),
    });
    expect(told(first)).toEqual(['table.merged-cells 2', 'table.totals-row 4']);
    expect(told(await send())).toEqual(told(first));
  });

  it('brings along a sheet that was not read, so that it can be named', async () => {
    const sheet = (name, id) => ({ name, rows: [{ cells: ['id', 'payee', 'amount'] }, { cells: [id, 'Acme', '2'] }] });
    const { send } = await roundTrip({
      'pay.xlsx': await buffer(writeWorkbook([sheet('pay', 'A'), sheet('February', 'B')])),
    });
    expect(told(await send())).toEqual(['table.sheet']);
    expect(totalOf(await send({ February: { name: 'pay #2' } }))).toEqual([2, 4]);
  });
});

describe('a feedback workbook tints', () => {
  async function tintedCells(contract, text) {
    const workbook = await feedbackFor(await checkDelivery(contract, { 'pay.csv': text }), contract);
    return membersOf(workbook).then(async (members) => {
      const part = async (name) => String(await buffer(members.find((each) => each.name === name).chunks()));
      const styles = await part('xl/styles.xml');
      const fills = [...styles.matchAll(/fillId="(\d+)" borderId="0" xfId/g)].map(
        ([, id]) => styles.split('<fill>')[Number(id) + 1],
      );
      const cells = [...(await part('xl/worksheets/sheet2.xml')).matchAll(/<c r="([A-E]\d+)" s="(\d+)"/g)];
      return cells.flatMap(([, name, style]) => (fills[style].includes('FBD5D5') ? name : []));
    });
  }

  it('every cell that a rule read', async () => {
    const rules = { explained: { for: 'Payment', assert: 'amount < 100 || note != null' } };
    expect(await tintedCells({ ...PAYMENTS, rules }, `${HEADER}\nA,Acme,,1,\nB,Bolt,,200,`)).toEqual(['D3', 'E3']);
  });

  it('all of an ambiguous column', async () => {
    const text = `${HEADER}\nA,Acme,03/04/2026,1,\nB,Bolt,05/04/2026,2,`;
    expect(await tintedCells(PAYMENTS, text)).toEqual(['C1', 'C2', 'C3']);
  });
});
