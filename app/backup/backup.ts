// Copies a running installation. Whatever refers to something is copied before it, so no reference is left dangling:
// first each `session.json` and what an open session may drop, then the database with the people and suppliers that they
// name, then their other artifacts, and last the contracts and keys.

import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileInTheWay } from '../../adapters/folders.ts';
import { errorCode, makeFolder, PRIVATE, syncFolder } from '../../adapters/store/disk.ts';
import { folderStore } from '../../adapters/store/folder.ts';
import { STAMP_KEY } from '../../adapters/store/format.ts';
import type { WholeStore } from '../../adapters/store/index.ts';
import { UsageError } from '../../domain/errors.ts';
import type { Progress } from '../../domain/run/progress.ts';
import type { Database } from '../../storage/database/index.ts';
import { sessionFileKey } from '../../storage/sessions/index.ts';
import { type Copying, copyKey, copyKeys, copyRemakeable, copyRestOfSession, isDamaged } from './copy.ts';
import {
  AT_ONCE,
  allEnded,
  BACKUP_FORMAT,
  FILES,
  inBatches,
  linesOf,
  MANIFEST,
  type Manifest,
  ROWS,
  STORE,
  type StoredFile,
  writePrivate,
} from './layout.ts';
import { dumpRows, inSnapshot, migrationsOf } from './rows.ts';

export interface BackupSource {
  store: WholeStore;
  storeFormat: number;
  db: Database;
  /** Waybill's. */
  version: string;
}

export interface BackupReport {
  sessions: number;
  files: number;
  bytes: number;
  /** Keys whose bytes were already wrong in the store. They are copied as they are. */
  damaged: string[];
}

type OnProgress = (progress: Progress) => void;

const SESSIONS = 'sessions';

export async function backUp(source: BackupSource, folder: string, onProgress: OnProgress): Promise<BackupReport> {
  await makeEmptyFolder(folder);
  try {
    return await fill(source, folder, onProgress);
  } catch (error) {
    for (const name of [MANIFEST, FILES, ROWS, STORE]) await rm(join(folder, name), { recursive: true, force: true });
    throw error;
  }
}

async function makeEmptyFolder(folder: string): Promise<void> {
  const file = fileInTheWay(folder);
  if (file) throw new UsageError(`${file} is a file. A backup needs a new or empty folder.`);
  await makeFolder(folder, PRIVATE);
  const taken = new UsageError(`${folder} is not empty. A backup needs a new or empty folder.`);
  if ((await readdir(folder)).length > 0) throw taken;
  // Of two backups into one folder, only one can make this.
  await mkdir(join(folder, STORE), PRIVATE).catch((error) =>
    Promise.reject(errorCode(error) === 'EEXIST' ? taken : error),
  );
}

async function fill({ store, storeFormat, db, version }: BackupSource, folder: string, onProgress: OnProgress) {
  const started_at = new Date().toISOString();
  const copying = { from: store, to: await folderStore(join(folder, STORE)) };
  const sessions = await withRemakeable(copying, await copySessionFiles(copying, onProgress));

  onProgress({ message: 'Copying the database' });
  const ids = new Set(sessions.keys());
  if (storeFormat > 1 && ids.size > 0) await refuseStrangeDatabase(db);
  const rows = await inSnapshot(db, (snapshot) => writePrivate(join(folder, ROWS), dumpRows(snapshot, ids)));

  const report: BackupReport = { sessions: 0, files: 0, bytes: 0, damaged: [] };
  async function* listed(): AsyncGenerator<Buffer> {
    for await (const files of copyTheRest(copying, sessions, onProgress)) {
      for (const file of files) {
        count(report, file);
        if (await isDamaged(copying, file)) report.damaged.push(file.key);
      }
      yield linesOf(files);
    }
  }
  const files = await writePrivate(join(folder, FILES), listed());
  await rm(join(folder, STORE, '.scratch'), { recursive: true });

  const manifest: Manifest = {
    format: BACKUP_FORMAT,
    id: randomUUID(),
    waybill: version,
    started_at,
    store_format: storeFormat,
    migrations: await migrationsOf(db),
    sessions: report.sessions,
    [FILES]: files,
    [ROWS]: rows,
  };
  await writePrivate(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  await syncFolder(folder);
  return report;
}

/** A backup of the wrong database would look whole, and lack every person and supplier. */
async function refuseStrangeDatabase(db: Database): Promise<void> {
  if (await db.selectFrom('sessions').select('id').limit(1).executeTakeFirst()) return;
  throw new UsageError(
    "The database knows none of the store's sessions. Check WAYBILL_DATABASE_URL or, if it is right, run `waybill recover`.",
  );
}

function count(report: BackupReport, file: StoredFile): void {
  report.files += 1;
  report.bytes += file.bytes;
  if (file.key.endsWith('/session.json')) report.sessions += 1;
}

/** By id. They are copied together, so that the sessions are taken at nearly one moment. */
async function copySessionFiles(copying: Copying, onProgress: OnProgress): Promise<Map<string, StoredFile>> {
  const ids = await copying.from.list(SESSIONS);
  const copied = new Map<string, StoredFile>();
  for await (const batch of inBatches(ids, AT_ONCE)) {
    const files = await allEnded(batch.map((id) => copyKey(copying, sessionFileKey(id))));
    for (const [index, file] of files.entries()) if (file) copied.set(batch[index]!, file);
    onProgress({ message: 'Copying sessions', done: copied.size, total: ids.length });
  }
  return copied;
}

async function withRemakeable(copying: Copying, sessions: Map<string, StoredFile>) {
  const copied = new Map<string, StoredFile[]>();
  for await (const batch of inBatches(sessions, AT_ONCE)) {
    const files = await allEnded(batch.map(([id, first]) => copyRemakeable(copying, id, first)));
    for (const [index, [id]] of batch.entries()) copied.set(id, files[index]!);
  }
  return copied;
}

async function* copyTheRest(copying: Copying, sessions: Map<string, StoredFile[]>, onProgress: OnProgress) {
  let done = 0;
  for await (const batch of inBatches(sessions, AT_ONCE)) {
    yield (await allEnded(batch.map(([id, first]) => copyRestOfSession(copying, id, first)))).flat();
    done += batch.length;
    onProgress({ message: "Copying the sessions' artifacts", done, total: sessions.size });
  }
  // A contract's pushes are listed before the versions that they name, by the order of the alphabet.
  for (const root of await copying.from.roots()) {
    if (root === SESSIONS || root === STAMP_KEY) continue;
    for await (const keys of inBatches(await copying.from.keys(root), AT_ONCE)) yield copyKeys(copying, keys);
  }
}
