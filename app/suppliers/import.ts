import Papa from 'papaparse';
import { CodedError, UsageError } from '../../domain/errors.ts';
import type { Grant } from '../../domain/people/grant.ts';
import { grouped } from '../../domain/words.ts';
import { decodeText, EncodingError } from '../../engines/base/values/index.ts';
import type { ContractEntry } from '../../storage/contracts.ts';
import { type Database, exclusively } from '../../storage/database/index.ts';
import type { Store } from '../../storage/store.ts';
import { addSupplier, contractsNamed, type NewSupplier } from './change.ts';

const COLUMNS = ['name', 'contract', 'email', 'from', 'until'];
const OTHER_HEADERS: Record<string, string> = {
  supplier: 'name',
  contracts: 'contract',
  'e-mail': 'email',
  contacts: 'email',
};

/** The whole import is one transaction, for which deliveries wait. */
const MOST_ROWS = 5000;

type Row = Omit<NewSupplier, 'contracts'> & { row: number; contracts: string[] };

/** For the rows that name none. */
type Defaults = Pick<NewSupplier, 'from' | 'until'> & { contract?: string };

/** Every supplier of a CSV file, or none. Several rows may be about one. */
export async function importSuppliers(
  { db, store }: { db: Database; store: Store },
  by: Grant,
  csv: Uint8Array,
  defaults: Defaults = {},
) {
  const rows = rowsOf(textOf(csv), defaults);
  const known = new Map<string, ContractEntry>();
  for (const { row, contracts } of rows) {
    const unknown = contracts.filter((each) => !known.has(each));
    for (const each of await inRow(row, contractsNamed(store, by, unknown))) known.set(each.name, each);
  }
  return exclusively(db, async (transaction) => {
    const outcomes = new Map<string, 'added' | 'changed' | 'unchanged'>();
    for (const row of rows) {
      const contracts = row.contracts.map((each) => known.get(each)!);
      const { id, outcome } = await inRow(row.row, addSupplier(transaction, by, { ...row, contracts }));
      if ((outcomes.get(id) ?? 'unchanged') === 'unchanged') outcomes.set(id, outcome);
    }
    const counts = { added: 0, changed: 0, unchanged: 0 };
    for (const outcome of outcomes.values()) counts[outcome]++;
    return counts;
  });
}

const inRow = <Result>(row: number, work: Promise<Result>) =>
  work.catch((error) => {
    if (!(error instanceof CodedError)) throw error;
    throw new CodedError(error.code, `Row ${row}: ${error.message.replace(/\.$/, '')}. Nothing was imported.`);
  });

function textOf(csv: Uint8Array): string {
  try {
    return decodeText(csv);
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    throw new UsageError('The file is not UTF-8 text. Save it as "CSV UTF-8".');
  }
}

function rowsOf(text: string, { contract, from, until }: Defaults): Row[] {
  // The headers are known words, so whatever parts them is the delimiter.
  const delimiter = /^[^\r\n]*?([,;\t])/.exec(text)?.[1] ?? ',';
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, '\n'), { delimiter, newline: '\n' });
  if (errors[0]) throw new UsageError(`Row ${errors[0].row! + 1}: ${errors[0].message}. Nothing was imported.`);
  const [headers = [], ...lines] = data.map((cells) => cells.map((cell) => cell.trim()));
  const columns = columnsOf(headers);
  const rows = lines.flatMap((cells, index) => {
    const row = index + 2;
    if (cells.every((cell) => cell === '')) return [];
    if (cells.some((cell, column) => cell !== '' && !columns[column])) {
      throw new UsageError(`Row ${row} has a value under no header. Put a name that holds "${delimiter}" in quotes.`);
    }
    const cell = (column: string) => cells[columns.indexOf(column)] ?? '';
    const list = (column: string) =>
      cell(column)
        .split(/[,;\s]+/)
        .filter(Boolean);
    const contracts = list('contract').length > 0 || contract === undefined ? list('contract') : [contract];
    const span = { from: cell('from') || from, until: cell('until') || until };
    return [{ row, name: cell('name'), contracts, contacts: list('email'), ...span }];
  });
  if (rows.length === 0) throw new UsageError('The file names no supplier.');
  if (rows.length > MOST_ROWS) throw new UsageError(`Import at most ${grouped(MOST_ROWS)} rows at a time.`);
  return rows;
}

function columnsOf(headers: string[]): string[] {
  const columns = headers
    .map((header) => header.toLowerCase())
    .map((name) => (Object.hasOwn(OTHER_HEADERS, name) ? OTHER_HEADERS[name]! : name));
  const wrong = columns.findIndex(
    (name, index) => name !== '' && (!COLUMNS.includes(name) || columns.indexOf(name) < index),
  );
  if (wrong < 0 && columns.includes('name')) return columns;
  const fault = wrong < 0 ? 'There is no column "name"' : `The column "${headers[wrong]}" is unknown or repeated`;
  throw new UsageError(
    `${fault}. The first row must name the columns: name and, if wanted, contract, email, from and until.`,
  );
}
