// Bytes are stored before the command that brings them is decided. Each upload leaves a note beside them, so that those
// of a refused one can be removed without taking what another upload, at the same moment, relies on.

import { randomUUID } from 'node:crypto';
import type { Session } from '../../domain/session/session.ts';
import { readBlob, unlessDamaged } from '../../engines/pipeline/package/index.ts';
import type { Store } from '../store.ts';
import { blobKeys, sessionArtifacts, sessionKey } from './artifacts.ts';
import { loadSession } from './session-file.ts';
import { type Stores, withSessionLock } from './stores.ts';

export type UploadNote =
  | { state: 'storing'; since: number }
  /** `pending`: the command may yet be accepted. */
  | { state: 'pending' | 'decided'; hashes: string[] };

/** An upload that has been storing for this long has died with its process. */
const STORING_MS = 3_600_000;

const notesOf = (id: string) => `${sessionKey(id)}/uploads`;

/** Call it before any byte is stored. It gives the function that notes the outcome, and removes what is not needed. */
export async function beginUpload(stores: Stores, id: string) {
  const key = `${notesOf(id)}/${randomUUID()}`;
  const write = (note: UploadNote) => stores.store.write(key, Buffer.from(JSON.stringify(note)));
  await withSessionLock(stores.db, id, () => write({ state: 'storing', since: Date.now() }));
  return async (state: 'pending' | 'decided', files: { sha256: string }[]) => {
    await write({ state, hashes: files.map(({ sha256 }) => sha256) });
    await sweepUploads(stores, id);
  };
}

/** While another upload is storing, it is left to that one. */
export async function sweepUploads({ store, db }: Stores, id: string): Promise<void> {
  if ((await store.list(notesOf(id))).length === 0) return;
  await withSessionLock(db, id, async () => {
    const notes = new Map<string, UploadNote>();
    for (const name of await store.list(notesOf(id))) {
      const key = `${notesOf(id)}/${name}`;
      notes.set(key, JSON.parse(String(await store.read(key))));
    }
    if ([...notes.values()].some((note) => note.state === 'storing' && Date.now() - note.since < STORING_MS)) return;

    const session = await loadSession(store, id);
    const mayBeAccepted = (note: UploadNote) => note.state === 'pending' && !session?.closed;
    const hashesIn = (note: UploadNote) => ('hashes' in note ? note.hashes : []);
    const awaited = new Set([...notes.values()].filter(mayBeAccepted).flatMap(hashesIn));
    const ended = [...notes].filter(([, note]) => !mayBeAccepted(note));
    const hashes = ended.flatMap(([, note]) => hashesIn(note)).filter((sha256) => !awaited.has(sha256));
    for (const sha256 of session ? await unused(store, session, hashes) : hashes) {
      await store.remove(blobKeys(id, { sha256 }).framed);
    }
    // A submission that was refused as an amendment has copies of its original's inputs, which no note lists.
    if (!session && awaited.size === 0) {
      for (const folder of ['blobs', 'replies']) await store.remove(`${sessionKey(id)}/${folder}`);
    }
    for (const [key] of ended) await store.remove(key);
  });
}

/** Those that neither the session nor the manifest of any of its runs mentions. */
async function unused(store: Store, session: Session, hashes: string[]): Promise<string[]> {
  const without = (text: string, from: string[]) => {
    const mentioned = new Set(text.match(/[0-9a-f]{64}/g));
    return from.filter((sha256) => !mentioned.has(sha256));
  };
  let left = without(JSON.stringify(session), hashes);
  for (const { manifest } of [session, ...session.runs]) {
    if (!manifest || left.length === 0) continue;
    const text = await readBlob(sessionArtifacts(store, session.id), manifest, 'manifest.json').catch(unlessDamaged);
    // What a lost manifest needed cannot be known, so everything stays.
    left = text ? without(String(text), left) : [];
  }
  return left;
}
