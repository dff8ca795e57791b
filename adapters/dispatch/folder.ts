import { mkdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Parcel, Target } from '../../engines/output/export/index.ts';
import { errorCode, makeFolder, syncFile, syncFolder, unlessMissing } from '../store/disk.ts';
import { openScratch } from '../store/scratch.ts';

/** What renaming a folder fails with when another folder, or a file, has the name. */
const NAME_TAKEN = new Set<unknown>(['ENOTEMPTY', 'EEXIST', 'ENOTDIR']);

/** The export is put together in a hidden folder and gets the session's name in one step. */
export function folderTarget(root: string): Target {
  return async (parcel, signal) => {
    const destination = join(root, parcel.session);
    await makeFolder(root);
    if (!(await holds(destination, parcel))) {
      const staging = await (await openScratch(join(root, '.incoming')))();
      try {
        await copyInto(staging, parcel, signal);
        await rename(staging, destination);
      } catch (error) {
        if (!NAME_TAKEN.has(errorCode(error))) throw error;
        // An earlier try may have finished meanwhile.
        if (!(await holds(destination, parcel))) {
          return {
            ok: false,
            final: true,
            message: `${destination} holds something else. Move it away and redispatch`,
          };
        }
      } finally {
        await rm(staging, { recursive: true, force: true });
      }
    }
    await syncFolder(root);
    return { ok: true, receipt: destination };
  };
}

async function copyInto(staging: string, { files }: Parcel, signal?: AbortSignal): Promise<void> {
  const folders = new Set([staging, ...files.map(({ name }) => dirname(join(staging, name)))]);
  for (const folder of folders) await mkdir(folder);
  for (const { name, chunks } of files) {
    signal?.throwIfAborted();
    await writeFile(join(staging, name), chunks());
    await syncFile(join(staging, name));
    // Keeps a long copy from being swept as abandoned.
    await utimes(staging, new Date(), new Date());
  }
  await Promise.all([...folders].map(syncFolder));
}

/** Whether this very export is there. Its last file, the signature, stands for all the others. */
async function holds(folder: string, { files }: Parcel): Promise<boolean> {
  const { name, chunks } = files.at(-1)!;
  const there = await readFile(join(folder, name)).catch(unlessMissing);
  return there?.equals(await buffer(chunks())) ?? false;
}
