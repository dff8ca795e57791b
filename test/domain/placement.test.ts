import { expect, test } from 'vitest';
import { placeFiles } from '../../domain/files/placement.ts';
import { afterUpload } from '../../domain/files/replacement.ts';

const table = (name, more = {}) => ({ name, type: 'table', required: true, ...more });
const notice = { name: 'notice', type: 'document', required: false };

function where(sources, ...files) {
  const delivered = files.map((file) => ({
    sha256: '',
    bytes: 0,
    ...(typeof file === 'string' ? { name: file } : file),
  }));
  const { placements, unplaced } = placeFiles(delivered, sources);
  return [
    ...placements.map(({ source, sheet }) => (sheet ? `${source}:${sheet}` : source)),
    ...unplaced.map(({ reason }) => reason),
  ];
}

test('the longest match wins, whatever the case and the word breaks', () => {
  const sources = [table('calendar'), table('calendar_dates')];
  expect(where(sources, 'calendar_dates.txt', 'Calendar Dates 2026.csv', 'feed/calendar.txt')).toEqual([
    'calendar_dates',
    'calendar_dates',
    'calendar',
  ]);
});

test('a file that fits no source, ties or names an unknown one is not placed', () => {
  const sources = [table('a', { match: '*.csv' }), table('b', { match: 'data*' })];
  expect(where(sources, 'x.txt', 'data.csv', { name: 'x.csv', source: 'c' })).toEqual([
    'no-match',
    'tie',
    'unknown-source',
  ]);
});

test.each([
  ['ord-[0-9]?.{csv,xlsx}', 'ORD-12.xlsx', true],
  ['ord-[!0-9].csv', 'ord-1.csv', false],
  ['a.b', 'aXb', false],
  ['*a*a*a*a*a*a*a*a*a*b', 'a'.repeat(200), false],
])('the glob %s', (match, name, fits) => {
  expect(where([table('one', { match })], name)).toEqual([fits ? 'one' : 'no-match']);
});

test('any file goes to the only source, and raw.txt to the only document', () => {
  expect(where([table('stock')], 'export (3).csv')).toEqual(['stock']);
  expect(where([table('stock'), notice], 'raw.txt')).toEqual(['notice']);
});

test('a workbook feeds the sources that its sheets are named after', () => {
  const sources = [table('orders'), table('customers')];
  expect(where(sources, { name: 'orders.xlsx', sheets: ['Customers', 'orders', 'orders #2'] })).toEqual([
    'customers:Customers',
    'orders:orders',
    'orders:orders #2',
  ]);
  expect(where(sources, { name: 'orders.xlsx', sheets: ['Sheet1', 'customers'] })).toEqual([
    'customers:customers',
    'orders:Sheet1',
  ]);
  expect(where(sources, { name: 'all.xlsx', sheets: ['orders', 'customers'], except: ['orders'] })).toEqual([
    'customers:customers',
  ]);
});

test("sources that share a sheet's name are told apart by the file's", () => {
  const sources = [table('orders', { sheet: 'Data' }), table('customers', { sheet: 'Data' })];
  expect(where(sources, { name: 'customers.xlsx', sheets: ['Data'] })).toEqual(['customers:Data']);
});

test("an archive feeds nothing itself, and an e-mail's text is the cover letter", () => {
  const sources = [table('orders'), notice];
  expect(where(sources, { name: 'orders.zip', envelope: 'archive' })).toEqual([]);
  expect(where(sources, { name: 'orders.eml', envelope: 'mail' }, 'orders.csv')).toEqual(['orders', 'notice']);
  expect(where(sources, { name: 'orders.eml', envelope: 'mail' }, 'notice.pdf')).toEqual(['notice']);
});

test('takes no picture of a mail for a table, unless it may be all that came for a source', () => {
  const source = (name, type = 'table') => ({ name, type, required: true });
  const mail = { name: 'm.eml', sha256: 'm', bytes: 1, envelope: 'mail' };
  const ignored = (names, sources) => {
    const attached = names.map((name) => ({ name, sha256: name, bytes: 1, from: mail.name }));
    return placeFiles([mail, ...attached], sources).ignored.map(({ name }) => name);
  };
  const [payments, refunds, invoice] = [source('payments'), source('refunds'), source('invoice', 'document')];
  expect(ignored(['feb.csv', 'image001.png', 'logo.JPG'], [payments])).toEqual(['image001.png', 'logo.JPG']);
  expect(ignored(['image001.png', 'screenshot.png'], [payments])).toEqual(['image001.png']);
  expect(ignored(['payments.csv', 'logo.gif', 'refunds.png'], [payments, refunds])).toEqual(['logo.gif']);
  expect(ignored(['payments.csv', 'image001.png', 'IMG_7.jpg'], [payments, invoice])).toEqual(['image001.png']);
  expect(ignored(['scan.png'], [invoice])).toEqual([]);
});

test("a mail's fix replaces the table that came beside a picture, and a signature alone replaces nothing", () => {
  const contract = { sources: [table('payments')] };
  const mail = (from, ...names) => [
    { name: from, sha256: from, bytes: 1, envelope: 'mail' },
    ...names.map((name) => ({ name, sha256: from + name, bytes: 1, from })),
  ];
  const fedAfter = (files) => {
    const after = afterUpload({ files: mail('1.eml', 'feb.csv', 'image001.png', 'logo.png'), contract }, { files });
    const { placements, unplaced } = placeFiles(after.files, contract.sources);
    return [...placements, ...unplaced].map(({ file }) => file.name).concat(after.candidates);
  };
  expect(fedAfter(mail('2.eml', 'fixed.csv', 'image001.png', 'logo.png'))).toEqual(['fixed.csv']);
  expect(fedAfter([{ name: 'fixed.csv', sha256: 'f', bytes: 1 }])).toEqual(['fixed.csv']);
  expect(fedAfter(mail('2.eml', 'image001.png'))).toEqual(['feb.csv']);
});

test('document sources that fit a file equally well each read it, also out of a mail or under a second name', () => {
  const [head, lines] = ['head', 'lines'].map((name) => ({ ...notice, name, match: '*-bill.pdf' }));
  const both = ['head', 'lines'];
  expect(where([head, lines], 'a-bill.pdf')).toEqual(both);
  expect(where([head, lines], { name: 'a.eml', envelope: 'mail' }, { name: 'a-bill.pdf', from: 'a.eml' })).toEqual(
    both,
  );
  expect(where([head, lines], { name: 'a-bill (2).pdf', sent_as: 'a-bill.pdf' })).toEqual(both);
  expect(where([head, lines], { name: 'a-bill.pdf', source: 'head' })).toEqual(['head']);
  expect(where([head, { ...lines, match: '*.pdf' }], 'a-bill.pdf')).toEqual(['head']);
  expect(where([head, { ...lines, type: 'table' }], 'a-bill.pdf')).toEqual(['tie']);
});
