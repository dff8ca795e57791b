import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, it } from 'vitest';
import { openStore } from '../../../adapters/store/index.ts';
import { countSessions, listSessions, loadSession, saveSession } from '../../../storage/sessions/index.ts';
import { onBothDatabases } from '../../support/databases.ts';
import { scratch } from '../../support/scratch.ts';
import { opened, ranOut, told } from '../../support/session-steps.ts';

const KEY = 'sessions/s/session.json';
const LATER = { at: '2031-01-01T00:00:00.000Z' };
const ready = ranOut(opened());
const confirmed = told(ready, 'confirm');
const reopened = told(confirmed, 'reopen', { reason: 'Wrong month' });

onBothDatabases('session.json', ({ create, open }) => {
  let store;
  let db;
  let config;
  const save = (session) => saveSession({ store, db }, session);
  const rows = async () => (await listSessions(db, { withdrawn: 'include' }, { limit: 5 })).sessions;

  beforeEach(async () => {
    store = await openStore({ kind: 'folder', path: scratch() });
    config = await create();
    db = await open(config);
  });

  it('holds the session as people see it, and reads back the same', async () => {
    await save(confirmed);
    expect(JSON.parse(await store.read(KEY))).toMatchObject({ format: 1, health: 'ready', next_action: 'approve' });
    expect(await loadSession(store, 's')).toEqual(confirmed);
    expect(await loadSession(store, '../s')).toBeUndefined();
  });

  it('saves many at once, in their order for one session, and fails only the one that cannot be written', async () => {
    const write = (key, bytes) => (key.includes('/bad/') ? Promise.reject(new Error('full')) : store.write(key, bytes));
    const saveAll = (sessions) =>
      Promise.allSettled(sessions.map((session) => saveSession({ store: { ...store, write }, db }, session)));
    const ends = await saveAll([
      { ...ready, id: 'a' },
      { ...ready, id: 'bad' },
      ready,
      reopened,
      { ...ready, id: 'b' },
    ]);
    expect(ends.map(({ status }) => status === 'fulfilled')).toEqual([true, false, true, true, true]);
    expect((await rows()).map(({ id }) => id).sort()).toEqual(['a', 'b', 's']);
    expect(await loadSession(store, 's')).toEqual(reopened);
    expect(await countSessions(db, {})).toMatchObject({ total: 3 });
  });

  it('does not let a late write revive a voided sign-off, or drop a refusal', async () => {
    const refused = told(reopened, 'export');
    for (const session of [refused, confirmed, reopened]) await save(session);
    expect(await loadSession(store, 's')).toEqual(refused);
    expect(await rows()).toMatchObject([{ current_stage: reopened.current_stage }]);
  });

  it('does not let a write that stalls after its check land on a newer one', async () => {
    let stall: () => void;
    const hasStalled = new Promise<void>((resolve) => {
      stall = resolve;
    });
    async function write(key, bytes) {
      stall();
      await sleep(200);
      await store.write(key, bytes);
    }
    const late = saveSession({ store: { ...store, write }, db: await open(config) }, confirmed);
    await hasStalled;
    await Promise.all([save(reopened), late]);
    expect(await loadSession(store, 's')).toEqual(reopened);
    expect(await rows()).toMatchObject([{ current_stage: reopened.current_stage }]);
  });

  it('follows a workflow that takes a step again after a crash', async () => {
    await save(reopened);
    await save(told(ready, 'confirm', {}, LATER));
    expect(await rows()).toMatchObject([{ current_stage: 'confirmed', updated_at: LATER.at }]);
  });

  it('heals a crash between the file and the row', async () => {
    await save(ready);
    const write = (key, bytes) => store.write(key, bytes).then(() => Promise.reject(new Error('Killed')));
    await expect(saveSession({ store: { ...store, write }, db }, confirmed)).rejects.toThrow('Killed');
    await save(confirmed);
    expect(await rows()).toMatchObject([{ current_stage: 'confirmed' }]);
    expect(await countSessions(db, {})).toMatchObject({ total: 1 });
  });

  it('neither reads nor overwrites a newer format', async () => {
    await store.write(KEY, Buffer.from('{"format":2}'));
    await expect(loadSession(store, 's')).rejects.toThrow('needs a newer Waybill');
    await expect(save(confirmed)).rejects.toThrow('needs a newer Waybill');
  });

  it('names a damaged file, which the next write mends', async () => {
    await store.write(KEY, Buffer.from('{"format":1,"id'));
    await expect(loadSession(store, 's')).rejects.toThrow(`${KEY} in the store is damaged`);
    await save(confirmed);
    expect(await loadSession(store, 's')).toEqual(confirmed);
  });
});
