// Rows that were set aside and have been sent again. Each record must count once.
import type { AsideRow } from '../../../domain/mending/landing.ts';
import type { Save } from '../../../domain/mending/mending.ts';
import { addressesIn, addressOf, bytesName, REF } from './refs.ts';
import { type Doubted, doubtedReturns } from './replaced.ts';
import { type Delivered, indexOfRow, type RowAt, refsOf, rowNumber, rowsByRef } from './ties.ts';

/** All that a workbook may have called a row that is set aside. */
export const addressesOf = (delivered: Delivered, { row, origin }: AsideRow) => [
  ...new Set([addressOf(delivered, row), ...(origin ? [origin] : []), ...addressesIn(refsOf(delivered, row), 'is')]),
];

export interface Returns {
  /** The pairs of rows that are one record and both count. */
  twice: [RowAt, RowAt][];
  doubted: Doubted[];
}

/** Notes on each row of `aside` where it has come back. */
export function settleReturns(saves: Save[], tables: Delivered[], aside: Record<string, AsideRow[]>): Returns {
  const byRef = rowsByRef(tables);
  if (byRef.size === 0) return { twice: [], doubted: [] };
  const gone = new Map(tables.map((table) => [table, new Set(aside[table.folder]?.map(({ row }) => row))]));
  const counts = (at: RowAt) => !gone.get(at.delivered)!.has(rowNumber(at));
  const returnsOf = (address: string) => byRef.get(REF.returns(address)) ?? [];
  const stillAside = new Set<string>();
  /** The rows that have come back and whose first copy has been found. */
  const matched = new Set<RowAt>();
  for (const delivered of tables) {
    for (const row of aside[delivered.folder] ?? []) {
      const own = addressesOf(delivered, row);
      for (const address of own) stillAside.add(address);
      const later = own.flatMap(returnsOf);
      for (const each of later) matched.add(each);
      const beside = addressesIn(refsOf(delivered, row.row), 'returns').flatMap(returnsOf);
      const back = [...later, ...beside].find(counts) ?? later[0];
      if (back) row.returned = { folder: back.delivered.folder, row: rowNumber(back) };
    }
  }

  const names = new Map(tables.map((table) => [bytesName(table), table]));
  function originalsOf(address: string): RowAt[] {
    const [name, row] = address.split('.');
    const delivered = names.get(name!);
    const index = delivered ? indexOfRow(delivered.table(), Number(row)) : -1;
    return index >= 0 ? [{ delivered: delivered!, index }] : (byRef.get(REF.is(address)) ?? []);
  }
  const twice = new Map<RowAt, RowAt>();
  const addresses = addressesIn([...byRef.keys()], 'returns');
  for (const address of addresses) {
    const [originals, returns] = [originalsOf(address), returnsOf(address)];
    if (originals.length > 0) for (const row of returns) matched.add(row);
    const [first, ...others] = [...originals, ...returns].filter(counts);
    for (const other of others) twice.set(other, first!);
  }
  const unmatched = addresses.flatMap((address) => {
    const row = returnsOf(address).find((each) => counts(each) && !matched.has(each));
    return row ? [[address, row] as const] : [];
  });
  return { twice: [...twice], doubted: doubtedReturns(saves, tables, new Map(unmatched), stillAside) };
}
