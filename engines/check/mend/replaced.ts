// A row has come back, and the file in which it was set aside has been replaced by one that does not have it as it was.
// Nothing tells a row that was left out from one that was corrected in its place, unless all other rows are as they were.
import { groupBy } from '../../../domain/group-by.ts';
import { memoized } from '../../../domain/memoized.ts';
import { inForce, type Save, type SeenTable } from '../../../domain/mending/mending.ts';
import { checksumOf, quickHashIn } from './content.ts';
import { everyTie } from './land.ts';
import { addressesIn, addressOf, bytesName } from './refs.ts';
import { type Delivered, type RowAt, refsOf } from './ties.ts';

export interface Doubted {
  row: RowAt;
  /** A table that may hold the row too. */
  rival: Delivered;
  /** The id of the mending that set it aside. */
  id: string;
}

/**
 * Those of the rows that may count twice. `unmatched` has each row that has come back and counts by the address of its
 * first copy, which was not found. `stillAside` has the addresses of the rows that are set aside.
 */
export function doubtedReturns(
  saves: Save[],
  tables: Delivered[],
  unmatched: Map<string, RowAt>,
  stillAside: Set<string>,
) {
  if (unmatched.size === 0) return [];
  const nameOf = memoized((table: SeenTable | Delivered) => bytesName(table));
  const ties = inForce(saves, 'set-aside').flatMap((saved) =>
    everyTie(saved).map(({ table, row, content }) => {
      const seen = saved.save.tables[table]!;
      return { saved, seen, content, address: addressOf(seen, row) };
    }),
  );
  const byTable = groupBy([...unmatched.keys()], (address) => address.split('.')[0]!);
  const doubted = new Map<RowAt, Doubted>();
  for (const [name, own] of groupBy(ties, ({ seen }) => nameOf(seen))) {
    if (!byTable.has(name)) continue;
    const { saved, seen } = own[0]!;
    const known = new Set(saved.save.tables.map(nameOf));
    const rivals = tables.filter((each) => each.source === seen.source && !known.has(nameOf(each)) && hasOwnRows(each));
    const byAddress = new Map(own.map((tie) => [tie.address, tie]));
    const lost = [...byAddress.values()].filter(({ address }) => !stillAside.has(address));
    const rest = lost.reduce((sum, { content }) => (sum - quickHashIn(content)) | 0, seen.checksum ?? 0);
    if (rivals.length === 0 || rivals.some((each) => checksumOf(each.table(), seen.columns) === rest)) continue;
    const rival = rivals.find(({ file }) => file === seen.file) ?? rivals[0]!;
    for (const address of byTable.get(name)!) {
      // A row that came to depend on another later has no tie of its own.
      const { mending } = byAddress.get(address)?.saved ?? saved;
      doubted.set(unmatched.get(address)!, { row: unmatched.get(address)!, rival, id: mending.id });
    }
  }
  return [...doubted.values()];
}

const hasOwnRows = (delivered: Delivered) =>
  delivered.table().rows.some((row) => addressesIn(refsOf(delivered, row), 'returns').length === 0);
