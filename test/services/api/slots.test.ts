import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { fileOfBlob } from '../../support/blobs.ts';
import { paymentsContract, paymentsCsv } from '../../support/payments.ts';
import { refusalOf, tokensOf } from '../../support/people.ts';
import { scratch } from '../../support/scratch.ts';
import { deliver, startServer, uploads } from '../../support/server.ts';
import { startReceiver } from '../../support/webhook-server.ts';

const GROWTH = 'rules: { grows: { for: Payment, assert: "size(previous.Payment) > 0" } }';

let server;
let receiver;
let admin;
const tokens = {};
const as = (name) => server.client(tokens[name]);
const cli = (...words) => server.cliWith({ WAYBILL_TOKEN: tokens.admin }, ...words, '--json');
const read = (session) => admin.getSession({ session, wait: 60 });
const listed = async (filter, api = admin) => (await api.listSessions(filter)).sessions.map(({ id }) => id);

let serial = 0;
const csv = (period) => paymentsCsv(period, [`k${++serial}`]);
const submit = (contract, period, fields = {}, api = admin) =>
  deliver(api, uploads({ 'payments.csv': csv(period) }), { contract, supplier: 'Leeds', period, ...fields });

async function signOff({ id: session }) {
  for (const action of ['confirm', 'approve', 'export']) await admin[action]({ session });
  return read(session);
}

const push = (name, more = '') => admin.pushContract({ files: uploads(paymentsContract(name, { more })) });

beforeAll(async () => {
  receiver = await startReceiver(() => 410);
  const targets = { gone: { type: 'webhook', url: receiver.url, secret: receiver.secret } };
  const WAYBILL_DISPATCH_FILE = join(scratch({ 'to.yaml': JSON.stringify({ targets }) }), 'to.yaml');
  server = await startServer({ env: { WAYBILL_IDENTITY: 'on', WAYBILL_DISPATCH_FILE } });
  const { create } = await tokensOf(server);
  for (const role of ['admin', 'steward', 'approver', 'reader']) {
    tokens[role] = (await create({ actor: role, roles: [role] })).token;
  }
  admin = as('admin');
  await push('auto', 'signoff: auto');
  await push('manual');
  await push('failing', 'dispatch: [gone]');
  for (const name of ['Leeds', 'York']) {
    await admin.addSupplier({ name });
    tokens[name] = (
      await create({ actor: `${name} clerk`, roles: ['supplier'], contracts: ['manual'], supplier: name })
    ).token;
  }
});
afterAll(() => Promise.all([server?.stop(), receiver?.close()]));

it('takes one delivery for a slot, and a second as an amendment that waits for a person', async () => {
  const first = await submit('auto', '2026-01');
  expect(first).toMatchObject({ closed: 'exported', period: '2026-01', accepted_at: expect.any(String) });
  const file = join(scratch({ 'payments.csv': csv('2026-01') }), 'payments.csv');
  const words = ['submit', 'auto', file, '--supplier', 'Leeds', '--period', '2026-01', '--wait'];
  const { json: second } = await cli(...words, '--add');
  expect(second).toMatchObject({ next_action: 'confirm', supersedes: { session: first.id }, records: { Payment: 2 } });
  const third = await cli(...words);
  expect([third.code === 0, third.stdout + third.stderr]).toEqual([false, expect.stringContaining(second.id)]);

  await admin.withdraw({ session: second.id });
  const replacement = await signOff((await cli(...words)).json);
  expect(replacement).toMatchObject({ closed: 'exported', records: { Payment: 1 } });
  expect(await read(first.id)).toMatchObject({ superseded_by: replacement.id });
  expect(await refusalOf(admin.retract({ session: first.id, reason: 'Old' }))).toBe('superseded');
});

it('refuses a new supplier, a period of another kind, and an addition to no period', async () => {
  expect(await refusalOf(submit('manual', '2026-01', { supplier: 'Leds' }))).toBe('unknown-supplier');
  expect((await admin.listSuppliers({})).suppliers.map(({ name }) => name)).toEqual(['Leeds', 'York']);
  await expect(submit('manual', '2026-01', { period: '2026-Q1' })).rejects.toThrow('is not a month');
  await expect(submit('manual', '2026-01', { period: undefined, add: true })).rejects.toThrow('which period');
});

it('takes the period from the dates if that slot is empty, and otherwise waits to be placed', async () => {
  const first = await submit('auto', '2026-02', { period: undefined });
  expect(first).toMatchObject({ closed: 'exported', period: '2026-02', runs: [{ outcome: 'passed' }] });
  const second = await submit('auto', '2026-02', { period: undefined });
  expect(second).toMatchObject({ period: null, causes: [{ rule: 'period.needed' }] });
  expect(second.audit.at(-1).message).toContain(first.id);
  expect(await listed({ unplaced: true })).toEqual([second.id]);
  const { json: placed } = await cli('place', second.id, '--period', '2026-02', '--wait');
  expect(placed).toMatchObject({ period: '2026-02', next_action: 'confirm', supersedes: { session: first.id } });
  expect(await listed({ contract: ['auto'], period: '2026-02' })).toEqual([second.id, first.id]);
});

it('lets only a steward change a closed period', async () => {
  const { id: session } = await signOff(await submit('manual', '2026-03'));
  const late = await submit('manual', '2026-03', { supplier: 'York' });
  await admin.confirm({ session: late.id });
  await admin.approve({ session: late.id });
  expect((await cli('close', 'manual', '--period', '2026-03')).code).toBe(0);
  expect(await refusalOf(submit('manual', '2026-03', {}, as('Leeds')))).toBe('period-closed');
  expect(await refusalOf(as('Leeds').amend({ session }))).toBe('period-closed');
  await as('approver').export({ session: late.id });
  expect(await read(late.id)).toMatchObject({ accepted_at: null, next_action: 'confirm' });
  expect(await signOff(await submit('manual', '2026-03', {}, as('steward')))).toMatchObject({ closed: 'exported' });
});

it('lets only stewards place and retract, and shows the new supplier nothing of the old', async () => {
  const { id: session } = await signOff(await submit('manual', '2026-04', {}, as('Leeds')));
  for (const role of ['Leeds', 'York', 'approver', 'reader']) {
    expect(await refusalOf(as(role).place({ session, supplier: 'York' })), role).toBe('forbidden');
    expect(await refusalOf(as(role).retract({ session, reason: 'No' })), role).toBe('forbidden');
  }
  expect(await listed({ period: '2026-04' }, as('York'))).toEqual([]);
  await as('steward').place({ session, supplier: 'york', reason: 'Sent under the wrong name' });
  expect(await refusalOf(as('Leeds').getSession({ session }))).toBe('not-found');
  expect(JSON.stringify(await as('York').getSession({ session }))).not.toContain('Leeds');
  const artifacts = async (api) => (await api.listArtifacts({ session })).artifacts.length;
  expect([await artifacts(as('York')), (await artifacts(admin)) > 0]).toEqual([0, true]);
  expect((await cli('retract', session, '--reason', 'Test data')).json.retraction).toMatchObject({
    reason: 'Test data',
  });
  expect(await submit('manual', '2026-04', { supplier: 'York' })).toMatchObject({ supersedes: null });
});

const filesOf = ({ files }) => files.map(({ name }) => name);
const rulesOf = async ({ id: session }) => (await admin.listFindings({ session })).findings.map(({ rule }) => rule);
const sendTo = (supplier, period, text, fields = {}) =>
  deliver(admin, uploads({ 'payments.csv': text }), { contract: 'manual', supplier, period, ...fields });
const edit = async ({ id: session }, file, cell, value) => {
  await admin.mend({ session, edits: [{ source: 'payments', file, cell, value }], reason: `Typed ${value}` });
  return read(session);
};
const mendingsOf = async ({ id: session }) => (await admin.listMendings({ session })).mendings;

/** All that a supplier can read of a session. */
async function readBy(name, session) {
  const api = as(name);
  const texts = [
    await api.getSession({ session }),
    await api.getAccount({ session }),
    await api.listMendings({ session }),
  ].map((each) => JSON.stringify(each));
  for (const artifact of (await api.listArtifacts({ session })).artifacts) {
    texts.push(await (await api.downloadArtifact({ session, name: artifact.name })).text());
  }
  return texts.join('\n');
}

it.each([true, false])('takes nothing of its original along to another supplier, with add: %s', async (add) => {
  const period = add ? '2025-01' : '2025-02';
  const files = uploads({ 'private.csv': paymentsCsv(period, [`secret1${add}`, `secret2${add}`]) });
  const first = await deliver(admin, files, { contract: 'manual', supplier: 'Leeds', period });
  const original = await signOff(await edit(first, 'private.csv', 'C2', '7654321'));
  const wrong = await sendTo('Leeds', period, csv(period), { add });
  if (add) await edit(wrong, 'private.csv', 'C3', '7654321');
  await edit(wrong, 'payments.csv', 'C2', '5');

  await admin.place({ session: wrong.id, supplier: 'York' });
  const placed = await read(wrong.id);
  expect([filesOf(placed), placed.supersedes, await rulesOf(placed)]).toEqual([['payments.csv'], null, []]);
  expect(placed.account.entities).toMatchObject([{ records: 1, sums: { amount: '5' } }]);
  await signOff(placed);
  const seen = await readBy('York', wrong.id);
  expect(seen).toContain('Typed 5');
  expect(seen).not.toMatch(new RegExp(`secret|private|7654321|Leeds|${original.id}|${original.files[0].sha256}`));
  expect((await read(original.id)).amended_by).toBe(null);
});

it.each([true, false])('ends as a submission does when it is placed in an accepted slot, with add: %s', async (add) => {
  const period = add ? '2025-03' : '2025-04';
  const first = await sendTo('Leeds', period, paymentsCsv(period, [`a${add}`, `b${add}`]));
  await signOff(await edit(first, 'payments.csv', 'C2', '100'));
  const text = csv(period);
  const outcome = async (session) => ({
    ...{ files: filesOf(session), entities: session.account.entities, rules: await rulesOf(session) },
    mendings: (await mendingsOf(session)).map(({ id, reason }) => [id, reason]),
  });
  const submitted = await sendTo('Leeds', period, text, { add });
  const wanted = await outcome(await edit(submitted, submitted.files.at(-1).name, 'C2', '5'));
  if (add) expect(wanted.entities).toMatchObject([{ records: 3, sums: { amount: '106' } }]);
  else expect(wanted.rules).toContain('delivery.fewer-rows');
  await admin.withdraw({ session: submitted.id });

  const unplaced = await edit(await sendTo('Leeds', undefined, text), 'payments.csv', 'C2', '5');
  expect(await said(unplaced)).toMatch(/already has an accepted.*place --add/);
  const { json: placed } = await cli('place', unplaced.id, '--period', period, '--wait', ...(add ? ['--add'] : []));
  expect(await outcome(placed)).toEqual(wanted);
});

const said = async ({ id: session }) => (await admin.listFindings({ session })).findings[0].message;

it('gives a file its name back in another month, and does not move what is only inherited', async () => {
  const original = await signOff(await submit('manual', '2025-05'));
  const { session: copy } = await admin.amend({ session: original.id });
  await read(copy.id);
  await expect(admin.place({ session: copy.id, period: '2025-06' })).rejects.toThrow('Withdraw it, and place that one');
  await admin.withdraw({ session: copy.id });
  const june = await sendTo('Leeds', '2025-05', csv('2025-06'), { add: true });
  expect(filesOf(june)).toEqual(['payments.csv', 'payments (2).csv']);
  await admin.place({ session: june.id, period: '2025-06' });
  const placed = await read(june.id);
  expect([filesOf(placed), placed.records, await rulesOf(placed)]).toEqual([['payments.csv'], { Payment: 1 }, []]);
});

it("moves an accepted amendment only without its original's files and mendings", async () => {
  await signOff(await edit(await submit('manual', '2025-07'), 'payments.csv', 'C2', '7654321'));
  const mixed = await signOff(await submit('manual', '2025-07', { add: true }));
  await expect(admin.place({ session: mixed.id, supplier: 'York' })).rejects.toThrow('which would move too');
  const { id: session } = await signOff(await submit('manual', '2025-07'));
  await admin.place({ session, supplier: 'York' });
  const { session: next } = await as('York').amend({ session });
  await read(next.id);
  expect((await readBy('York', session)) + (await readBy('York', next.id))).not.toContain('7654321');
});

it('keeps a move and a retraction while the workflow goes on with a failed target', async () => {
  const { id: session, ...exported } = await signOff(await submit('failing', '2026-01'));
  expect(exported).toMatchObject({ closed: null, dispatch_failed: true, actions: { amend: { allowed: true } } });
  await admin.place({ session, period: '2026-02' });
  await admin.redispatch({ session });
  expect(await read(session)).toMatchObject({ period: '2026-02', accepted_at: exported.accepted_at });
  await admin.retract({ session, reason: 'Wrong' });
  const ended = (await admin.abandon({ session, reason: 'Gone' })).session;
  expect(ended).toMatchObject({ closed: 'exported', period: '2026-02', retraction: { reason: 'Wrong' } });
  expect(ended.audit.slice(4).map(({ action }) => action)).toEqual(['place', 'redispatch', 'retract', 'abandon']);
});

it('does not accept a delivery whose package cannot be written', async () => {
  const original = await signOff(await submit('manual', '2026-05'));
  const amendment = await submit('manual', '2026-05');
  rmSync(fileOfBlob(join(server.data, 'store'), amendment.id, amendment.files[0]));
  expect(await signOff(amendment)).toMatchObject({ accepted_at: null, health: 'blocked' });
  expect((await read(original.id)).superseded_by).toBeUndefined();
});

it('flags what was compared with a period that is filled or amended', async () => {
  await push('compared', GROWTH);
  await signOff(await submit('compared', '2026-01'));
  const march = await signOff(await submit('compared', '2026-03'));
  expect([march.flags, await listed({ flagged: true })]).toEqual([[], []]);
  const february = await signOff(await submit('compared', '2026-02'));
  expect((await read(march.id)).flags).toMatchObject([{ code: 'previous.changed' }]);
  expect(await listed({ flagged: true })).toEqual([march.id]);
  await signOff(await submit('compared', '2026-01'));
  expect(await listed({ flagged: true })).toEqual([february.id, march.id]);
});

it('flags what a nil return has come before or gone from before, and says when a delivery was moved', async () => {
  await admin.addSupplier({ name: 'Ripon', contracts: ['compared'], from: '2025-01' });
  const slot = { contract: 'compared', supplier: 'Ripon', period: '2025-02' };
  const flags = async ({ id }) => (await read(id)).flags.map(({ message }) => message);
  await signOff(await submit('compared', '2025-01', { supplier: 'Ripon' }));
  const march = await signOff(await submit('compared', '2025-03', { supplier: 'Ripon' }));
  await admin.markNil(slot);
  expect(await flags(march)).toEqual([expect.stringContaining('for 2025-01')]);
  await admin.markNil({ ...slot, undo: true });
  expect(await flags(march)).toEqual([]);
  await admin.place({ session: march.id, supplier: 'Leeds', period: '2026-09' });
  expect(await flags(march)).toEqual([expect.stringContaining('It has been moved')]);
});

it('merges two suppliers once no slot has a delivery of both', async () => {
  for (const name of ['Hull', 'Hull City']) await admin.addSupplier({ name });
  const [kept, twin] = [
    await submit('auto', '2026-06', { supplier: 'Hull' }),
    await submit('auto', '2026-06', { supplier: 'Hull City' }),
  ];
  const merge = () => admin.mergeSupplier({ supplier: 'Hull', into: 'Hull City' });
  await expect(merge()).rejects.toThrow(`auto 2026-06 (${kept.id} and ${twin.id})`);
  await admin.retract({ session: twin.id, reason: 'Twice' });
  await merge();
  expect(await submit('auto', '2026-06', { supplier: 'Hull City' })).toMatchObject({
    supersedes: { session: kept.id },
  });
});

it('purges a delivery without bringing its original back, and names the packages that hold its records', async () => {
  const submitted = (period) => submit('compared', period, { supplier: 'York' }).then(signOff);
  const [original, amendment, next] = [
    await submitted('2026-01'),
    await submitted('2026-01'),
    await submitted('2026-02'),
  ];
  const moved = await submit('compared', '2025-12', { supplier: 'York' });
  for (const to of [{ period: '2026-03' }, { supplier: 'Ripon' }]) {
    await admin.place({ session: moved.id, ...to });
    await read(moved.id);
  }
  const purged = await cli('purge', next.id, '--data', server.data);
  expect(purged.stdout).toContain(moved.id);
  const { json } = await cli('purge', amendment.id, '--yes', '--data', server.data);
  expect(json).toEqual({ purged: [amendment.id], held_by: [next.id] });
  expect(await read(original.id)).toMatchObject({ superseded_by: amendment.id });
  expect(await submitted('2026-01')).toMatchObject({ supersedes: null, closed: 'exported' });
});
