import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { blobKeys } from '../../storage/sessions/artifacts.ts';

/** The file in which a folder store keeps a blob, if it has the blob. */
export const fileOfBlob = (store: string, session: string, blob: { sha256: string }) =>
  Object.values(blobKeys(session, blob))
    .map((key) => join(store, key))
    .find((path) => existsSync(path));

/** The last of the files from which a source of bytes is read. */
export const fileBehind = (source) =>
  [source]
    .flat()
    .map((part) => part.path ?? part)
    .at(-1);
