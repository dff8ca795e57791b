import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HTTP } from 'cloudevents';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { FAULTS, startModelServer } from '../support/model-server.ts';
import { scratch } from '../support/scratch.ts';
import { contractUploads, deliver, ORDERS, startServer, uploads, waybill } from '../support/server.ts';
import { startReceiver } from '../support/webhook-server.ts';
import { dispatchTo, signOff, withTargets } from './exporting.ts';

let receiver;
let model;
let dispatch;
let server;
let env;
let api;
let session;

const operate = (...words) => waybill([...words, '--data', server.data, '--json'], { env });
const orders = () => uploads(join(ORDERS, 'customers.csv'), join(ORDERS, 'orders.csv'));

beforeAll(async () => {
  const answers = [503, 410];
  [receiver, model] = await Promise.all([startReceiver(() => answers.shift() ?? 200), startModelServer()]);
  dispatch = dispatchTo({ hook: { type: 'webhook', url: receiver.url, secret: receiver.secret } });
  env = { ...dispatch.env, ...model.env, WAYBILL_IDENTITY: 'on' };
  server = await startServer({ env });
  api = server.client((await operate('token', 'create', 'operator', '--role', 'admin')).json.token);
  await api.pushContract({ files: withTargets(contractUploads(ORDERS), 'hook', 'out') });
  session = await signOff(api, await deliver(api, orders()));
});
afterAll(() => Promise.all([server?.stop(), receiver.close(), model.close()]));

it('sends one signed CloudEvent until it is accepted, and redispatches only what failed', async () => {
  const tries = ({ export_report }) => export_report.targets.map(({ status, attempts }) => [status, attempts.length]);
  expect(tries(session)).toEqual([
    ['failed', 2],
    ['delivered', 1],
  ]);
  await api.redispatch({ session: session.id });
  const done = await api.getSession({ session: session.id, wait: 60 });
  expect(tries(done)).toEqual([
    ['delivered', 3],
    ['delivered', 1],
  ]);

  const data = JSON.parse(readFileSync(join(dispatch.outbox, session.id, 'event.jsonld'), 'utf8'));
  expect(receiver.requests).toHaveLength(3);
  for (const { headers, body } of receiver.requests) {
    new Webhook(receiver.secret).verify(body, headers);
    const event = HTTP.toEvent({ headers, body });
    expect(event.validate()).toBe(true);
    expect(event).toMatchObject({ id: done.export_report.event_id, subject: session.id, data });
    expect(headers['webhook-id']).toBe(event.id);
  }
});

it("verifies an export with the installation's key, until one byte changes", async () => {
  const folder = join(dispatch.outbox, session.id);
  const keys = scratch({ 'key.pem': (await operate('keys', 'public')).json.public_key, 'other.pem': 'no key' });
  const verify = (key, of = folder) => waybill(['verify', of, '--key', join(keys, key)]);
  expect(await verify('key.pem')).toMatchObject({ code: 0, stdout: expect.stringMatching(/approve +operator/) });
  expect(await verify('other.pem')).toMatchObject({ code: 2, stderr: expect.stringContaining('not an Ed25519 key') });
  expect(await verify('key.pem', keys)).toMatchObject({ code: 1, stderr: expect.stringContaining('holds no export') });
  appendFileSync(join(folder, 'data/order.csv'), '0');
  expect(await verify('key.pem')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('data/order.csv has been changed'),
  });
});

it('makes, lists and revokes tokens while the server runs', async () => {
  const { json: made } = await operate(
    'token',
    'create',
    'supplier-a',
    '--role',
    'supplier',
    '--contract',
    'orders',
    '--expires',
    '2d',
  );
  expect(Math.round((Date.parse(made.expires_at) - Date.parse(made.created_at)) / 3_600_000)).toBe(48);
  const supplier = server.client(made.token);
  expect((await supplier.listSessions()).sessions).toEqual([]);
  await operate('token', 'revoke', made.id);
  await expect(supplier.listSessions()).rejects.toMatchObject({ problem: { status: 401 } });
  const listed = await operate('token', 'list');
  expect(listed.json.tokens.map(({ actor, status }) => [actor, status])).toEqual([
    ['operator', 'active'],
    ['supplier-a', 'revoked'],
  ]);
  expect(listed.stdout).not.toContain(made.token);
  expect((await operate('token', 'create', 'x', '--role', 'supplier')).code).toBe(2);
  expect(await waybill(['token', 'list', '--data', join(scratch(), 'mistyped')])).toMatchObject({ code: 2 });
});

it('says what is well, and what to fix', async () => {
  const statuses = ({ json }) => Object.fromEntries(json.checks.map(({ name, status }) => [name, status]));
  const well = await operate('doctor');
  expect(statuses(well)).toMatchObject({
    settings: 'ok',
    store: 'ok',
    temporal: 'ok',
    identity: 'ok',
    dispatch: 'ok',
    model: 'ok',
  });
  expect(well.code).toBe(0);

  model.script.push(FAULTS.badKey());
  const elsewhere = { TEMPORAL_ADDRESS: server.temporal, WAYBILL_TASK_QUEUE: 'other', WAYBILL_IDENTIY: 'on' };
  const ill = await waybill(['doctor', '--data', server.data, '--json'], { env: { ...model.env, ...elsewhere } });
  expect(statuses(ill)).toMatchObject({
    settings: 'warning',
    temporal: 'failed',
    identity: 'off',
    dispatch: 'failed',
    model: 'failed',
  });
  expect(ill.stdout).toMatch(/WAYBILL_IDENTIY.*No worker polls.*names the target hook.*OPENAI_API_KEY/s);
  expect(ill.code).toBe(1);
});

it('purges a finished session from the store and from Temporal, and no open one', async () => {
  const open = await deliver(api, orders());
  expect(await operate('purge', session.id, open.id, '--yes')).toMatchObject({ code: 3, json: { code: 'still-open' } });
  expect((await operate('purge', session.id)).code).toBe(2);
  await api.getSession({ session: session.id });
  expect((await operate('purge', session.id, '--yes')).json).toEqual({ purged: [session.id] });

  await expect(api.getSession({ session: session.id })).rejects.toMatchObject({ problem: { status: 404 } });
  const listed = async () => (await api.listSessions()).sessions.map(({ id }) => id);
  await expect.poll(listed, { timeout: 90_000, interval: 250 }).toEqual([open.id]);
  const store = join(server.data, 'store');
  const files = readdirSync(store, { recursive: true }).filter((name) => statSync(join(store, name)).isFile());
  expect(files.filter((name) => name.includes(session.id))).toEqual([]);
  expect((await api.getSession({ session: open.id })).digest).toBe(open.digest);
});
