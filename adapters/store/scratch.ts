import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unlessMissing } from './disk.ts';

/** Other processes, on other machines too, may be writing here, so only age shows that a file was left by a crash. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** Gives new paths in a folder for unfinished files, and clears the abandoned ones now and then. */
export async function openScratch(folder: string): Promise<() => Promise<string>> {
  let sweptAt = 0;
  const sweep = async () => {
    sweptAt = Date.now();
    await mkdir(folder, { recursive: true });
    for (const name of await readdir(folder)) {
      const found = await stat(join(folder, name)).catch(unlessMissing);
      if (found && sweptAt - found.mtimeMs > ABANDONED_AFTER_MS) {
        await rm(join(folder, name), { recursive: true, force: true });
      }
    }
  };
  await sweep();
  return async () => {
    if (Date.now() - sweptAt > ABANDONED_AFTER_MS) await sweep();
    return join(folder, randomUUID());
  };
}
