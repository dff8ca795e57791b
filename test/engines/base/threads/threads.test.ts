import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { ordersWorkload } from '../../../../bench/workloads/orders.ts';
import { check } from '../../../../engines/pipeline/jobs/check.ts';
import { quietContext, waybill } from '../../../support/check.ts';
import { scratch } from '../../../support/scratch.ts';

const built = join(scratch(), 'calls.mjs');
buildSync({
  entryPoints: ['test/engines/base/threads/calls.thread.ts'],
  outfile: built,
  bundle: true,
  platform: 'node',
  format: 'esm',
});
const { count, fail, hasCode } = await import(built);
const LARGE = { bytes: 2 ** 30 };

describe.runIf(availableParallelism() > 1)('with a second core', () => {
  test('large work goes to a thread, small work does not, and both answer alike', async () => {
    const [there, here] = await Promise.all([count(20_000, LARGE), count(20_000, { bytes: 1 })]);
    expect([there.isMainThread, here.isMainThread]).toEqual([false, true]);
    expect(there.numbers).toEqual(here.numbers);
  });

  test('a thread that was started ahead serves one call, and the next call has another', async () => {
    count.prepare(LARGE);
    const answers = await Promise.all([count(1, LARGE), count(2, LARGE)]);
    expect(answers.map(({ numbers }) => numbers[0].length)).toEqual([1, 2]);
  });

  test('whatever ends a thread fails its call, and an error keeps its code', async () => {
    await expect(fail('usage', LARGE)).rejects.toSatisfy((error) => hasCode(error, 'usage'));
    await expect(fail('dropped', LARGE)).rejects.toMatchObject({ code: 'package.damaged', missing: 'abc' });
    await expect(fail('disk', LARGE)).rejects.toMatchObject({ code: 'ENOSPC', message: 'The disk is full' });
    await expect(fail('exit', LARGE)).rejects.toThrow('ended without an answer');
  });

  test('the built program makes the same package on its threads as the sources make in place', async () => {
    const { contract, tables } = ordersWorkload(scratch(), 40_000, { faults: false });
    // Long cells make the file large enough for a thread of its own.
    const orders = tables[1].path;
    const lines = readFileSync(orders, 'utf8').trimEnd().split(/\r?\n/);
    const added = (at) => (at === 0 ? 'note' : `${'é'.repeat(200)}${at % 999}`);
    writeFileSync(orders, lines.map((line, at) => `${line},${added(at)}\n`).join(''));
    const [threads, inPlace] = [scratch(), scratch()];
    const files = tables.map(({ path }) => ({ name: basename(path), path }));
    const [{ code }] = await Promise.all([
      waybill(['check', contract, ...files.map(({ path }) => path), '--out', threads]),
      check({}, { contract, files, out: inPlace, scratch: scratch(), examples: 1 }, quietContext),
    ]);
    const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    expect([code, manifestIn(threads)]).toEqual([0, manifestIn(inPlace)]);
  });
});
