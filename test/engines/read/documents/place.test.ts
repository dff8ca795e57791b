import fc from 'fast-check';
import { expect, it } from 'vitest';
import { read, sourceOf } from './support.ts';

const SOURCE = sourceOf({ id: 'string', net: 'integer', gross: 'integer' }, { key: ['id'] });
const ROWS = [
  ['M-8', '120', '20', '140'],
  ['M-9', '60', '25', '85'],
  ['M-10', '75', '75', '150'],
];
const tableOf = (rows, separator = ' | ') =>
  [['Crate', 'Net', 'Tare', 'Gross'], ...rows].map((row) => row.join(separator)).join('\n');
const TEXT = `Packing list 4471\n\n${tableOf([...ROWS, ['Total', '255', '120', '375']])}\n\nThank you.`;
const recordsOf = (rows) => rows.map(([id, net, , gross]) => ({ id, net, gross }));
const RIGHT = recordsOf(ROWS);
const changed = (index, change) => RIGHT.with(index, { ...RIGHT[index], ...change });
const verdicts = (...reading) =>
  read(...reading).findings.map(({ rule, key, column }) => [rule, key, column].join(' ').trim());

it.each([
  ['nothing', RIGHT, []],
  ['the next column', changed(1, { net: '25' }), ['document.other-column M-9 net']],
  ['the next row', changed(0, { gross: '85' }), ['document.other-row M-8 gross']],
  ['the total', changed(2, { gross: '375' }), ['document.other-row M-10 gross']],
  ['outside the table', changed(2, { net: '4471' }), ['document.other-row M-10 net']],
  [
    'a missed value',
    changed(1, { net: undefined }).map((each) => JSON.parse(JSON.stringify(each))),
    ['document.missed-value M-9 net'],
  ],
  ['a missed row', RIGHT.toSpliced(1, 1), ['document.missed-row']],
  ['all rows but one missed', RIGHT.slice(0, 1), ['document.missed-row', 'document.missed-row']],
  [
    'a total as a record',
    [...RIGHT, { id: 'Total', gross: '375' }],
    ['document.other-row Total id', 'document.other-row Total gross'],
  ],
  [
    'one column for two fields',
    RIGHT.slice(0, 2)
      .map((each) => ({ ...each, net: each.gross }))
      .concat({ id: 'M-10', net: '150', gross: '150' }),
    ['M-8', 'M-9', 'M-10'].flatMap((id) => [`document.other-column ${id} net`, `document.other-column ${id} gross`]),
  ],
])('reports %s', (_, records, expected) => expect(verdicts(TEXT, SOURCE, records)).toEqual(expected));

it('takes, of two equal figures in a row, the one in the right column', () => {
  const source = sourceOf({ id: 'string', tare: 'integer' }, { key: ['id'] });
  const { parsed, rules } = read(
    TEXT,
    source,
    ROWS.map(([id, , tare]) => ({ id, tare })),
  );
  expect(rules).toEqual([]);
  expect(parsed.records[2].values[1].span.start).toBe(TEXT.indexOf('75 | 150'));
});

it('follows a table over pages, in plain text, and with a record in each column', () => {
  const turned = [0, 1, 2, 3].map((column) =>
    tableOf(ROWS)
      .split('\n')
      .map((row) => row.split(' | ')[column])
      .join(' | '),
  );
  const paged = `${tableOf(ROWS.slice(0, 2))}\n\nPage 1\n\f\nAcme\n\n${tableOf(ROWS.slice(2))}`;
  for (const text of [paged, tableOf(ROWS, '\t'), tableOf(ROWS, '   '), turned.join('\n')]) {
    expect(verdicts(text, SOURCE, RIGHT)).toEqual([]);
    expect(verdicts(text, SOURCE, RIGHT.slice(0, 2))).toEqual(['document.missed-row']);
    expect(verdicts(text, SOURCE, changed(1, { net: '25' }))).toEqual(['document.other-column M-9 net']);
  }
});

it('leaves a form, the totals of an invoice and a heading of rows alone', () => {
  const invoice = sourceOf({ number: 'string', customer: 'string', net: 'integer', total: 'integer' });
  const text =
    'Invoice | R-1 | Customer | Acme\nOrder | 77 | Ref | X\n\nItem | Qty | Sum\nBolt | 2 | 10\nNut | 3 | 30\nSubtotal | | 40\nTotal | | 48';
  expect(verdicts(text, invoice, [{ number: 'R-1', customer: 'Acme', net: '40', total: '48' }])).toEqual([]);
  const lines = sourceOf({ number: 'string', item: 'string', sum: 'integer' });
  const records = [
    { item: 'Bolt', sum: '10' },
    { item: 'Nut', sum: '30' },
  ].map((each) => ({ ...each, number: 'R-1' }));
  expect(verdicts(text, lines, records)).toEqual([]);
});

it('doubts figures under a heading that scales them', () => {
  expect(verdicts(tableOf(ROWS).replace('Net', "Net £'000"), SOURCE, RIGHT)).toContain('document.ambiguous M-8 net');
});

it('passes every right reading, and no reading with one value from a neighbouring cell', () => {
  const row = fc.array(fc.integer({ min: 1, max: 30 }).map(String), { minLength: 3, maxLength: 3 });
  const steps = fc.constantFrom([0, 1], [1, 0], [-1, 0]);
  fc.assert(
    fc.property(fc.array(row, { minLength: 6, maxLength: 9 }), fc.nat(), steps, (figures, pick, [down, right]) => {
      const rows = figures.map((cells, index) => [`M-${index}`, ...cells]);
      const [text, records, at] = [tableOf(rows), recordsOf(rows), pick % rows.length];
      expect(verdicts(text, SOURCE, records)).toEqual([]);
      const net = rows[at + down]?.[1 + right];
      fc.pre(net !== undefined && net !== records[at].net);
      expect(verdicts(text, SOURCE, records.with(at, { ...records[at], net }))).not.toEqual([]);
    }),
  );
});

it.each([
  ['at the top of', ['P1', '', '', 'P2', '', '']],
  ['in the middle of', ['', 'P1', '', '', 'P2', '']],
])('takes a name that stands %s its rows for each of them', (_, names) => {
  const source = sourceOf({ pallet: 'string', id: 'string', kg: 'integer' }, { key: ['id'] });
  const text = ['Pallet | Crate | kg', ...names.map((name, row) => `${name} | M-${row} | ${70 + row}`.trim())].join(
    '\n',
  );
  const records = names.map((_, row) => ({ pallet: row < 3 ? 'P1' : 'P2', id: `M-${row}`, kg: `${70 + row}` }));
  expect(verdicts(text, source, records)).toEqual([]);
  expect(verdicts(text, source, records.with(2, { ...records[2], pallet: 'P2' }))).toEqual([
    'document.other-row M-2 pallet',
  ]);
});

it('takes no tax below the total for a missed row', () =>
  expect(verdicts(TEXT.replace('375', '375\nLevy | | 2% | 7'), SOURCE, RIGHT)).toEqual([]));

const FIELDS = ['code', 'name', 'qty', 'price', 'amount'];
const LINES = sourceOf({
  code: 'string',
  name: { required: true },
  qty: 'decimal',
  price: 'decimal',
  amount: { type: 'decimal', required: true },
});
const [BOLT, GLAND, FREIGHT] = [
  'N-1 | Hex bolt zinc plated | 10 | 1.50 | 15.00',
  'N-2 | Cable gland nylon black | 4 | 12.25 | 49.00',
  '| Freight | | | 25.00',
];
const invoiceOf = (...rows) =>
  `12 Dock Road, Hull\n\nCode | Item | Qty | Price | Amount\n${rows.join('\n')}\n\nTotal due: 96.00`;
const recordOf = (row) =>
  Object.fromEntries(row.split('|').flatMap((cell, slot) => (cell.trim() ? [[FIELDS[slot], cell.trim()]] : [])));
const linesOf = (...rows) => rows.map(recordOf);
const doubted = (...reading) => read(...reading).findings.map(({ rule, value, quote }) => `${rule} ${value ?? quote}`);

it.each([
  ['Subtotal PO-7710', '89.00'],
  ['Subtotal PO-7710', '70.00'],
  ['Goods', '89.00'],
  ['MwSt. Satz 21%', '18.69'],
])('takes "%s" of %s for no record, and for no missed row', (name, amount) => {
  const rows = [BOLT, GLAND, FREIGHT];
  const text = invoiceOf(...rows, `| ${name} | | | ${amount}`);
  expect(doubted(text, LINES, linesOf(...rows))).toEqual([]);
  expect(doubted(text, LINES, [...linesOf(...rows), { name, amount }])).toEqual(
    [name, amount].map((value) => `document.other-row ${value}`),
  );
});

it('passes full rows that have a word for a total, or add up by chance', () => {
  const rows = [BOLT, GLAND, 'N-3 | Clamp | 2 | 32.00 | 64.00', 'N-4 | Total Quartz oil | 3 | 7.00 | 21.00'];
  expect(doubted(invoiceOf(...rows), LINES, linesOf(...rows))).toEqual([]);
});

it.each([
  ['Total due', '96.00'],
  ['Dock Road, Hull', '12'],
  ['MwSt. Satz 21%', '13.44'],
])('doubts the record "%s" from outside the table', (name, amount) => {
  const text = `${invoiceOf(BOLT, GLAND)}\nMwSt. Satz 21% | 13.44`;
  expect(doubted(text, LINES, [...linesOf(BOLT, GLAND), { name, amount }])).toEqual(
    [name, amount].map((value) => `document.other-row ${value}`),
  );
});

it('misses a sparse row if it has all that a record needs', () => {
  const text = invoiceOf(BOLT, '| in two boxes | 2 | |', GLAND, FREIGHT);
  expect(doubted(text, LINES, linesOf(BOLT, GLAND))).toEqual(['document.missed-row  | Freight |  |  | 25.00']);
});

it('takes a number that is merged over rows for each of them', () => {
  const source = sourceOf({ id: 'string', pallet: 'string', kg: 'integer' }, { key: ['id'] });
  const text = 'Crate | Pallet | kg\nK-1 | 4711 | 70\nK-2 | | 71\nK-3 | | 72\nK-4 | 4712 | 73\nK-5 | | 74';
  const on = (...pallets) =>
    pallets.map((pallet, row) => ({ id: `K-${row + 1}`, ...(pallet && { pallet }), kg: `${70 + row}` }));
  const missed = (...ids) => ids.map((id) => `document.missed-value ${id} pallet`);
  expect(verdicts(text, source, on('4711', '4711', '4711', '4712', '4712'))).toEqual([]);
  expect(verdicts(text, source, on('4711', '', '', '4712', '4712'))).toEqual(missed('K-2', 'K-3'));
  expect(verdicts(text, source, on('4711', '', '', '4712', ''))).toEqual(missed('K-2', 'K-3', 'K-5'));
  expect(read(text, source, on('4711', '4711', '4712', '4712', '4712')).findings).toMatchObject([
    { message: 'pallet was read as "4712", but it does not stand in the row of "K-3"' },
  ]);
});

it('doubts a part of a cell, unless it is taken from every cell alike', () => {
  const named = (...names) => linesOf(BOLT, GLAND).map((record, row) => ({ ...record, name: names[row] }));
  const text = invoiceOf(BOLT, GLAND);
  expect(doubted(text, LINES, named('Hex bolt', 'Cable gland'))).toEqual([
    'document.ambiguous Hex bolt',
    'document.ambiguous Cable gland',
  ]);
  expect(doubted(text, LINES, named('zinc plated', 'Cable gland nylon black'))).toEqual([
    'document.ambiguous zinc plated',
  ]);
  const coded = text.replace('Hex', 'A7 hex').replace('Cable', 'B9 cable');
  expect(doubted(coded, LINES, named('A7', 'B9'))).toEqual([]);
});

it("doubts a value from another record's sentence", () => {
  const text = 'Crate K-11 has net 95 kg and gross 104 kg.\nK-12 is now 70 kg net, 77 kg gross. K-13 weighs the same.';
  const weighing = (first, second) => [
    { id: 'K-11', net: first, gross: '104' },
    { id: 'K-12', net: second, gross: '77' },
  ];
  expect(verdicts(text, SOURCE, [...weighing('95', '70'), { id: 'K-13', net: '70', gross: '77' }])).toEqual([]);
  expect(verdicts(text, SOURCE, weighing('70', '95')).sort()).toEqual([
    'document.other-row K-11 net',
    'document.other-row K-12 net',
  ]);
  expect(verdicts(text, SOURCE, weighing('95', '95'))).toEqual(['document.other-row K-12 net']);
});

it('gives each of two equal columns its own field', () => {
  const rows = ['N-1 | Kit | 1 | 49.99 | 49.99', 'N-2 | Flyer | 1 | 0.00 | 0.00'];
  expect(doubted(invoiceOf(...rows), LINES, linesOf(...rows))).toEqual([]);
});
