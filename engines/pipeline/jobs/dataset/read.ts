// The jobs that read a dataset's tables.
import { rm } from 'node:fs/promises';
import pLimit from 'p-limit';
import type { DatasetFormat, RowChoice } from '../../../../domain/dataset/dataset.ts';
import { CodedError } from '../../../../domain/errors.ts';
import { currentHash } from '../../../base/hash/index.ts';
import type { JobContext } from '../../../base/job/index.ts';
import {
  type Connection,
  type DatasetTable,
  type OpenTable,
  type PackageInput,
  rowsPage,
  runQuery,
  withDatabase,
  writePackage,
  writeTable,
} from '../../../output/dataset/index.ts';
import type { SessionStorage } from '../../package/index.ts';
import type { Dependencies } from '../dependencies.ts';

interface Reading {
  tables: DatasetTable[];
  memoryMb: number;
}

export type QueryJob = Reading & { sql: string; limit?: number };
export type PackageJob = Reading & PackageInput;

/** These two are given one table. */
export type RowsJob = Reading & RowChoice & { offset: number; limit: number };
export type TableJob = Reading & { format: DatasetFormat; choice?: RowChoice };

/** On an S3 store, most of the time goes to waiting for downloads. */
const FILES_AT_ONCE = 16;

export async function query(dependencies: Dependencies, input: QueryJob, context: JobContext) {
  const tables = await openTables(await dependencies.storage(), input.tables);
  return context.limited('The query', () => runQuery(tables, { memoryMb: input.memoryMb }, input));
}

export const rows = (dependencies: Dependencies, input: RowsJob, context: JobContext) =>
  reading(dependencies, input, (connection, [table]) =>
    context.limited('The search', () => rowsPage(connection, table!, input)),
  );

/** Gives the path of a scratch file, which the caller removes. */
export const tableFile = (dependencies: Dependencies, input: TableJob) =>
  writing(dependencies, input, async (connection, [table], path) => {
    await writeTable(connection, table!, input.format, path, input.choice);
    return path;
  });

/** Gives a scratch folder, which the caller removes. */
export const packageFolder = (dependencies: Dependencies, input: PackageJob) =>
  writing(dependencies, input, async (connection, tables, folder) => {
    const contract = await (await dependencies.storage()).openContract(input.claims.contract);
    return { folder, names: await writePackage(connection, contract, tables, input, folder) };
  });

async function writing<Result>(
  dependencies: Dependencies,
  input: Reading,
  write: (connection: Connection, tables: OpenTable[], path: string) => Promise<Result>,
): Promise<Result> {
  const path = await (await dependencies.storage()).scratchPath();
  return reading(dependencies, input, (connection, tables) => write(connection, tables, path)).catch(async (error) => {
    await rm(path, { recursive: true, force: true });
    throw error;
  });
}

/** Waybill's own SQL, unlike a user's, may use the disk for what does not fit in memory. */
async function reading<Result>(
  dependencies: Dependencies,
  { tables, memoryMb }: Reading,
  use: (connection: Connection, tables: OpenTable[]) => Promise<Result>,
): Promise<Result> {
  const storage = await dependencies.storage();
  const open = await openTables(storage, tables);
  return withDatabase({ memoryMb, spill: await storage.scratchPath() }, (connection) => use(connection, open));
}

/** If files are missing or damaged, the error names their `sessions`, whose parts the caller can make again. */
async function openTables(storage: SessionStorage, tables: DatasetTable[]): Promise<OpenTable[]> {
  const lost = new Set<string>();
  const open: OpenTable[] = [];
  for (const table of tables) {
    const paths = await pLimit(FILES_AT_ONCE).map(table.sources, async ({ session, file }) => {
      const path = await storage.artifactsOf(session).find({ ...file, name: `work/${table.resource}.parquet` });
      if (typeof path === 'string' && (await currentHash(path)) === file.sha256) return path;
      lost.add(session);
      return '';
    });
    open.push({ ...table, paths });
  }
  if (lost.size === 0) return open;
  const error = new CodedError('package.damaged', `The Parquet of session ${[...lost][0]} is missing or damaged`);
  throw Object.assign(error, { sessions: [...lost] });
}
