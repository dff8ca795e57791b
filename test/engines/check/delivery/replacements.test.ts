// Under `signoff: auto`: a mended file goes through, and other data or the same data twice waits for a person.
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { healthOf } from '../../../../domain/session/health.ts';
import { membersOf } from '../../../../engines/base/zip/index.ts';
import { engineSessions } from '../../../support/engine-session.ts';
import { zipOf } from '../../../support/tables.ts';

const { open, send, findings, feedback } = await engineSessions(`
name: pay
signoff: auto
sources: { pay: {} }
entities:
  Payment:
    fields: { ref: {}, paid: { type: date }, payee: { required: true }, amount: { type: decimal }, memo: {} }
transformers:
  pay: { from: pay, to: Payment }
`);

const HEADER = ['ref', 'paid', 'payee', 'amount', 'memo'];
/** Each month pays the same people the same amounts. */
const month = (number, count = 10) =>
  Array.from({ length: count }, (_, at) => [
    `${number}0${at}`,
    `2026-0${number}-${13 + (at % 15)}`,
    `Payee ${at}`,
    `${at + 1}.50`,
    'Rent',
  ]);
const [JAN, FEB] = [month(1), month(2)];
const csv = (rows, header = HEADER) => [header, ...rows].map((row) => `${row.join(',')}\n`).join('');
const edited = (rows, column, change) => rows.map((row, at) => row.with(column, change(row[column], at)));
const faulty = (rows) => edited(rows, 3, (amount, at) => (at === 1 ? 'tbc' : amount));
const dayFirst = (rows) => edited(rows, 1, (date) => date.split('-').reverse().join('/'));

const outcome = async (session) =>
  session.signoffs.export ? 'exported' : (await findings(session)).map(({ rule }) => rule).join();
const upload = (session, name, content, more = {}) => send(session, 'upload', { files: { [name]: content }, ...more });

describe('two files of one source', () => {
  it.each([
    ['another date format', dayFirst(JAN), 'delivery.duplicate'],
    ['trailing zeros', edited(JAN, 3, (amount) => `${amount}00`), 'delivery.duplicate'],
    ['capitals', edited(JAN, 4, (memo) => memo.toUpperCase()), 'delivery.duplicate'],
    ['half of the rows', [...JAN.slice(5), ...FEB], 'delivery.duplicate'],
    ['three of the rows', [...JAN.slice(7), ...FEB], 'delivery.duplicate'],
    ['the same payments a month later', FEB, 'exported'],
  ])('with %s', async (_, rows, expected) => {
    expect(await outcome(await open({ 'pay.csv': csv(JAN), 'pay (1).csv': csv(rows) }))).toBe(expected);
  });

  it('are compared by value in columns that have no type', async () => {
    const noted = (rows, cells) =>
      csv(
        rows.map((row) => [...row, ...cells]),
        [...HEADER, 'due', 'rate'],
      );
    const files = { 'pay.csv': noted(JAN, ['2026-03-31', '0.20']), 'pay (1).csv': noted(JAN, ['31/03/2026', '0.2']) };
    expect(await outcome(await open(files))).toBe('delivery.duplicate');
  });

  it.each([
    [FEB, 'exported'],
    [FEB.slice(0, 9), 'delivery.fewer-rows'],
    [month(3), 'delivery.fewer-rows'],
  ])('lose nothing when the older goes, if the newer has its rows', async (rows, expected) => {
    const first = await open({ 'pay_jan.csv': csv(JAN), 'pay_feb.csv': csv(faulty(FEB)) });
    const both = await upload(first, 'pay_feb_v2.csv', csv(rows), { add: true });
    expect(await outcome(await send(both, 'remove', { name: 'pay_feb.csv' }))).toBe(expected);
  });
});

describe('a file that replaces another', () => {
  const withoutAmounts = csv(
    JAN.map((row) => row.toSpliced(3, 1)),
    HEADER.toSpliced(3, 1),
  );

  it.each([
    ['is mended', csv(JAN), 'exported'],
    ['is sorted, respelled and longer', csv(dayFirst([...FEB, ...JAN].reverse())), 'exported'],
    ['has all its ids mended', csv(edited(JAN, 0, (ref) => `P${ref}`)), 'exported'],
    [
      'has all its amounts and dates mended',
      csv(
        edited(
          edited(JAN, 3, (_, at) => `${at}.99`),
          1,
          () => '2026-01-31',
        ),
      ),
      'exported',
    ],
    ['is another month', csv(FEB), 'delivery.other-rows'],
    ['is another and longer month', csv(month(2, 40)), 'delivery.other-rows'],
    ['keeps few rows', csv([...JAN.slice(0, 3), ...FEB]), 'delivery.other-rows'],
    ['drops a column', withoutAmounts, 'delivery.lost-column'],
    ['empties a column', csv(edited(JAN, 3, () => '')), 'delivery.lost-column'],
  ])('and %s', async (_, content, expected) => {
    for (const name of ['pay_jan.csv', 'pay_new.csv'])
      expect(await outcome(await upload(await open({ 'pay_jan.csv': csv(faulty(JAN)) }), name, content))).toBe(
        expected,
      );
  });

  describe('where rows recur and have no id', () => {
    const row = (payee, amount) => ['', payee === 'Phones' ? '2026-06-20' : '2026-06-12', payee, amount, ''];
    const part = (name, count, base) =>
      Array.from({ length: count }, (_, at) => {
        if (at % 5 < 3) return row('Phones', '10.00');
        return row(at % 5 === 3 ? 'Care' : `${name} ${at}`, `${base + at}.25`);
      });
    const first = part('Early', 70, 100);

    it.each([
      ['the second part', part('Late', 84, 500), 'delivery.other-rows'],
      ['both parts', [...first, ...part('Late', 84, 500)], 'exported'],
      ['other amounts throughout', edited(first, 3, (amount) => `1${amount}`), 'exported'],
      ['other dates throughout', edited(first, 1, () => '2026-06-30'), 'exported'],
    ])('and is %s, under the same name', async (_, rows, expected) => {
      const blocked = await open({ 'june.csv': csv(faulty(first)) });
      expect(await outcome(await upload(blocked, 'june.csv', csv(rows)))).toBe(expected);
    });
  });

  it('may clear a column of what was never valid', async () => {
    const first = await open({ 'pay.csv': csv(edited(JAN, 1, () => 'soon')) });
    expect(await outcome(await upload(first, 'pay.csv', csv(edited(JAN, 1, () => ''))))).toBe('exported');
  });

  it('is held to the rows that went, through reruns and an unusable file, until they are back', async () => {
    let session = await open({ 'pay_jan.csv': csv(faulty(JAN)) });
    session = await upload(session, 'pay_feb.csv', csv(FEB, HEADER.with(2, 'x')));
    session = await upload(session, 'pay_feb.csv', csv(FEB));
    expect((await findings(session))[0].message).toContain(
      'had pay_jan.csv (10 rows). Few or none of those rows are in pay_feb.csv',
    );
    expect((await send(session, 'run')).digest).toBe(session.digest);
    expect(await outcome(await upload(session, 'pay_1.csv', csv(JAN), { add: true }))).toBe('exported');
  });

  it('is held to the export that it amends', async () => {
    const { manifest } = await open({ 'pay.csv': csv(JAN) });
    const amendment = await open({ 'pay_late.csv': csv(FEB) }, { original: { session: 'first', manifest } });
    expect(await outcome(amendment)).toBe('delivery.other-rows');
  });
});

describe('a rejection', () => {
  const rows = [...edited(dayFirst(JAN), 3, (amount) => `£${amount}`), ['Refunds'], ...dayFirst(FEB)];
  const rejected = async () =>
    send(await open({ 'pay_1.csv': csv(rows), 'pay_2.csv': csv(month(3)) }), 'reject', { reason: 'Not ours' });

  it('stands however often the feedback workbook comes back unmended', async () => {
    let session = await rejected();
    for (const name of ['a.xlsx', 'b.xlsx', 'c.xlsx']) {
      session = await upload(session, name, await feedback(session));
      expect(session.files.map((file) => [file.name, file.feedback.unmended.length])).toEqual([[name, 2]]);
      expect([healthOf(session), session.rejection?.reason]).toEqual(['blocked', 'Not ours']);
    }
  });

  it('is lifted by a workbook in which a cell has changed', async () => {
    const session = await rejected();
    const mended = async ({ name, chunks }) => [name, (await text(chunks())).replace('Payee 3', 'Payee 33')];
    const parts = await membersOf(await feedback(session)).then((members) => Promise.all(members.map(mended)));
    expect((await upload(session, 'a.xlsx', await zipOf(parts))).rejection).toBeNull();
  });
});

it('tells apart the columns of months that become rows', async () => {
  const { open, send } = await engineSessions(`
name: budget
signoff: auto
sources: { budget: { unpivot: { names_to: month, values_to: amount, headers: [Jan, Feb, Mar, Apr] } } }
entities: { Line: { fields: { item: {}, month: {}, amount: { type: integer, min: 0 } } } }
transformers: { budget: { from: budget, to: Line } }
`);
  const budget = (first) => ({
    'budget.csv': `item,Jan,Feb,Mar,Apr\nRent,${first},2,3,4\nHeat,5,6,7,8\nFood,9,10,11,12\n`,
  });
  const first = await open(budget(-1));
  expect(healthOf(first)).toBe('blocked');
  expect((await send(first, 'upload', { files: budget(1) })).signoffs.export).toBeDefined();
});
