// One delivery's part of the dataset: a Parquet file for each entity. A value is kept both in its type and as the export
// writes it, so that a column can become text, when other deliveries call for it, with no file made again.
import { rm } from 'node:fs/promises';
import type { BlobRef } from '../../../domain/files/files.ts';
import { hashFile, writeHashed } from '../../base/hash/index.ts';
import type { FieldType } from '../../base/values/index.ts';
import { type Dataset, type FieldColumn, type Records, shownValue, UNREADABLE } from '../../check/records/index.ts';
import type { Contract, Entity } from '../../contract/model/index.ts';
import { NONE, type Terms } from '../../rdf/graph/index.ts';
import { recordsCsv } from '../export/index.ts';
import { type ColumnType, declaredType, joinTypes, sqlType, TEXT, typeOfValue } from './column-type.ts';
import { asPattern, type Connection, identifier, listOf, literal } from './database.ts';

/** Raise it when the same records would give other files, so that those of an earlier Waybill are made again. */
export const PART_FORMAT = 2;

export type Part = PartTable[];

export interface PartTable {
  entity: string;
  rows: number;
  /** `found` is the type of its values, if it has any. */
  fields: { name: string; declared: FieldType; found?: ColumnType }[];
  /** There is none without rows. */
  file?: BlobRef;
}

/** DuckDB takes names that differ in case for the same, so capitals are spelled out with all that is not plain. */
export const keyOf = (field: string) => field.replace(/[^a-z0-9_]/g, (sign) => `%${sign.charCodeAt(0).toString(16)};`);

/** The names in a file of the column with this key. */
export const textName = (key: string) => `text:${key}`;
export const valueName = (key: string) => `value:${key}`;

export const [FILE_KEY, SHEET_KEY, ROW_KEY] = [':file', ':sheet', ':row'];

const LINES_AT_ONCE = 1 << 14;

/** Gives the part, and the scratch file of each hash in it, which the caller keeps or removes. */
export async function writePart(
  connection: Connection,
  contract: Contract,
  { terms, entities }: Dataset,
  scratchPath: () => Promise<string>,
): Promise<{ part: Part; files: (BlobRef & { path: string })[] }> {
  const part: Part = [];
  const files = [];
  for (const entity of contract.entities) {
    const stored = entities.find((each) => each.entity === entity.name)!;
    const records = {
      ...stored,
      fields: entity.fields.map(({ name }) => stored.fields.find((each) => each.name === name)!),
    };
    const table: PartTable = {
      entity: entity.name,
      rows: records.nodes.length,
      fields: fieldsOf(entity, terms, records),
    };
    part.push(table);
    if (table.rows === 0) continue;
    const path = await scratchPath();
    await writeParquet(connection, table, terms, records, path);
    table.file = await hashFile(path);
    files.push({ ...table.file, path });
  }
  return { part, files };
}

const fieldsOf = ({ fields }: Entity, terms: Terms, records: Records): PartTable['fields'] =>
  fields.map(({ name, type }, at) => ({ name, declared: type, found: typeOfColumn(terms, records.fields[at]!, type) }));

function typeOfColumn(terms: Terms, column: FieldColumn, type: FieldType): ColumnType | undefined {
  const declared = declaredType(type);
  const seen = new Uint8Array(terms.size);
  let found: ColumnType | undefined;
  for (let record = 0; record < column.values.length && found !== TEXT; record++) {
    const term = column.values[record]!;
    if (term === NONE || seen[term] === 1) continue;
    seen[term] = 1;
    if (declared.kind === 'text' || terms.form(term).datatype === UNREADABLE) return TEXT;
    const own = typeOfValue(declared, shownValue(terms, column, record)!);
    found = found ? joinTypes(found, own) : own;
  }
  return found;
}

/** DuckDB takes rows from CSV several times faster than from JavaScript. */
async function writeParquet(connection: Connection, table: PartTable, terms: Terms, records: Records, path: string) {
  const [values, places] = [`${path}.values`, `${path}.places`];
  const keys = table.fields.map(({ name }) => keyOf(name));
  const columns = table.fields.flatMap(({ found }, at) => {
    const text = identifier(textName(keys[at]!));
    const type = found && sqlType(found);
    return type ? [text, `${text}::${type} AS ${identifier(valueName(keys[at]!))}`] : found ? [text] : [];
  });
  const ofPart = (property: 'file' | 'sheet', key: string) =>
    `${listOf(records.parts.map(({ inputs }) => inputs[0]![property] ?? null))}[part::INTEGER] AS ${identifier(textName(key))}`;
  columns.push(
    ofPart('file', FILE_KEY),
    ofPart('sheet', SHEET_KEY),
    `row::BIGINT AS ${identifier(valueName(ROW_KEY))}`,
  );
  try {
    // The header is replaced by the keys, but is read, so it must not hold what users wrote.
    const plain = { ...records, fields: records.fields.map((field) => ({ ...field, name: 'field' })) };
    await writeHashed(values, recordsCsv(terms, plain));
    await writeHashed(places, placesCsv(records));
    const line = longestLine(terms, records);
    await connection.run(
      `COPY (SELECT ${columns.join(', ')}
        FROM ${readCsv(values, keys.map(textName), line)} POSITIONAL JOIN ${readCsv(places, ['part', 'row'], 0)})
       TO ${literal(path)} (FORMAT parquet)`,
    );
  } finally {
    await Promise.all([values, places].map((each) => rm(each, { force: true })));
  }
}

/** A document's records have no row. */
function* placesCsv({ parts }: Records): Generator<Uint8Array> {
  yield Buffer.from('part,row\n');
  for (const [at, { count, inputs }] of parts.entries()) {
    const { rows, evidence } = inputs[0]!;
    for (let start = 0; start < count; start += LINES_AT_ONCE) {
      let text = '';
      for (const row of rows.subarray(start, start + LINES_AT_ONCE)) text += `${at + 1},${evidence ? '' : row}\n`;
      yield Buffer.from(text);
    }
  }
}

/** No line is longer than this, even if it is all quotes. */
function longestLine({ pool: { offsets } }: Terms, { fields }: Records): number {
  const lengthOf = (term: number) => offsets[term + 1]! - offsets[term]!;
  return fields.reduce(
    (sum, { values }) => sum + 6 + 2 * values.reduce((most, term) => Math.max(most, lengthOf(term)), 0),
    0,
  );
}

function readCsv(path: string, names: string[], longest: number): string {
  const line = Math.max(longest, 1 << 16);
  return `read_csv(${literal(asPattern(path))}, auto_detect = false, hive_partitioning = false, compression = 'none', header = true,
    delim = ',', quote = '"', escape = '"', new_line = '\\n', max_line_size = ${line}, buffer_size = ${line * 16},
    columns = {${names.map((name) => `${literal(name)}: 'VARCHAR'`).join(', ')}})`;
}
