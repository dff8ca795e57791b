import { UsageError } from '../../domain/errors.ts';
import type { BlobRef, DeliveredFile, ReadOptions } from '../../domain/files/files.ts';
import { dateStyleOf, isEncoding } from '../../engines/base/values/index.ts';
import { needsOpening } from '../../engines/read/intake/index.ts';
import { keepFiles } from '../../storage/sessions/artifacts.ts';
import type { SessionDependencies } from './dependencies.ts';

/** A file that has arrived, at a scratch path of the store. */
export interface Upload extends BlobRef {
  name: string;
  source?: string;
  path: string;
}

/** The settings for reading among a request's fields, checked. Undefined if it has none. */
export function readOptionsIn({ encoding, delimiter, decimal, date_format, sheet }: ReadOptions) {
  if (encoding !== undefined && !isEncoding(encoding)) {
    throw new UsageError(`There is no encoding "${encoding}". Give one such as utf-8 or windows-1252.`);
  }
  if (date_format !== undefined && !dateStyleOf(date_format)) {
    throw new UsageError(`"${date_format}" is not a date format. Give one such as DD/MM/YYYY.`);
  }
  const options = { encoding, delimiter, decimal, date_format, sheet };
  return Object.values(options).some((value) => value !== undefined) ? options : undefined;
}

/**
 * Moves uploads into a session's artifacts, and opens the archives, e-mails and workbooks among them. Each file is
 * added to `files` as it comes, so that a caller knows what was stored if a later one fails.
 */
export async function storeUploads(
  { store, pool }: SessionDependencies,
  session: string,
  { uploads, options }: { uploads: Upload[]; options?: ReadOptions },
  files: DeliveredFile[],
): Promise<void> {
  const toOpen = new Set(uploads.filter(({ name, path }) => needsOpening(name, path)));
  await keepFiles(
    store,
    session,
    uploads.map(({ path }) => path),
  );
  for (const upload of uploads) {
    const { path: _path, ...labels } = upload;
    const file = { ...labels, options };
    const found = toOpen.has(upload) ? await pool.run('unpack', { session, file }, { bytes: file.bytes }) : [file];
    for (const each of found) files.push(each);
  }
}
