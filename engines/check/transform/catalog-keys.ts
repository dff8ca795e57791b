// Finding an entry of a catalog. Each index is made once for as long as its catalog is loaded, so that a run costs what
// its delivery holds and not what the catalog does.
import { TextPool } from '../../base/compact/index.ts';
import { type Suggest, suggesterOn, suggestions } from '../../base/suggest/index.ts';
import type { Table } from '../../base/table/index.ts';
import type { FieldType } from '../../base/values/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { type Cells, canonical, catalogCells, cellIdentity } from './cells.ts';

/** The distinct keys, in the order of the file. */
export interface CatalogKeys extends Iterable<string> {
  size: number;
  has(key: string): boolean;
  /** The place of the last entry with this key. */
  entryOf(key: string): number | undefined;
}

const SPELLINGS = {
  written: (cells: Cells, code: number) => cells.raw(code),
  value: cellIdentity,
  /** As the text of a term. A key that is not of the type has none. */
  term(cells: Cells, code: number, type: FieldType) {
    const lexical = cells.read(code);
    return lexical === undefined ? undefined : canonical(lexical, type);
  },
};

const kept = new WeakMap<Table, Map<string, unknown>>();

function once<Made>({ catalogs }: Contract, name: string, what: unknown[], make: () => Made): Made {
  const { table, key } = catalogs.find((catalog) => catalog.name === name)!;
  const made = kept.get(table) ?? kept.set(table, new Map()).get(table)!;
  const id = JSON.stringify([key, ...what]);
  if (!made.has(id)) made.set(id, make());
  return made.get(id) as Made;
}

export function catalogKeys(contract: Contract, name: string, type: FieldType, spelling: keyof typeof SPELLINGS) {
  return once(contract, name, [spelling, type], (): CatalogKeys => {
    const cells = catalogCells(contract, name, undefined, type);
    const texts = TextPool.sized(cells.codes.length);
    const entries = new Int32Array(cells.codes.length + 1);
    cells.codes.forEach((code, entry) => {
      const key = SPELLINGS[spelling](cells, code, type);
      if (key) entries[texts.add(key)] = entry;
    });
    return {
      size: texts.size - 1,
      has: (key) => texts.find(key) !== 0,
      entryOf(key) {
        const id = texts.find(key);
        return id === 0 ? undefined : entries[id];
      },
      *[Symbol.iterator]() {
        for (let id = 1; id < texts.size; id++) yield texts.text(id);
      },
    };
  });
}

/** Finds the key that a text may have been meant as. */
export function keySuggester(contract: Contract, name: string): Suggest {
  const { codes, raw } = catalogCells(contract, name, undefined, 'string');
  const make = () => suggestions(codes.length, (entry) => raw(codes[entry]!));
  return suggesterOn(once(contract, name, ['suggestions'], make));
}
