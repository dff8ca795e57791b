// Fills an empty installation from a backup. Until the last step the store is marked, and no server starts on it.

import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type DatabaseConfig, describeDatabase, openDatabase } from '../../adapters/database/index.ts';
import { STAMP_KEY, STORE_FORMAT, writeStamp } from '../../adapters/store/format.ts';
import { describeStore, openStoreAsItIs, type StoreConfig, type WholeStore } from '../../adapters/store/index.ts';
import { connect, startEmbedded, type Temporal } from '../../adapters/temporal/index.ts';
import type { TemporalPlace } from '../../adapters/temporal/reach.ts';
import { isWorkerRunning, resetWorkflows } from '../../adapters/temporal/reset.ts';
import { UsageError } from '../../domain/errors.ts';
import type { Progress } from '../../domain/run/progress.ts';
import { chunksOf } from '../../engines/base/bytes/index.ts';
import { writeHashed } from '../../engines/base/hash/index.ts';
import type { Database } from '../../storage/database/index.ts';
import { ownerOf } from '../../storage/database/owner.ts';
import type { Store } from '../../storage/store.ts';
import { placeOf } from '../installation.ts';
import { recover } from '../sessions/recover.ts';
import {
  AT_ONCE,
  allEnded,
  FILES,
  inBatches,
  type Manifest,
  ROWS,
  readLines,
  STORE,
  type StoredFile,
} from './layout.ts';
import { type Line, loadRows, migrationsOf, tableInUse } from './rows.ts';
import { verifyBackup } from './verify.ts';

export interface RestoreTarget extends TemporalPlace {
  store: StoreConfig;
  database: DatabaseConfig;
}

type OnProgress = (progress: Progress) => void;

/** A larger file is not held in memory. */
const SMALL_BYTES = 1 << 20;

export async function restore(target: RestoreTarget, folder: string, onProgress: OnProgress) {
  const manifest = await verifyBackup(folder, onProgress);
  const { store, stamp } = await openStoreAsItIs(target.store);
  const isRepeated = stamp?.restoring === manifest.id;
  if (!isRepeated) await refuseUsedStore(store, target.store);
  const db = await openDatabase(target.database);
  try {
    // The copy gets an id of its own, so that it cannot be mixed up with the installation that was backed up.
    const id = (isRepeated && stamp.id) || randomUUID();
    if ((await ownerOf(db)) !== id) await refuseUsedDatabase(db, target.database);
    await refuseOtherSchema(db, manifest);
    return await withIdleTemporal(target, onProgress, async (temporal) => {
      await writeStamp(store, { format: STORE_FORMAT, id, restoring: manifest.id });
      await restoreFiles(store, folder, onProgress);
      onProgress({ message: 'Restoring the database' });
      await loadRows(db, readLines<Line>(join(folder, ROWS)), id);
      await resetWorkflows(temporal, manifest.started_at);
      // The database was copied a moment after the sessions, so a row may be ahead of its file. The file must win.
      await db.updateTable('sessions').set({ revision: 0 }).execute();
      const { failed, held } = await recover({ temporal, store, db }, onProgress, { restored: true });
      await writeStamp(store, { format: STORE_FORMAT, id, database: placeOf(target.database) });
      return { sessions: manifest.sessions, backed_up_at: manifest.started_at, failed, held };
    });
  } finally {
    await db.destroy();
  }
}

async function refuseUsedStore(store: WholeStore, config: StoreConfig): Promise<void> {
  for (const root of await store.roots()) {
    if (root === STAMP_KEY || (await store.keys(root)).length === 0) continue;
    const fix = config.kind === 'folder' ? 'Name a new folder with --data' : 'Name an empty bucket or prefix';
    throw new UsageError(
      `The store at ${describeStore(config)} is not empty, and a restore overwrites nothing. ${fix}.`,
    );
  }
}

async function refuseUsedDatabase(db: Database, config: DatabaseConfig): Promise<void> {
  const table = await tableInUse(db);
  if (!table) return;
  const where = `The database at ${describeDatabase(config)} is not empty (it has ${table})`;
  throw new UsageError(`${where}, and a restore overwrites nothing. Name a new one.`);
}

async function refuseOtherSchema(db: Database, { migrations, waybill }: Manifest): Promise<void> {
  if (String(await migrationsOf(db)) === String(migrations)) return;
  throw new UsageError(`The backup's database has another schema. Restore it with Waybill ${waybill}, which made it.`);
}

/** An embedded Temporal starts anew, since its database belongs to a store that is gone. */
async function withIdleTemporal<Result>(
  { temporal: config, embedded }: TemporalPlace,
  onProgress: OnProgress,
  use: (temporal: Temporal) => Promise<Result>,
): Promise<Result> {
  const log = (message: string) => onProgress({ message });
  const server =
    embedded && (await startEmbedded({ folder: embedded.folder, port: 0, uiPort: false, fresh: true, log }));
  let temporal: Temporal | undefined;
  try {
    temporal = await connect({ ...config, address: server?.address ?? config.address });
    if (!(await isWorkerRunning(temporal))) return await use(temporal);
    throw new UsageError(
      `A worker is running on the task queue ${temporal.taskQueue}, whose workflows a restore would end. Stop every ` +
        'API and worker. To restore beside a running installation, use another TEMPORAL_NAMESPACE.',
    );
  } finally {
    await temporal?.close();
    await server?.stop();
  }
}

async function restoreFiles(store: Store, folder: string, onProgress: OnProgress): Promise<void> {
  async function restoreFile({ key, bytes }: StoredFile): Promise<void> {
    const path = join(folder, STORE, key);
    if (bytes <= SMALL_BYTES) return store.write(key, await readFile(path));
    const scratch = await store.scratchPath();
    await writeHashed(scratch, chunksOf(path));
    await store.adopt(key, scratch);
  }
  let done = 0;
  for await (const files of inBatches(readLines<StoredFile>(join(folder, FILES)), AT_ONCE)) {
    await allEnded(files.map(restoreFile));
    done += files.length;
    onProgress({ message: 'Restoring files', done });
  }
}
