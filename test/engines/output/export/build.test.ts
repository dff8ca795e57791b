import { appendFileSync, rmSync } from 'node:fs';
import jsonld from 'jsonld';
import { expect, it } from 'vitest';
import { createModel } from '../../../../adapters/model/index.ts';
import { sha256 } from '../../../../engines/base/hash/index.ts';
import { deliver, markDispatched } from '../../../../engines/output/export/index.ts';
import { artifactNamed, loadManifest, readState } from '../../../../engines/pipeline/package/index.ts';
import { sessionStorage } from '../../../../storage/session-storage.ts';
import { fileBehind } from '../../../support/blobs.ts';
import { startModelServer } from '../../../support/model-server.ts';
import { checked, contractOf, exported, ORDERS, ordersFiles } from './delivery.ts';

it('describes the orders example', async () => {
  const { descriptor, resource, rows, result, input } = await exported(ORDERS, ordersFiles());
  expect(descriptor).toMatchObject({
    contract: input.contract,
    signoffs: input.signoffs,
    omissions: ['returns', 'notice'],
  });
  expect(resource('order').schema).toMatchObject({
    primaryKey: ['order_id'],
    foreignKeys: [{ fields: ['customer'], reference: { resource: 'customer', fields: ['customer_id'] } }],
  });
  const delivered = String(ordersFiles()['orders.csv']).trim().split(/\r?\n/).slice(1);
  expect(rows('order').map((row) => Object.values(row).join())).toEqual(delivered);
  expect(resource('return')).toMatchObject({ omitted: true, records: 0 });
  expect(result.records).toMatchObject({ Order: delivered.length, Return: 0 });
});

it('writes the same bytes on a retry, and another event for another content', async () => {
  const { build } = await checked(ORDERS, ordersFiles());
  const first = await build();
  expect(await build()).toEqual(first);
  const other = await checked(contractOf({ A: { fields: { a: {} } } }), { 'A.csv': 'a\n1\n' });
  expect((await other.build()).event_id).not.toBe(first.event_id);
});

it('has an event that is JSON-LD on its own, and says what it supersedes', async () => {
  const supersedes = { session: 's-0', event_id: '00000000-0000-8000-a000-000000000000' };
  const { read, result } = await exported(ORDERS, ordersFiles(), { supersedes });
  const documentLoader = () => Promise.reject(new Error('nothing may be fetched'));
  const triples = await jsonld.toRDF(JSON.parse(read('event.jsonld')), {
    format: 'application/n-quads',
    safe: true,
    documentLoader,
  });
  expect(triples).toContain(
    `<urn:uuid:${result.event_id}> <http://www.w3.org/ns/prov#wasRevisionOf> <urn:uuid:${supersedes.event_id}>`,
  );
  expect(triples).toContain(sha256(read('datapackage.json')));
});

it('is `dispatched` only once that is recorded', async () => {
  const { store, artifactStore, build } = await checked(ORDERS, ordersFiles());
  const { manifest } = await build();
  const stateOf = async (blob) => readState(artifactStore, await loadManifest(artifactStore, blob));
  expect(await stateOf(manifest)).toBe('reasoned');
  const done = await markDispatched(sessionStorage(store), { session: 's-1', manifest });
  expect(await stateOf(done)).toBe('dispatched');
  expect(await markDispatched(sessionStorage(store), { session: 's-1', manifest: done })).toEqual(done);
});

it.each([
  ['sources/orders/raw.csv', (path) => appendFileSync(path, ' ')],
  ['reasoned.ttl', (path) => appendFileSync(path, ' ')],
  ['graph.bin', rmSync],
])('names a damaged %s and exports nothing', async (name, damage) => {
  const { artifactStore, input, build } = await checked(ORDERS, ordersFiles());
  damage(fileBehind(await artifactStore.find(artifactNamed(await loadManifest(artifactStore, input.manifest), name))));
  await expect(build()).rejects.toMatchObject({ code: 'package.damaged', message: `${name} is missing or damaged` });
});

it('sends nothing that was damaged after the export, and nothing to an unknown target', async () => {
  const { store, artifactStore, build } = await checked(ORDERS, ordersFiles());
  const { manifest } = await build();
  const sent = [];
  const outlets = { targets: new Map([['out', async (parcel) => sent.push(parcel)]]) };
  const to = (target) => deliver(sessionStorage(store), outlets, { session: 's-1', manifest, target });
  expect(await to('other')).toMatchObject({
    final: true,
    message: expect.stringContaining('No target is named other'),
  });
  appendFileSync(
    fileBehind(
      await artifactStore.find(artifactNamed(await loadManifest(artifactStore, manifest), 'export/data/order.csv')),
    ),
    ' ',
  );
  expect(await to('out')).toMatchObject({ final: true, message: expect.stringContaining('data/order.csv') });
  expect(sent).toEqual([]);
});

it('signs nothing that is unapproved, approved for other content, or in error', async () => {
  const { input, build } = await checked(ORDERS, ordersFiles());
  const [confirm, approve] = input.signoffs;
  await expect(build({ signoffs: [confirm] })).rejects.toThrow('"approve" is missing');
  await expect(build({ signoffs: [confirm, { ...approve, digest: sha256('') }] })).rejects.toThrow('other content');
  const blocked = await checked(contractOf({ A: { fields: { a: { type: 'integer' } } } }), { 'A.csv': 'a\nx\n' });
  await expect(blocked.build()).rejects.toThrow('has errors');
});

it("backs each of a document's values with its quote, or with who corrected it", async () => {
  const server = await startModelServer();
  const model = createModel({ name: 'test-model', baseUrl: server.url, concurrency: 1 });
  const files = ordersFiles('notice.txt');
  const first = await exported(ORDERS, files, { model });
  const count = first.rows('provenance').find(({ column }) => column === 'order_count');
  expect(count).toMatchObject({
    value: first.rows('notice')[0].order_count,
    status: 'quoted',
    document_sha256: sha256(files['notice.txt']),
    model: 'test-model',
    nodes: 'http://example.org/Notice/1',
  });
  expect(String(files['notice.txt']).slice(count.span_start, count.span_end)).toBe(count.quote);

  const { source, file, record, text_sha256 } = count;
  const account = { actor: 'steward', reason: 'Legal name, "in full"', at: '2026-03-01T09:00:00.000Z' };
  const change = { source, file, record, action: 'set', column: 'sender', value: 'Supplier Ltd', ...account };
  const second = await exported(ORDERS, files, { model, corrections: [{ ...change, text_sha256 }] });
  await server.close();
  expect(second.rows('notice')[0].sender).toBe('Supplier Ltd');
  expect(second.rows('corrections')).toMatchObject([{ ...change, old_value: first.rows('notice')[0].sender }]);
  expect(second.rows('provenance').find(({ column }) => column === 'sender')).toMatchObject({
    status: 'corrected',
    proposed: first.rows('notice')[0].sender,
    corrected_by: 'steward',
    reason: account.reason,
  });
});
