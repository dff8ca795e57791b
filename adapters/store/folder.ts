import { linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { errorCode, makeFolder, PRIVATE, syncFile, syncFolder, unlessMissing } from './disk.ts';
import { checkedKey, SECRETS } from './key.ts';
import { openScratch } from './scratch.ts';
import type { WholeStore } from './whole.ts';

const REMEMBERED_FOLDERS = 10_000;

/** Up to this size, a file is read or written sooner than a thread can be woken to do it. */
const SMALL_BYTES = 256 * 1024;

export async function folderStore(folder: string): Promise<WholeStore> {
  const root = resolve(folder);
  await makeFolder(root, PRIVATE);
  const scratchPath = await openScratch(join(root, '.scratch'));
  const pathOf = (key: string) => join(root, checkedKey(key));

  // A folder that exists may have been made by a process that has not synced it yet, so each is synced once here.
  const durable = new Set<string>();
  async function syncNames(folder: string): Promise<void> {
    const unsure: string[] = [];
    for (let each = folder; each !== root && !durable.has(each); each = dirname(each)) unsure.push(each);
    await Promise.all([folder, ...unsure.map((each) => dirname(each))].map(syncFolder));
    if (durable.size > REMEMBERED_FOLDERS) durable.clear();
    for (const each of unsure) durable.add(each);
  }

  async function publish(scratch: string, path: string, name: typeof renameSync): Promise<void> {
    await syncFile(scratch);
    try {
      name(scratch, path);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      const first = mkdirSync(dirname(path), { recursive: true });
      for (let made = path; first && made.length >= first.length; made = dirname(made)) durable.delete(made);
      name(scratch, path);
    }
  }

  async function adopt(key: string, scratch: string, { settleLater = false } = {}): Promise<void> {
    try {
      await publish(scratch, pathOf(key), renameSync);
    } catch (error) {
      await rm(scratch, { force: true });
      throw error;
    }
    if (!settleLater) await syncNames(dirname(pathOf(key)));
  }

  async function scratchWith(key: string, bytes: Uint8Array): Promise<string> {
    const scratch = await scratchPath();
    try {
      await (bytes.length <= SMALL_BYTES ? writeFileSync : writeFile)(scratch, bytes, {
        flag: 'wx',
        mode: key.startsWith(`${SECRETS}/`) ? 0o600 : 0o666,
      });
      return scratch;
    } catch (error) {
      await rm(scratch, { force: true });
      throw error;
    }
  }

  async function contentOf(key: string): Promise<Buffer | undefined> {
    const path = pathOf(key);
    const found = statSync(path, { throwIfNoEntry: false });
    return found && (found.size <= SMALL_BYTES ? readFileSync(path) : readFile(path));
  }

  const namesIn = async (path: string) =>
    readdirSync(path)
      .filter((name) => !name.startsWith('.'))
      .sort();

  const list = async (key: string) => (await namesIn(pathOf(key)).catch(unlessMissing)) ?? [];

  async function keys(key: string): Promise<string[]> {
    if (statSync(pathOf(key), { throwIfNoEntry: false })?.isFile()) return [key];
    return (await Promise.all((await list(key)).map((name) => keys(`${key}/${name}`)))).flat();
  }

  return {
    scratchPath,
    adopt,
    settle: (key) => syncNames(pathOf(key)).catch(unlessMissing),
    read: (key) => contentOf(key).catch(unlessMissing),
    write: async (key, bytes) => adopt(key, await scratchWith(key, bytes)),
    async create(key, bytes) {
      const path = pathOf(key);
      const scratch = await scratchWith(key, bytes);
      try {
        // Unlike a rename, a link fails if the name is taken.
        await publish(scratch, path, linkSync);
        await syncNames(dirname(path));
        return true;
      } catch (error) {
        if (errorCode(error) !== 'EEXIST') throw error;
        // The caller will rely on what the winner wrote, whose name may not be on disk yet.
        await syncNames(dirname(path));
        return false;
      } finally {
        rmSync(scratch, { force: true });
      }
    },
    async localPath(...keys) {
      for (const key of keys) {
        const path = pathOf(key);
        if (statSync(path, { throwIfNoEntry: false })) return path;
      }
      return undefined;
    },
    list,
    keys,
    // A file system that is mounted here has a folder of its own.
    roots: async () => (await namesIn(root)).filter((name) => name !== 'lost+found'),
    stream: async (key) =>
      (await open(pathOf(key)).catch(unlessMissing))?.createReadStream({ highWaterMark: SMALL_BYTES }),
    isPartlyRemoved: async () => false,
    async remove(key) {
      const path = pathOf(key);
      const scratch = await scratchPath();
      try {
        // A folder leaves in one step, so that a crash cannot leave half a session.
        renameSync(path, scratch);
      } catch (error) {
        return unlessMissing(error);
      }
      await syncFolder(dirname(path));
      await rm(scratch, { recursive: true, force: true });
    },
  };
}
