import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runRule } from '../../../support/contracts.ts';

const contractWith = (rule) => `
name: shop
sources: { customers: , orders: , notes: { required: false } }
entities:
  Customer: { key: id, fields: { id: , credit: { type: decimal }, Größe: } }
  Order:
    key: id
    fields:
      id: { type: integer }
      customer: { references: Customer, inverse: orders }
      total: { type: decimal }
      status: { required: true }
      code:
  Note: { fields: { order: { references: Order, inverse: notes }, count: { type: integer } } }
transformers:
  customers: { from: customers, to: Customer }
  orders: { from: orders, to: Order }
  notes: { from: notes, to: Note }
rules:
  rule: ${JSON.stringify(rule)}
`;
const HEADER = 'id,customer,total,status,code\n';
const DELIVERY = {
  customers: 'id,credit,Größe\nA,0.30,S\nB,5.00,L\nC/1,,\n',
  orders: `${HEADER}1,A,0.1,NEW,x\n2,A,0.2,PAID,\n3,B,6.50,PAID,x\n4,Z,n/a,,\n5,,,NEW,y\n`,
};
const run = (rule, more, steps) => runRule(contractWith(rule), { ...DELIVERY, ...more }, steps);

describe('a rule for an entity', () => {
  it('points at the cell and shows values as they were delivered', async () => {
    const message = '{self} owes {sum(orders.map(o, o.total))} of {credit} {{{Größe}}} for {orders}';
    const result = await run({
      for: 'Customer',
      assert: 'sum(orders.map(o, o.total)) <= credit',
      message,
      severity: 'warning',
    });
    expect(result).toMatchObject({ status: 'failed', severity: 'warning', checked: 2, failed: 1, not_evaluated: 1 });
    expect(result.findings).toMatchObject([
      { stage: 'checked', rule: 'rule', severity: 'warning', source: 'customers', cell: 'B3', value: '5.00', key: 'B' },
    ]);
    expect(result.findings[0].message).toBe('B owes 6.5 of 5.00 {L} for 3');
  });

  it('has a message of its own', async () => {
    const { findings } = await run({ for: 'Order', assert: "status == 'NEW' || code in {'x': 1}" });
    expect(findings.map(({ message }) => message)).toEqual([
      "status is PAID, code is (empty); this must hold: status == 'NEW' || code in {'x': 1}",
    ]);
  });

  it.each([
    'Order.exists(o, o.total >= total && 1 / o.total < 1)',
    'Order.exists(o, o.customer == customer && 1 / o.total < 1)',
    'Order.exists(o, o.total >= total && o.total * o.total / o.total == total)',
  ])('lets one term of a search guard another in %s', async (search) => {
    const orders = `${HEADER}1,A,0,NEW,\n2,B,2,NEW,\n3,B,5,NEW,\n`;
    const result = await run({ for: 'Order', assert: `total == 0 || ${search}` }, { orders });
    expect(result).toMatchObject({ status: 'passed', checked: 3, findings: [] });
  });

  it('searches for a value that has no result only where the guard lets it', async () => {
    const orders = `${HEADER}1,A,0,NEW,\n2,B,1,NEW,\n`;
    const rule = (guard) => ({ for: 'Order', assert: `Order.exists(o, ${guard} && o.total == 1 / total)` });
    expect(await run(rule('total != 0'), { orders })).toMatchObject({ status: 'failed', checked: 2, failed: 1 });
    expect(await run(rule('total >= 0'), { orders })).toMatchObject({ status: 'crashed', checked: 1 });
  });

  it.each([
    ['total < 1', [4], 2],
    ['total <= customer.credit', [4], 2],
    ["customer == 'A'", [4, 6], 1],
    ['customer != null', [6], 0],
    ['total != null', [6], 0],
    ["self['total'] != null", [6], 0],
    ["status == 'NEW' || code != null", [3], 1],
    ['status != null', [5], 0],
    ["code == 'x'", [3, 5, 6], 0],
    ['size(code) == 1', [], 2],
    ['size(Order.filter(o, o.code == code)) == 1', [2, 3, 4, 5], 0],
    ['Order.all(o, o.code != code || o == self)', [2, 3, 4, 5], 0],
    ['customer.orders.exists_one(o, o.code != null)', [], 2],
  ])('%s', async (assert, rows, not_evaluated) => {
    expect(await run({ for: 'Order', assert })).toMatchObject({ rows, not_evaluated, checked: 5 - not_evaluated });
  });

  it('reads numbers of any size and sign exactly', async () => {
    const totals = ['-0.001', '0', '-7', '281474976710656', '-99999999999999', '0.1234567890123456789', '-7'];
    const orders = HEADER + totals.map((total, id) => `${id},A,${total},NEW,\n`).join('');
    const { findings } = await run({ for: 'Order', assert: 'id < 0', message: '{total + 0}' }, { orders });
    expect(findings.map(({ message }) => message)).toEqual(totals);
  });

  it('warns when it could judge no record', async () => {
    const result = await run({ for: 'Order', assert: 'total > 0' }, { orders: `${HEADER}1,A,,NEW,\n` });
    expect(result).toMatchObject({
      status: 'passed',
      checked: 0,
      not_evaluated: 1,
      findings: [{ severity: 'warning' }],
    });
  });

  it('crashes at the record that has no result, and judges the others', async () => {
    const result = await run({ for: 'Order', assert: '1 / (id - 2) > 0', severity: 'warning' });
    expect(result).toMatchObject({ status: 'crashed', checked: 4, failed: 1 });
    expect(result.findings[1]).toMatchObject({
      severity: 'error',
      row: 3,
      message: expect.stringContaining('by zero'),
    });
  });
});

describe('a rule for the whole delivery', () => {
  it('has one finding, at the first record that breaks all()', async () => {
    const rule = { assert: 'Note.all(n, n.count == size(Order))', message: '{n.count} is not {size(Order)}' };
    const result = await run(rule, { notes: 'count\n5\n6\n7\n' });
    expect(result).toMatchObject({
      status: 'failed',
      findings: [{ source: 'notes', cell: 'A3', message: '6 is not 5' }],
    });
  });

  it.each([
    ['size(distinct(Order.map(o, o.code))) == 2', 'passed', 1],
    ['max(Customer.map(c, c.credit)) < 5', 'failed', 1],
    ['sum(Order.map(o, o.total)) > 0', 'passed', 0],
    ['size(Note) > 0', 'skipped', 0],
    ['Order.all(o, size(o.notes) == 1)', 'skipped', 0],
    ['delivered(Note) && size(Note) > 0', 'failed', 1],
  ])('%s', async (assert, status, checked) => expect(await run({ assert })).toMatchObject({ status, checked }));
});

describe('work', () => {
  const COUNT = 2000;
  const lines = Array.from({ length: COUNT }, (_, id) => `${id},${'AB'[id % 2]},${id}.5,NEW,c${id % 3}\n`);
  const orders = HEADER + lines.join('');

  it.each([
    'total <= sum(Order.map(o, o.total))',
    'total <= max(customer.orders.map(o, o.total))',
    'id in Order.map(o, o.id)',
    "sum(Order.filter(o, o.code == code && o.status == 'NEW').map(o, o.total)) > 0",
    'Order.exists(o, o.id == 1999 - id)',
    'Order.all(o, o.code != code || o.status == status)',
    'customer.orders.all(o, o.status == status)',
    'Customer.exists(c, c.orders.exists(o, o.total > avg(Order.map(p, p.total))))',
  ])('is linear for %s', async (assert) => {
    expect(await run({ for: 'Order', assert }, { orders }, COUNT * 5)).toMatchObject({
      status: 'passed',
      checked: COUNT,
    });
  });

  it('is stopped at its limit', async () => {
    const result = await run({ for: 'Order', assert: 'Order.all(o, o.total + total > 0)' }, { orders }, COUNT * 5);
    expect(result).toMatchObject({ status: 'crashed', findings: [{ severity: 'error' }] });
  });

  it('gives the answers of a plain search', async () => {
    const order = fc.record({
      total: fc.nat(4),
      status: fc.constantFrom('a', 'b'),
      code: fc.constantFrom('x', 'y', 'z'),
    });
    const cases = {
      "size(Order.filter(o, o.code == code && o.total > total && o.status == 'a')) < 2": (me, all) =>
        all.filter((o) => o.code === me.code && o.total > me.total && o.status === 'a').length < 2,
      'Order.all(o, o.total != total || o.code != code || o.status == status)': (me, all) =>
        all.every((o) => o.total !== me.total || o.code !== me.code || o.status === me.status),
      'Order.exists(o, o.total > total && Order.exists_one(p, p.total == o.total && p.code == code))': (me, all) =>
        all.some(
          (o) => o.total > me.total && all.filter((p) => p.total === o.total && p.code === me.code).length === 1,
        ),
      'sum(Order.map(o, o.total * total)) % 3 == 0': (me, all) =>
        all.reduce((sum, o) => sum + o.total * me.total, 0) % 3 === 0,
    };
    const delivery = fc.array(order, { minLength: 1, maxLength: 70, size: 'max' });
    await fc.assert(
      fc.asyncProperty(delivery, fc.constantFrom(...Object.keys(cases)), async (all, assert) => {
        const text = HEADER + all.map((o, id) => `${id},A,${o.total}.0,${o.status},${o.code}\n`).join('');
        const { rows } = await run({ for: 'Order', assert }, { orders: text });
        expect(rows).toEqual(all.flatMap((me, index) => (cases[assert](me, all) ? [] : [index + 2])));
      }),
      { numRuns: 60 },
    );
  });
});
