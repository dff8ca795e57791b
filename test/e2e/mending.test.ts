import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { hashFile } from '../../engines/base/hash/index.ts';
import { csv, shop } from '../engines/check/mend/support.ts';
import { fileOfBlob } from '../support/blobs.ts';
import { frictionlessErrors } from '../support/frictionless.ts';
import { refusalOf, tokensOf } from '../support/people.ts';
import { scratch } from '../support/scratch.ts';
import { contractUploads, deliver, startServer, uploads, waybill } from '../support/server.ts';
import { eventually } from '../support/sessions.ts';

const named = (name, more = '') =>
  scratch({ 'contract.yaml': `${shop().replace('name: shop', `name: ${name}`)}${more}` });
const contracts = {
  shop: named('shop'),
  plain: named('plain'),
  auto: named('auto', 'signoff: auto\n'),
  monthly: named('monthly', 'period: { every: month }\n'),
};

let server;
const tokens = {};
const as = (name) => server.client(tokens[name]);
const cli = (name, ...words) => server.cliWith({ WAYBILL_TOKEN: tokens[name] }, ...words);

beforeAll(async () => {
  server = await startServer({ env: { WAYBILL_IDENTITY: 'on' } });
  const operator = await tokensOf(server);
  const supplier = { roles: ['supplier'], contracts: Object.keys(contracts) };
  const grants = { north: supplier, south: supplier, steward: { roles: ['steward'] }, admin: { roles: ['admin'] } };
  for (const [actor, grant] of Object.entries(grants))
    tokens[actor] = (await operator.create({ actor, ...grant })).token;
  for (const folder of Object.values(contracts)) await as('steward').pushContract({ files: contractUploads(folder) });
});
afterAll(() => server?.stop());

let count = 0;
/** No two deliveries have the same bytes. */
const orders = (...amounts) =>
  csv(
    'id,day,amount',
    amounts.map((amount) => `O${++count},2026-03-01,${amount}`),
  );
const send = (contract, text, fields = {}) =>
  deliver(as('north'), uploads({ 'orders.csv': text }), { contract, ...fields });
const settled = (session) => as('steward').getSession({ session, wait: 60 });

async function mend(name, session, request) {
  await as(name).mend({ session, reason: 'agreed', ...request });
  return settled(session);
}

async function exported(session) {
  for (const action of ['confirm', 'approve', 'export']) await as('admin')[action]({ session });
  return settled(session);
}

it('takes a faulty delivery to an export that lists every mending, and adds the rest in an amendment', async ({
  skip,
}) => {
  const files = {
    'customers.csv': csv('id,country', ['C1,Holland', 'C2,Holland', 'C3,BE', 'C4,??']),
    'orders.csv': csv('id,customer,day,amount', [
      'O1,C1,2026-03-01,x',
      'O2,C4,2026-03-02,2',
      'O3,C2,2026-03-03,-3',
      'O4,C3,2026-03-04,4',
      'O5,C3,2026-03-05,5,50',
    ]),
  };
  const { id } = await deliver(as('north'), uploads(files), { contract: 'shop' });
  await cli('north', 'set-aside', id, '--source', 'orders', '--row', '6', '--reason', 'a cell too many');
  await cli('north', 'edit', id, '--source', 'orders', '--cell', 'D2', '--value', '1', '--reason', 'typo');
  await cli('north', 'edit', id, '--column', 'country', '--from', 'Holland', '--value', 'NL', '--reason', 'its code');
  const waiving = ['waive', id, '--rule', 'Order.amount.min', '--row', '4', '--reason', 'a refund'];
  expect((await cli('north', ...waiving)).stderr).toContain('Only a steward can waive');
  await cli('steward', ...waiving);
  const { json } = await cli('north', 'set-aside', id, '--faulty', '--reason', 'unknown', '--wait', '--json');
  expect(json).toMatchObject({ health: 'attention', receipt: { message: 'Set aside 1 row, with 1 dependent row.' } });
  expect(await refusalOf(as('north').mend({ session: id, undo: ['m4'] }))).toBe('forbidden');
  expect(await refusalOf(as('south').listMendings({ session: id }))).toBe('not-found');
  expect((await cli('north', 'mendings', id)).stdout).toMatch(
    /m3 +customers.csv +2 cells of country: "Holland" → "NL" +applies +north +its code/,
  );

  const folder = join(scratch(), 'package');
  const { findings } = await as('steward').listFindings({ session: id });
  await cli('steward', 'pull', id, folder);
  for (const words of [[folder], ['--out', folder]]) {
    const checked = (await waybill(['check', contracts.shop, ...words, '--json'])).json;
    expect(checked).toMatchObject({ findings, digest: json.digest });
  }

  expect((await exported(id)).health).toBe('completed');
  const pulled = join(scratch(), 'package');
  await cli('steward', 'pull', id, pulled);
  const read = (name) => readFileSync(join(pulled, name), 'utf8').replaceAll(/\d{4}-[\d-]+T[\d:.]+Z/g, 'AT');
  expect(read('sources/orders/raw.csv')).toBe(files['orders.csv']);
  expect(read('export/corrections.csv').split('\n').slice(1, -1)).toEqual([
    'customers,customers.csv,set,,country,NL,north,its code,AT,Holland,,2,B2',
    'customers,customers.csv,set,,country,NL,north,its code,AT,Holland,,3,B3',
    'orders,orders.csv,set,,amount,1,north,typo,AT,x,,2,D2',
  ]);
  expect(read('export/set-aside.csv')).toContain('""amount"":""2""}",customers.csv row 5,north,unknown,AT');
  expect(read('export/waivers.csv')).toContain('Order.amount.min,1,,steward,a refund,AT');
  expect((await waybill(['verify', join(pulled, 'export')])).code).toBe(0);

  const later = join(scratch(), 'later.xlsx');
  await cli('north', 'set-aside', id, '--download', '--out', later);
  const amendment = (await as('north').amend({ session: id })).session.id;
  expect((await settled(amendment)).records).toEqual({ Customer: 3, Order: 3, Return: 0 });
  await as('north').upload({ session: amendment, files: uploads(later), add: true, run: true });
  const edits = [{ file: 'later.xlsx', source: 'customers', cell: 'B2', value: 'BE' }];
  const set_aside = [{ file: 'later.xlsx', source: 'orders', rows: [3] }];
  expect(await mend('north', amendment, { edits, set_aside })).toMatchObject({
    health: 'attention',
    records: { Customer: 4, Order: 4 },
  });
  expect(await frictionlessErrors(join(pulled, 'export'), skip)).toEqual([]);
});

it('loses nothing when people edit at once', async () => {
  const { id: session } = await send('plain', orders(...Array(8).fill(-1)));
  const edit = (name, cell, value, id) =>
    as(name).mend({ session, id, reason: 'why', seen_run: 1, edits: [{ cell, value }] });
  const others = [3, 4, 5, 6, 7, 8, 9].map((row) =>
    edit(row % 2 ? 'north' : 'steward', `C${row}`, String(row), `c${row}`),
  );
  const rivals = await Promise.all([edit('north', 'C2', '100'), edit('steward', 'C2', '200')].map(refusalOf));
  const [first] = await Promise.all(others);
  expect(rivals.toSorted()).toEqual(['none', 'stale-cell']);
  expect((await edit('north', 'C3', '3', 'c3')).mendings).toEqual(first.mendings);
  const { health, account } = await settled(session);
  expect([health, account.entities[1].sums.amount]).toEqual(['ready', rivals[0] === 'none' ? '142' : '242']);
});

it('takes ten thousand edits in one command, and no value of theirs into the session', async () => {
  const { id } = await send('plain', orders(...Array(10_000).fill('none')));
  const edits = csv(
    'cell,value',
    Array.from({ length: 10_000 }, (_, at) => `C${at + 2},7.25`),
  );
  const path = join(scratch({ 'edits.csv': edits }), 'edits.csv');
  const { json } = await cli('north', 'edit', id, '--edits', path, '--reason', 'the tariff', '--wait', '--json');
  expect([json.health, json.runs.length, json.account.entities[1].sums.amount]).toEqual(['ready', 2, '72500.00']);
  const stored = readFileSync(join(server.data, 'store/sessions', id, 'session.json'), 'utf8');
  expect([stored.length < 10_000, stored.includes('7.25,') || stored.includes('"7.25"')]).toEqual([true, false]);
});

it('signs an edited delivery unattended, and none with a waiver or a row set aside', async () => {
  const after = async (request) => (await mend('steward', (await send('auto', orders(1, 5000))).id, request)).health;
  expect(await after({ edits: [{ cell: 'C3', value: '5' }] })).toBe('completed');
  expect(await after({ set_aside: [{ rows: [3] }] })).toBe('attention');
  expect(await after({ waivers: [{ rule: 'small', until: '2999-01-01' }] })).toBe('attention');
  expect((await send('auto', orders(6000))).health).toBe('attention');
  expect((await send('auto', orders(6))).health).toBe('completed');
});

it('lets a standing waiver cover the periods up to its day, for its own supplier, until it is undone', async () => {
  for (const name of ['north', 'south']) await cli('steward', 'supplier', 'add', name, '--contract', 'monthly');
  const inPeriod = (period) => send('monthly', orders(5000), { period });
  const { id } = await inPeriod('2026-01');
  const waive = (until) => as('steward').mend({ session: id, reason: 'agreed', waivers: [{ rule: 'small', until }] });
  expect(await refusalOf(waive('2026-01-30'))).toBe('bad-mending');
  const { mendings } = await waive('2026-03-30');
  const theirs = await deliver(as('south'), uploads({ 'orders.csv': orders(5000) }), {
    contract: 'monthly',
    period: '2026-02',
  });
  const sessions = [await settled(id), await inPeriod('2026-02'), await inPeriod('2026-03'), theirs];
  expect(sessions.map(({ health }) => health)).toEqual(['attention', 'attention', 'blocked', 'blocked']);
  expect((await as('south').listWaivers({ contract: 'monthly' })).waivers).toEqual([]);
  expect(await refusalOf(as('north').mend({ session: id, undo: mendings }))).toBe('forbidden');
  expect((await mend('steward', sessions[1].id, { undo: mendings })).health).toBe('blocked');
  expect((await as('steward').listWaivers({ contract: 'monthly' })).waivers).toEqual([]);
});

it('takes a waiver after an edit that has not been run, and lists it as lapsed once its rule changes', async () => {
  const { id } = await send('shop', orders(-1, 5000));
  await as('north').mend({ session: id, reason: 'a slip', edits: [{ cell: 'C2', value: '1' }], run: false });
  const waivers = [{ rule: 'small', rows: [3], until: '2999-01-01' }];
  expect((await mend('steward', id, { waivers })).health).toBe('attention');
  const listed = async () => (await cli('steward', 'waivers', '--contract', 'shop', '--json')).json.waivers;
  expect(await listed()).toMatchObject([{ lapsed: false }]);
  const files = contractUploads(scratch({ 'contract.yaml': shop().replace('1000', '900') }));
  await as('steward').pushContract({ files, force: true });
  expect(await listed()).toMatchObject([{ lapsed: true }]);
});

it('drops the graphs of superseded runs but for a confirmed one, and makes them again with the same hashes', async () => {
  const { id: session } = await send('plain', orders(1, 2));
  const listed = async (run) => (await as('steward').listArtifacts({ session, run })).artifacts;
  const kept = async (name) => {
    const { runs } = await settled(session);
    const files = await Promise.all(
      runs.map(async ({ number }) => (await listed(number)).find((a) => a.name === name)),
    );
    return files.map((file) => fileOfBlob(join(server.data, 'store'), session, file) !== undefined);
  };
  const edit = (value) => mend('north', session, { edits: [{ cell: 'C2', value }] });
  await edit('-5');
  await edit('6');
  await as('admin').confirm({ session });
  await as('admin').reopen({ session, reason: 'one more' });
  await edit('7');
  await mend('north', session, { set_aside: [{ source: 'orders', rows: [3] }] });
  await eventually(async () => expect(await kept('graph.ttl')).toEqual([false, false, true, false, true]));
  // The newest run is compared with the records of the one before.
  expect(await kept('graph.bin')).toEqual([false, false, true, true, true]);

  expect(await as('steward').getDataChanges({ session, from: 1, to: 2 })).toMatchObject({ changed: 1, unchanged: 1 });
  for (const run of [1, 2]) {
    const folder = join(scratch(), 'package');
    expect((await cli('steward', 'pull', session, folder, '--run', String(run))).code).toBe(0);
    for (const { name, sha256 } of await listed(run)) expect((await hashFile(join(folder, name))).sha256).toBe(sha256);
  }

  // Taking every mending back makes the first graph current again.
  await mend('north', session, { undo: ['m1', 'm2', 'm3', 'm4'] });
  await eventually(async () => expect(await kept('graph.ttl')).toEqual([true, false, true, false, false, true]));
  expect((await exported(session)).health).toBe('completed');
});
