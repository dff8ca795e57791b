import {
  chmodSync,
  existsSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { HeadObjectCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ZipFile } from 'yazl';
import { addressesOf } from '../../../app/channels/addresses.ts';
import { placeArrival } from '../../../app/channels/inbox.ts';
import { eraseSession } from '../../../app/sessions/purge.ts';
import { dismissArrival, revokeSecrets } from '../../../storage/channels/index.ts';
import { mergeSuppliers, registerSupplier, renameSupplier, setContacts } from '../../../storage/suppliers/index.ts';
import { onBothDatabases } from '../../support/databases.ts';
import { hasDovecot, startDovecot } from '../../support/dovecot.ts';
import { paymentsContract, paymentsCsv } from '../../support/payments.ts';
import { startRelay } from '../../support/relay.ts';
import { hasWeed, startS3 } from '../../support/s3-server.ts';
import { scratch } from '../../support/scratch.ts';
import { openBench } from '../../support/sessions.ts';
import { hasSshd, startSshd } from '../../support/sshd.ts';
import { useTemporal } from '../../support/temporal.ts';
import { dyingAt, openChannel, pollWith, SHIPMENTS, shipment, table, writeFiles } from './support.ts';

const temporal = useTemporal();
let bench;
let serial = 0;

async function openStocked(database?) {
  const opened = await openBench(temporal.address, scratch(), { database });
  await opened.push(SHIPMENTS);
  await opened.push(paymentsContract('payments', { more: 'signoff: auto' }));
  return opened;
}

beforeAll(async () => {
  bench = await openStocked();
});
afterAll(async () => {
  await bench?.close();
});

const newSupplier = async (on = bench) => registerSupplier(on.db, `supplier ${++serial}`);

/** A folder channel, with one supplier's folder in it. */
async function dropFolder(contract, more = {}, on = bench) {
  const [root, { name: supplier }] = [scratch(), await newSupplier(on)];
  const channel = await openChannel(on, scratch(), { type: 'folder', path: root, contract, ...more });
  const home = join(root, supplier);
  const drop = (files) => writeFiles(home, files);
  const take = async (files) => {
    drop(files);
    expect((await channel.poll()).last_error).toBe(null);
    return channel.sessionsOf(supplier);
  };
  return { ...channel, root, home, supplier, drop, take, sessions: () => channel.sessionsOf(supplier) };
}

function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** Keys are unique in the whole contract. `amount` is that of the last row. */
const payments = (period, amount: number | string = 1, keys = `k${++serial}`) =>
  `${paymentsCsv(period, [`${keys}a`, `${keys}b`, `${keys}c`])}${keys}d,${period}-20,${amount}\n`;

const HOUR = 3_600_000;

describe('files', () => {
  it('takes a folder, an archive and loose files as one delivery each, once, and deletes nothing', async () => {
    const channel = await dropFolder('shipments');
    const files = { ...shipment('a', 'monday/'), 'b.zip': await zipOf(shipment('b')), ...shipment('c') };
    await channel.take({ ...files, '.ssh/authorized_keys': 'x', 'monday/Thumbs.db': 'x' });
    chmodSync(join(channel.home, 'boxes.csv'), 0o600);
    const sessions = await channel.take({ 'monday/items.csv': table('ai') });
    expect(sessions.map(({ texts }) => texts['boxes.csv']).sort()).toEqual([table('ab'), table('bb'), table('cb')]);
    expect(sessions.map(({ health, caution }) => [health, caution])).toEqual(Array(3).fill(['ready', undefined]));
    expect(Object.keys(files).every((name) => existsSync(join(channel.home, name)))).toBe(true);
    expect(await bench.store.list('inbox')).toEqual([]);

    const renamed = await openChannel(bench, scratch(), { type: 'folder', path: channel.root, contract: 'shipments' });
    await renamed.poll();
    expect(await channel.sessions()).toHaveLength(3);
  });

  it('waits by its own clock, for unfinished files, and for the required sources', async () => {
    const channel = await dropFolder('shipments');
    Object.assign(channel.settings, { quiet: HOUR, wait: HOUR });
    channel.drop({ 'boxes.csv': table('b'), 'week/boxes.csv': table('w'), 'week/items.csv.filepart': 'id' });
    utimesSync(join(channel.home, 'boxes.csv'), Date.now() / 1000 - 86_400, Date.now() / 1000 - 86_400);
    expect(await channel.take({})).toEqual([]);
    channel.settings.quiet = 0;
    expect(await channel.take({ 'items.csv.part': table('i') })).toEqual([]);
    expect((await channel.status()).waiting).toBe(4);

    renameSync(join(channel.home, 'items.csv.part'), join(channel.home, 'items.csv'));
    utimesSync(join(channel.home, 'items.csv'), Date.now() / 1000 + 86_400, Date.now() / 1000 + 86_400);
    const [only, ...others] = await channel.take({});
    expect([only.texts, others]).toEqual([{ 'boxes.csv': table('b'), 'items.csv': table('i') }, []]);
  });

  it('takes nothing of a file that changes while it is read', async () => {
    const channel = await dropFolder('shipments');
    channel.drop({ 'boxes.csv': table('b').slice(0, 17), 'items.csv': table('i') });
    let reads = 0;
    const scratchPath = () => {
      if (++reads === 2) channel.drop({ 'boxes.csv': table('b') });
      return bench.store.scratchPath();
    };
    expect((await channel.poll({ store: { ...bench.store, scratchPath } })).last_error).toBe(null);
    expect(await channel.sessions()).toEqual([]);
    expect((await channel.take({})).map(({ texts }) => texts['boxes.csv'])).toEqual([table('b')]);
  });

  it('holds a file that stalls within a line, and takes it when it is whole', async () => {
    const channel = await dropFolder('payments');
    const whole = payments('2026-01', 1234);
    channel.settings.wait = HOUR;
    expect([await channel.take({ 'pay.csv': whole.slice(0, -3) }), await channel.inbox()]).toEqual([[], []]);
    expect(await channel.take({ 'pay.csv': whole })).toMatchObject([
      { health: 'completed', texts: { 'pay.csv': whole } },
    ]);
  });

  it.each([
    ['within a line', (text) => text.slice(0, -3), 'its last line has no end'],
    ['within a line of UTF-16', (text) => Buffer.from(`\ufeff${text.slice(0, -3)}`, 'utf16le'), 'has no end'],
    ['where a block and a line end', (text) => text.replace('1234', '1'.repeat(4100 - text.length)), 'blocks'],
  ])('opens no session for a file that has broken off %s, and does not delete it', async (_where, cut, sign) => {
    const channel = await dropFolder('payments', { delete: true });
    const whole = payments('2026-01', 1234);
    expect(await channel.take({ 'pay.csv': cut(whole) })).toEqual([]);
    expect([await channel.take({}), existsSync(join(channel.home, 'pay.csv'))]).toEqual([[], true]);
    expect(await channel.inbox()).toMatchObject([{ reason: expect.stringContaining(sign) }]);
    expect(await channel.take({ 'pay.csv': whole })).toMatchObject([{ health: 'completed' }]);
  });

  it('asks only once about a supplier whose files never end their last line', async () => {
    const channel = await dropFolder('payments');
    await channel.take({ 'pay.csv': payments('2026-01').trimEnd() });
    const choice = { to: { contract: 'payments', supplier: channel.supplier }, steward: { actor: 'steward' } };
    await placeArrival(bench.sessions.dependencies, (await channel.inbox())[0], choice);
    await channel.sessions();
    const [, february] = await channel.take({ 'pay.csv': payments('2026-02').trimEnd() });
    expect([february.health, await channel.inbox()]).toEqual(['completed', []]);
  });

  it('gives a late source and a mended file to their session, and other rows under the same name to a new one', async () => {
    const channel = await dropFolder('shipments');
    await channel.take({ 'boxes.csv': table('b', 'x') });
    await channel.take({ 'items.csv': table('i') });
    const path = join(channel.home, 'boxes.csv');
    utimesSync(path, 1_900_000_000, 1_900_000_000);
    const [blocked, second] = await channel.take({});
    expect([blocked.health, blocked.missing_sources, second]).toEqual(['blocked', [], undefined]);
    writeFileSync(path, table('b', 9));
    utimesSync(path, 1_900_000_000, 1_900_000_000);
    expect(await channel.take({})).toMatchObject([{ id: blocked.id, health: 'ready' }]);
    expect((await channel.take(shipment('next'))).map(({ texts }) => texts['boxes.csv'])).toEqual([
      table('b', 9),
      table('nextb'),
    ]);
  });

  it("never puts February's file in the place of January's", async () => {
    const channel = await dropFolder('payments');
    const [faulty, mended] = [payments('2026-01', 'x', 'k0'), payments('2026-01', 2, 'k0')];
    await channel.take({ 'payments.csv': faulty });
    const [january, february] = await channel.take({ 'payments.csv': payments('2026-02') });
    expect([january.health, january.texts]).toEqual(['blocked', { 'payments.csv': faulty }]);
    expect(february).toMatchObject({ period: '2026-02', health: 'completed' });
    expect(await channel.take({ 'payments.csv': mended })).toMatchObject([
      { period: '2026-01', health: 'completed', texts: { 'payments.csv': mended } },
      { id: february.id },
    ]);
  });

  it('asks about a second file for a period, and uploads nothing to a confirmed session', async () => {
    await bench.push(paymentsContract('signed'));
    const channel = await dropFolder('signed');
    const [first] = await channel.take({ 'first.csv': payments('2026-01', 1, 'same') });
    await channel.take({ 'second.csv': payments('2026-01') });
    await bench.send(first.id, 'confirm');
    const sessions = await channel.take({ 'first.csv': payments('2026-01', 2, 'same') });
    expect(sessions).toMatchObject([{ current_stage: 'confirmed', texts: first.texts }]);
    expect((await channel.inbox()).map(({ session }) => session)).toEqual([first.id, first.id]);
  });

  it('leaves a session waiting for a person when a later file clears its warning', async () => {
    const channel = await dropFolder('payments');
    const rows = (amount) => payments('2026-01', amount, 'held');
    await channel.take({ 'pay.csv': `${rows('x')}helde,2026-01-21,1\n` });
    expect(await channel.take({ 'pay.csv': rows(1) })).toMatchObject([{ health: 'attention' }]);
    for (const amount of [2, 'x', 3]) await channel.take({ 'pay.csv': `${rows(amount)}helde,2026-01-21,1\n` });
    expect(await channel.sessions()).toMatchObject([
      { health: 'ready', accepted_at: null, caution: expect.stringContaining('waited for a person') },
    ]);
    expect(await channel.inbox()).toEqual([]);
  });

  it('amends an accepted period for a person to sign, and starts nothing for the same bytes', async () => {
    const channel = await dropFolder('payments');
    const cut = payments('2026-01', 1, 'cut');
    const whole = `${cut}cute,2026-01-21,1\n`;
    const [original] = await channel.take({ 'pay.csv': cut });
    expect(await channel.take({ 'again.zip': await zipOf({ 'copy.csv': cut }) })).toHaveLength(1);
    const [, amendment] = await channel.take({ 'pay.csv': whole });
    expect(amendment).toMatchObject({ period: '2026-01', supersedes: { session: original.id }, health: 'ready' });
    expect((await channel.take({ 'copy.csv': whole })).slice(1)).toEqual([amendment]);
    expect((await channel.arrivals()).map(({ state }) => state)).toEqual(Array(4).fill('placed'));
  });

  it("takes the period from a file's name", async () => {
    const channel = await dropFolder('payments');
    const sessions = await channel.take({ '2026-01.csv': payments('2026-02') });
    expect(sessions).toMatchObject([{ period: '2026-01', health: 'attention' }]);
  });

  it('tells two months apart by their names, and leaves what it cannot to a steward', async () => {
    const months = await dropFolder('payments');
    const sessions = await months.take({ 'pay jan.csv': payments('2026-01'), 'pay feb.csv': payments('2026-02') });
    expect(sessions.map(({ period, health }) => `${period} ${health}`).sort()).toEqual([
      '2026-01 ready',
      '2026-02 ready',
    ]);

    const channel = await dropFolder('shipments');
    const files = { 'boxes_jan.csv': table('b'), 'boxes_feb.csv': table('c'), 'items_jan.csv': table('i') };
    expect(await channel.take(files)).toEqual([]);
    const [unclear] = await channel.inbox();
    const to = { contract: 'shipments', supplier: channel.supplier };
    const choice = { to, steward: { actor: 'steward' }, files: ['boxes_jan.csv', 'items_jan.csv'] };
    const outcomes = await Promise.all([1, 2].map(() => placeArrival(bench.sessions.dependencies, unclear, choice)));
    expect(outcomes.map((each) => each?.status).sort()).toEqual(['placed', undefined]);
    expect(await channel.sessions()).toMatchObject([{ health: 'ready' }]);
    expect(await channel.inbox()).toMatchObject([{ files: [{ name: 'boxes_feb.csv' }] }]);
    await dismissArrival(bench, unclear.id, 'steward');
    expect(await bench.store.list(`inbox/${unclear.id}`)).toEqual([]);
  });

  it('takes the period from the name of a folder, and collects nothing again after a purge', async () => {
    const channel = await dropFolder('payments');
    await channel.take({ '2026-03/pay.csv': payments('2026-03') });
    const [original, amendment] = await channel.take({ '2026-03/pay.csv': payments('2026-03') });
    expect(amendment).toMatchObject({ supersedes: { session: original.id }, signoffs: {} });
    await bench.send(amendment.id, 'withdraw');
    await eraseSession(bench, amendment.id);
    expect(await channel.take({})).toHaveLength(1);
    expect((await channel.arrivals())[0]).toMatchObject({ label: '', files: [], supplier: null });
  });

  it("puts what is too large, or no supplier's, in the inbox, and deletes only what it holds", async () => {
    const channel = await dropFolder('payments', { delete: true });
    writeFiles(channel.root, { 'stray.csv': 'a\n', 'Nobody/pay.csv': payments('2026-01') });
    channel.drop({ 'big/pay.csv': 'x'.repeat(2 ** 20 + 1) });
    await channel.poll({ uploadBytes: 2 ** 20 });
    expect((await channel.inbox()).map(({ reason }) => reason).sort()).toEqual([
      'It is over 1 MiB. It was left where it lies.',
      "It lies in no supplier's folder.",
      'There is no supplier Nobody.',
    ]);
    expect(
      ['stray.csv', `${channel.supplier}/big/pay.csv`].map((name) => existsSync(join(channel.root, name))),
    ).toEqual([false, true]);
  });

  it('leaves 10,000 old files unread, also after the folder was away, until `since` asks for one', async () => {
    const channel = await dropFolder('payments');
    for (let at = 0; at < 10_000; at++) channel.drop({ [`old ${at}.csv`]: '' });
    expect(await channel.poll()).toMatchObject({ old: 10_000, waiting: 0 });
    renameSync(channel.home, `${channel.root}/.away`);
    await channel.poll();
    renameSync(`${channel.root}/.away`, channel.home);
    expect(await channel.take({ 'new.csv': payments('2026-01') })).toMatchObject([{ files: [{ name: 'new.csv' }] }]);
    expect([await channel.arrivals(), (await channel.status()).old]).toMatchObject([[{ state: 'placed' }], 10_000]);

    const earlier = await dropFolder('payments');
    earlier.drop({ 'pay.csv': payments('2026-01') });
    utimesSync(join(earlier.home, 'pay.csv'), new Date('2020-02-01'), new Date('2020-02-01'));
    expect(await earlier.take({})).toEqual([]);
    earlier.settings.since = '2020-01-01T00:00:00.000Z';
    expect(await earlier.take({})).toHaveLength(1);
  });
});

onBothDatabases('a poll that dies', (databases) => {
  it('takes each delivery once and whole, before whichever write it dies', async () => {
    const own = await openStocked(await databases.create());
    try {
      const channel = await dropFolder('shipments', {}, own);
      const dieAndRecover = async (step, files) => {
        writeFiles(channel.root, files);
        const mortal = dyingAt(step, own, () => {
          throw new Error('Dead');
        });
        await pollWith({ ...own.sessions.dependencies, ...mortal }, channel.file, channel.name).catch(() => {});
        expect((await channel.poll()).state).toBe('ok');
        return mortal.hasDied();
      };
      let step = 0;
      for (let hasDied = true; hasDied; ) {
        step += databases.kind === 'sqlite' ? 1 : 7;
        const supplier = `step ${step}`;
        hasDied = await dieAndRecover(step, {
          ...shipment('a', `${supplier}/`),
          [`${supplier}/boxes.csv`]: table('b', 'x'),
        });
        await channel.sessionsOf(supplier);
        hasDied = (await dieAndRecover(step, { [`${supplier}/boxes.csv`]: table('b') })) || hasDied;
        const sessions = await channel.sessionsOf(supplier);
        expect(sessions.map(({ texts, audit }) => [texts, audit.map(({ action }) => action)])).toEqual([
          [{ 'boxes.csv': table('b'), 'items.csv': table('ai') }, ['submit', 'upload']],
        ]);
      }
      expect(step).toBeGreaterThan(15);
      expect([await channel.inbox(), await own.store.list('inbox')]).toEqual([[], []]);
    } finally {
      await own.close();
    }
  });
});

async function expectNoLinkFollowed(root, channel) {
  const { name } = await newSupplier();
  const elsewhere = scratch(shipment('secret'));
  writeFiles(join(root, name), { 'week/boxes.csv': table('b') });
  symlinkSync(join(elsewhere, 'items.csv'), join(root, name, 'week/items.csv'));
  symlinkSync(elsewhere, join(root, name, 'linked'));
  await channel.poll();
  const [session, ...others] = await channel.sessionsOf(name);
  expect([session.texts, others]).toEqual([{ 'boxes.csv': table('b') }, []]);
  expect(session.caution).toMatch(/items\.csv/);
  expect(await channel.inbox()).toMatchObject([{ files: [{ name: 'linked', bytes: 0 }] }]);
}

it("follows no link in a supplier's folder", async () => {
  const channel = await dropFolder('shipments');
  await expectNoLinkFollowed(channel.root, channel);
});

/** Cuts the connection when the poll is about to read its second file, or to store its first mail. */
async function pollAndCut(channel, relay, at) {
  let reads = 0;
  const scratchPath = () => {
    if (++reads === at) relay.cut();
    return bench.store.scratchPath();
  };
  expect((await channel.poll({ store: { ...bench.store, scratchPath } })).state).toBe('failing');
  expect((await channel.poll()).last_error.message).toMatch(/^No connection/);
  relay.mend();
  expect((await channel.poll()).state).toBe('ok');
}

describe.skipIf(!hasSshd && !process.env.CI)('SFTP', () => {
  let sshd;
  beforeAll(async () => {
    sshd = await startSshd();
  });
  afterAll(() => sshd?.stop());
  const open = (more = {}) => openChannel(bench, scratch(), { ...sshd.channel, contract: 'shipments', ...more });

  it('refuses a host with another key, and names the key that it showed', async () => {
    const { state, last_error } = await (await open({ host_key: `SHA256:${'A'.repeat(43)}` })).poll();
    expect([state, last_error.message]).toEqual(['failing', expect.stringContaining(sshd.channel.host_key)]);
  });

  it('takes a delivery once and whole after a lost connection, and then deletes it', async () => {
    const relay = await startRelay(sshd.channel.port);
    const channel = await open({ port: relay.port, delete: true, inside: 'upload' });
    const { name } = await newSupplier();
    const large = `id,kilos\n${Array.from({ length: 20_000 }, (_, at) => `item${at},${at}\n`).join('')}`;
    writeFiles(join(sshd.root, name), { 'upload/boxes.csv': table('b'), 'upload/items.csv': large, 'other.csv': 'a' });
    await pollAndCut(channel, relay, 2).finally(relay.close);
    expect(await channel.sessionsOf(name)).toMatchObject([{ health: 'ready', texts: { 'items.csv': large } }]);
    expect(['upload/items.csv', 'other.csv'].map((file) => existsSync(join(sshd.root, name, file)))).toEqual([
      false,
      true,
    ]);
    rmSync(join(sshd.root, name), { recursive: true });
  });

  it('follows no link', async () => expectNoLinkFollowed(sshd.root, await open()));
});

it.skipIf(!hasWeed)('collects from a bucket, and takes an object that has changed anew', async () => {
  const { config, stop } = await startS3(scratch());
  const client = new S3Client({ ...config, forcePathStyle: true });
  try {
    const { bucket, endpoint, credentials } = config;
    const keys = { access_key_id: credentials.accessKeyId, secret_access_key: credentials.secretAccessKey };
    const channel = await openChannel(bench, scratch(), {
      type: 's3',
      bucket,
      endpoint,
      prefix: 'in',
      contract: 'payments',
      ...keys,
    });
    const { name } = await newSupplier();
    for (const Body of [payments('2026-01'), payments('2026-02')]) {
      await client.send(new PutObjectCommand({ Bucket: bucket, Key: `in/${name}/pay é+1.csv`, Body }));
      await channel.poll();
      await channel.poll();
    }
    expect((await channel.sessionsOf(name)).map(({ period }) => period)).toEqual(['2026-01', '2026-02']);
    channel.settings.delete = true;
    await channel.poll();
    expect(await channel.poll()).toMatchObject({ last_error: null, inbox: 0 });
    await expect(
      client.send(new HeadObjectCommand({ Bucket: bucket, Key: `in/${name}/pay é+1.csv` })),
    ).rejects.toThrow();
  } finally {
    client.destroy();
    await stop();
  }
});

describe.skipIf(!hasDovecot && !process.env.CI)('mail', () => {
  let dovecot;
  beforeAll(async () => {
    dovecot = await startDovecot();
  });
  afterAll(() => dovecot?.stop());

  async function mailbox(more = {}) {
    const user = `box${++serial}@example.org`;
    const channel = await openChannel(bench, scratch(), { ...dovecot.channel, user, contract: 'payments', ...more });
    const supplier = async () => {
      const { id, name } = await newSupplier();
      const contact = `clerk${serial}@example.com`;
      await setContacts(bench.db, id, [{ email: contact }]);
      return { id, name, contact, address: (await addressesOf(bench.db, id, () => true))[0]!.address };
    };
    const send = (mail, content = payments('2026-01'), received?) =>
      dovecot.deliver(
        {
          from: 'anyone@example.net',
          to: user,
          subject: 'Payments',
          attachments: [{ filename: 'pay.csv', content }],
          ...mail,
        },
        { user, received },
      );
    return { ...channel, user, supplier, send };
  }

  it("exports what came to the secret address, and keeps that out of the session's copy", async () => {
    const channel = await mailbox();
    const [open, blind] = [await channel.supplier(), await channel.supplier()];
    await channel.send({ to: open.address.toUpperCase() }, payments('2026-01', 'x', 'mailed'));
    await channel.send({ to: open.address }, payments('2026-01', 1, 'mailed'));
    await channel.send({ headers: { 'Delivered-To': blind.address, 'Auto-Submitted': 'auto-generated' } });
    await channel.poll();
    for (const { name, address } of [open, blind]) {
      const sessions = await channel.sessionsOf(name);
      expect(sessions).toMatchObject([{ health: 'completed', period: '2026-01' }]);
      expect(JSON.stringify(sessions).toLowerCase()).not.toContain(address);
    }
  });

  it('amends by the secret address, and passes over the same attachment in another mail', async () => {
    const channel = await mailbox();
    const { name, address } = await channel.supplier();
    for (const [at, amount] of [1, 1, 2].entries()) {
      await channel.send({ to: address, subject: `Mail ${at}` }, payments('2026-01', amount, 'again'));
      await channel.poll();
      await channel.sessionsOf(name);
    }
    const [original, ...others] = await channel.sessionsOf(name);
    expect(others).toMatchObject([{ supersedes: { session: original.id }, health: 'ready', accepted_at: null }]);
  });

  it("takes a signature's picture for no attachment", async () => {
    const channel = await mailbox();
    const { address } = await channel.supplier();
    await channel.send({ to: address, attachments: [{ filename: 'image001.png', content: 'logo' }] });
    await channel.poll();
    expect(await channel.inbox()).toMatchObject([{ reason: 'It has no attachment.' }]);
  });

  it('never exports, uploads or amends on the word of a From line', async () => {
    const channel = await mailbox();
    const [idle, blocked, accepted] = [await channel.supplier(), await channel.supplier(), await channel.supplier()];
    await channel.send({ to: blocked.address }, payments('2026-01', 'x', 'theirs'));
    await channel.send({ to: accepted.address });
    await channel.poll();
    const before = await Promise.all([blocked, accepted].map(({ name }) => channel.sessionsOf(name)));
    await channel.send({ from: idle.contact, subject: idle.address, replyTo: idle.address });
    await channel.send({ from: idle.contact }, payments('2026-02'));
    await channel.send({ from: blocked.contact }, payments('2026-01', 1, 'theirs'));
    await channel.send({ from: accepted.contact });
    await channel.poll();

    const marked = { caution: expect.stringContaining('nothing proves'), supersedes: null, accepted_at: null };
    const [forged, second] = await channel.sessionsOf(idle.name);
    expect([forged, second]).toMatchObject([{ ...marked, health: 'ready' }, undefined]);
    await bench.send(forged.id, 'run');
    expect((await bench.settled(forged.id)).signoffs).toEqual({});
    expect(await channel.sessionsOf(blocked.name)).toEqual(before[0]);
    expect(await channel.sessionsOf(accepted.name)).toMatchObject([
      { amended_by: null },
      { ...marked, health: 'blocked' },
    ]);
    expect((await channel.inbox()).map(({ supplier }) => supplier).sort()).toEqual([idle.name, blocked.name].sort());
  });

  it('opens nothing for replies, bounces, strangers, two suppliers, an ended address or a mail with no file', async () => {
    const channel = await mailbox();
    const [one, other] = [await channel.supplier(), await channel.supplier()];
    await channel.send({ to: one.address, headers: { 'Auto-Submitted': 'auto-replied' } });
    await channel.send({ to: one.address, from: 'MAILER-DAEMON@example.com' });
    await channel.send({});
    await channel.send({ to: one.address, cc: other.address });
    await channel.send({ to: one.address, attachments: [], text: 'Coming tomorrow' });
    await channel.send({ to: one.address }, 'x'.repeat(2 ** 20));
    await channel.poll({ uploadBytes: 2 ** 20 });
    await revokeSecrets(bench.db, other.id, 'payments');
    await channel.send({ to: other.address });
    await channel.poll();
    expect((await channel.arrivals()).reverse().map(({ state, reason }) => `${state}: ${reason}`)).toEqual([
      'ignored: It is an automatic message.',
      'ignored: It is a bounce or a receipt.',
      "inbox: Its sender is no supplier's contact.",
      'inbox: It went to the addresses of several suppliers.',
      'inbox: It has no attachment.',
      'inbox: It is over 1 MiB. It was left in the mailbox.',
      "inbox: Its sender is no supplier's contact.",
    ]);
  });

  it('takes each mail once through a lost connection, a new UIDVALIDITY and a merge', async () => {
    const relay = await startRelay(dovecot.channel.port);
    const channel = await mailbox({ port: relay.port });
    const [from, into] = [await channel.supplier(), await channel.supplier()];
    await channel.send({ to: from.address }, payments('2025-01'), new Date('2025-02-01'));
    for (const period of ['2026-01', '2026-02']) await channel.send({ to: from.address }, payments(period));
    await pollAndCut(channel, relay, 1);

    const numbering = () =>
      dovecot.asUser(async (client) => (await client.mailboxOpen('INBOX')).uidValidity, channel.user);
    const before = await numbering();
    const maildir = dovecot.maildir(channel.user);
    for (const name of readdirSync(maildir)) if (/^dovecot(\.|-uidlist)/.test(name)) rmSync(join(maildir, name));
    expect(await numbering()).not.toBe(before);
    await channel.sessionsOf(from.name);
    await mergeSuppliers(bench.db, from.id, into.id);
    await renameSupplier(bench.db, into.id, 'Merged');
    await channel.send({ to: from.address }, payments('2026-03'));
    expect(await channel.poll().finally(relay.close)).toMatchObject({ state: 'ok', old: 1, inbox: 0 });
    expect((await channel.sessionsOf('Merged')).map(({ period }) => period)).toEqual(['2026-01', '2026-02', '2026-03']);
    const unseen = async (client) => (await client.status('INBOX', { unseen: true })).unseen;
    expect(await dovecot.asUser(unseen, channel.user)).toBe(4);
  });

  it('deletes the mails that it holds if asked to, and says nothing of a wrong password but that', async () => {
    const channel = await mailbox({ delete: true });
    await channel.send({});
    await channel.send({ headers: { 'X-Autoreply': 'yes' } });
    await channel.poll();
    const count = async (client) => (await client.mailboxOpen('INBOX')).exists;
    expect(await dovecot.asUser(count, channel.user)).toBe(1);
    channel.settings.password = 'a-wrong-one';
    expect((await channel.poll()).last_error.message).toMatch(
      /^No connection to INBOX at [\d.:]+\. Authentication failed\.$/,
    );
  });
});
