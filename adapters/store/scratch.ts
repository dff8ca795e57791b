import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readlink, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { errorCode, unlessMissing } from './disk.ts';

/** Processes on other machines may be writing here too, and only age shows that one of them has crashed. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** A process of the pool works for its parent, which may go on using a file after the child has ended. */
const OWNER = process.send ? process.ppid : process.pid;

/** Names the place within which process ids mean the same. Containers can share a host name without sharing those. */
async function placeName(): Promise<string> {
  const namespace = await readlink('/proc/self/ns/pid').catch(() => '');
  return createHash('sha256').update(`${hostname()} ${namespace}`).digest('hex').slice(0, 12);
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Gives new paths in a folder for unfinished files, and clears the abandoned ones now and then. */
export async function openScratch(folder: string): Promise<() => Promise<string>> {
  const here = await placeName();
  let sweptAt = 0;
  async function isAbandoned(name: string): Promise<boolean> {
    const [place, owner] = name.split('-');
    if (place === here && hasEnded(Number(owner))) return true;
    const found = await stat(join(folder, name)).catch(unlessMissing);
    return found !== undefined && sweptAt - found.mtimeMs > ABANDONED_AFTER_MS;
  }
  const sweep = async () => {
    sweptAt = Date.now();
    await mkdir(folder, { recursive: true });
    for (const name of await readdir(folder)) {
      if (await isAbandoned(name)) await rm(join(folder, name), { recursive: true, force: true });
    }
  };
  await sweep();
  return async () => {
    if (Date.now() - sweptAt > ABANDONED_AFTER_MS) await sweep();
    return join(folder, `${here}-${OWNER}-${randomUUID()}`);
  };
}
