import { constants, copyFile } from 'node:fs/promises';
import type { DeliveredFile } from '../../domain/files/files.ts';
import { sessionKey } from '../../storage/sessions/artifacts.ts';
import type { Store } from '../../storage/store.ts';
import { placeByLayout } from '../profiles/place.ts';
import { newId } from '../sessions/ids.ts';
import { storeUploads, type Upload } from '../sessions/store-uploads.ts';
import type { Poll } from './dependencies.ts';

/** A session takes the file that it is given away, so it is given a copy. */
export async function copyOf(store: Store, { name, sha256, bytes, path: original }: Upload): Promise<Upload> {
  const path = await store.scratchPath();
  await copyFile(original, path, constants.COPYFILE_FICLONE);
  return { name, sha256, bytes, path };
}

/** A channel opens files in a staging area, which is laid out like a session under this id. One poll at a time uses it. */
export const stagingIdOf = ({ row }: Poll) => newId(['channel', row.name]);

export const clearStaging = (poll: Poll) => poll.store.remove(sessionKey(stagingIdOf(poll)));

/** Opens files as a submission would, each with its members and with the sources that the supplier's layouts give them. */
export async function withOpened<File extends Upload, Result>(
  poll: Poll,
  supplier: string,
  uploads: File[],
  work: (opened: (File & { files: DeliveredFile[] })[]) => Promise<Result>,
): Promise<Result> {
  const id = stagingIdOf(poll);
  try {
    const stored: DeliveredFile[] = [];
    const ends: number[] = [];
    for (const upload of uploads) {
      await storeUploads(poll, id, { uploads: [await copyOf(poll.store, upload)] }, stored);
      ends.push(stored.length);
    }
    const placed = await placeByLayout(poll, { id, contract: poll.contract, supplier }, stored);
    return await work(uploads.map((upload, at) => ({ ...upload, files: placed.slice(ends[at - 1] ?? 0, ends[at]) })));
  } finally {
    await clearStaging(poll);
  }
}
