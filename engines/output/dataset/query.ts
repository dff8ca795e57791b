import type { DuckDBValueConverter, Json } from '@duckdb/node-api';
import { ANSWER_LIMITS } from '../../../domain/dataset/dataset.ts';
import { UsageError } from '../../../domain/errors.ts';
import { grouped } from '../../../domain/words.ts';
import { type Connection, literal, type Room } from './database.ts';
import { checkQuery } from './guard.ts';
import { withFloatingMedians } from './medians.ts';
import { checkPlaces } from './places.ts';
import { inSandbox } from './sandbox.ts';
import type { OpenTable } from './scan.ts';

export interface QueryAnswer {
  columns: string[];
  /** DuckDB's name for the type of each column. */
  types: string[];
  rows: unknown[][];
  /** There are more rows than the `limit` that was asked for. */
  truncated: boolean;
}

/** Runs users' SQL. */
export const runQuery = (tables: OpenTable[], room: Room, query: { sql: string; limit?: number }) =>
  inSandbox(tables, room, (connection) => answer(connection, tables, query));

async function answer(
  connection: Connection,
  tables: OpenTable[],
  { sql, limit }: { sql: string; limit?: number },
): Promise<QueryAnswer> {
  const names = tables.map(({ name }) => name);
  const statement = await checkQuery(connection, sql, names);
  const changed = await withFloatingMedians(connection, statement);
  await checkPlaces(
    connection,
    changed ?? sql,
    tables,
    changed ? await checkQuery(connection, changed, names) : statement,
  );
  const most = limit ?? ANSWER_LIMITS.rows;
  // The result is not streamed, since a stream that fails only ends early.
  const run = (query: string, rows: number) =>
    connection.run(`FROM query(${literal(query)}) LIMIT ${rows}`).catch(explain);
  // The names of columns, and any mistake, are given in the words of the query as it was written.
  const written = changed && (await run(sql, 0));
  const result = await run(changed ?? sql, most + 1);
  if (limit === undefined && result.rowCount > most) throw tooLarge(`${grouped(most)} rows`);

  const convert = await converter();
  const rows: unknown[][] = [];
  let length = 0;
  for (let at = 0; at < result.chunkCount; at++) {
    const chunk = result.getChunk(at).convertRows(convert);
    length += JSON.stringify(chunk).length;
    if (length > ANSWER_LIMITS.megabytes * 2 ** 20) throw tooLarge(`${ANSWER_LIMITS.megabytes} MB`);
    rows.push(...chunk);
  }
  const types = result.columnTypes().map(String);
  return {
    columns: (written || result).columnNames(),
    types,
    rows: rows.slice(0, most),
    truncated: rows.length > most,
  };
}

const tooLarge = (most: string) =>
  new UsageError(`The answer has more than ${most}. Narrow the query, or download the dataset.`);

/** Faults of the machine stay faults. The line that DuckDB quotes is the statement around the user's. */
function explain(error: Error): never {
  if (/^(Out of Memory|IO|INTERNAL|FATAL) Error/.test(error.message)) throw error;
  throw new UsageError(error.message.replace(/\s*\nLINE \d+:[\s\S]*$/, '').replaceAll('\t', '  '));
}

/** Exact numbers become text and times ISO 8601, also within lists. Only doubles are JSON's numbers. */
async function converter(): Promise<DuckDBValueConverter<Json>> {
  const { DuckDBTypeId, DuckDBTimestampValue, JsonDuckDBValueConverter } = await import('@duckdb/node-api');
  const iso = (text: unknown) => String(text).replace(/ (?=\d\d:)/, 'T');
  return (value, type, convert) => {
    if (value === null) return null;
    const name = DuckDBTypeId[type.typeId];
    if (name === 'TIMESTAMP_TZ') {
      return iso(new DuckDBTimestampValue((value as { micros: bigint }).micros)).replace(/\d$/, '$&Z');
    }
    if (name.startsWith('TIMESTAMP')) return iso(value);
    if (name === 'INTERVAL' || name.endsWith('INT') || name.endsWith('INTEGER')) return String(value);
    return JsonDuckDBValueConverter(value, type, convert);
  };
}
