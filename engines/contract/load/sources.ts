import type { ReadOptions } from '../../../domain/files/files.ts';
import { dateStyleOf, isEncoding } from '../../base/values/index.ts';
import { fold } from '../../read/tables/index.ts';
import type { Source } from '../model/index.ts';
import { checkSegments } from './names.ts';
import type { Written, WrittenSource } from './schema.ts';
import { at, entriesAt, fail, keyOf, lookUp, type Spot } from './spot.ts';

const ONLY_FOR = {
  table: ['sheet', 'header_rows', 'columns', 'unpivot', 'delimiter', 'missing', 'min_rows', 'ignore'],
  document: ['instructions', 'min_records', 'max_records'],
} as const;

/** The sources, with no columns yet: the transformers say which are read. */
export function readSources(written: Written, root: Spot): Source[] {
  const entries = entriesAt(at(root, 'sources'), written.sources);
  checkSegments('a source', entries);
  return entries.map(([name, source, spot]) => readSource(spot, name, source ?? {}));
}

function readSource(spot: Spot, name: string, source: WrittenSource): Source {
  const { type = 'table', required = true, match, encoding, decimal, date_format, description } = source;
  const other = type === 'table' ? 'document' : 'table';
  for (const key of ONLY_FOR[other].filter((each) => source[each] !== undefined)) {
    fail(keyOf(at(spot, key)), `${key} is only for sources of type ${other}, and "${name}" is a ${type}`);
  }
  checkReadOptions(spot, source);
  const shared = { name, description, required, match, encoding, decimal, date_format, columns: [] };
  if (type === 'document') {
    const { instructions, min_records = 1, max_records } = source;
    const least = Math.max(min_records, 1);
    if (max_records !== undefined && max_records < least) {
      fail(at(spot, 'max_records'), `max_records must be at least ${least}`);
    }
    return { ...shared, type, instructions, min_records, max_records, key: [] };
  }
  const { sheet, delimiter, header_rows = 1, missing = [], min_rows = 1, ignore = [] } = source;
  const { columns: positions, unpivot } = source;
  if (positions && header_rows > 0) {
    fail(keyOf(at(spot, 'columns')), 'columns is for a table with no header; set header_rows: 0, or leave it out');
  }
  if (unpivot && header_rows === 0) fail(keyOf(at(spot, 'unpivot')), 'unpivot needs a header, and header_rows is 0');
  const blanks = missing.map((text) => text.trim());
  return { ...shared, type, sheet, delimiter, header_rows, positions, unpivot, missing: blanks, min_rows, ignore };
}

/** What can be checked only when it is known which columns are read. */
export function checkColumns(source: Source, root: Spot): void {
  if (source.type !== 'table') return;
  const { columns, positions, unpivot } = source;
  const spot = at(root, 'sources', source.name);
  const owners = new Map(columns.map(({ name }) => [fold(name), name]));
  for (const { name, aliases = [] } of columns) {
    for (const alias of aliases.filter((each) => fold(each) !== '')) {
      const owner = owners.get(fold(alias)) ?? name;
      owners.set(fold(alias), owner);
      if (owner !== name) fail(keyOf(spot), `The alias "${alias}" of ${name} also names the column ${owner}`);
    }
  }
  for (const { name, required } of positions ? columns : []) {
    const count = positions!.filter((each) => each === name).length;
    if (count > 1) fail(at(spot, 'columns'), `"${name}" is in columns twice`);
    if (count === 0 && required) fail(at(spot, 'columns'), `The column "${name}" is needed; give it its place here`);
  }
  if (!unpivot) return;
  for (const key of ['names_to', 'values_to'] as const)
    lookUp(at(spot, 'unpivot', key), 'column', unpivot[key], columns);
  if (unpivot.names_to === unpivot.values_to) fail(at(spot, 'unpivot'), 'names_to and values_to must be two columns');
}

export function checkReadOptions(spot: Spot, { encoding, date_format }: ReadOptions): void {
  if (encoding && !isEncoding(encoding)) {
    fail(at(spot, 'encoding'), `"${encoding}" is no known encoding; use one such as utf-8 or windows-1252`);
  }
  if (date_format && !dateStyleOf(date_format)) {
    fail(at(spot, 'date_format'), 'date_format must give the order of day, month and year, such as DD/MM/YYYY');
  }
}
