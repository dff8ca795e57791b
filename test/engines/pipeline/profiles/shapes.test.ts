import { describe, expect, it } from 'vitest';
import { takeComparison } from '../../../../app/review/comparisons.ts';
import { periodColumns } from '../../../../engines/read/tables/index.ts';
import { mistakesIn } from '../../../support/contracts.ts';
import { supplierOf } from '../../../support/supplier.ts';
import { PAYMENTS, sales } from './contracts.ts';

const BARE = '2026-01-02,Acme,5,GB\n2026-01-03,Birch,x,DE\n2026-01-04,Cedar,7,';
const withSource = (settings) => supplierOf(PAYMENTS.replace('payments: }', `payments: ${settings} }`));

describe('a table with no header', () => {
  it('is read by position, and its feedback workbook by name', async () => {
    const supplier = await withSource('{ header_rows: 0 }');
    const run = await supplier.deliver({ 'a.csv': BARE });
    expect(run.findings).toMatchObject([{ rule: 'Payment.amount.type', cell: 'C2', column: 'amount' }]);
    expect(run.account.tables[0].rows).toMatchObject({ total: 3, read: 3 });
    const back = await supplier.deliver({ 'back.xlsx': await run.feedback() });
    expect([back.rules, back.account.tables[0].rows.read]).toEqual([run.rules, 3]);
  });

  it("takes its order from the source's columns", async () => {
    const run = await (await withSource('{ header_rows: 0, columns: [payee, note, amount, paid] }')).deliver({
      'a.csv': 'Acme,x,5,2026-01-02',
    });
    expect(await run.values('Payment')).toMatchObject([{ payee: 'Acme', amount: '5', paid: '2026-01-02' }]);
  });

  it('may have a last column that is seldom filled and not read', async () => {
    const supplier = await withSource('{ header_rows: 0, columns: [paid, payee, amount, country, note] }');
    const text = '2026-01-02,Acme,5,GB,late\n2026-01-03,Birch,6,DE,\n2026-01-04,Cedar,7,DE,';
    expect((await supplier.deliver({ 'a.csv': text })).rules).toEqual([]);
  });

  it('is doubted if it has another width, or a header after all', async () => {
    const supplier = await withSource('{ header_rows: 0 }');
    expect((await supplier.deliver({ 'a.csv': '2026-01-02,Acme,5,GB,more' })).rules).toEqual(['table.width']);
    expect((await supplier.deliver({ 'a.csv': `A,B,C,D\n${BARE.replace('x', '6')}` })).rules).toContain(
      'table.header-row',
    );
  });

  it('can be one layout beside others', async () => {
    const supplier = await supplierOf(PAYMENTS);
    const text = BARE.replace('x', '6');
    const mapped = await (await supplier.deliver({ 'a.csv': text })).map(
      { paid: 0, payee: 1, amount: 2, country: 3 },
      { header_rows: 0 },
    );
    await mapped.confirm();
    for (const content of [text, `paid,payee,amount,country\n${text}`]) {
      const next = await supplier.deliver({ 'b.csv': content });
      expect([next.rules, next.account.entities[0].sums]).toEqual([[], { amount: '18' }]);
    }
  });
});

describe('rows', () => {
  it('may be short where the layout says so', async () => {
    const run = await (await supplierOf(PAYMENTS)).deliver({
      'a.csv': 'paid,payee,amount,country\n2026-01-02,Acme,5\n2026-01-02,Birch,5,GB',
    });
    expect([run.rules, (await run.view())[0].short_row_count]).toEqual([['table.short-row'], 1]);
    const mapped = await run.map({}, { short_rows: true });
    expect([mapped.rules, mapped.isNew]).toEqual([[], true]);
  });

  it('are passed over by their content, wherever they stand', async () => {
    const supplier = await supplierOf(PAYMENTS);
    const [header, forward, record] = ['paid,payee,amount', '2026-01-01,Brought forward', '2026-01-02,Acme,5'];
    const first = await supplier.deliver({ 'a.csv': [header, `${forward},90`, record].join('\n') });
    await (await first.map({}, { skip: [[null, 'Brought forward', null]] })).confirm();
    const next = await supplier.deliver({ 'a.csv': [header, record, `${forward},95`, record].join('\n') });
    expect([next.rules, next.account.entities[0].sums]).toEqual([[], { amount: '10' }]);
    expect(next.account.tables[0].rows).toMatchObject({ total: 4, read: 2, not_data: 2 });
    expect(next.account.tables[0].passed_over).toContainEqual({ kind: 'skipped', first: 3, last: 3 });
  });
});

describe('a column for each month', () => {
  const UNPIVOT = '{ unpivot: { names_to: month, values_to: amount } }';
  const WIDE =
    'shop,Jan 2026,Feb-26,2026-03,Q1 2026,Total\nYork,1,2,3,6,6\nHull,4,,-6,-2,-2\nBath,,,,0,0\nTotal,5,2,-3,4,4';

  it('becomes rows, each with its own cell, and totals become none', async () => {
    const supplier = await supplierOf(sales(UNPIVOT));
    const run = await supplier.deliver({ 'a.csv': WIDE });
    expect(run.findings).toMatchObject([
      { rule: 'Sale.amount.min', cell: 'D3', column: '2026-03', key: 'Hull, 2026-03-01' },
    ]);
    expect(run.account.entities).toMatchObject([{ records: 5, sums: { amount: '4' } }]);
    expect(run.account.tables[0]).toMatchObject({
      rows: { total: 5, read: 3, not_data: 2, unused: 1 },
      unpivot: { cells: 5 },
    });
    expect((await supplier.deliver({ 'back.xlsx': await run.feedback() })).findings).toMatchObject([{ cell: 'D3' }]);
    expect((await supplier.deliver({ 'a.csv': 'shop,month,amount\nYork,2026-01-01,1' })).rules).toEqual([]);
  });

  it('counts a row as filtered only if all of its cells are', async () => {
    const where = 'amount > 1.0';
    const run = await (await supplierOf(sales(UNPIVOT, '', where))).deliver({
      'a.csv': 'shop,Jan,Feb\nYork,1,2\nHull,0,1',
    });
    expect([run.rules, run.account.tables[0].rows]).toMatchObject([[], { read: 1, filtered: 1 }]);
  });

  it('is followed from one run to the next', async () => {
    const supplier = await supplierOf(sales(UNPIVOT, ''));
    const [before, after] = [
      await supplier.deliver({ 'a.csv': 'shop,Jan,Feb\nYork,-1,-2\nHull,1,2' }),
      await supplier.deliver({ 'a.csv': 'shop,Jan,Feb\nHull,1,2\nYork,1,-2' }),
    ];
    const runs = { session: 's', before: before.input.manifest, after: after.input.manifest };
    const [{ examples }] = (await takeComparison(await supplier.jobs.compare(runs))).summary.rules;
    expect(examples).toMatchObject({ fixed: [{ column: 'Jan' }], remaining: [{ column: 'Feb' }], new: [] });
  });

  it('loses no month without a word', async () => {
    const supplier = await supplierOf(sales(UNPIVOT, ''));
    expect((await supplier.deliver({ 'a.csv': 'shop,Jan,Febuary,Mar\nYork,1,2,3' })).findings).toMatchObject([
      { cell: 'C1' },
    ]);
    expect((await supplier.deliver({ 'a.csv': 'shop,Jan,Jan\nYork,1,2' })).rules).toEqual(['table.repeated-column']);
  });

  it('is proposed, and is the same layout when other months come', async () => {
    const supplier = await supplierOf(sales());
    const first = await supplier.deliver({ 'a.csv': 'Store,Jan 2026,Feb 2026\nYork,1,2' });
    const { proposed_unpivot: unpivot } = (await first.view())[0];
    await (await first.map({ shop: 'Store' }, { unpivot })).confirm();
    const next = await supplier.deliver({ 'a.csv': 'Store,Mar 2026,Apr 2026,May 2026\nYork,1,2,3' });
    expect([next.rules, next.isNew, next.account.entities[0].records]).toEqual([[], false, 3]);
    await next.confirm();
    expect(supplier.profile.layouts).toHaveLength(1);
  });

  it.each([
    [
      ['x', 'Sept', 'Okt.', 'Q3', '2025', 'Market'],
      [1, 2],
    ],
    [
      ['x', '2010-11', '2011-12', '2012-13'],
      [1, 2, 3],
    ],
    [
      ['x', 'Q1', 'Q2', '2026'],
      [1, 2],
    ],
    [
      ['x', '2026-01-01T00:00:00', '2026-02-01T00:00:00', 'YTD'],
      [1, 2],
    ],
  ])('finds the periods among %j', (headers, positions) => expect(periodColumns(headers)).toEqual(positions));
});

it.each([
  [PAYMENTS.replace('[Sum]', '[Payee]'), 'The alias "Payee" of amount also names the column payee'],
  [sales('{ columns: [shop] }'), 'columns is for a table with no header'],
  [sales('{ header_rows: 0, columns: [shop, month] }'), 'The column "amount" is needed'],
  [sales('{ unpivot: { names_to: mont, values_to: amount } }'), 'There is no column "mont"'],
])('refuses a contract that cannot be meant', async (yaml, words) => {
  expect((await mistakesIn(yaml)).join()).toContain(words);
});
