import type { DuckDBConnection } from '@duckdb/node-api';
import { CodedError } from '../../../domain/errors.ts';

export type Connection = DuckDBConnection;

export interface Room {
  /** The cap of the process. DuckDB gets a part of it, since it does not count all that it uses. */
  memoryMb: number;
  /** A folder for what does not fit in memory. */
  spill?: string;
}

const SHARE_OF_MEMORY = 0.6;

export const identifier = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** The parser ends a statement at a NUL, so that character is spelled out. */
export const literal = (text: string) => `'${text.replaceAll("'", "''").replaceAll('\0', "' || chr(0) || '")}'`;

/** One long text is parsed several times faster than many short ones. */
export const listOf = (texts: (string | null)[]) => `from_json(${literal(JSON.stringify(texts))}, '["VARCHAR"]')`;

/** DuckDB takes `*`, `?` and `[` in the name of a file to read for a pattern, and the operator chose the data folder. */
export const asPattern = (path: string) => path.replace(/[*?[]/g, '[$&]');

/** A database in memory. Each `use` has a connection of its own. */
export async function openDatabase({ memoryMb, spill }: Room) {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    allow_community_extensions: 'false',
    enable_external_file_cache: 'false',
    memory_limit: `${Math.ceil(memoryMb * SHARE_OF_MEMORY)}MiB`,
    temp_directory: spill ?? '',
  });
  async function use<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const connection = await instance.connect();
    try {
      return await work(connection);
    } catch (error) {
      if (!/^Out of Memory Error/.test((error as Error).message)) throw error;
      const fix = 'Ask for less at once, or raise WAYBILL_MEMORY_LIMIT_MB';
      throw new CodedError('limit.memory', `This needed more memory than the limit of ${memoryMb} MB leaves. ${fix}`);
    } finally {
      connection.closeSync();
    }
  }
  await use((connection) => connection.run(`SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'`));
  return { use, close: () => instance.closeSync() };
}

export type Database = Awaited<ReturnType<typeof openDatabase>>;

export async function withDatabase<Result>(room: Room, work: (connection: Connection) => Promise<Result>) {
  const database = await openDatabase(room);
  return database.use(work).finally(database.close);
}

export const rowsOf = async (connection: Connection, sql: string) => (await connection.runAndReadAll(sql)).getRows();
