import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openOutlets } from '../../../adapters/dispatch/index.ts';
import { chunksOf } from '../../../engines/base/bytes/index.ts';
import { scratch } from '../../support/scratch.ts';

const targetAt = (path) => openOutlets({ targets: { out: { type: 'folder', path } } }).targets.get('out');

function parcelOf(contents, missing = []) {
  const folder = scratch(contents);
  const files = [...Object.keys(contents), ...missing].map((name) => ({
    name,
    path: join(folder, name),
    chunks: () => chunksOf(join(folder, name)),
  }));
  return { session: 's-1', files };
}

const CONTENTS = { 'data/order.csv': 'id\n1\n', 'SHA256SUMS.sig': 'signed' };

it('delivers once, however many tries overlap', async () => {
  const root = join(scratch(), 'new');
  const parcel = parcelOf(CONTENTS);
  const attempts = [...(await Promise.all([1, 2, 3].map(() => targetAt(root)(parcel)))), await targetAt(root)(parcel)];
  expect(attempts).toEqual(Array(4).fill({ ok: true, receipt: join(root, 's-1') }));
  expect(readdirSync(root, { recursive: true }).sort()).toEqual([
    '.incoming',
    's-1',
    's-1/SHA256SUMS.sig',
    's-1/data',
    's-1/data/order.csv',
  ]);
  writeFileSync(join(root, 's-1/data/order.csv'), 'edited by the receiver');
  expect(readFileSync(parcel.files[0].path, 'utf8')).toBe('id\n1\n');
});

it('shows nothing of a copy that fails halfway', async () => {
  const root = scratch();
  await expect(targetAt(root)(parcelOf(CONTENTS, ['gone']))).rejects.toThrow('ENOENT');
  expect(readdirSync(root, { recursive: true })).toEqual(['.incoming']);
});

it('never replaces something else of the same name', async () => {
  const root = scratch({ 's-1/SHA256SUMS.sig': 'another' });
  expect(await targetAt(root)(parcelOf(CONTENTS))).toMatchObject({ ok: false, final: true });
  expect(readdirSync(join(root, 's-1'))).toEqual(['SHA256SUMS.sig']);
});

it('fails for good, too, where a file has that name', async () => {
  const attempt = await targetAt(scratch({ 's-1': 'a note' }))(parcelOf(CONTENTS));
  expect(attempt).toMatchObject({ ok: false, final: true, message: expect.stringContaining('holds something else') });
});
