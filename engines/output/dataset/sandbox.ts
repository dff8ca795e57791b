// A database that has a dataset's tables and can reach no other file. One query is usually followed by another, so the
// latest database is kept for a while, with the footers of its files. A SELECT leaves nothing behind in it.
import { asPattern, type Connection, type Database, listOf, openDatabase, type Room } from './database.ts';
import { FLOATING_MACRO } from './medians.ts';
import { type OpenTable, viewOf } from './scan.ts';

const KEPT_MS = 30_000;

/** Only what is idle is here, so nothing can be closed while it is in use. */
let idle: { setup: string; database: Database; timer: NodeJS.Timeout } | undefined;

function take(setup?: string): Database | undefined {
  const kept = idle;
  idle = undefined;
  clearTimeout(kept?.timer);
  if (kept?.setup === setup) return kept?.database;
  kept?.database.close();
  return undefined;
}

export async function inSandbox<Result>(
  tables: OpenTable[],
  room: Room,
  work: (connection: Connection) => Promise<Result>,
) {
  // It names every file by its hash, and every supplier and period, so any change of the dataset changes it.
  const setup = setupOf(tables);
  const kept = take(setup);
  const database = kept ?? (await openDatabase(room));
  try {
    if (!kept) await database.use((connection) => connection.run(setup));
    const result = await database.use(work);
    take();
    idle = { setup, database, timer: setTimeout(take, KEPT_MS).unref() };
    return result;
  } catch (error) {
    database.close();
    throw error;
  }
}

function setupOf(tables: OpenTable[]): string {
  const paths = tables.flatMap((table) => table.paths);
  return [
    'SET GLOBAL parquet_metadata_cache = true',
    FLOATING_MACRO,
    ...tables.map(viewOf),
    `SET allowed_paths = ${listOf([...new Set([...paths, ...paths.map(asPattern)])])}`,
    'SET enable_external_access = false',
    'SET lock_configuration = true',
  ].join(';\n');
}
