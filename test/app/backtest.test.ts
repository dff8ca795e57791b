import { join } from 'node:path';
import { serialize } from 'node:v8';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { loadDraft } from '../../app/contracts/push.ts';
import { purge } from '../../app/sessions/purge.ts';
import { trySession } from '../../app/triage/backtest.ts';
import { parsedSources } from '../../engines/output/browse/index.ts';
import { backtest } from '../../engines/pipeline/jobs/backtest.ts';
import { loadManifest } from '../../engines/pipeline/package/index.ts';
import { sessionStorage } from '../../storage/session-storage.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { loadSession } from '../../storage/sessions/index.ts';
import { draftKey } from '../../storage/triage/backtests.ts';
import { quietContext } from '../support/check.ts';
import { readCrates, startModelServer } from '../support/model-server.ts';
import { scratch } from '../support/scratch.ts';
import { eventually, example, openBench } from '../support/sessions.ts';
import { useTemporal } from '../support/temporal.ts';

const CONTRACT = example('packing-list/contract.yaml').replace('signoff: auto', '');
const STRICTER = CONTRACT.replace('<= 12000', '<= 15');
const REWORDED = CONTRACT.replace('Each crate is one record.', 'One record for each crate.');

const temporal = useTemporal();
let model;
let bench;
let light: string;
let heavy: string;

beforeAll(async () => {
  model = await startModelServer({ answer: readCrates });
  bench = await openBench(temporal.address, scratch(), { env: model.env });
  await bench.push({ 'contract.yaml': CONTRACT });
  light = await bench.submit('packing-list', { 'list.txt': 'Crate A-1 weighs 10 kg.' });
  heavy = await bench.submit('packing-list', { 'list.txt': 'Crate A-2 weighs 20 kg.' }, { supplier: 'Heavy Goods' });
  await Promise.all([light, heavy].map(bench.settled));
});
afterAll(() => Promise.all([bench?.close(), model?.close()]));

async function start(yaml: string, ask_model = false, model?: string) {
  const draft = await loadDraft(bench, [
    { name: 'contract.yaml', path: join(scratch({ 'contract.yaml': yaml }), 'contract.yaml'), bytes: yaml.length },
  ]);
  return (await bench.sessions.startBacktest(draft, { limit: 10, ask_model, model })).id;
}

async function ended(id: string) {
  await bench.client.workflow.getHandle(`backtest:${id}`).result();
  return bench.sessions.backtestProgress(id);
}

it('waits for a worker of its queue, and then shows what the draft changes', async () => {
  await bench.stopWorker();
  const main = await bench.newWorker({ queues: ['main'] });
  const id = await start(STRICTER);
  const workflow = bench.client.workflow.getHandle(`backtest:${id}`);
  await eventually(async () => expect((await workflow.describe()).raw.pendingActivities).toHaveLength(1));
  expect(await bench.sessions.backtestProgress(id)).toMatchObject({ status: 'running', done: 0 });
  const large = await bench.newWorker({ queues: ['large'] });
  expect(await ended(id)).toMatchObject({
    ...{ status: 'finished', total: 2, tried: 2, unchanged: 1, skips: [] },
    changes: [{ session: heavy, supplier: 'Heavy Goods', before: 'ready', after: 'blocked' }],
  });
  expect(await bench.store.list('drafts')).toEqual([]);
  await Promise.all([main.stop(), large.stop()]);
  await bench.startWorker();
});

it('does not count as tried what needs the model', async () => {
  expect(await ended(await start(REWORDED))).toMatchObject({ done: 2, tried: 0, unchanged: 0, changes: [] });
});

it("does not show the model's failure as the draft's effect", async () => {
  model.answer = () => ({ status: 401, body: { error: { message: 'Incorrect API key' } } });
  const skip = { reason: expect.stringContaining('The model failed') };
  expect(await ended(await start(REWORDED, true))).toMatchObject({ tried: 0, changes: [], skips: [skip, skip] });
  model.answer = readCrates;
  expect(await ended(await start(REWORDED, true))).toMatchObject({ tried: 2, unchanged: 2, usage: { calls: 2 } });
});

async function rerun(more = {}) {
  const { id } = await bench.sessions.startRerun(
    { contract: 'packing-list', outdated: true, ...more },
    { actor: 'steward' },
  );
  await bench.client.workflow.getHandle(`rerun:${id}`).result();
  return bench.sessions.rerunProgress(id);
}

it('leaves as they are, in a bulk rerun, the sessions that need the model', async () => {
  const calls = model.calls.length;
  await bench.push({ 'contract.yaml': CONTRACT.replace('12000', '11000') });
  expect(await rerun()).toMatchObject({ skipped: 0, health: { ready: 2 } });
  await bench.push({ 'contract.yaml': REWORDED });
  expect(await rerun()).toMatchObject({ skipped: 2, health: {} });
  expect(await bench.sessions.get(light)).toMatchObject({ health: 'ready', runs: { length: 2 } });
  expect(model.calls).toHaveLength(calls);
  expect(await rerun({ ask_model: true })).toMatchObject({ skipped: 0, health: { ready: 2 } });
});

it('forgets a purged session', async () => {
  const id = await start(REWORDED.replace('<= 12000', '<= 15'));
  expect((await ended(id)).changes).toHaveLength(1);
  await bench.send(heavy, 'withdraw');
  await purge({ ...bench, temporal: bench }, [await loadSession(bench.store, heavy)]);
  expect(await bench.sessions.backtestProgress(id)).toMatchObject({ status: 'finished', total: 1, changes: [] });
  expect(await bench.db.selectFrom('rerun_sessions').select('session_id').distinct().execute()).toEqual([
    { session_id: light },
  ]);
});

it('scores a model by field on what people have confirmed, with their corrections', async () => {
  const scored = CONTRACT.replace('name: packing-list', 'name: scored');
  const text = 'Crate A-1 weighs 10 kg, or 12 kg with its lid.\nCrate A-2 weighs 20 kg.\nCrate A-3 weighs 30 kg.';
  const deliver = async (supplier: string) => {
    const id = await bench.submit('scored', { 'list.txt': `${text}\n${supplier}` }, { supplier });
    await bench.settled(id);
    return id;
  };
  await bench.push({ 'contract.yaml': `${scored}\nsignoff: auto` });
  await deliver('Unattended');
  await bench.push({ 'contract.yaml': scored });
  await deliver('Unconfirmed');
  const confirmed = await deliver('Confirmed');
  const { manifest } = await loadSession(bench.store, confirmed);
  const last = await loadManifest(sessionArtifacts(bench.store, confirmed), manifest);
  const change = { action: 'set', record: 'A-1', column: 'kg', value: '12' };
  const request = { folder: parsedSources(last)[0].folder, change, actor: 'steward', reason: 'with its lid' };
  const correction = await bench.pool.run('storeCorrection', { session: confirmed, manifest, ...request });
  await bench.send(confirmed, 'correct', { correction, run: true });
  await bench.settled(confirmed);
  await bench.send(confirmed, 'confirm');

  const counts = ({ fields }) => fields.map(({ source, ...score }) => Object.values(score));
  const calls = model.calls.length;
  const stored = (await ended(await start(scored))).extraction;
  expect(stored).toMatchObject({ models: ['test-model'], documents: 1 });
  expect(counts(stored)).toEqual([
    ['id', 3, 0, 0, 0],
    ['kg', 2, 1, 1, 0],
    ['packed_on', 0, 0, 0, 0],
  ]);
  expect(model.calls).toHaveLength(calls);

  model.answer = () => ({
    records: [
      { id: 'A-1', kg: '12' },
      { id: 'A-2', kg: '20' },
    ],
  });
  const other = (await ended(await start(scored, true, 'other-model'))).extraction;
  expect(model.calls.at(-1).body.model).toBe('other-model');
  expect(other).toMatchObject({ models: ['other-model'], documents: 1 });
  expect(counts(other)).toContainEqual(['kg', 2, 0, 0, 1]);

  await bench.send(confirmed, 'reopen', { reason: 'A second look' });
  expect((await ended(await start(scored))).extraction).toBeUndefined();

  // The sessions are chosen at the start, so this one is withdrawn while it waits for its turn.
  await bench.send(confirmed, 'confirm');
  await bench.stopWorker();
  const main = await bench.newWorker({ queues: ['main'] });
  const waiting = await start(scored);
  await bench.send(confirmed, 'withdraw');
  const large = await bench.newWorker({ queues: ['large'] });
  const { tried, extraction } = await ended(waiting);
  expect([tried, extraction]).toEqual([3, undefined]);
  await Promise.all([main.stop(), large.stop()]);
  await bench.startWorker();
});

it('tries the newer run of a session whose graph is dropped during its trial', async () => {
  model.answer = readCrates;
  const yaml = CONTRACT.replace('name: packing-list', 'name: overtaken');
  await bench.push({ 'contract.yaml': yaml });
  const list = (kg) => ({ 'list.txt': `Crate A-1 weighs ${kg} kg.` });
  const id = await bench.submit('overtaken', list(10));
  await bench.settled(id);
  const stricter = new Map([['contract.yaml', Buffer.from(yaml.replace('<= 12000', '<= 15'))]]);
  await bench.store.write(draftKey('overtaken'), serialize(stricter));

  const own = sessionArtifacts(bench.store, id);
  async function supersede(graph) {
    for (const kg of [20, 30]) {
      await bench.send(id, 'upload', { files: await bench.storeUploads(id, list(kg)), run: true });
      await bench.settled(id);
    }
    await eventually(async () => expect(await own.find(graph)).toBeUndefined());
  }
  // The first look at the graph decides that it can be reused.
  let looks = 0;
  async function find(artifact) {
    if (artifact.name === 'graph.bin' && ++looks === 2) await supersede(artifact);
    return own.find(artifact);
  }
  const storage = async () => ({ ...sessionStorage(bench.store), artifactsOf: () => ({ ...own, find }) });
  const run = (job, input) =>
    job === 'backtest' ? backtest({ storage }, input, quietContext) : bench.pool.run(job, input);
  const trial = await trySession({ ...bench, pool: { run } }, { id: 'overtaken', ask_model: 0 }, id);
  expect(trial).toMatchObject({ before: 'ready', after: 'blocked', rules: [{ rule: 'fits-one-truck' }] });
});
