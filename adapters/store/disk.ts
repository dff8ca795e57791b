// What it takes for a file to survive a power cut: its bytes are synced before it gets its name, and then the folder
// that holds the name is synced. Only the syncs wait for the disk, so only they go to the thread pool.
import { closeSync, fdatasync, fsync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

const syncData = promisify(fdatasync);
const syncAll = promisify(fsync);

export async function syncFile(path: string): Promise<void> {
  const file = openSync(path, 'r+');
  await syncData(file).finally(() => closeSync(file));
}

export async function syncFolder(path: string): Promise<void> {
  // Windows cannot open a folder; NTFS journals its names.
  if (process.platform === 'win32') return;
  const folder = openSync(path, 'r');
  try {
    await syncAll(folder);
  } catch (error) {
    // Some file systems, such as SMB shares, have no way to sync a folder.
    if (errorCode(error) !== 'EINVAL') throw error;
  } finally {
    closeSync(folder);
  }
}

/** The mode of a new folder that will hold deliveries. */
export const PRIVATE = 0o700;

/** Makes a folder and syncs the names of those that were missing. */
export async function makeFolder(path: string, mode?: number): Promise<void> {
  const first = mkdirSync(path, { recursive: true, mode });
  if (first === undefined) return;
  for (let made = path; made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

export const errorCode = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code;

/** For `catch`: nothing at that path is an answer, and any other error is a fault. */
export function unlessMissing(error: unknown): undefined {
  if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR') throw error;
  return undefined;
}
