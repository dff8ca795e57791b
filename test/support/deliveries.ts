// Generated deliveries of payments: several files and sheets, with the faults and extra rows that real ones have.
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { writeWorkbook } from '../../engines/output/workbooks/index.ts';
import { feedbackOf } from '../../engines/pipeline/jobs/feedback.ts';
import { quietContext } from './check.ts';
import { load } from './contracts.ts';

export const PAYMENTS = {
  sources: { pay: { type: 'table' } },
  entities: {
    Payment: {
      key: ['id'],
      fields: {
        id: {},
        payee: { required: true },
        day: { type: 'date' },
        amount: { type: 'decimal', required: true, min: 0 },
        note: {},
      },
    },
  },
  transformers: { pay: { from: 'pay', to: 'Payment', where: "payee != 'Void'" } },
};

export async function feedbackFor({ artifactStore, manifest }, contract = PAYMENTS) {
  const loaded = await load(JSON.stringify({ name: 'test', base: 'http://example.org/', ...contract }));
  return buffer(await feedbackOf(artifactStore, manifest, loaded.contract, quietContext));
}

const HEADER = ['id', 'payee', 'day', 'amount', 'note'];

/** Each turns a sound record into a faulty one. Those that shift cells show only in some formats. */
const FAULTS = {
  none: (cells) => cells,
  filtered: (cells) => cells.with(1, 'Void'),
  calledTotal: (cells) => cells.with(1, 'Total'),
  word: (cells) => cells.with(3, 'ten'),
  negative: (cells) => cells.with(3, `-${cells[3]}`),
  otherMark: (cells) => cells.with(3, cells[3].includes(',') ? '12.5' : '12,5'),
  currency: (cells) => cells.with(3, `€${cells[3]}`),
  noPayee: (cells) => cells.with(1, ''),
  noDay: (cells) => cells.with(2, '31/02/2026'),
  monthFirst: (cells) => cells.with(2, '03/22/2026'),
  garbled: (cells) => cells.with(1, 'CafÃ© Noir'),
  errorText: (cells) => cells.with(4, '#REF!'),
  long: (cells) => [...cells.slice(0, 3), '1', '250.00', 'rent'],
  short: (cells) => cells.slice(0, 4),
  struck: (cells) => cells,
};
const rarely = (usual, ...others) => fc.oneof({ weight: 3, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));

const record = fc.record({
  cents: fc.integer({ min: 1, max: 300_000 }),
  day: fc.integer({ min: 1, max: 28 }),
  fault: rarely('none', ...Object.keys(FAULTS)),
  after: rarely('nothing', 'blank', 'subtotal', 'header', 'heading'),
});

const table = fc.record({
  records: fc.array(record, { minLength: 1, maxLength: 7 }),
  hasTitle: fc.boolean(),
  header: rarely('plain', 'extra', 'renamed', 'unnamed', 'broken'),
  ending: rarely('nothing', 'total', 'total', 'wrongTotal', 'note', 'table'),
});

const file = fc.record({
  format: fc.constantFrom('comma', 'semicolon', 'xlsx'),
  tables: fc.array(table, { minLength: 1, maxLength: 2 }),
  secondSheet: rarely('pay #2', 'February'),
  isDamaged: rarely(false, false, true),
  hasSettings: fc.boolean(),
});

function rowsOf({ records, hasTitle, header, ending }, prefix, mark) {
  const money = (cents) => (cents / 100).toFixed(2).replace('.', mark);
  const names =
    {
      extra: [...HEADER, 'ref'],
      renamed: HEADER.with(4, 'remarks'),
      unnamed: ['', ...HEADER],
      broken: HEADER.with(3, 'x'),
    }[header] ?? HEADER;
  const padded = (cells, other = '') =>
    header === 'extra' ? cells.toSpliced(5, 0, other) : header === 'unnamed' ? [other, ...cells] : cells;
  const rows = [...(hasTitle ? [{ cells: ['Payments made'] }] : []), { cells: names }];
  const add = (cells, more) => rows.push({ cells: padded(cells), ...more });
  let [all, group] = [0, 0];
  for (const [index, { cents, day, fault, after }] of records.entries()) {
    const cells = [
      `${prefix}-${index}`,
      `Firm ${'ABCDEFG'[index]} Ltd`,
      `${String(day).padStart(2, '0')}/03/2026`,
      money(cents),
      'paid',
    ];
    rows.push({ cells: padded(FAULTS[fault](cells), 'x'), struck: fault === 'struck' });
    [all, group] = [all + cents, group + cents];
    if (after === 'blank') add(['', '', '', '', '']);
    if (after === 'header') rows.push({ cells: names });
    if (after === 'heading') add(['Other payments', '', '', '', '']);
    if (after === 'subtotal') add(['Subtotal', '', '', money(group), '']);
    if (after === 'subtotal') group = 0;
  }
  if (ending === 'total' || ending === 'wrongTotal')
    add(['Total', '', '', money(all + (ending === 'total' ? 0 : 100)), '']);
  if (ending === 'note') add(['* All amounts exclude tax', '', '', '', '']);
  if (ending === 'table') rows.push({ cells: [''] }, { cells: ['depot', 'city'] }, { cells: ['D1', 'Ghent'] });
  return rows;
}

async function built({ format, tables, secondSheet, isDamaged, hasSettings }, number) {
  const mark = format === 'semicolon' ? ',' : '.';
  const options = hasSettings ? { decimal: mark, date_format: 'DD/MM/YYYY' } : undefined;
  const sheets = tables
    .slice(0, format === 'xlsx' ? 2 : 1)
    .map((each, at) => ({ name: at === 0 ? 'pay' : secondSheet, rows: rowsOf(each, `P${number}${at}`, mark) }));
  const filledRows = Object.fromEntries(
    sheets.map(({ name, rows }) => [name, rows.filter(({ cells }) => cells.some(Boolean)).length]),
  );
  if (format === 'xlsx') {
    const styled = ({ cells, struck }) => ({ cells: cells.map((value) => ({ value, struck })) });
    const content = await buffer(writeWorkbook(sheets.map(({ name, rows }) => ({ name, rows: rows.map(styled) }))));
    return { name: `pay_${number}.xlsx`, content, options, filledRows };
  }
  const lines = sheets[0].rows.map(({ cells }) =>
    cells.map((cell) => (cell.includes(',') ? `"${cell}"` : cell)).join(format === 'comma' ? ',' : ';'),
  );
  const content = Buffer.concat([Buffer.from(lines.join('\n')), Buffer.from(isDamaged ? [0xe9, 0x0a] : [])]);
  return { name: `pay_${number}.csv`, content, options, filledRows };
}

export const deliveries = fc.array(file, { minLength: 1, maxLength: 3 });

/** `filledRows` counts the rows of each sheet that are not empty. */
export const filesOf = (delivery) => Promise.all(delivery.map(built));
