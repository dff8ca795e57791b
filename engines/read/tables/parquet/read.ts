import type { DuckDBConnection } from '@duckdb/node-api';
import type { ByteSource } from '../../../base/bytes/index.ts';
import { Cells, checkWidth, isFilled } from '../cells.ts';
import type { Sheet } from '../grid.ts';
import { LIMITS } from '../limits.ts';
import { pastLimit, quoted, Unreadable } from '../problem.ts';
import { columnsOf, type ParquetColumn } from './columns.ts';
import { withDatabase } from './database.ts';

const SPLIT = 'Split it into several files';
/** The database rounds a wider decimal to a double. */
const MOST_DIGITS = 38;

export const readParquet = (input: ByteSource): Promise<Sheet> =>
  withDatabase(input, async (connection, file) => {
    try {
      const { names, rows } = await admit(connection, file);
      const source = `read_parquet(${file}, hive_partitioning = false) AS source`;
      const empty = await connection.run(`SELECT * FROM ${source} LIMIT 0`);
      const columns = empty
        .columnNames()
        .flatMap((name, at) => columnsOf(names[at] ?? name, [name], empty.columnType(at)));
      const cells = await cellsOf(connection, source, columns, rows);
      return { cells, names: columns.map(({ name }) => [name.trim()]) };
    } catch (error) {
      if (error instanceof Unreadable) throw error;
      if (String(error).includes('Out of Memory')) {
        throw pastLimit('A row group', LIMITS.parquetMemoryBytes, 'bytes', 'Write it with smaller row groups');
      }
      throw damaged();
    }
  });

const damaged = () => new Unreadable('table.damaged', 'The Parquet file is damaged or cut short. Export it again');

/** Refuses by what the file declares. It returns the columns' own names, which the database changes where two are alike. */
async function admit(connection: DuckDBConnection, file: string): Promise<{ names: string[]; rows: number }> {
  const all = async (sql: string) => (await connection.runAndReadAll(sql)).getRows();
  const [, ...fields] = await all(`SELECT name, num_children, precision FROM parquet_schema(${file})`);
  const width = fields.filter(([, children]) => !children).length;
  checkWidth(width);
  const names: string[] = [];
  let inside = 0;
  for (const [name, children, digits] of fields) {
    if (Number(digits) > MOST_DIGITS) {
      throw pastLimit(
        `The column ${quoted(String(name))}`,
        MOST_DIGITS,
        'digits',
        'Write it as text, or with fewer digits',
      );
    }
    if (inside === 0) names.push(String(name));
    inside = Math.max(inside - 1, 0) + Number(children);
  }
  const rows = Number((await all(`SELECT num_rows FROM parquet_file_metadata(${file})`))[0]![0]);
  if (rows > LIMITS.rows) throw pastLimit('The table', LIMITS.rows, 'rows', SPLIT);
  if (rows * width > LIMITS.cells) throw pastLimit('The table', LIMITS.cells, 'cells', SPLIT);
  checkExpanded(Number((await all(`SELECT sum(total_uncompressed_size) FROM parquet_metadata(${file})`))[0]![0]));
  return { names, rows };
}

function checkExpanded(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw pastLimit('Expanded, the file', LIMITS.fileBytes, 'bytes', SPLIT);
}

async function cellsOf(connection: DuckDBConnection, source: string, columns: ParquetColumn[], rows: number) {
  const cells = new Cells();
  const result = await connection.stream(`SELECT ${columns.map(({ sql }) => sql).join(', ')} FROM ${source}`);
  // As in a spreadsheet, where the names would take row 1.
  let number = 1;
  // A dictionary lets a small file repeat a long text in every row.
  let characters = 0;
  for (let chunk = await result.fetchChunk(); chunk?.rowCount; chunk = await result.fetchChunk()) {
    const vectors = columns.map((_, at) => chunk!.getColumnVector(at));
    for (let index = 0, count = chunk.rowCount; index < count; index++) {
      const row = { number: ++number, cells: [] as string[], tags: [] as number[] };
      columns.forEach(({ contentOf }, at) => {
        const stored = vectors[at]!.getItem(index) as string | null;
        const { text, tag } = stored === null ? { text: '', tag: 0 } : contentOf(stored);
        characters += text.length;
        row.cells.push(text);
        row.tags.push(tag);
      });
      checkExpanded(characters);
      if (row.cells.some(isFilled)) cells.add(row);
    }
  }
  // A stream that fails only ends early.
  if (number - 1 !== rows) throw damaged();
  return cells;
}
