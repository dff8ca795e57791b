// Writes more than a disk of 1 MiB holds, in each way that there is, and prints what is left.
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { openStore } from '../../../adapters/store/index.ts';
import { sessionArtifacts } from '../../../storage/sessions/artifacts.ts';

const path = process.argv[2];
const store = await openStore({ kind: 'folder', path });
const artifactStore = sessionArtifacts(store, 's');
const large = randomBytes(2 << 20);
await store.write('sessions/s/record', Buffer.from('before'));
const failures = [];
const note = (error) => failures.push(error.code);
await store.write('sessions/s/record', large).catch(note);
await store.create('sessions/s/new', large).catch(note);
await artifactStore.put('graph.ttl', [large]).catch(note);
await artifactStore.put('graph.ttl', [large.subarray(0, 800_000)]);
console.log(
  JSON.stringify({
    failures,
    record: String(await store.read('sessions/s/record')),
    names: await store.list('sessions/s'),
    blobs: (await store.list('sessions/s/blobs')).length,
    scratch: readdirSync(`${path}/.scratch`),
  }),
);
