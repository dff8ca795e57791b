// Data that would be exported twice: within one delivery, or after an earlier one.

import { groupBy } from '../../../domain/group-by.ts';
import { tableName } from '../../../domain/run/account.ts';
import type { Finding, Place } from '../../../domain/run/finding.ts';
import { bytesOf, type GivenTable, type Precedent } from '../../../domain/run/precedent.ts';
import { counted } from '../../../domain/words.ts';
import type { Contract } from '../../contract/model/index.ts';
import type { TypedTable } from './cell-hashes.ts';
import { overlaps } from './overlap.ts';

const duplicate = (message: string, { source, file, sheet }: Place): Finding => {
  return { stage: 'parsed', rule: 'delivery.duplicate', severity: 'warning', message, source, file, sheet };
};

/** Each file that has the same bytes as one before it, and is read in the same way. */
export function copiedFiles(tables: GivenTable[], contract: Contract): Finding[] {
  const filled = tables.filter(({ rows }) => rows !== 0);
  const documents = new Set(contract.sources.flatMap(({ name, type }) => (type === 'document' ? name : [])));
  const isDocument = ({ source }: GivenTable) => source !== undefined && documents.has(source);
  const byReading = groupBy(filled, (table) => (isDocument(table) ? table.source : '') + bytesOf(table));
  const copied = [...byReading.values()].flatMap(([first, ...others]) => {
    // One sheet may well feed two sources.
    const copies = new Map(others.map((table) => [tableName(table), table]));
    copies.delete(tableName(first!));
    return [...copies].map(([name, copy]) =>
      duplicate(`${name} holds the same as ${tableName(first!)}, so its rows count twice. Remove one of them`, copy),
    );
  });
  const shared = [...groupBy(filled.filter(isDocument), bytesOf).values()];
  return [...copied, ...shared.flatMap((readings) => readTwice(readings, contract))];
}

/** Several sources may read one document, as long as they take different things from it. */
function readTwice(readings: GivenTable[], { transformers }: Contract): Finding[] {
  const fed = transformers.filter(({ from }) => readings.some(({ source }) => source === from));
  return [...groupBy(fed, ({ to }) => to)].flatMap(([entity, fillers]) => {
    const sources = [...new Set(fillers.map(({ from }) => from))];
    const what = `${readings[0]!.file} is read by ${sources.join(' and ')}, and each makes ${entity} records of it`;
    return sources.length > 1
      ? duplicate(`${what}, which may count twice. Assign it to one of them`, readings[0]!)
      : [];
  });
}

/** Among the tables of one source, each that repeats rows of another. */
export const repeatedRows = (tables: TypedTable[]): Finding[] =>
  overlaps(tables).map(({ table, earlier, shared }) => {
    const same = `${tableName(table)} repeats ${counted(shared, 'row')} of ${tableName(earlier)}`;
    return duplicate(`${same}, which would count twice. If one is a version of the other, remove the older`, table);
  });

/** Each file that an earlier session holds, but for those that only serve what is new in this one. */
export function repeatedFiles(
  tables: GivenTable[],
  earlier: Precedent['delivered_before'],
  contract: Contract,
): Finding[] {
  const fresh = tables.filter(({ sha256, rows }) => !earlier[sha256] && rows !== 0);
  const lookups = lookupsOf(new Set(fresh.map(({ source }) => source)), contract);
  const isHarmless = ({ source, rows }: GivenTable) => fresh.length > 0 && (rows === 0 || lookups.has(source));
  const repeated = tables.filter((table) => earlier[table.sha256] && !isHarmless(table));
  return [...groupBy(repeated, ({ file }) => file).values()].map(([table]) => {
    const { source, file, sha256 } = table!;
    const message = `${file} has been delivered before, in delivery ${earlier[sha256]}. If both end up in the dataset, its rows count twice`;
    return duplicate(message, { source, file });
  });
}

/** The sources that these ones join or refer to, directly or through one another. None of these is among them. */
function lookupsOf(sources: Set<string | undefined>, { transformers, entities }: Contract): Set<string | undefined> {
  const reached = new Set(sources);
  // A set visits what is added while it is walked.
  for (const source of reached) {
    for (const { to, joins } of transformers.filter(({ from }) => from === source)) {
      for (const join of joins) reached.add(join.source);
      const referenced = entities.find(({ name }) => name === to)!.fields.map(({ references }) => references);
      for (const other of transformers) if (other.to !== to && referenced.includes(other.to)) reached.add(other.from);
    }
  }
  return new Set([...reached].filter((source) => !sources.has(source)));
}
