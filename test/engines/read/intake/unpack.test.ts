import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { endsInLine } from '../../../../engines/read/intake/index.ts';
import { upload } from '../../../support/intake.ts';
import { zipOf } from '../../../support/tables.ts';
import { mail } from '../documents/files.ts';

const XLSX = readFileSync('test/fixtures/cases/13-date-no-zone.xlsx');
const CENTRAL_HEADER = 'PK\x01\x02';

it('leaves a plain file and a Word file as they are', async () => {
  for (const content of ['a\n1', await zipOf([['[Content_Types].xml', '<Types/>']])]) {
    expect((await upload('a', content)).files.map(Object.keys)).toEqual([['name', 'sha256', 'bytes']]);
  }
});

it('lists the members of an archive, without clutter and with its settings', async () => {
  const names = ['may/a.csv', 'may/a.csv', '__MACOSX/may/._a.csv', 'may/.DS_Store', 'may/~$b.xlsx'];
  const zip = await zipOf([
    ...names.map((name, index) => [name, `a\n${index}`]),
    ['in.zip', await zipOf([['é.xlsx', XLSX]])],
  ]);
  const { files, pathOf } = await upload('all.zip', zip, { options: { decimal: ',' } });
  expect(files).toMatchObject([
    { name: 'all.zip', envelope: 'archive' },
    { name: 'may/a.csv', from: 'all.zip', options: { decimal: ',' } },
    { name: '2/may/a.csv' },
    { name: 'in.zip', envelope: 'archive' },
    { name: 'é.xlsx', from: 'in.zip', sheets: ['S'] },
  ]);
  expect(readFileSync(pathOf(files[2]), 'utf8')).toBe('a\n1');
});

it('makes a plain label of a name that leads out of its folder', async () => {
  const zip = (await zipOf([['up/up/a.csv', 'a']])).toString('latin1').replaceAll('up/up/', '..\\../');
  expect((await upload('a.zip', Buffer.from(zip, 'latin1'))).files[1].name).toBe('a.csv');
});

it('opens an e-mail with attachments', async () => {
  const attachment = 'Content-Type: text/csv\nContent-Disposition: attachment; filename="a.csv"\n\na\n1';
  const mail = `Subject: May\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nHello\n--b\n${attachment}\n--b--\n`;
  const { files } = await upload('may.eml', mail, { source: 'notice' });
  expect(files).toMatchObject([
    { envelope: 'mail', source: 'notice' },
    { name: 'a.csv', from: 'may.eml' },
  ]);
  expect(files[1].source).toBeUndefined();
});

it('takes no attachment out of an e-mail that is cut short', async () => {
  const whole = mail([['Content-Type: text/csv; name=a.csv', 'a\n1\n2345']]);
  for (const end of ['345', '2345', '\r\n--b--']) {
    const { files } = await upload('may.eml', whole.slice(0, whole.lastIndexOf(end)));
    expect(files).toMatchObject([{ problem: expect.stringContaining('cut short') }]);
  }
});

it.each([
  ['a,b\r\n1,2\r\n', false],
  ['a,b\r\n1,2\r\n\x1a', false],
  [Buffer.from('\ufeffa\n1\n', 'utf16le'), false],
  ['[{"a":1}]', false],
  ['<?xml version="1.0"?><a/>', false],
  ['--b\n\nHello\n--b--', false],
  [XLSX, false],
  ['a,b\n1,2', true],
  ['a,b\n1,[2]', true],
  ['{"a":1}\n{"a":', true],
  [`a,b\n1,2\n${'\0'.repeat(99)}`, true],
])('tells whether a file ends within a line of text: %#', (content, ends) => {
  expect(endsInLine(Buffer.from(content))).toBe(ends);
});

/** An archive with one field of its member's central header overwritten. */
async function patched(offset, value) {
  const zip = await zipOf([['a.csv', 'a\n'.repeat(1000)]]);
  zip.writeUInt32LE(value, zip.indexOf(CENTRAL_HEADER) + offset);
  return zip;
}
const nested = async (depth) =>
  zipOf([['a.zip', depth === 0 ? await zipOf([['a.csv', 'a']]) : await nested(depth - 1)]]);

it.each([
  ['cut short', async () => (await zipOf([['a.csv', 'a']])).subarray(0, 40), /damaged/],
  ['empty', () => zipOf([]), /no files/],
  ['encrypted', () => patched(8, 0x00080001), /password/],
  ['changed', () => patched(16, 1), /damaged/],
  ['longer than it says', () => patched(24, 10), /damaged/],
  ['too large', () => patched(24, 2 ** 31), /1,073,741,824 bytes/],
  [
    'too full',
    () =>
      zipOf(
        Array.from({ length: 1001 }, (_, index) => [`${index}`, '']),
        { compress: false },
      ),
    /1,000 files/,
  ],
  ['too deep', () => nested(3), /3 archives/],
])('says so when an archive is %s', async (_, make, problem) => {
  const { files } = await upload('all.zip', await make());
  expect(files.at(-1).problem).toMatch(problem);
  expect(files.at(-1).envelope).toBeUndefined();
});
