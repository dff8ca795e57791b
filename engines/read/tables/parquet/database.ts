import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { type ByteSource, chunksOf } from '../../../base/bytes/index.ts';
import { LIMITS } from '../limits.ts';

/**
 * Opens a database that can read one file and nothing else. `use` gets the file's name as an SQL literal. The file is a
 * copy, since the database takes `*` and `[` in a name for a pattern.
 */
export async function withDatabase<Result>(
  input: ByteSource,
  use: (connection: DuckDBConnection, file: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'waybill-parquet-'));
  let instance: DuckDBInstance | undefined;
  let connection: DuckDBConnection | undefined;
  try {
    const path = join(folder, 'table.parquet');
    await writeFile(path, chunksOf(input));
    const file = `'${path.replaceAll("'", "''")}'`;
    instance = await DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      allow_community_extensions: 'false',
      memory_limit: `${LIMITS.parquetMemoryBytes}B`,
      temp_directory: '',
      threads: '1',
    });
    connection = await instance.connect();
    await connection.run(
      `SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET allowed_paths = [${file}]; SET enable_external_access = false; SET lock_configuration = true`,
    );
    return await use(connection, file);
  } finally {
    connection?.closeSync();
    instance?.closeSync();
    await rm(folder, { recursive: true, force: true });
  }
}
