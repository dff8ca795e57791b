import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import yauzl from 'yauzl';
import { viewOf } from '../../../../domain/session/view.ts';
import { writeWorkbook } from '../../../../engines/output/workbooks/index.ts';
import { artifactsOf, inspectFolder } from '../../../../engines/pipeline/package/index.ts';
import { limitedReading } from '../../../../engines/pipeline/steps/reading-limit.ts';
import { checkDelivery, quietContext } from '../../../support/check.ts';
import { bookOf, engineSessions } from '../../../support/engine-session.ts';
import { supplierOf } from '../../../support/supplier.ts';

const contract = {
  sources: { rows: { type: 'table' }, letter: { type: 'document', required: false } },
  entities: { Row: { fields: { n: { type: 'integer' } } } },
  transformers: { rows: { from: 'rows', to: 'Row' }, letter: { from: 'letter', to: 'Row' } },
};

test('the sheets of a workbook share one opening and one copy of it', async () => {
  const sheets = ['rows', 'rows #2', 'rows #3', 'rows #4'].map((name, at) => ({
    name,
    rows: [{ cells: ['n'] }, { cells: [String(at)] }],
  }));
  const opened = vi.spyOn(yauzl, 'fromRandomAccessReaderPromise');
  onTestFinished(() => opened.mockRestore());
  const { stages, manifest, out } = await checkDelivery(contract, { 'all.xlsx': await buffer(writeWorkbook(sheets)) });
  expect(stages.transformed.records).toEqual({ Row: 4 });
  // Once to list its sheets, and once to read them.
  expect(opened).toHaveBeenCalledTimes(2);
  const raws = artifactsOf(manifest).filter(({ name }) => name.includes('/raw.'));
  expect(raws.map(({ name }) => name)).toEqual(['sources/rows/1/raw.xlsx']);
  appendFileSync(join(out, raws[0].name), '\n');
  expect((await inspectFolder(out, true)).state).toBe('received');
});

test('tables, documents and files that fit no source are read under the limit on time', async () => {
  const limited = vi.spyOn(quietContext, 'limited');
  onTestFinished(() => limited.mockRestore());
  await checkDelivery(contract, { 'rows.csv': 'n\n1\n', 'letter.txt': 'One', 'stray.csv': 'n\n2\n' });
  expect(limited.mock.calls.map(([what]) => what).filter((what) => what.startsWith('Reading'))).toEqual([
    'Reading the file letter.txt',
    'Reading the file rows.csv',
    'Reading the file stray.csv',
  ]);
});

test('a file waits for the one before it, until that one ends or has come to its scanned pages', async () => {
  const events = [];
  const read = (file, isScan = false) =>
    limitedReading(quietContext, file, async (progress) => {
      events.push(`${file} starts`);
      if (isScan) progress({ message: 'A page' });
      await new Promise((resolve) => setImmediate(resolve));
      events.push(`${file} ends`);
    });
  await Promise.all([read('a'), read('b', true), read('c')]);
  expect(events).toEqual(['a starts', 'a ends', 'b starts', 'c starts', 'b ends', 'c ends']);
});

const TWO_SOURCES = `
name: two
sources: { rows: {}, more: { required: false } }
entities: { Row: { fields: { n: { type: integer } } } }
transformers: { rows: { from: rows, to: Row }, more: { from: more, to: Row } }
`;

test('a file names its source once, however many of its sheets feed it', async () => {
  const { open } = await engineSessions(TWO_SOURCES);
  const session = await open({ 'all.xlsx': await bookOf({ rows: 'n\n1', 'rows #2': 'n\n2' }) });
  expect([session.records, viewOf(session).files[0].sources]).toEqual([{ Row: 2 }, ['rows']]);
});

test('a preview, the feedback workbook and recognition read a file again under the limit on time', async () => {
  const { deliver, jobs } = await supplierOf(TWO_SOURCES);
  const run = await deliver({ 'rows.xlsx': await bookOf({ Data: 'n\n1\n2', Other: 'x,y\na,b' }) });
  const limited = vi.spyOn(quietContext, 'limited');
  onTestFinished(() => limited.mockRestore());
  const profile = { layouts: [{ source: 'rows', header: ['n'], columns: [] }], codes: [] };
  const files = [{ ...run.input.files[0], name: 'unknown.xlsx' }];
  for (const [job, file] of [
    [() => run.preview({ header_rows: 2 }), 'rows.xlsx'],
    [run.feedback, 'rows.xlsx'],
    [() => jobs.sourcesByLayout({ ...run.input, files, profile }, quietContext), 'unknown.xlsx'],
  ]) {
    limited.mockClear();
    await job();
    expect(limited.mock.calls.map(([what]) => what)).toEqual([`Reading the file ${file}`]);
  }
});
