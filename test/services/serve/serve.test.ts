import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startEmbedded } from '../../../adapters/temporal/index.ts';
import { freePort, isListening } from '../../../adapters/temporal/ports.ts';
import { createClient } from '../../../protocol/index.ts';
import { scratch } from '../../support/scratch.ts';
import { contractUploads, deliver, ORDERS, startServer, startService, uploads, waybill } from '../../support/server.ts';

const portOf = (address) => address.split(':').at(-1);

it('says that a command may have taken effect if the server goes away before it answers', async () => {
  const dying = createServer((request) => request.socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => dying.close());
  await once(dying, 'listening');
  const env = { WAYBILL_URL: `http://127.0.0.1:${dying.address().port}` };
  const { code, stderr } = await waybill(['confirm', 'example-1'], { env });
  expect([code, stderr]).toEqual([5, expect.stringContaining('may have taken effect')]);
});

describe('serve --examples', () => {
  let server;
  beforeAll(async () => {
    server = await startServer({ args: ['--examples'], embedded: true });
  });
  afterAll(() => server?.stop());

  const expectExamples = () =>
    vi.waitFor(async () => {
      const { sessions } = await server.api.listSessions({ contract: ['orders'] });
      expect(sessions.map(({ health }) => health).sort()).toEqual(['attention', 'blocked', 'ready']);
      const { slots, periods } = await server.api.getBoard({ contract: 'recycling' });
      const latest = slots.filter(({ period }) => period === periods[2].period);
      expect(latest.map(({ status, health, amended }) => [status, health, amended])).toEqual([
        ['accepted', 'completed', false],
        ['accepted', 'completed', true],
        ['open', 'blocked', false],
        ['late', null, false],
        ['open', 'attention', false],
      ]);
      expect(slots.filter(({ status }) => status === 'accepted')).toHaveLength(12);
      expect((await server.api.countSessions({ contract: ['recycling'] })).total).toBe(15);
    }, 20_000);

  it('submits one delivery of each kind, and a programme', expectExamples);

  it('names a busy port, and a data folder that is in use', async () => {
    const serve = (data, port, temporal) =>
      waybill(['serve', '--data', data, '--port', port, '--temporal-port', temporal]);
    const cases = [
      [serve(scratch(), portOf(server.url), '0'), `Port ${portOf(server.url)} is in use`],
      [serve(scratch(), '0', portOf(server.temporal)), '--temporal-port'],
      [serve(server.data, '0', '0'), 'Another Waybill is using'],
    ];
    for (const [ended, words] of cases)
      expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });

  it('stops everything on Ctrl-C, and finds every session again', async () => {
    const held = server.api.getSession({ session: 'example-1', wait: 60, after: 1000 });
    await server.api.getStatus();
    expect(await server.signal('SIGINT')).toBe(0);
    expect((await held).id).toBe('example-1');
    expect(await isListening('127.0.0.1', Number(portOf(server.temporal)))).toBe(false);
    expect(await server.cli('list')).toMatchObject({ code: 5, stderr: expect.stringContaining('No server answers') });

    await server.restart();
    await expectExamples();
    expect((await server.api.confirm({ session: 'example-1' })).status).toBe('accepted');
  });
});

it.each([
  { WAYBILL_HOST: '0.0.0.0' },
  { WAYBILL_PUBLIC_URL: 'https://waybill.example' },
  { WAYBILL_ALLOWED_HOSTS: 'waybill.example' },
])('refuses %o with no sign-in', async (env) => {
  const ended = await waybill(['serve', '--data', scratch(), '--port', '0'], { env });
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('WAYBILL_IDENTITY=on') });
});

it('lets exactly one of the servers that start together have a data folder, also after kill -9', async () => {
  const data = scratch();
  const serve = () => startService(['serve', '--data', data, '--port', '0', '--temporal-port', '0']);
  for (let round = 0; round < 2; round++) {
    const starts = await Promise.allSettled([serve(), serve(), serve()]);
    const running = starts.flatMap(({ value }) => value ?? []);
    for (const { kill } of running) onTestFinished(kill);
    const refusal = expect.stringMatching(/ended with 2:\n.*Another Waybill is using/);
    expect(starts.flatMap(({ reason }) => reason?.message ?? [])).toEqual([refusal, refusal]);
    expect((await fetch(`${running[0].url}/readyz`)).status).toBe(200);
    await running[0].kill();
  }
});

it('ends a worker that cannot reach Temporal, so that a supervisor can start it again', async () => {
  const env = { TEMPORAL_ADDRESS: `127.0.0.1:${await freePort('127.0.0.1', 0)}`, WAYBILL_DATA: scratch() };
  const ended = await waybill(['worker'], { env });
  expect(ended).toMatchObject({ code: 5, stderr: expect.stringContaining('Temporal does not answer') });
});

it('runs an API and a worker apart, and keeps a command until there is a worker', async () => {
  const temporal = await startEmbedded({ folder: scratch(), port: 0, uiPort: false });
  onTestFinished(temporal.stop);
  const env = { TEMPORAL_ADDRESS: temporal.address, WAYBILL_DATA: scratch() };
  const front = await startService(['api', '--port', '0'], env);
  onTestFinished(front.kill);
  const api = createClient({ baseUrl: front.url });
  await api.pushContract({ files: contractUploads(ORDERS) });
  const files = uploads(join(ORDERS, 'customers.csv'), join(ORDERS, 'orders.csv'));
  const { id: session } = await api.createSession({ contract: 'orders', files, run: false });
  expect((await api.getStatus()).worker_polling).toBe(false);
  expect(await api.run({ session, id: 'early' })).toEqual({ status: 'pending', id: 'early' });

  const worker = await startService(['worker', '--port', '0'], env);
  onTestFinished(worker.kill);
  await vi.waitFor(async () => expect((await api.getReceipt({ session, id: 'early' })).accepted).toBe(true), 30_000);
  expect((await deliver(api, files, { supplier: 'another' })).health).toBe('ready');
  const readiness = () => Promise.all([front, worker].map(async ({ url }) => (await fetch(`${url}/readyz`)).status));
  expect(await readiness()).toEqual([200, 200]);

  await temporal.stop();
  expect(await readiness()).toEqual([503, 503]);
  expect((await api.listSessions()).sessions).toHaveLength(2);
  await expect(api.run({ session })).rejects.toMatchObject({ problem: { status: 503, code: 'unavailable' } });
});
