import type { ReadOptions } from '../../../domain/files/files.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import { LoadingCache } from '../../../domain/sized-cache.ts';
import { TextPool } from '../../base/compact/index.ts';
import { sha256 } from '../../base/hash/index.ts';
import type { Table } from '../../base/table/index.ts';
import { readCatalog } from '../../read/tables/index.ts';
import { suggestion } from '../expressions/index.ts';
import type { Catalog } from '../model/index.ts';
import type { OpenFile } from './folder.ts';
import { checkSegments } from './names.ts';
import type { ContractProblem } from './problems.ts';
import type { Written } from './schema.ts';
import { checkReadOptions } from './sources.ts';
import { at, entriesAt, fail, type Spot } from './spot.ts';

/** Of one kind of mistake in one catalog. */
const MAX_PROBLEMS = 20;

interface Reading {
  table?: Table;
  findings: Pick<Finding, 'severity' | 'row' | 'message'>[];
  /** The first of the empty or repeated keys, and how many there are. */
  badKeys?: { first: Omit<ContractProblem, 'file'>[]; count: number };
}

/** Drafts and versions of a contract mostly share their catalogs. This counts the bytes of their files. */
const readings = new LoadingCache<Reading>(128 * 2 ** 20, 64 * 1024);

/** A catalog that cannot be read is reported and has no columns. */
export async function readCatalogs(written: Written, root: Spot, open: OpenFile): Promise<Catalog[]> {
  const entries = entriesAt(at(root, 'catalogs'), written.catalogs);
  checkSegments('a catalog', entries);
  const catalogs: Catalog[] = [];
  for (const [name, { file: path, key, description, ...options }, spot] of entries) {
    const mistakes = root.review.errors.length;
    checkReadOptions(spot, options);
    const opened = root.review.errors.length === mistakes ? await open(at(spot, 'file'), path) : undefined;
    const file = opened?.path ?? path;
    const bytes = sha256(opened?.bytes ?? '');
    const hash = Object.keys(options).length === 0 ? bytes : sha256(JSON.stringify([bytes, options]));
    const reading = opened && (await readOnce(opened, hash, key, lookedUp(written, name), options));
    for (const { severity, row = 1, message } of reading?.findings ?? []) {
      root.review[severity === 'error' ? 'errors' : 'warnings'].push({ file, line: row, column: 1, message });
    }
    const table = reading?.table;
    if (table) checkKeys(at(spot, 'key'), table, key, reading.badKeys);
    const unread: Table = { source: name, file, rows: new Int32Array(), columns: [], spelling: {} };
    catalogs.push({ name, file, key, description, options, sha256: hash, table: table ?? unread });
  }
  return catalogs;
}

function readOnce(
  { path, bytes }: { path: string; bytes: Uint8Array },
  hash: string,
  key: string,
  results: string[],
  options: ReadOptions,
): Promise<Reading> {
  return readings.get(JSON.stringify([path, hash, key, results]), async () => {
    const findings: Reading['findings'] = [];
    const table = await readCatalog(bytes, path, (finding) => findings.push(finding), [key, ...results], options);
    const value = { table, findings, badKeys: table && badKeysIn(table, key) };
    return { value, bytes: bytes.length };
  });
}

/** The columns of a catalog that lookups name. */
function lookedUp({ transformers }: Written, catalog: string): string[] {
  return Object.values(transformers ?? {})
    .flatMap(({ map }) => Object.values(map ?? {}))
    .map((mapping) => (typeof mapping === 'object' && mapping?.lookup) || '')
    .filter((lookup) => lookup.startsWith(`${catalog}.`))
    .map((lookup) => lookup.slice(catalog.length + 1));
}

function checkKeys(spot: Spot, { file, rows, columns }: Table, key: string, badKeys: Reading['badKeys']): undefined {
  const names = columns.map(({ name }) => name);
  if (!badKeys) return fail(spot, `${file} has no column "${key}"${suggestion(key, names)}`);
  if (rows.length === 0) return fail(spot, `${file} has no entries`);
  for (const problem of badKeys.first) spot.review.errors.push({ file, ...problem });
  if (badKeys.count > MAX_PROBLEMS)
    fail(spot, `${file} has ${badKeys.count} empty or repeated keys; the first ${MAX_PROBLEMS} are listed`);
}

/** Undefined if there is no such column. */
function badKeysIn({ rows, columns }: Table, key: string): Reading['badKeys'] {
  const column = columns.find(({ name }) => name === key);
  if (!column) return undefined;
  const { values, codes, position } = column;
  // Cells of different kinds, such as a number and a text, are one key if they read the same.
  const texts = TextPool.sized(values.size);
  const firstRows = new Int32Array(values.size + 1);
  const bad: Reading['badKeys'] = { first: [], count: 0 };
  for (let index = 0; index < rows.length; index++) {
    const [code, line] = [codes[index]!, rows[index]!];
    const isEmpty = values.offsets[code] === values.offsets[code + 1];
    const text = isEmpty ? 0 : texts.copy(values, code, 0);
    if (!isEmpty && firstRows[text] === 0) firstRows[text] = line;
    else if (++bad.count <= MAX_PROBLEMS) {
      const repeat = `"${values.text(code)}" is repeated; it is first in row ${firstRows[text]}`;
      bad.first.push({ line, column: position + 1, message: `${key} ${isEmpty ? 'is empty' : repeat}` });
    }
  }
  return bad;
}
