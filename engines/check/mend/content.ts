// What a row says, as opposed to where it stands and how a program has spelled it.
import type { SeenColumn } from '../../../domain/mending/mending.ts';
import { sha256 } from '../../base/hash/index.ts';
import type { Column, Table } from '../../base/table/index.ts';
import { type FieldType, readColumn } from '../../base/values/index.ts';
import type { SourceColumn } from '../../contract/model/index.ts';
import { fold } from '../../read/tables/index.ts';
import { hashOf } from '../delivery/index.ts';
import { canonical } from '../transform/index.ts';

/** Unread columns count too, since they may be all that tells two rows apart. */
export const seenColumns = ({ columns }: Table, known: SourceColumn[]): SeenColumn[] =>
  columns.map(({ name, header, position }) => ({
    name,
    header,
    position,
    type: known.find((each) => each.name === name)?.type,
  }));

/** The column of a table that stands for one of those that were seen, wherever it has moved. */
export function columnFor({ columns, unpivot }: Table, seen: SeenColumn, all: SeenColumn[]): Column | undefined {
  const isShared = seen.name === unpivot?.values_to || all.some((other) => other !== seen && other.name === seen.name);
  const named = seen.type === undefined || isShared ? undefined : columns.find(({ name }) => name === seen.name);
  if (named) return named;
  const headed = columns.filter(({ header }) => fold(header) === fold(seen.header));
  return headed.length === 1 && seen.header !== '' ? headed[0] : headed.find((each) => each.position === seen.position);
}

/** A value that can be read says its standard form, so that it is known again after a spreadsheet has saved it. */
function saying({ values }: Column, type: FieldType, { spelling }: Table): (code: number) => string {
  if (type === 'string') return (code) => values.text(code);
  const { read } = readColumn(values, type, spelling);
  return (code) => canonical(read(code) ?? '', type) || values.text(code);
}

/** The rows of a table by what they say in the columns that were seen. A column that it lacks is empty. */
export function contentsOf(table: Table, seen: SeenColumn[]) {
  const columns = seen.map((each, at) => {
    const column = columnFor(table, each, seen);
    const says = column ? saying(column, (each.type ?? 'string') as FieldType, table) : () => '';
    const hashes = new Int32Array(column?.values.size ?? 1);
    const seed = hashOf(String(at), 0);
    const codes = column?.codes ?? new Int32Array(table.rows.length);
    const hash = (code: number) => {
      hashes[code] ||= hashOf(says(code), seed);
      return hashes[code];
    };
    return { codes, says, size: hashes.length, hash };
  });
  const quickHash = (index: number) => {
    let sum = 0;
    for (const { codes, hash } of columns) sum = (sum + hash(codes[index]!)) | 0;
    return sum;
  };
  return {
    columns,
    quickHash,
    /** The quick hash finds a row among millions, and the other makes sure of it. */
    content(index: number): string {
      const said = JSON.stringify(columns.map(({ codes, says }) => says(codes[index]!)));
      return `${quickHash(index).toString(36)}.${sha256(said).slice(0, 16)}`;
    },
  };
}

/** The quick hash with which a row's content begins. */
export const quickHashIn = (content: string) => Number.parseInt(content, 36);

/** Of all that a table's rows say, in whatever order they stand. */
export function checksumOf(table: Table, seen: SeenColumn[]): number {
  const { quickHash } = contentsOf(table, seen);
  return table.rows.reduce((sum, _, index) => (sum + quickHash(index)) | 0, 0);
}

export type Contents = ReturnType<typeof contentsOf>;

/** Gives what single rows say, and works out each table's columns once. */
export function contentReader(): (table: Table, seen: SeenColumn[], index: number) => string {
  const layouts = new Map<SeenColumn[], string>();
  const known = new Map<Table, Map<string, Contents>>();
  return (table, seen, index) => {
    const layout = layouts.get(seen) ?? JSON.stringify(seen);
    layouts.set(seen, layout);
    const own = known.get(table) ?? new Map<string, Contents>();
    known.set(table, own);
    if (!own.has(layout)) own.set(layout, contentsOf(table, seen));
    return own.get(layout)!.content(index);
  };
}

/** The indexes of the rows that have each of these contents. `among` leaves out rows that are known to have none. */
export function rowsWith(contents: Contents, wanted: Iterable<string>, among: Iterable<number>): Map<string, number[]> {
  const found = new Map([...wanted].map((content) => [content, [] as number[]]));
  const quick = new Set([...found.keys()].map(quickHashIn));
  for (const index of among) if (quick.has(contents.quickHash(index))) found.get(contents.content(index))?.push(index);
  return found;
}

/**
 * The rows of a table whose every cell is that of one of the `models`. Columns with few values come first, so that a
 * column of a million different values is read only in the rows that are left.
 */
export function rowsLike(contents: Contents, models: { contents: Contents; index: number }[]): Int32Array {
  const columns = [...contents.columns.entries()].sort(([, one], [, other]) => one.size - other.size);
  let left = Int32Array.from(contents.columns[0]?.codes ?? []).map((_, index) => index);
  for (const [at, { codes, hash }] of columns) {
    if (left.length <= models.length) break;
    const wanted = new Set(
      models.map(({ contents: { columns: theirs }, index }) => theirs[at]!.hash(theirs[at]!.codes[index]!)),
    );
    left = left.filter((index) => wanted.has(hash(codes[index]!)));
  }
  return left;
}
