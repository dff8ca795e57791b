// A table as SQL. Supplier and period are no part of any file, so a move, a rename or a merge makes none out of date.
import { sqlType } from './column-type.ts';
import { asPattern, identifier, listOf, literal } from './database.ts';
import { ROW_KEY, textName, valueName } from './part.ts';
import { type DatasetColumn, type DatasetTable, PERIOD_KEY, rowCount, SESSION_KEY, SUPPLIER_KEY } from './tables.ts';

/** A table with the local file of each of its sources. */
export type OpenTable = DatasetTable & { paths: string[] };

const PLACED = { [SUPPLIER_KEY]: 'supplier', [PERIOD_KEY]: 'period', [SESSION_KEY]: 'session' } as Record<
  string,
  'supplier' | 'period' | 'session' | undefined
>;

/** In a scan, a column as the export writes it. */
export const textOf = ({ key }: DatasetColumn) =>
  key === ROW_KEY ? `${identifier(valueName(key))}::VARCHAR` : identifier(textName(key));

/** In a scan, a column in its type. */
export const typedOf = (column: DatasetColumn) =>
  sqlType(column.type) ? identifier(valueName(column.key)) : textOf(column);

/** In a scan, which source a row is of, and which of that delivery's records it is. Both count from 0. */
export const [SOURCE, RECORD] = ['file_index', 'file_row_number'];

export const selectList = ({ columns }: DatasetTable, expressionOf: (column: DatasetColumn) => string) =>
  columns.map((column) => `${expressionOf(column)} AS ${identifier(column.name)}`).join(', ');

export const viewOf = (table: OpenTable) =>
  `CREATE OR REPLACE VIEW ${identifier(table.name)} AS SELECT ${selectList(table, typedOf)} FROM ${scanOf(table)}`;

/**
 * The schema is stated, so that DuckDB need not open every file to find it, and casts each file's values to a type that
 * is known to hold them.
 */
export function scanOf(table: OpenTable): string {
  const { columns, sources, paths } = table;
  const stored = columns
    .filter(({ key }) => paths.length === 0 || !PLACED[key])
    .flatMap(({ key, type }) => [
      [textName(key), 'VARCHAR'],
      [valueName(key), sqlType(type)],
    ])
    .filter((pair): pair is [string, string] => pair[1] !== undefined);
  if (paths.length === 0) {
    const nulls = stored.map(([name, type]) => `NULL::${type} AS ${identifier(name)}`);
    return `(SELECT ${nulls.join(', ')}, 0 AS ${SOURCE}, 0 AS ${RECORD} LIMIT 0)`;
  }
  const schema = stored.map(
    ([name, type]) => `${literal(name)}: {name: ${literal(name)}, type: '${type}', default_value: NULL}`,
  );
  const placed = columns.flatMap((column) => {
    const property = PLACED[column.key];
    if (!property) return [];
    return `${ofSource(sources.map((source) => source[property]))} AS ${textOf(column)}`;
  });
  return `(SELECT *, ${SOURCE}, ${RECORD}, ${placed.join(', ')}
    FROM read_parquet(${listOf(paths.map(asPattern))}, hive_partitioning = false,
      explicit_cardinality = ${rowCount(table)}, schema = MAP {${schema.join(', ')}}))`;
}

/**
 * The value for a row's source, cut from a row of JSON values of one width. With a list, DuckDB goes through all of it
 * for each chunk of rows, which doubles the time of a sum by supplier over a thousand deliveries.
 */
function ofSource(values: (string | null)[]): string {
  const texts = values.map((value) => JSON.stringify(value));
  const width = texts.reduce((most, text) => Math.max(most, Buffer.byteLength(text)), 0);
  const padded = texts.map((text) => text + ' '.repeat(width - Buffer.byteLength(text))).join('');
  const start = `${SOURCE}::BIGINT * ${width}`;
  return `json_extract_string(decode(encode(${literal(padded)})[${start} + 1 : ${start} + ${width}]), '$')`;
}
