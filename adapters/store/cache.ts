import { createHash } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir, stat, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { makeFolder, PRIVATE, syncFile, unlessMissing } from './disk.ts';
import { openScratch } from './scratch.ts';

/** A caller holds only a path, so a copy that was handed out this recently may be about to be opened. */
const IN_USE_MS = 30 * 60 * 1000;

/** Use is recorded no more often than this, since it moves the change time by which hashes are remembered. */
const TOUCH_AFTER_MS = IN_USE_MS / 3;

/** Local copies of a bucket's objects, under their keys. A copy's modification time is the time of its last use. */
export async function openCache(folder: string, bucket: string, limit: number) {
  const root = join(folder, createHash('sha256').update(bucket).digest('hex').slice(0, 16));
  await makeFolder(folder, PRIVATE);
  const scratchPath = await openScratch(join(folder, '.scratch'));
  // A short-lived process never adds much, so each trims on its first addition.
  let addedSinceTrim = Number.POSITIVE_INFINITY;
  return {
    scratchPath,
    async find(key: string): Promise<string | undefined> {
      const path = join(root, key);
      const found = await stat(path).catch(unlessMissing);
      if (found && Date.now() - found.mtimeMs > TOUCH_AFTER_MS) {
        return utimes(path, new Date(), new Date()).then(() => path, unlessMissing);
      }
      return found && path;
    },
    async keep(key: string, scratch: string): Promise<string> {
      const path = join(root, key);
      addedSinceTrim += (await stat(scratch)).size;
      if (addedSinceTrim > limit / 20) {
        addedSinceTrim = 0;
        await trim(root, limit);
      }
      // A copy that a power cut had cut short would pass for a damaged artifact.
      await syncFile(scratch);
      await mkdir(dirname(path), { recursive: true });
      await rename(scratch, path);
      return path;
    },
    remove: (key: string) => rm(join(root, key), { recursive: true, force: true }),
  };
}

async function trim(root: string, limit: number): Promise<void> {
  const copies: { path: string; size: number; usedAt: number }[] = [];
  for (const name of (await readdir(root, { recursive: true }).catch(unlessMissing)) ?? []) {
    const found = await stat(join(root, name)).catch(unlessMissing);
    if (found?.isFile()) copies.push({ path: join(root, name), size: found.size, usedAt: found.mtimeMs });
    else if (found && Date.now() - found.mtimeMs > IN_USE_MS) await removeIfEmpty(join(root, name));
  }
  let total = copies.reduce((sum, { size }) => sum + size, 0);
  for (const { path, size, usedAt } of copies.sort((one, other) => one.usedAt - other.usedAt)) {
    if (total <= limit || Date.now() - usedAt < IN_USE_MS) return;
    await rm(path, { force: true });
    total -= size;
  }
}

const removeIfEmpty = (folder: string) => rmdir(folder).catch(() => {});
