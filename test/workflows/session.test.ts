import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { temporalBinary } from '../../adapters/temporal/index.ts';
import { artifactNamed, loadManifest, readBlob } from '../../engines/pipeline/package/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { loadSession } from '../../storage/sessions/index.ts';
import { fileBehind } from '../support/blobs.ts';
import { startModelServer } from '../support/model-server.ts';
import { scratch } from '../support/scratch.ts';
import { eventually, example, openBench, ordersContract, ordersTables } from '../support/sessions.ts';
import { useTemporal } from '../support/temporal.ts';

const temporal = useTemporal();
let bench;
let model;

beforeAll(async () => {
  model = await startModelServer();
  bench = await openBench(temporal.address, scratch(), { env: model.env });
  await bench.push(ordersContract());
});
afterAll(() => Promise.all([bench?.close(), model?.close()]));

const handle = (id) => bench.client.workflow.getHandle(id);
const withNotice = () => ({ ...ordersTables(), 'notice.txt': example('orders/notice.txt') });

async function readySession() {
  const id = await bench.submit('orders', ordersTables());
  expect((await bench.settled(id)).health).toBe('ready');
  return id;
}

async function artifact(id, manifest, name) {
  const artifactStore = sessionArtifacts(bench.store, id);
  const found = artifactNamed(await loadManifest(artifactStore, manifest), name);
  return {
    text: String(await readBlob(artifactStore, found, name)),
    path: fileBehind(await artifactStore.find(found)),
  };
}

describe('a delivery', () => {
  it("goes to completed on signals from Temporal's own CLI, and leaves no content in history", async () => {
    const id = await readySession();
    for (const name of ['confirm', 'approve', 'export']) {
      const signal = ['workflow', 'signal', '--address', temporal.address, '-w', id, '--name', name];
      await promisify(execFile)(await temporalBinary(), [...signal, '--input', '{"actor":"approver"}']);
    }
    await handle(id).result();
    expect(await handle(id).query('health')).toBe('completed');
    const session = await bench.sessions.get(id);
    expect(session).toMatchObject({
      closed: 'exported',
      signoffs: { approve: { actor: 'approver', via: 'direct', digest: session.digest } },
      transformers: { orders: 'passed', returns: 'skipped' },
      export_report: { omissions: ['returns', 'notice'] },
    });
    expect((await artifact(id, session.manifest, 'event.jsonld')).text).toContain(session.export_report.event_id);

    const { events } = await handle(id).fetchHistory();
    const activities = events.flatMap((event) => event.activityTaskScheduledEventAttributes?.activityType.name ?? []);
    expect(activities).toEqual(['parse', 'translate', 'validate', 'writePackage']);
    const payloads = JSON.stringify(events)
      .match(/(?<="data":")[^"]+/g)
      .map(atob)
      .join();
    expect(payloads).toContain('orders.csv');
    for (const secret of [ordersTables()['customers.csv'].match(/[^,]+@[^,]+/)[0], 'PRIVATE KEY']) {
      expect(payloads).not.toContain(secret);
    }
    expect((await bench.send(id, 'reopen', { reason: 'No' })).receipt.code).toBe('closed');
  });

  it.each([
    [
      'rule',
      'run',
      'checked',
      { 'contract.yaml': (text) => text.replace('ship_date >= order_date', 'ship_date < order_date') },
    ],
    [
      'catalog',
      'run',
      'transformed',
      { 'countries.csv': (text) => `${text.split('\n')[0]}\n${text.split('\n')[1].replace(/^\w+/, 'ZZ')}\n` },
    ],
    [
      'mapping',
      'transform',
      'transformed',
      { 'contract.yaml': (text) => text.replace('customer: customer_id', 'customer: sku') },
    ],
  ])(
    'blocked by a wrong %s is ready after a push and `%s`, with no second call to the model',
    async (name, action, stage, edits) => {
      await bench.push(ordersContract(name, edits));
      const calls = model.calls.length;
      const id = await bench.submit(name, withNotice());
      expect(await bench.settled(id)).toMatchObject({ health: 'blocked', current_stage: stage, next_action: 'fix' });
      expect((await bench.send(id, 'confirm')).receipt.code).toBe('blocked');

      const { version } = await bench.push(ordersContract(name));
      expect((await bench.sessions.get(id)).contract_outdated).toBe(true);
      let { session } = await bench.send(id, action);
      while (session.busy) {
        expect(session.health).toBe('blocked');
        session = await handle(id).query('state');
      }
      expect(session).toMatchObject({ health: 'ready', contract_outdated: false, usage: { calls: 1 } });
      expect(session.runs).toMatchObject([{ outcome: 'errors' }, { outcome: 'passed', contract_version: version }]);
      expect(model.calls.length - calls).toBe(1);
    },
  );

  it('can be cancelled while the model is slow, resumed, and read afresh', async () => {
    const calls = model.calls.length;
    model.script.push({ stall: true });
    const id = await bench.submit('orders', withNotice());
    await eventually(async () => {
      expect(model.calls.length).toBe(calls + 1);
      expect((await bench.sessions.activity(id)).work).toMatchObject([
        { name: 'extract', state: 'running', progress: {} },
      ]);
    });
    expect((await bench.send(id, 'run')).receipt.code).toBe('run-in-progress');
    expect((await bench.send(id, 'cancel')).session).toMatchObject({
      next_action: 'run',
      runs: [{ outcome: 'cancelled' }],
    });

    await bench.send(id, 'run', { ask_model: false });
    expect((await bench.settled(id)).causes).toEqual([{ rule: 'model.not-asked', count: 1 }]);
    for (const fresh of [false, true]) {
      await bench.send(id, 'run', { fresh });
      expect((await bench.settled(id)).health).toBe('ready');
    }
    expect(model.calls.length).toBe(calls + 3);
  });

  it('with a damaged artifact sends nothing, names it, and is mended by reopening and running', async () => {
    const id = await readySession();
    const { path } = await artifact(id, (await bench.sessions.get(id)).manifest, 'graph.ttl');
    writeFileSync(path, readFileSync(path).subarray(0, 100));
    expect(await bench.signOff(id)).toMatchObject({
      health: 'blocked',
      current_stage: 'approved',
      export_report: { event_id: null, problem: expect.stringContaining('graph.ttl') },
    });
    expect((await bench.send(id, 'reopen', { reason: 'Damaged' })).session.next_action).toBe('run');
    await bench.send(id, 'run');
    expect(Object.keys((await bench.settled(id)).runs[1].stages)).toEqual(['checked']);
    expect((await bench.signOff(id)).closed).toBe('exported');
  });

  it('is told that the same files came before', async () => {
    await bench.push(ordersContract('twice'));
    const same = { supplier: 'acme' };
    const first = await bench.submit('twice', ordersTables(), same);
    const second = await bench.submit('twice', {}, same);
    const answer = await bench.send(second, 'upload', {
      files: await bench.storeUploads(second, ordersTables()),
      run: true,
    });
    expect(answer.receipt.message).toContain(first);
    expect(await bench.settled(second)).toMatchObject({ health: 'attention', duplicate_of: first });
    for (const id of [first, second]) await bench.send(id, 'withdraw');
    expect((await bench.settled(await bench.submit('twice', ordersTables(), same))).duplicate_of).toBeNull();
  });

  it('is amended by one session at a time, linked both ways', async () => {
    const id = await bench.submit('orders', withNotice());
    await bench.settled(id);
    const by = { actor: 'steward' };
    expect((await bench.sessions.amend(id, by)).refusal.code).toBe('wrong-stage');
    const { event_id } = (await bench.signOff(id)).export_report;
    const calls = model.calls.length;

    const rivals = await Promise.all(['one', 'other'].map((actor) => bench.sessions.amend(id, { actor })));
    expect(rivals.map(({ status }) => status).sort()).toEqual(['accepted', 'refused']);
    await bench.send(rivals.find(({ session }) => session).session.id, 'withdraw');
    const amendment = (await bench.sessions.amend(id, by)).session.id;
    expect(await bench.sessions.get(id)).toMatchObject({
      amended_by: amendment,
      actions: { amend: { allowed: false } },
    });
    expect(await bench.settled(amendment)).toMatchObject({ health: 'ready', supersedes: { session: id, event_id } });
    const { manifest } = await bench.signOff(amendment);
    expect((await artifact(amendment, manifest, 'event.jsonld')).text).toContain(event_id);
    expect(model.calls.length).toBe(calls);
  });
});

describe('signals', () => {
  it('that are malformed, even as bytes, are audited and harm nothing', async () => {
    const id = await readySession();
    await handle(id).signal('confirm');
    await handle(id).signal('aprove', { actor: 'approver', id: 'typo' });
    for (const encoding of ['json/plain', 'unknown']) {
      await bench.client.workflowService.signalWorkflowExecution({
        namespace: 'default',
        workflowExecution: { workflowId: id },
        signalName: 'confirm',
        input: { payloads: [{ metadata: { encoding: Buffer.from(encoding) }, data: Buffer.from('{"actor') }] },
      });
    }
    await eventually(async () => {
      const { audit, health } = await handle(id).query('state');
      expect([health, ...audit.slice(1).map(({ code }) => code)]).toEqual(['ready', ...Array(4).fill('malformed')]);
    });
    expect(await handle(id).query('receipt', 'typo')).toMatchObject({ accepted: false });
    expect(await handle(id).query('receipt', 'none')).toBeNull();
  });

  it('wait for a worker, and are all answered before the workflow ends', async () => {
    const id = await readySession();
    await bench.stopWorker();
    const answer = await bench.send(id, 'confirm', { id: 'while-down' });
    expect(answer).toEqual({ status: 'pending', id: 'while-down' });
    expect((await bench.sessions.get(id)).current_stage).toBe('checked');
    expect(await bench.sessions.isWorkerPolling()).toBe(false);
    for (const name of ['withdraw', 'approve', 'export']) await handle(id).signal(name, { actor: 'approver' });

    await bench.startWorker();
    await handle(id).result();
    const { audit } = await loadSession(bench.store, id);
    expect(audit.map(({ action, code }) => code ?? action)).toEqual([
      'submit',
      'confirm',
      'withdraw',
      'closed',
      'closed',
    ]);
    expect((await bench.send(id, 'confirm', { id: 'while-down' })).status).toBe('accepted');
  });

  it('survive continuing as new, after which the session is listed once', async () => {
    await bench.push(ordersContract('flooded'));
    const id = await bench.submit('flooded', ordersTables());
    await bench.settled(id);
    const { runId } = await handle(id).describe();
    // Temporal suggests a new run at 4 MB of history.
    for (let each = 0; each < 12; each++) {
      await handle(id).signal('export', { actor: 'x', junk: 'x'.repeat(450_000) });
      await handle(id).query('health');
    }
    await eventually(async () => expect((await handle(id).describe()).runId).not.toBe(runId));
    expect((await bench.send(id, 'confirm')).session.audit).toHaveLength(14);
    await eventually(async () => {
      const { sessions } = await bench.sessions.list({ contract: ['flooded'] }, { limit: 10 });
      expect(sessions).toMatchObject([{ id, current_stage: 'confirmed' }]);
    });
  });
});

it('opens no session for a workflow that was started behind the API', async () => {
  const options = { workflowId: 'stray', taskQueue: bench.temporal.taskQueue, args: [{ current_stage: 'approved' }] };
  await expect(bench.client.workflow.execute('session', options)).rejects.toMatchObject({
    cause: { type: 'session.unknown' },
  });
  expect(await bench.sessions.get('stray')).toBeUndefined();
});
