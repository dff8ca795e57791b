// Pulling a run whose graph has been dropped.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { openStore } from '../../adapters/store/index.ts';
import { loadManifest } from '../../engines/pipeline/package/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { loadSession, writeSessionFile } from '../../storage/sessions/index.ts';
import { fileOfBlob } from '../support/blobs.ts';
import { readCrates, startModelServer } from '../support/model-server.ts';
import { paymentsContract, paymentsCsv } from '../support/payments.ts';
import { scratch } from '../support/scratch.ts';
import { deliver, startServer, uploads } from '../support/server.ts';
import { eventually, example } from '../support/sessions.ts';

const model = await startModelServer({ answer: readCrates });
const server = await startServer({ env: model.env });
afterAll(() => Promise.all([server.stop(), model.close()]));
const { api } = server;
const STORE = join(server.data, 'store');

const LISTS = example('packing-list/contract.yaml').replace('signoff: auto', '');
const list = (kg) => uploads({ 'list.txt': `Crate A-1 weighs ${kg} kg.\nCrate A-2 weighs 5 kg.` });
const settled = (session) => api.getSession({ session, wait: 60 });

async function pulled(session, run) {
  const folder = join(scratch(), 'package');
  const outcome = await server.cli('pull', session, folder, '--run', String(run));
  return {
    ...outcome,
    has: (name) => existsSync(join(folder, name)),
    read: (name) => readFileSync(join(folder, name), 'utf8'),
  };
}

const graphOf = async (session) => (await api.downloadArtifact({ session, name: 'graph.ttl' })).text();

/** Sends each set of files, and waits until the first run's graph has gone. */
async function supersede(session, ...later) {
  for (const files of later) {
    await api.upload({ session, files, run: true });
    await settled(session);
  }
  const { artifacts } = await api.listArtifacts({ session, run: 1 });
  const graphs = artifacts.filter(({ name }) => name.startsWith('graph.'));
  await eventually(() =>
    expect(graphs.map((each) => fileOfBlob(STORE, session, each))).toEqual([undefined, undefined]),
  );
}

it("makes a document's runs again from the model's replies, with their corrections, and asks no model", async () => {
  await api.pushContract({ files: uploads({ 'contract.yaml': LISTS }) });
  const { id } = await deliver(api, list(10), { contract: 'packing-list' });
  const graphs = [await graphOf(id)];
  async function after(...command) {
    expect(await server.cli(...command)).toMatchObject({ code: 0 });
    await settled(id);
    graphs.push(await graphOf(id));
  }
  await after('correct', id, '--record', 'A-1', '--set', 'kg=11', '--reason', 'weighed again');
  // The second answer lacks a crate.
  model.script.push({ records: [{ id: 'A-1', kg: '10' }] });
  await after('run', id, '--fresh');
  await api.pushContract({ files: uploads({ 'contract.yaml': LISTS.replace('one record', 'a record') }), force: true });
  await supersede(id, list(20), list(30));

  const calls = model.calls.length;
  expect(new Set(graphs).size).toBe(3);
  for (const [at, graph] of graphs.entries()) {
    const { code, stderr, read } = await pulled(id, at + 1);
    expect([code, stderr, read('graph.ttl')]).toEqual([0, '', graph]);
  }
  expect(model.calls).toHaveLength(calls);
});

const payments = (period, ...keys) => uploads({ 'payments.csv': paymentsCsv(period, keys) });

it('makes a run again as it was, although the deliveries that it was compared with have changed', async () => {
  const more = 'rules: { grows: { assert: "size(Payment) > size(previous.Payment)" } }';
  await api.pushContract({ files: uploads(paymentsContract('compared', { more })) });
  await api.addSupplier({ name: 'Leeds' });
  const submit = (period, ...keys) =>
    deliver(api, payments(period, ...keys), { contract: 'compared', supplier: 'Leeds', period });
  const january = await submit('2026-01', 'A', 'B');
  for (const action of ['confirm', 'approve', 'export']) await api[action]({ session: january.id });
  await settled(january.id);
  const { id, health } = await submit('2026-02', 'A', 'A');
  const graph = await graphOf(id);
  await api.retract({ session: january.id, reason: 'Wrong' });
  await supersede(id, payments('2026-02', 'C'), payments('2026-02', 'D'));
  const { code, stderr, read } = await pulled(id, 1);
  expect([health, code, stderr, read('graph.ttl')]).toEqual(['blocked', 0, '', graph]);
});

it('gives all but the graph of a run that another engine made, and says why', async () => {
  await api.pushContract({ files: uploads(paymentsContract('upgraded')) });
  await api.addSupplier({ name: 'York' });
  const files = uploads({ 'payments.csv': paymentsCsv('2026-01', ['A'], 'much') });
  const { id: session } = await deliver(api, files, { contract: 'upgraded', supplier: 'York', period: '2026-01' });
  await supersede(session, payments('2026-01', 'B'), payments('2026-01', 'C'));
  await api.withdraw({ session });
  await settled(session);
  const store = await openStore({ kind: 'folder', path: STORE });
  const [stored, artifacts] = [await loadSession(store, session), sessionArtifacts(store, session)];
  const [first] = stored.runs;
  first.manifest = await artifacts.saveManifest({ ...(await loadManifest(artifacts, first.manifest)), engine: '0' });
  await writeSessionFile(store, stored);

  const gone = {
    problem: { status: 410, code: 'engine-changed', detail: expect.stringContaining('Run 1 was superseded') },
  };
  await expect(api.downloadArtifact({ session, run: 1, name: 'graph.ttl' })).rejects.toMatchObject(gone);
  expect(await api.listFindings({ session, run: 1, rows: true })).toMatchObject({ findings: [{ value: 'much' }] });
  const { code, stderr, has, read } = await pulled(session, 1);
  expect([code, stderr]).toEqual([3, expect.stringContaining('The engine has changed')]);
  expect([has('graph.ttl'), read('findings.jsonl'), read('sources/payments/raw.csv')]).toEqual([
    false,
    expect.stringContaining('much'),
    expect.stringContaining('much'),
  ]);
  for (const words of [
    ['findings', session, '--run', '1'],
    ['account', session, '--run', '1'],
    ['diff', session],
  ])
    expect(await server.cli(...words)).toMatchObject({ stderr: '' });
  for (const operation of ['feedbackWorkbook', 'listEntities'])
    await expect(api[operation]({ session, run: 1 })).rejects.toMatchObject(gone);
});
