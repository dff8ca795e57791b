// A catalog's entries, as text.

import { CodedError } from '../../../../domain/errors.ts';
import { normalized } from '../../../../domain/normalize.ts';
import type { ContractRef } from '../../../../domain/run/stage-work.ts';
import type { FieldType } from '../../../base/values/index.ts';
import { catalogCells } from '../../../check/transform/index.ts';
import type { Contract } from '../../../contract/model/index.ts';
import type { Dependencies } from '../dependencies.ts';

export interface CatalogJob {
  contract: ContractRef;
  catalog: string;
}

export interface CatalogPageJob extends CatalogJob {
  offset: number;
  limit: number;
  search?: string;
  /** A catalog's other columns may be about other suppliers, so a sender gets only the values that it may send. */
  forSender: boolean;
}

export interface KnownKeysJob extends CatalogJob {
  keys: string[];
}

/** A cell as a catalog holds it. */
export const tidied = (text: string) => normalized(text.trim());

/** A column's text is what a field of text would take from it, which in a workbook depends on the cell's format. */
export function openCatalog(contract: Contract, name: string) {
  const catalog = contract.catalogs.find((each) => each.name === name);
  if (!catalog) throw new CodedError('not-found', `There is no catalog ${name} in ${contract.name}.`);
  const named = catalog.table.columns.filter(
    (column, index, all) => column.name !== '' && all.findIndex((each) => each.name === column.name) === index,
  );
  const columns = named.map((column) => {
    const { codes, size, read, raw } = catalogCells(contract, name, column.name, 'string');
    const text = (code: number) => (code === 0 ? '' : (read(code) ?? raw(code)));
    return {
      name: column.name,
      position: column.position,
      codes,
      size,
      text,
      at: (index: number) => text(codes[index]!),
    };
  });
  const key = columns.find((column) => column.name === catalog.key)!;
  return { catalog, columns, key, count: catalog.table.rows.length };
}

export type OpenCatalog = ReturnType<typeof openCatalog>;

/** The columns that the contract reads from a catalog, each with the type that it is read as. The key has no name. */
export function readingsOf(
  { sources, entities, transformers }: Contract,
  name: string,
): [string | undefined, FieldType][] {
  const readings: [string | undefined, FieldType][] = [];
  for (const { fields } of entities)
    for (const { catalog, type } of fields) if (catalog === name) readings.push([undefined, type]);
  for (const { to, map } of transformers) {
    for (const field of entities.find((entity) => entity.name === to)!.fields) {
      const mapping = map[field.name];
      if (mapping?.kind !== 'lookup' || mapping.catalog !== name) continue;
      const { columns } = sources.find((source) => source.name === mapping.source)!;
      readings.push(
        [undefined, columns.find((column) => column.name === mapping.column)!.type],
        [mapping.result, field.type],
      );
    }
  }
  return readings;
}

/** Where each of these keys stands among the entries, if it does. */
export function placesOf({ key, count }: OpenCatalog, keys: string[]): Map<string, number> {
  const wanted = new Set(keys.map(tidied));
  const places = new Map<string, number>();
  for (let index = 0; index < count; index++) if (wanted.has(key.at(index))) places.set(key.at(index), index);
  return places;
}

const contractOf = async ({ storage }: Dependencies, job: CatalogJob) => (await storage()).openContract(job.contract);

export async function knownKeys(dependencies: Dependencies, job: KnownKeysJob): Promise<string[]> {
  return [...placesOf(openCatalog(await contractOf(dependencies, job), job.catalog), job.keys).keys()];
}

export async function catalogPage(dependencies: Dependencies, job: CatalogPageJob) {
  const contract = await contractOf(dependencies, job);
  const catalogs = contract.catalogs.filter(({ name }) => !job.forSender || readingsOf(contract, name).length > 0);
  const { catalog, columns: all, key, count } = openCatalog({ ...contract, catalogs }, job.catalog);
  const columns = job.forSender ? [key] : all;
  const sought = tidied(job.search ?? '').toLowerCase();
  const hits = (sought === '' ? [] : columns).map(({ codes, size, text }) => {
    const isHit = Uint8Array.from({ length: size }, (_, code) => Number(text(code).toLowerCase().includes(sought)));
    return (index: number) => isHit[codes[index]!] === 1;
  });
  const entries: string[][] = [];
  let total = 0;
  for (let index = 0; index < count; index++) {
    if (sought !== '' && !hits.some((hit) => hit(index))) continue;
    if (total++ >= job.offset && entries.length < job.limit) entries.push(columns.map(({ at }) => at(index)));
  }
  const { file, description } = catalog;
  return { file, description, key: key.name, columns: columns.map(({ name }) => name), total, entries };
}
