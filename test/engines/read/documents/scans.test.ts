import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { uncertainIn } from '../../../../engines/read/documents/outdated.ts';
import { boxedWords, pagePicture } from '../../../../engines/read/documents/pages.ts';
import { settle } from '../../../../engines/read/documents/readers/ocr/compare.ts';
import { describeSuite } from '../../../support/suites.ts';
import { pdf, SCAN, words } from './files.ts';
import { drawn, scanOf } from './scans.ts';
import { sanitize } from './support.ts';

const CELLS = [
  ['Item', 'Name', 'Qty', 'Price'],
  ['A-1', 'Größe', '1', '-1,250.50'],
  ['A-2', 'Crème', '', '€7.05'],
];
const SHOWN = 'Item | Name | Qty | Price\nA-1 | Größe | 1 | -1,250.50\nA-2 | Crème | | €7.05';
const row = (y) => CELLS[y].map((text, x) => words(text.replace('€', '\x80'), 76 + 100 * x, 700 - 22 * y)).join('');
const grid = CELLS.flatMap((cells, y) => cells.map((_, x) => `${70 + 100 * x} ${693 - 22 * y} 100 22 re S\n`)).join('');
const TABLE = pdf([`70 693 400 22 re f 1 g ${row(0)} 0 g ${row(1)} ${row(2)} ${grid}`]);
const line = (text, flaws = { dpi: 120 }) => scanOf(pdf([words(text)]), flaws);

/** How much of the word's box, on the picture that the console shows, is dark. */
async function inkUnder(file, { text, sheets: [sheet] }, word) {
  const { box } = boxedWords(sheet, 0).words.find(({ start, end }) => text.slice(start, end) === word);
  const picture = sharp(await pagePicture(file, 0, sheet));
  const scale = (await picture.metadata()).width / sheet.width;
  const [left, top, right, bottom] = box.map((edge) => Math.round(edge * scale));
  const pixels = await picture
    .extract({ left, top, width: right - left, height: bottom - top })
    .greyscale()
    .raw()
    .toBuffer();
  return pixels.filter((shade) => shade < 128).length / pixels.length;
}

it('reads a ruled table with a dark header from a tilted, noisy photo that lies on its side', async () => {
  const photo = await scanOf(TABLE, { tilt: 93, blur: 0.5, noise: 8, dust: 0.0001, shadow: 0.25 });
  const file = await photo.withMetadata({ orientation: 3 }).jpeg().toBuffer();
  const read = await sanitize('photo', file);
  expect(read).toMatchObject({ text: SHOWN, findings: [] });
  expect(read.sheets[0].height).toBeGreaterThan(read.sheets[0].width);
  expect(await inkUnder(file, read, '-1,250.50')).toBeGreaterThan(0.1);
});

it('reads past grey hairlines, with the letters of seven languages, and doubts cells that touch', async () => {
  const lines = ['São Paulo', 'Besançon', 'blå', 'Tromsø', 'soporte y manual', '250Drukmeter', 'IQ-4595'];
  const ruled = lines.map(
    (text, y) => `${words(text, 72, 700 - 24 * y)} 60 ${711 - 24 * y} m 300 ${711 - 24 * y} l S\n`,
  );
  const scan = await scanOf(pdf([`0.6 G 0.4 w ${ruled.join('')}`]), { tilt: 1, blur: 0.6, noise: 8 });
  const { text, uncertain } = await sanitize('a.jpg', await scan.jpeg().toBuffer());
  expect(text.split(/\n+/).slice(0, 5)).toEqual(lines.slice(0, 5));
  expect(uncertain.slice(-2).map(({ start, end }) => text.slice(start, end))).toEqual([
    '250Drukmeter',
    expect.stringContaining('-4595'),
  ]);
});

it('boxes the words of a PDF that is drawn on its side', async () => {
  const file = pdf([`q 0 1 -1 0 900 0 cm ${words('Total 888')} Q`]);
  expect(await inkUnder(file, await sanitize('a.pdf', file), '888')).toBeGreaterThan(0.1);
});

it('reads the scans and pictures of a PDF, each word once, and names what it cannot read', async () => {
  const prose = Array.from({ length: 9 }, (_, index) => words('Keep it dry and upright', 72, 300 - 14 * index)).join(
    '',
  );
  const pasted = (await line('Crate M-7 weighs 30 kg')).extract({ left: 100, top: 180, width: 500, height: 100 });
  const { text, pages, findings } = await sanitize(
    'a.pdf',
    pdf([
      (await drawn(await line('Crate M-8 weighs 120 kg'))) + words('Received 4 May', 72, 20),
      `${await drawn(await line('Crate M-9 weighs 180 kg'))} 3 Tr ${words('Crate M-9 weighs 130 kg')}`,
      (await drawn(pasted, [60, 600, 300, 60])) + prose,
      SCAN,
      SCAN + words('Received', 72, 20),
    ]),
  );
  expect(pages.slice(0, 3).map((start, page) => text.slice(start, pages[page + 1]).trim())).toEqual([
    'Crate M-8 weighs 120 kg\n\nReceived 4 May',
    'Crate M-9 weighs 180 kg',
    `Crate M-7 weighs 30 kg\n${'\nKeep it dry and upright'.repeat(9)}`,
  ]);
  expect(findings).toMatchObject([4, 5].map((page) => ({ rule: 'document.scanned-page', severity: 'warning', page })));
});

it('reads a font that does not name its characters from its shapes', async () => {
  const read = await sanitize('a.pdf', readFileSync('test/fixtures/formats/unnamed-characters.pdf'));
  expect(read).toMatchObject({ text: 'Crate M-8 weighs 120 kg and is ready.', findings: [] });
});

it('reads each page of a TIFF, and says nothing of a blank one', async () => {
  const pages = await Promise.all(
    ['Crate M-8', '', 'Crate M-9'].map(async (text) => (await line(text)).png().toBuffer()),
  );
  const file = await sharp(pages, { join: { animated: true } })
    .tiff()
    .toBuffer();
  expect(await sanitize('fax.tif', file)).toMatchObject({ text: 'Crate M-8\n\f\n\n\f\nCrate M-9', findings: [] });
});

it('doubts a figure that has too few pixels for its signs to be told', async () => {
  const read = await sanitize('a.pdf', pdf([await drawn(await line('The balance is -428.23', { dpi: 72 }))]));
  expect(read.uncertain.at(-1).end).toBe(read.text.length);
});

it('refuses too many scanned pages or pixels before it reads any', async () => {
  const huge = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'white' } })
    .jpeg()
    .toBuffer();
  // Its header alone claims 12,000 by 12,000 pixels.
  huge.write('2ee02ee0', huge.indexOf('ffc0', 0, 'hex') + 5, 'hex');
  for (const file of [pdf(Array(101).fill(SCAN)), huge]) {
    expect((await sanitize('a', file)).findings).toMatchObject([{ rule: 'document.too-large' }]);
  }
});

it("doubts a scanner's own text where its picture cannot be read", async () => {
  const read = await sanitize('a.pdf', pdf([`${SCAN} 3 Tr ${words('120 kg')}`]));
  expect(read).toMatchObject({ text: '120 kg', uncertain: [{ start: 0 }, { start: 4 }] });
});

it.each([
  [{ '1.50': [96, 95] }, { points: '.' }, '1.50'],
  [{ 150: [96, 95] }, { points: '.' }, undefined],
  [{ 150: [96, 95], '1.50': [80, 70] }, { points: '.' }, '1.50'],
  [{ '1.250': [96, 95] }, { points: ',' }, undefined],
  [{ 7: [96, 95] }, { dashes: 1 }, undefined],
  [{ '—-7': [90], '-7': [60] }, { dashes: 1 }, '-7'],
  [{ 180: [40, 45] }, {}, undefined],
  [{ 180: [96, 90], 130: [85, 80] }, {}, undefined],
  [{ StraBe: [80, 70, 70], Straße: [96] }, {}, 'Straße'],
  [{ piece: [96, 95] }, { above: 2 }, undefined],
  [{ hötel: [94], hôtel: [94] }, { above: 1 }, undefined],
  [{ for: [93], för: [92] }, {}, undefined],
  [{ blå: [96], blá: [92], bla: [92] }, {}, 'blå'],
  [{ Gångjårn: [93], Gångjärn: [88] }, { above: 2 }, undefined],
  [{ facade: [96, 95] }, { descends: true }, undefined],
  [{ Nimes: [96, 95] }, { above: 1, wide: 1 }, undefined],
  [{ '1 025,77': [91], '1025,77': [85] }, { points: ',' }, '1 025,77'],
  [{ '2 150': [91], 2150: [85] }, {}, undefined],
])('of the readings %j on ink with %j, the certain one is %s', (readings, marks, certain) => {
  const seen = Object.entries(readings).flatMap(([text, confidences]) =>
    confidences.map((confidence) => [{ text, confidence, left: 0, right: 9 }]),
  );
  const [{ text, isUncertain }] = settle(seen, () => ({ dashes: 0, points: '', above: 0, wide: 0, ...marks }));
  expect(isUncertain ? undefined : text).toBe(certain);
});

it('doubts a value for an uncertain word in it or sign beside it, and not for its neighbours', () => {
  const text = 'wieghs 12 | ~ 7 | 1 250';
  const spanOf = (words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length });
  const document = { text, uncertain: ['wieghs', '~', '250'].map(spanOf) };
  expect(['12', '7', '1 250'].filter((value) => uncertainIn(document, spanOf(value)))).toEqual(['7', '1 250']);
});

describeSuite('real-pdfs', (folder) => {
  it('reads the picture of an invoice, with no doubt of its figures', async () => {
    const read = await sanitize('a.png', readFileSync(join(folder, 'SammyMaystoneLinesTest.png')));
    for (const part of ['Service A | 12 | $10.00 | $120.00', 'Service B | 5 | $1.50 | $7.50', 'Date: | Jan 1, 2022']) {
      const start = read.text.indexOf(part);
      expect([start > 0, uncertainIn(read, { start, end: start + part.length })], part).toEqual([true, undefined]);
    }
  });
});

it('keeps underscores', async () => {
  const scan = await line('Order po_number_123 of invoice_number_1', { dpi: 200 });
  expect((await sanitize('a.png', await scan.png().toBuffer())).text).toBe('Order po_number_123 of invoice_number_1');
});
