import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { readBacktest, startBacktest } from '../../../services/api/backtests.ts';
import { scratch } from '../../support/scratch.ts';

const DRAFT = { contract: { name: 'orders', version: '1' }, files: new Map() };
const USAGE = { calls: 0, input_tokens: 0, output_tokens: 0 };

/** An API with six past deliveries and a pool of three, whose jobs are `trial`. */
function apiWith(trial) {
  const [folder, stored] = [scratch(), new Map()];
  const page = { sessions: Array.from({ length: 6 }, (_, id) => ({ id: `s${id}` })), next_cursor: null };
  return {
    config: { pool: { size: 3 } },
    log: { error() {} },
    pool: { run: (_, input) => trial(input) },
    store: {
      read: async (key) => stored.get(key),
      write: async (key, bytes) => stored.set(key, bytes),
      scratchPath: async () => join(folder, randomUUID()),
    },
    sessions: {
      list: async () => page,
      finished: async () => page,
      settled: async () => ({ manifest: {}, digest: 'd', files: [] }),
    },
  };
}

async function backtest(api) {
  const { id } = await startBacktest(api, DRAFT, { limit: 10, ask_model: false });
  return vi.waitUntil(async () => {
    const read = await readBacktest(api, id);
    return read.status !== 'running' && read;
  }, 20_000);
}

it('leaves a process of the pool free, however many back-tests run', async () => {
  let [running, most] = [0, 0];
  const api = apiWith(async () => {
    most = Math.max(most, ++running);
    await sleep(20);
    running--;
    return { before: 'ready', after: 'ready', rules: [], usage: USAGE };
  });
  const ended = await Promise.all([backtest(api), backtest(api), backtest(api)]);
  expect(ended).toMatchObject(Array(3).fill({ status: 'finished', unchanged: 6 }));
  expect(most).toBe(2);
});

it('runs the next back-test after one that a fault has stopped', async () => {
  let isBroken = true;
  const api = apiWith(async () => {
    if (isBroken) throw new Error('The disk is full');
    return { skipped: 'No reason' };
  });
  expect(await backtest(api)).toMatchObject({ status: 'failed' });
  isBroken = false;
  expect(await backtest(api)).toMatchObject({ status: 'finished', done: 6 });
});
