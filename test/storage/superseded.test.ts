// Dropping what superseded runs can make again, where it meets an undo, a backup and another engine.
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openDatabase } from '../../adapters/database/index.ts';
import { openStore } from '../../adapters/store/index.ts';
import { backUp } from '../../app/backup/backup.ts';
import { withRemaking } from '../../app/sessions/remake.ts';
import { supersededRuns } from '../../domain/run/superseded.ts';
import { DamagedArtifact, rangeOf } from '../../engines/base/bytes/index.ts';
import { currentHash } from '../../engines/base/hash/index.ts';
import {
  artifactNamed,
  artifactsOf,
  isIntact,
  loadManifest,
  openIntact,
} from '../../engines/pipeline/package/index.ts';
import { remake } from '../../engines/pipeline/steps/index.ts';
import { blobKeys, sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { loadSession, pruneRuns, writeSessionFile } from '../../storage/sessions/index.ts';
import { csv, shop } from '../engines/check/mend/support.ts';
import { quietContext } from '../support/check.ts';
import { engineSessions } from '../support/engine-session.ts';
import { scratch } from '../support/scratch.ts';

const ordersOf = (amounts) => ({
  'orders.csv': csv(
    'id,day,amount',
    [amounts].flat().map((amount, at) => `O${at + 1},2026-03-01,${amount}`),
  ),
});

/** A session that has had a run for each amount or list of amounts. Nothing has been dropped yet. */
async function sessionOf([first, ...later], yaml = shop(), contractFiles = {}) {
  const store = await openStore({ kind: 'folder', path: scratch() });
  const db = await openDatabase({ kind: 'sqlite', path: join(scratch(), 'waybill.db') });
  onTestFinished(() => db.destroy());
  const artifacts = sessionArtifacts(store, 's');
  const engine = await engineSessions(yaml, artifacts, contractFiles);
  let session = await engine.open(ordersOf(first));
  await writeSessionFile(store, session);
  async function upload(amount) {
    session = await engine.send(session, 'upload', { files: ordersOf(amount) });
    await writeSessionFile(store, session);
    return session;
  }
  for (const amount of later) await upload(amount);
  const remade = async (manifest, { sha256 }) =>
    remake(await engine.storage(), { session: 's', run: 1, manifest, sha256 }, quietContext);
  return { store, db, artifacts, session, upload, remade };
}

async function lacking(store, manifest) {
  const artifacts = sessionArtifacts(store, 's');
  const names = [];
  for (const each of artifactsOf(await loadManifest(artifacts, manifest)))
    if (!(await isIntact(artifacts, each))) names.push(each.name);
  return names.sort();
}

it('drops only what it can make again, and says so when another engine made that', async () => {
  const { store, db, artifacts, session, remade } = await sessionOf([-1, 2, 3]);
  const [{ manifest }] = session.runs;
  await pruneRuns({ store, db }, session);
  expect(await lacking(store, manifest)).toEqual(['graph.bin', 'graph.ttl', 'report.ttl', 'sources/orders/rows.bin']);

  const first = await loadManifest(artifacts, manifest);
  const graph = artifactNamed(first, 'graph.ttl');
  const changed = { code: 'engine-changed', message: expect.stringContaining('engine has changed') };
  await expect(remade(await artifacts.saveManifest({ ...first, engine: '2' }), graph)).rejects.toMatchObject(changed);
  await remade(manifest, graph);
  expect(await lacking(store, manifest)).toEqual(['report.ttl']);

  await store.remove(blobKeys('s', graph).remakeable);
  graph.sha256 = '0'.repeat(64);
  await expect(remade(await artifacts.saveManifest(first), graph)).rejects.toMatchObject(changed);
});

it.each([
  ['has an ontology', 'ontology: [kinds.ttl]', 'work/inferred.bin'],
  ['stopped for want of a period', 'period: { every: month }', 'graph.ttl'],
])('makes all of a run again that %s', async (_, setting, name) => {
  const kinds = '<ns#Order> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <ns#Deal> .';
  const { store, db, artifacts, session, remade } = await sessionOf([[1, 1], 2, 3], shop() + setting, {
    'kinds.ttl': kinds,
  });
  const [{ manifest }] = session.runs;
  await pruneRuns({ store, db }, session);
  const dropped = await lacking(store, manifest);
  expect(dropped).toContain(name);
  for (const each of dropped) await remade(manifest, artifactNamed(await loadManifest(artifacts, manifest), each));
  expect(await lacking(store, manifest)).toEqual([]);
});

it('tells a reader that has found a graph just before it is dropped which one is missing', async () => {
  const { store, db, artifacts, session } = await sessionOf([1, 2, 3]);
  const graph = artifactNamed(await loadManifest(artifacts, session.runs[0].manifest), 'graph.ttl');
  const found = await artifacts.find(graph);
  const find = async (artifact) => await artifacts.find(artifact).finally(() => pruneRuns({ store, db }, session));
  for (const read of [
    () => openIntact({ ...artifacts, find }, graph),
    async () => rangeOf(found),
    () => currentHash(found),
  ])
    await expect(read()).rejects.toMatchObject({ code: 'package.damaged', missing: graph.sha256 });
});

it('makes an artifact again once more if what that builds on is dropped meanwhile', async () => {
  const { store, db, artifacts, session, remade } = await sessionOf([1, 2, 3]);
  const [{ manifest }] = session.runs;
  const graph = artifactNamed(await loadManifest(artifacts, manifest), 'graph.ttl');
  await pruneRuns({ store, db }, session);
  const run = vi.fn(() => remade(manifest, graph)).mockRejectedValueOnce(new DamagedArtifact('rows.bin', 'abc'));
  const dependencies = { store, db, pool: { run }, closing: new AbortController().signal };
  const content = await withRemaking(dependencies, { session: 's' }, () => openIntact(artifacts, graph));
  expect(await currentHash(content)).toBe(graph.sha256);
});

it('keeps a graph that became current again while it was being dropped', async () => {
  const { store, db, session, upload } = await sessionOf([1, 2, 3]);
  const later = await upload(1);
  await pruneRuns({ store, db }, session);
  expect(await lacking(store, later.manifest)).toEqual([]);
});

it('backs up a whole package of a session that drops its graph meanwhile', async () => {
  const { store, db, upload } = await sessionOf([1]);
  let hasChanged = false;
  async function keys(key) {
    if (!hasChanged) await pruneRuns({ store, db }, await upload(2));
    hasChanged = true;
    return store.keys(key);
  }
  const folder = scratch();
  await backUp({ store: { ...store, keys }, storeFormat: 1, db, version: 'test' }, folder, () => {});
  const copy = await openStore({ kind: 'folder', path: join(folder, 'store') });
  expect(await lacking(copy, (await loadSession(copy, 's')).manifest)).toEqual([]);
});

it('counts no run as superseded that was confirmed, or that may have been', () => {
  const runs = [1, 2, 3, 4, 5, 6].map((number) => ({ number, manifest: {} }));
  const confirm = (accepted) => ({ action: 'confirm', accepted });
  // Run 4 began by itself.
  const audit = [{ run: 1 }, confirm(false), { run: 2 }, confirm(true), { run: 3 }, { run: 5 }, { run: 6 }];
  expect(supersededRuns({ runs, audit }).map(({ number }) => number)).toEqual([5, 3, 1]);
});
