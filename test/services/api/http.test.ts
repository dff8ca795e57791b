import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { membersOf } from '../../../engines/base/zip/index.ts';
import { routes } from '../../../protocol/index.ts';
import { fileOfBlob } from '../../support/blobs.ts';
import { startModelServer } from '../../support/model-server.ts';
import { scratch } from '../../support/scratch.ts';
import { contractUploads, deliver, ORDERS, startServer, uploads } from '../../support/server.ts';

const TABLES = uploads(join(ORDERS, 'customers.csv'), join(ORDERS, 'orders.csv'));
const ORDERS_TEXT = readFileSync(join(ORDERS, 'orders.csv'), 'utf8');

let server;
let model;
let api;
beforeAll(async () => {
  model = await startModelServer();
  server = await startServer({ env: { ...model.env, WAYBILL_UPLOAD_LIMIT_MB: '2', WAYBILL_LOG_LEVEL: 'debug' } });
  api = server.api;
  await api.pushContract({ files: contractUploads(ORDERS) });
});
afterAll(() => Promise.all([server?.stop(), model?.close()]));

const problemOf = (call) => call.then(expect.unreachable, (error) => error.problem);
const open = (path, options) => request(`${server.url}/api/v1${path}`, options);

async function raw(path, { body = undefined, ...options } = {}) {
  const [response] = await once(open(path, options).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await json(response) };
}

const FORM = { method: 'POST', headers: { 'content-type': 'multipart/form-data; boundary=b' } };
const part = (name, file) => `--b\r\ncontent-disposition: form-data; name="${name}"; filename="${file}"\r\n\r\n`;
const scratchFiles = () =>
  readdirSync(join(server.data, 'store'), { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && /scratch|tmp/.test(entry.parentPath.slice(server.data.length)),
  );

describe('an Idempotency-Key', () => {
  it('opens one session, however many requests race', async () => {
    const create = () =>
      api.createSession({ contract: 'orders', supplier: 'racer', files: TABLES }, { idempotencyKey: 'k' });
    const ids = (await Promise.all([1, 2, 3, 4].map(create))).map(({ id }) => id);
    expect(new Set(ids).size).toBe(1);
    expect((await api.getSession({ session: ids[0], wait: 60 })).runs).toHaveLength(1);
  });

  it('is refused with other files', async () => {
    const create = (files) => api.createSession({ contract: 'orders', files, run: false }, { idempotencyKey: 'other' });
    await create(TABLES);
    expect(await problemOf(create(TABLES.slice(1)))).toMatchObject({ status: 422, code: 'idempotency-key-reused' });
  });
});

describe('an upload', () => {
  it('keeps any name as a label, and is downloaded as an attachment', async () => {
    const name = '../../<img src=x> "Müller" 100%.html';
    const { id, files } = await api.createSession({
      contract: 'orders',
      run: false,
      files: uploads({ [name]: '<script>' }),
    });
    expect(files).toMatchObject([{ name, bytes: 8 }]);
    const download = await api.downloadFile({ session: id, name });
    expect(await download.text()).toBe('<script>');
    expect(Object.fromEntries(download.headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': expect.stringMatching(/^attachment/),
      'x-content-type-options': 'nosniff',
    });
  });

  it('is refused past the limit, with or without a length, and leaves nothing', async () => {
    const files = uploads({ 'orders.csv': Buffer.alloc(3 << 20) });
    expect(await problemOf(api.createSession({ contract: 'orders', files }))).toMatchObject({ status: 413 });
    const chunked = { ...FORM, headers: { ...FORM.headers, 'transfer-encoding': 'chunked' } };
    const body = `${part('file', 'a.csv')}a\r\n${part('file', 'b.csv')}${'b'.repeat(3 << 20)}\r\n--b--\r\n`;
    expect((await raw('/sessions', { ...chunked, body })).status).toBe(413);
    expect(scratchFiles()).toEqual([]);
  });

  it('that is cut short opens no session and leaves nothing', async () => {
    const contract = '--b\r\ncontent-disposition: form-data; name="contract"\r\n\r\norders\r\n';
    const start = `${contract}${part('file', 'orders.csv')}${ORDERS_TEXT}`;
    expect((await raw('/sessions', { ...FORM, body: start })).status).toBe(400);
    const dropped = open('/sessions', FORM).on('error', () => {});
    dropped.write(start);
    await vi.waitFor(() => expect(scratchFiles()).toHaveLength(1), 10_000);
    dropped.destroy();
    await vi.waitFor(() => expect(scratchFiles()).toEqual([]), 10_000);
  });
});

it.each([
  ['a foreign Host', '/sessions', { headers: { host: 'other.example' } }, 403, 'foreign-host'],
  [
    'a Host that only starts like loopback',
    '/sessions',
    { headers: { host: '127.0.0.1.example' } },
    403,
    'foreign-host',
  ],
  ['a foreign Origin', '/reruns', { method: 'POST', headers: { origin: 'http://127.0.0.1:1' } }, 403, 'foreign-origin'],
  ['a null Origin', '/reruns', { method: 'POST', headers: { origin: 'null' } }, 403, 'foreign-origin'],
  ['a misspelt filter', '/sessions?helth=ready', {}, 400, 'invalid-request'],
  ['a made-up cursor', '/sessions?cursor=abc', {}, 400, 'invalid-request'],
  ['a path that does not decode', '/sessions/%ff', {}, 400, 'invalid-request'],
  ['a path as an id', '/sessions/..%2Fsecrets', {}, 400, 'invalid-request'],
  [
    'a body that is no JSON',
    '/reruns',
    { method: 'POST', body: '{', headers: { 'content-type': 'application/json' } },
    400,
    'invalid-request',
  ],
  ['JSON without its type', '/sessions/a/confirm', { method: 'POST', body: '{"digest":"a"}' }, 415, 'invalid-request'],
  ['another method', '/sessions', { method: 'DELETE' }, 405, 'invalid-request'],
  ['an unknown route', '/nothing', {}, 404, 'not-found'],
])('answers %s with a problem', async (_what, path, options, status, code) => {
  const answer = await raw(path, options);
  expect(answer).toMatchObject({ status, body: { status, code } });
  expect(answer.headers['content-type']).toContain('application/problem+json');
  expect(answer.headers['content-security-policy']).toContain("default-src 'self'");
});

it('refuses a command with 409 and a code, and gives a repeat the first answer', async () => {
  const { id: session } = await deliver(api, TABLES);
  expect(await problemOf(api.approve({ session }))).toMatchObject({ status: 409, code: 'wrong-stage' });
  expect(await problemOf(api.confirm({ session, digets: 'a' }))).toMatchObject({ status: 400 });
  const first = await api.confirm({ session, id: 'once' });
  expect((await api.confirm({ session, id: 'once' })).receipt).toEqual(first.receipt);
  expect(await api.getReceipt({ session, id: 'once' })).toEqual(first.receipt);
  expect(await problemOf(api.getReceipt({ session, id: 'once', action: 'approve' }))).toMatchObject({ status: 404 });
});

it('holds a read until the session changes', async () => {
  const { id: session, revision } = await deliver(api, TABLES);
  const held = api.getSession({ session, wait: 30, after: revision });
  await api.withdraw({ session });
  expect((await held).closed).toBe('withdrawn');
});

it('pages, filters and counts sessions', async () => {
  const supplier = `o'brien "and" \\`;
  for (const files of [TABLES, TABLES, TABLES.slice(1)]) await deliver(api, files, { supplier });
  await vi.waitFor(async () => {
    expect(await api.countSessions({ supplier })).toMatchObject({
      total: 3,
      health: { ready: 1, attention: 1, blocked: 1 },
    });
  }, 10_000);
  const first = await api.listSessions({ supplier, limit: 2 });
  const second = await api.listSessions({ supplier, limit: 2, cursor: first.next_cursor });
  expect(new Set([...first.sessions, ...second.sessions].map(({ id }) => id)).size).toBe(3);
  expect((await api.listSessions({ supplier, queue: 'needs_action' })).sessions).toHaveLength(2);
});

it('gives answers that fit their schemas, and logs nothing that was delivered', async () => {
  const broken = uploads({ 'orders.csv': ORDERS_TEXT.replace('EUR', 'DELIVERED-SECRET') });
  const { id: session } = await deliver(api, [TABLES[0], ...broken, ...uploads(join(ORDERS, 'notice.txt'))]);
  const read = async (operation, input = {}) => routes[operation].response.parse(await api[operation](input));
  expect((await read('listFindings', { session, rows: true })).rows.cells[0].values).toContain('DELIVERED-SECRET');
  expect((await read('listFindingGroups', { session })).groups).toMatchObject([{ count: 1, of: 3 }]);
  await read('upload', { session, files: TABLES, run: true });
  await read('getSession', { session, wait: 60 });
  expect(await read('compareRuns', { session })).toMatchObject({ from: 1, to: 2, fixed: 1 });
  expect((await read('listFindings', { session, run: 1 })).total).toBe(1);
  const [{ node }] = (await read('listRecords', { session, entity: 'Order' })).records;
  expect((await read('getNeighbourhood', { session, node })).edges.some(({ inferred }) => inferred)).toBe(true);
  expect((await read('getDocument', { session, folder: 'sources/notice' })).parsed.records).toHaveLength(1);
  for (const operation of [
    'getActivity',
    'listEntities',
    'listSources',
    'listArtifacts',
    'confirm',
    'approve',
    'export',
  ]) {
    await read(operation, { session });
  }
  expect((await read('getSession', { session, wait: 60 })).health).toBe('completed');
  for (const operation of ['getContract', 'listVersions', 'listFinished'])
    await read(operation, { contract: 'orders' });
  for (const operation of ['getStatus', 'listContracts', 'listSessions', 'countSessions', 'listCauses'])
    await read(operation);

  const zip = join(scratch({ zip: Buffer.from(await (await api.downloadExport({ session })).arrayBuffer()) }), 'zip');
  expect(await membersOf(zip).then(async (members) => members.map(({ name }) => name))).toContain('datapackage.json');
  expect(server.log()).toContain(`"session":"${session}"`);
  expect(server.log()).not.toMatch(/DELIVERED-SECRET|Noordkade|O00000001|sk-test/);
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  expect(metrics).toMatch(/waybill_http_request_seconds_count\{operation="confirm",status="200"\} [1-9]/);
  expect(metrics).toMatch(/waybill_activity_seconds_count\{.*outcome="ok"\} [1-9]/);
});

it('describes every route in its OpenAPI document', async () => {
  const { paths } = (await raw('/openapi.json')).body;
  for (const [operationId, { path, method }] of Object.entries(routes)) {
    expect(paths[path][method.toLowerCase()]).toMatchObject({ operationId, security: [] });
  }
});

it('does not hand out a damaged artifact', async () => {
  const { id: session } = await deliver(api, TABLES);
  const { sha256 } = (await api.listArtifacts({ session })).artifacts.find(({ name }) => name === 'graph.ttl');
  const path = fileOfBlob(join(server.data, 'store'), session, { sha256 });
  writeFileSync(path, Buffer.alloc(statSync(path).size));
  expect(await problemOf(api.downloadArtifact({ session, name: 'graph.ttl' }))).toMatchObject({
    code: 'damaged-artifact',
  });
});

it('names the request under which the log has the cause of a fault', async () => {
  const { id: session } = await deliver(api, TABLES);
  writeFileSync(join(server.data, 'store/sessions', session, 'session.json'), '{');
  const { code, detail } = await problemOf(api.getSession({ session }));
  expect(code).toBe('fault');
  const [id] = /[0-9a-f-]{36}/.exec(detail);
  await vi.waitFor(() => expect(server.log()).toMatch(new RegExp(`"request":"${id}".*"err"`)));
});

it('refuses a contract that names a target which the server does not have', async () => {
  const contract = `${readFileSync(join(ORDERS, 'contract.yaml'))}dispatch: [warehouse]\n`;
  const files = contractUploads(ORDERS, { 'contract.yaml': contract });
  expect(await problemOf(api.pushContract({ files }))).toMatchObject({ status: 422, code: 'unknown-target' });
});
