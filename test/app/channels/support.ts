// Polls in this process, on a real Temporal, store, database and pool, and with no wait for a quiet time.

import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openChannelsFile, placeOf } from '../../../adapters/channels/index.ts';
import { pollChannel } from '../../../app/channels/poll.ts';
import { readBlob } from '../../../engines/pipeline/package/index.ts';
import { channelStatuses, listArrivals, listChannels } from '../../../storage/channels/index.ts';
import { sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import { allSessions } from '../../../storage/sessions/index.ts';

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content as string);
  }
}

export async function readChannel(folder, name, settings, times = { quiet: 0, wait: 0 }) {
  const path = join(folder, `${name}.yaml`);
  writeFileSync(path, JSON.stringify({ channels: { [name]: settings } }));
  const file = await openChannelsFile(path, {});
  Object.assign(file.channels.get(name)!, times);
  return file;
}

export const pollWith = (dependencies, file, name) =>
  pollChannel({ uploadBytes: 1 << 26, ...dependencies, file }, name, new AbortController().signal);

/** It becomes the bench's only channel. */
export async function openChannel(bench, folder, settings, name = `channel-${randomUUID()}`) {
  const { db, store, sessions } = bench;
  const file = await readChannel(folder, name, settings);
  const { type, contract } = settings;
  await listChannels(db, [
    {
      name,
      type,
      contract,
      place: placeOf(file.channels.get(name)!),
      every_seconds: 300,
      address: settings.user ?? null,
    },
  ]);
  const arrivals = (states?) => listArrivals(db, { channel: name, states });
  const status = async () => (await channelStatuses(db))[0]!;
  return {
    name,
    file,
    settings: file.channels.get(name),
    arrivals,
    inbox: () => arrivals(['inbox']),
    status,
    /** Polls until nothing is on its way. */
    async poll(more = {}) {
      do await pollWith({ ...sessions.dependencies, ...more }, file, name);
      while ((await arrivals(['pending'])).length > 0 && (await status()).state === 'ok');
      return status();
    },
    /** The oldest first, once they are at rest, each with `texts`: its files by name. */
    async sessionsOf(supplier) {
      const rows = await allSessions(db, { supplier, contract: [contract] });
      const settled = await Promise.all(rows.map(({ id }) => bench.settled(id)));
      for (const session of settled) {
        const text = async (each) => [
          each.name,
          String(await readBlob(sessionArtifacts(store, session.id), each, each.name)),
        ];
        session.texts = Object.fromEntries(await Promise.all(session.files.map(text)));
      }
      return settled.sort((one, other) => one.created_at.localeCompare(other.created_at));
    },
  };
}

/** `die` is called before the given write to the store or the database, and before every use of either after that. */
export function dyingAt(step, { store, db }, die) {
  let steps = 0;
  const pass = (isWrite) => {
    if (isWrite) steps++;
    if (steps >= step) die();
  };
  const guarded = Object.entries(store).map(([name, call]) => [
    name,
    async (...args) => {
      pass(['write', 'create', 'adopt', 'remove'].includes(name));
      return call(...args);
    },
  ]);
  const plugin = {
    transformQuery: ({ node }) => {
      pass(/^(Insert|Update|Delete)/.test(node.kind));
      return node;
    },
    transformResult: async ({ result }) => result,
  };
  return { store: Object.fromEntries(guarded), db: db.withPlugin(plugin), hasDied: () => steps >= step };
}

/** Two required tables, and no periods. */
export const SHIPMENTS = {
  'contract.yaml': `
name: shipments
sources: { boxes: { type: table }, items: { type: table } }
entities:
  Box: { key: [id], fields: { id: { required: true }, kilos: { type: integer } } }
  Item: { key: [id], fields: { id: { required: true }, kilos: { type: integer } } }
transformers: { boxes: { from: boxes, to: Box }, items: { from: items, to: Item } }`,
};

/** Four rows, the last of which has these kilos. */
export const table = (prefix, kilos: number | string = 4) =>
  `id,kilos\n${prefix}1,1\n${prefix}2,2\n${prefix}3,3\n${prefix}4,${kilos}\n`;

export const shipment = (prefix, folder = '') => ({
  [`${folder}boxes.csv`]: table(`${prefix}b`),
  [`${folder}items.csv`]: table(`${prefix}i`),
});
