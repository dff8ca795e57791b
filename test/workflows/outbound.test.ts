// Dispatch, notifications and due dates, with sign-in on.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { dispatchConfig } from '../../adapters/dispatch/index.ts';
import { scratch } from '../support/scratch.ts';
import { eventually, openBench, ordersContract, ordersTables } from '../support/sessions.ts';
import { useTemporal } from '../support/temporal.ts';
import { startReceiver } from '../support/webhook-server.ts';

const temporal = useTemporal();
let bench;
let erp;
let lake;
let desk;

beforeAll(async () => {
  [erp, lake, desk] = await Promise.all([startReceiver(), startReceiver(), startReceiver()]);
  const hook = ({ url, secret }) => ({ url, secret });
  const targets = { erp: { type: 'webhook', ...hook(erp) }, lake: { type: 'webhook', ...hook(lake) } };
  const dispatch = dispatchConfig.parse({ targets, notifications: hook(desk) });
  bench = await openBench(temporal.address, scratch(), { dispatch, dispatchPausesMs: [50, 50], signIn: true });
  const adding = (lines) => ({ 'contract.yaml': (text) => `${text}\n${lines}\n` });
  await bench.push(ordersContract());
  await bench.push(ordersContract('auto', adding('signoff: auto\ndispatch: [erp, lake]')));
});
afterAll(() => Promise.all([bench, erp, lake, desk].map((each) => each?.close())));

const handle = (id) => bench.client.workflow.getHandle(id);
const eventsAt = (receiver, id) =>
  receiver.requests.map(({ body }) => JSON.parse(body)).filter(({ subject }) => subject === id);
const statuses = ({ export_report }) =>
  export_report.targets.map(({ status, attempts }) => `${status} ${attempts.length}`);

describe('dispatch', () => {
  it('tries a failing target under one event id, and repeats only that one', async () => {
    lake.answer = () => 503;
    const id = await bench.submit('auto', ordersTables());
    const failed = await bench.settled(id);
    expect(failed).toMatchObject({
      health: 'completed',
      next_action: 'redispatch',
      queue: 'needs_action',
      closed: null,
    });
    expect(statuses(failed)).toEqual(['delivered 1', 'failed 3']);
    expect(failed.export_report.targets[1].attempts[2].detail).toContain('503');

    lake.answer = () => 204;
    await bench.send(id, 'redispatch');
    const done = await bench.settled(id);
    expect([done.closed, done.stages.exported.outcome, ...statuses(done)]).toEqual([
      'exported',
      'passed',
      'delivered 1',
      'delivered 4',
    ]);
    expect(eventsAt(erp, id)).toHaveLength(1);
    expect(eventsAt(lake, id).map((event) => event.id)).toEqual(Array(4).fill(done.export_report.event_id));
  });

  it('gives up at once on a target that is gone, and closes when that is abandoned', async () => {
    lake.answer = () => 410;
    const id = await bench.submit('auto', ordersTables());
    expect(statuses(await bench.settled(id))).toEqual(['delivered 1', 'failed 1']);
    const { session } = await bench.send(id, 'abandon', { reason: 'The lake was shut down' });
    expect([session.closed, ...statuses(session)]).toEqual(['exported', 'delivered 1', 'abandoned 1']);
  });

  it('waits as long as a target asks, and cannot be taken back meanwhile', async () => {
    lake.answer = () => ({ status: 429, headers: { 'retry-after': '3600' } });
    const id = await bench.submit('auto', ordersTables());
    await eventually(async () => expect(statuses(await bench.sessions.get(id))).toEqual(['delivered 1', 'pending 1']));
    const { receipt, session } = await bench.send(id, 'withdraw');
    expect([receipt.code, session.current_stage]).toEqual(['export-in-progress', 'approved']);
    expect(Date.parse(session.export_report.targets[1].next_attempt_at)).toBeGreaterThan(Date.now() + 3_000_000);
  });
});

describe('notifications', () => {
  it('tell of a due date, which marks the session and leaves its health alone', async () => {
    const id = await bench.submit('orders', ordersTables(), { due_at: new Date(Date.now() + 1000).toISOString() });
    await eventually(async () => {
      const { sessions } = await bench.sessions.list({ overdue: true }, { limit: 10 });
      expect(sessions).toMatchObject([{ id, overdue: true, health: 'ready' }]);
      expect(
        eventsAt(desk, id)
          .map(({ type }) => type)
          .sort(),
      ).toEqual(['waybill.session.awaiting', 'waybill.session.overdue']);
    });
  });

  it('hold nothing up when their receiver hangs', async () => {
    desk.answer = () => 'stall';
    const id = await bench.submit('orders', ordersTables());
    await eventually(() => expect(eventsAt(desk, id)).toHaveLength(1));
    await bench.signOff(id);
    expect(await handle(id).result()).toMatchObject({ closed: 'exported' });
    desk.answer = () => 204;
  });
});

it('takes only what the API attested, for that session, action and actor, and only once', async () => {
  const [id, other] = await Promise.all([1, 2].map(() => bench.submit('orders', ordersTables())));
  await Promise.all([id, other].map(bench.settled));
  expect((await bench.send(id, 'confirm')).receipt).toMatchObject({ accepted: true, via: 'attested' });
  await bench.send(id, 'reopen', { reason: 'Too soon' });
  const { events } = await handle(id).fetchHistory();
  const { input } = events.find(
    (event) => event.workflowExecutionSignaledEventAttributes,
  ).workflowExecutionSignaledEventAttributes;
  const seen = JSON.parse(Buffer.from(input.payloads[0].data).toString());

  await handle(id).signal('confirm', seen);
  await handle(id).signal('confirm', { actor: 'steward' });
  await handle(id).signal('confirm', { ...seen, id: 'another' });
  await handle(id).signal('confirm', { ...seen, actor: 'approver' });
  await handle(id).signal('withdraw', seen);
  await handle(other).signal('confirm', seen);
  const answers = async (each) => (await handle(each).query('state')).audit.map(({ action, code }) => code ?? action);
  await eventually(async () => {
    expect(await answers(id)).toEqual(['submit', 'confirm', 'reopen', ...Array(4).fill('unattested')]);
    expect(await answers(other)).toEqual(['submit', 'unattested']);
  });
});
