// Two APIs, each with its own connections, on one store, one database and one worker.

import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { create as createSession } from '../../app/sessions/create.ts';
import { openSessions } from '../../app/sessions/index.ts';
import { reindexSessions } from '../../app/sessions/reindex.ts';
import { sha256 } from '../../engines/base/hash/index.ts';
import { newestContract } from '../../storage/contracts.ts';
import { loadSession, sessionIds, supersededBy } from '../../storage/sessions/index.ts';
import { onBothDatabases } from '../support/databases.ts';
import { scratch } from '../support/scratch.ts';
import { openBench } from '../support/sessions.ts';
import { useTemporal } from '../support/temporal.ts';

const CONTRACT = {
  'contract.yaml': `
name: stock
sources: { stock: { type: table } }
entities: { Item: { fields: { count: { type: integer, min: 0 } } } }
transformers: { stock: { from: stock, to: Item } }
`,
};

const temporal = useTemporal();
let serial = 0;
/** They share a row, or one would not pass for a correction of another. */
const newTable = () => `count\n0\n${++serial}\n`;

onBothDatabases('races', ({ create, open }) => {
  let bench;
  let db;
  let apis;
  const opened = [];

  async function openApi(store = bench.store) {
    opened.push(await openSessions({ ...bench, db, store, keys: undefined, log: pino({ level: 'silent' }) }));
    return opened.at(-1);
  }

  beforeAll(async () => {
    const database = await create();
    bench = await openBench(temporal.address, scratch(), { database });
    db = await open(database);
    apis = [bench.sessions, await openApi()];
    await bench.push(CONTRACT);
  });
  afterAll(() => Promise.all([bench?.close(), ...opened.map((each) => each.close())]));

  async function arrived(text: string, name = 'stock.csv') {
    const path = await bench.store.scratchPath();
    writeFileSync(path, text);
    return { name, path, sha256: sha256(text), bytes: text.length };
  }
  async function submit(text: string, { api = apis[0], key = undefined, ...more } = {}) {
    const contract = await newestContract(bench.store, 'stock');
    const delivery = { actor: 'Acme', contract, run: true, uploads: [await arrived(text)], ...more };
    return (await api.submit(delivery, key && { key, request: {} })).session?.id;
  }
  const delivered = async (text: string, more = {}) => bench.settled(await submit(text, more));
  const exported = async (text = newTable()) => bench.signOff((await delivered(text)).id);
  const upload = async (id: string, text: string, { api = apis[0], ...more } = {}) =>
    api.upload(id, { actor: 'Acme', run: true, uploads: [await arrived(text)], ...more });
  const holds = async (id: string, text: string) =>
    (await bench.store.list(`sessions/${id}/blobs`)).some((name) => name.startsWith(sha256(text)));

  /** An API that dies as soon as it has written a new `session.json`. */
  const crashing = () =>
    openApi({
      ...bench.store,
      async create(key, bytes) {
        const created = await bench.store.create(key, bytes);
        if (key.endsWith('session.json')) throw new Error(`Killed ${key.split('/')[1]}`);
        return created;
      },
    });
  const victimOf = (work) =>
    work.then(
      () => undefined,
      ({ message }) => message.replace('Killed ', ''),
    );

  it('leaves exactly one of identical submissions clean, and that one on a rerun too', async () => {
    const text = newTable();
    const sessions = await Promise.all([...apis, ...apis].map((api) => delivered(text, { api })));
    const [first, ...others] = sessions.sort((one, other) => one.warning_count - other.warning_count);
    expect(first).toMatchObject({ health: 'ready', duplicate_of: null });
    expect(others).toMatchObject(Array(3).fill({ health: 'attention', duplicate_of: first.id }));
    await bench.send(first.id, 'run', { fresh: true });
    expect(await bench.settled(first.id)).toMatchObject({ health: 'ready', digest: expect.any(String) });
    expect(await delivered(text, { supplier: 'Birch' })).toMatchObject({ health: 'ready', duplicate_of: null });
  });

  it('leaves exactly one of identical uploads clean, and forgets a session that is withdrawn', async () => {
    const text = newTable();
    const ids = await Promise.all(apis.map(async () => (await delivered(newTable())).id));
    await Promise.all(ids.map((id, index) => upload(id, text, { api: apis[index] })));
    const [first, second] = (await Promise.all(ids.map(bench.settled))).sort(
      (one, other) => one.warning_count - other.warning_count,
    );
    expect([first.health, second.health]).toEqual(['ready', 'attention']);
    await bench.send(first.id, 'withdraw');
    await bench.send(second.id, 'run');
    expect(await bench.settled(second.id)).toMatchObject({ health: 'ready' });
  });

  it('opens one session for one key, and keeps its bytes', async () => {
    const text = newTable();
    const key = randomUUID();
    const ids = await Promise.all([...apis, ...apis].map((api) => submit(text, { api, key })));
    expect(new Set(ids).size).toBe(1);
    expect(await bench.settled(ids[0])).toMatchObject({ health: 'ready' });
    expect(await holds(ids[0], text)).toBe(true);
  });

  it('opens one of several amendments, which repeats nothing of what it amends', async () => {
    const original = await exported();
    const before = await sessionIds(bench.store);
    const answers = await Promise.all([...apis, ...apis].map((api) => api.amend(original.id, { actor: 'Acme' })));
    expect(answers.map(({ refusal }) => refusal?.code).sort()).toEqual([
      ...Array(3).fill('already-amended'),
      undefined,
    ]);
    const { id } = answers.find(({ session }) => session).session;
    expect((await sessionIds(bench.store)).filter((each) => !before.includes(each))).toEqual([id]);
    expect(await bench.settled(id)).toMatchObject({ health: 'ready', duplicate_of: null });
    expect((await apis[0].list({ search: original.id }, { limit: 1 })).sessions).toMatchObject([{ amended_by: id }]);

    expect(await supersededBy(bench, original.id)).toBeNull();
    await bench.signOff(id);
    expect(await supersededBy(bench, original.id)).toBe(id);
    const second = await apis[0].amend(id, { actor: 'Acme' });
    expect(await bench.settled(second.session.id)).toMatchObject({ health: 'ready' });
  });

  it('is left with one amendment after a crash, whichever comes first of a restart and a retry', async () => {
    const [retried, restarted] = [await exported(), await exported()];
    const api = await crashing();
    const lost = await victimOf(api.amend(retried.id, { actor: 'Acme' }));
    const resumed = await victimOf(api.amend(restarted.id, { actor: 'Acme' }));
    const { session } = await apis[0].amend(retried.id, { actor: 'Acme' });

    await openApi();
    expect(await apis[0].get(retried.id)).toMatchObject({ amended_by: session.id });
    expect(await loadSession(bench.store, lost)).toBeUndefined();
    expect(await apis[0].amend(restarted.id, { actor: 'Acme' })).toMatchObject({
      refusal: { code: 'already-amended' },
    });
    expect(await bench.settled(resumed)).toMatchObject({ health: 'ready' });
  });

  it('lists and runs, after a restart, a submission that a crash cut short', async () => {
    const id = await victimOf(submit(newTable(), { api: await crashing() }));
    await Promise.all([openApi(), openApi()]);
    expect(await bench.settled(id)).toMatchObject({ health: 'ready' });
    expect((await apis[0].counts({ search: id })).total).toBe(1);
    expect((await apis[0].counts({})).total).toBe((await apis[0].list({}, { limit: 1000 })).sessions.length);
  });

  it('runs a submission that was stored while Temporal did not answer', async () => {
    let calls = 0;
    const client = Object.create(bench.client);
    client.withDeadline = (...args) =>
      calls++ ? bench.client.withDeadline(...args) : Promise.reject(new Error('Away'));
    const id = randomUUID();
    const files = await bench.storeUploads(id, { 'stock.csv': newTable() });
    const opening = { actor: 'Acme', contract: await newestContract(bench.store, 'stock'), files, run: true };
    const flaky = { ...bench, keys: undefined, temporal: { ...bench.temporal, client } };
    await expect(createSession(flaky, id, opening)).rejects.toThrow('Away');
    expect(await bench.settled(id)).toMatchObject({ health: 'ready' });
  });

  it('takes a row back to a file that was restored from an older backup', async () => {
    const { id } = await delivered(newTable());
    const key = `sessions/${id}/session.json`;
    const older = await bench.store.read(key);
    await bench.send(id, 'withdraw');
    await bench.store.write(key, older);
    await reindexSessions(bench);
    expect((await apis[0].list({ search: id }, { limit: 1 })).sessions).toMatchObject([{ closed: null }]);
  });

  it('keeps no bytes of a refused upload, unless another upload or an earlier run needs them', async () => {
    const [earlier, wanted, unwanted] = [newTable(), newTable(), newTable()];
    const { id } = await delivered(earlier);
    const stale = { api: apis[1], digest: 'f'.repeat(64) };
    const answers = await Promise.all([
      upload(id, wanted, stale),
      upload(id, wanted),
      upload(id, unwanted, stale),
      upload(id, unwanted, stale),
    ]);
    expect(answers.map(({ status }) => status)).toEqual(['refused', 'accepted', 'refused', 'refused']);
    expect(await bench.settled(id)).toMatchObject({ health: 'ready' });
    expect(await upload(id, earlier, stale)).toMatchObject({ status: 'refused' });
    expect(await Promise.all([earlier, wanted, unwanted].map((text) => holds(id, text)))).toEqual([true, true, false]);
    expect(await bench.store.list(`sessions/${id}/uploads`)).toEqual([]);
  });

  it('starts one rerun on a double click', async () => {
    const { id: session } = await delivered('count\n-1\n');
    const start = (api, key, more = {}) => api.startRerun({ contract: 'stock', ...more }, { actor: 'steward' }, key);
    const click = randomUUID();
    await bench.stopWorker();
    const [one, other] = await Promise.all([start(apis[0], click), start(apis[1], click)]);
    expect([other.id, (await start(apis[1], undefined)).id]).toEqual([one.id, one.id]);
    await bench.startWorker();
    await bench.client.workflow.getHandle(`rerun:${one.id}`).result();
    expect(await start(apis[0], click)).toMatchObject({ id: one.id, finished: true, health: { blocked: 1 } });
    expect(await start(apis[0], click, { outdated: true })).toBe('key-reused');
    expect((await apis[0].get(session)).runs).toHaveLength(2);
  });
});
