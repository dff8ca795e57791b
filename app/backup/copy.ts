import { chmod } from 'node:fs/promises';
import type { WholeStore } from '../../adapters/store/index.ts';
import { areFramesWhole } from '../../engines/base/bytes/index.ts';
import { writeHashed } from '../../engines/base/hash/index.ts';
import { FRAMED, remakeableKey, sessionKey } from '../../storage/sessions/artifacts.ts';
import { loadUnlessDamaged, packagesOf, sessionFileKey } from '../../storage/sessions/index.ts';
import type { Store } from '../../storage/store.ts';
import { allEnded, OWNER_ONLY, type StoredFile } from './layout.ts';

export interface Copying {
  from: WholeStore;
  to: Store;
}

/** Undefined if the key has gone since it was listed. */
export async function copyKey({ from, to }: Copying, key: string): Promise<StoredFile | undefined> {
  const scratch = await to.scratchPath();
  const content = await from.stream(key);
  if (!content) return undefined;
  const blob = await writeHashed(scratch, content);
  await chmod(scratch, OWNER_ONLY);
  await to.adopt(key, scratch);
  return { key, ...blob };
}

export const copyKeys = async (copying: Copying, keys: string[]) =>
  (await allEnded(keys.map((key) => copyKey(copying, key)))).filter((file) => file !== undefined);

/**
 * An open session drops its graph when a later run supersedes it, so that is copied right after `session.json`. If the
 * session has got to another package by then, both are taken again. It gives `session.json` first.
 */
export async function copyRemakeable(copying: Copying, id: string, first: StoredFile): Promise<StoredFile[]> {
  const { from, to } = copying;
  const files = new Map([[first.key, first]]);
  for (;;) {
    const copied = await loadUnlessDamaged(to, id);
    if (!copied || copied.closed) return [...files.values()];
    const keys = (await from.keys(remakeableKey(id))).filter((key) => !files.has(key));
    for (const file of await copyKeys(copying, keys)) files.set(file.key, file);
    const now = await loadUnlessDamaged(from, id);
    const later = now && packagesOf(now) !== packagesOf(copied) && (await copyKey(copying, first.key));
    if (!later) return [...files.values()];
    files.set(later.key, later);
  }
}

/**
 * All the files of a session whose first ones have been copied, or none if a purge has begun meanwhile. The others
 * are written before anything refers to them and never change, so those that are there now include all that it needs.
 */
export async function copyRestOfSession(copying: Copying, id: string, first: StoredFile[]): Promise<StoredFile[]> {
  const { from, to } = copying;
  const files = [...first];
  const copied = new Set(first.map(({ key }) => key));
  for (const key of await from.keys(sessionKey(id))) {
    if (!copied.has(key)) files.push(...(await copyKeys(copying, [key])));
  }
  // In this order: a purge that is not under way has either not begun, or has taken `session.json` too.
  if (!(await from.isPartlyRemoved(sessionKey(id))) && (await from.read(sessionFileKey(id)))) return files;
  await to.remove(sessionKey(id));
  return [];
}

/** Of a file that has been copied. A plain artifact is named after its hash, and a framed one has checksums. */
export async function isDamaged({ to }: Copying, { key, sha256 }: StoredFile): Promise<boolean> {
  if (key.startsWith('sessions/') && key.endsWith(FRAMED)) return !(await areFramesWhole((await to.localPath(key))!));
  return /\/blobs\/[0-9a-f]{64}$/.test(key) && !key.endsWith(sha256);
}
