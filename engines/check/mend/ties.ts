// A mending is tied to the content of its row. In other bytes it finds that row or none.
import { groupBy } from '../../../domain/group-by.ts';
import type { Mending, RowTie, Save, SeenColumn, SeenTable } from '../../../domain/mending/mending.ts';
import { lowerBound } from '../../base/compact/index.ts';
import type { Table } from '../../base/table/index.ts';
import type { SourceColumn } from '../../contract/model/index.ts';
import { checksumOf, contentReader, contentsOf, rowsLike, rowsWith, seenColumns } from './content.ts';
import { addressOf, REF } from './refs.ts';

/** A table of a run, as it was delivered. It is loaded when it is first needed. */
export interface Delivered extends Omit<SeenTable, 'columns'> {
  folder: string;
  added_at?: string;
  hasRefs?: boolean;
  table(): Table;
}

export interface RowAt {
  delivered: Delivered;
  /** Among the table's records. */
  index: number;
}

/** The position of a row among a table's records, or -1. */
export function indexOfRow({ rows }: Table, row: number): number {
  const index = lowerBound(rows.length, (at) => rows[at]!, row);
  return rows[index] === row ? index : -1;
}

export const rowNumber = ({ delivered, index }: RowAt) => delivered.table().rows[index]!;

export const refsOf = ({ hasRefs, table }: Delivered, row: number) => (hasRefs ? table().refs?.[row] : undefined);

/** The records that have each ref. */
export function rowsByRef(all: Delivered[]): Map<string, RowAt[]> {
  const byRef = new Map<string, RowAt[]>();
  for (const delivered of all.filter(({ hasRefs }) => hasRefs)) {
    for (const [row, refs] of Object.entries(delivered.table().refs!)) {
      const at = { delivered, index: indexOfRow(delivered.table(), Number(row)) };
      if (at.index >= 0) for (const ref of refs) byRef.get(ref)?.push(at) ?? byRef.set(ref, [at]);
    }
  }
  return byRef;
}

/** Ties rows of a run's tables, and gives the tables that the ties count on. `aside` are those of `rows` that are set aside. */
export function tieRows(
  all: Delivered[],
  rows: RowAt[],
  aside: RowAt[],
  columnsOf: (source: string) => SourceColumn[],
) {
  const named = new Set(rows.map(({ delivered }) => delivered));
  const parted = new Set(aside.map(({ delivered }) => delivered));
  const involved = all.filter(({ source }) => [...named].some((each) => each.source === source));
  const tables = involved.map((delivered): SeenTable => {
    const { source, file, sheet, sha256 } = delivered;
    const columns = named.has(delivered) ? seenColumns(delivered.table(), columnsOf(source)) : [];
    const checksum = parted.has(delivered) ? checksumOf(delivered.table(), columns) : undefined;
    return { source, file, sheet, sha256, columns, checksum };
  });
  const layouts = new Map(involved.map((each, at) => [each, JSON.stringify([each.source, tables[at]!.columns])]));
  const ties = new Map<RowAt, RowTie>();
  for (const alike of groupBy(rows, ({ delivered }) => layouts.get(delivered)).values()) {
    const { source, columns } = tables[involved.indexOf(alike[0]!.delivered)]!;
    const contents = involved.map((each) => (each.source === source ? contentsOf(each.table(), columns) : undefined));
    const models = alike.map(({ delivered, index }) => ({ contents: contents[involved.indexOf(delivered)]!, index }));
    const said = models.map((model) => model.contents.content(model.index));
    const twins = contents.map((each) => each && rowsWith(each, said, rowsLike(each, models)));
    for (const [at, row] of alike.entries()) {
      const [table, content] = [involved.indexOf(row.delivered), said[at]!];
      const counts = twins.map((each) => each?.get(content)?.length ?? 0);
      const own = twins[table]!.get(content)!;
      const ordinal = lowerBound(own.length, (position) => own[position]!, row.index);
      ties.set(row, { table, row: rowNumber(row), content, ...(sum(counts) > 1 && { twins: { counts, ordinal } }) });
    }
  }
  return { tables, tieOf: (row: RowAt) => ties.get(row)! };
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

/** For each table that a save has seen, the one with the same bytes. Copies are told apart by their names. */
function sameBytes(seen: SeenTable[], all: Delivered[]): (Delivered | undefined)[] {
  const isCopy = (one: Omit<SeenTable, 'columns'>, other: Omit<SeenTable, 'columns'>) =>
    one.sha256 === other.sha256 && one.sheet === other.sheet && one.source === other.source;
  return seen.map((table) => {
    const copies = all.filter((each) => isCopy(each, table));
    const isOnlyOne = copies.length === 1 && seen.filter((each) => isCopy(each, table)).length === 1;
    return isOnlyOne ? copies[0] : copies.find(({ file }) => file === table.file);
  });
}

export interface Followed extends RowAt {
  /** It stands in the very bytes that the person saw. */
  isSameFile: boolean;
  /** It was written into a feedback workbook with the edit made, and may have been changed there in any way. */
  isCarried?: boolean;
}

/** Gives the function that says where a row of one of these ties is now. Each new table is searched once for all. */
export function follower(all: Delivered[], ties: Map<Save, RowTie[]>) {
  const kept = new Map([...ties.keys()].map((save) => [save, sameBytes(save.tables, all)]));
  const searches = new Map<string, { wanted: Set<string>; found: Map<Delivered, Map<string, number[]>> }>();
  const searchOf = new Map<SeenColumn[], NonNullable<ReturnType<typeof searches.get>>>();
  for (const [save, own] of ties) {
    for (const { table, content } of own.filter((tie) => !kept.get(save)![tie.table])) {
      const { columns } = save.tables[table]!;
      if (!searchOf.has(columns)) {
        const layout = JSON.stringify(columns);
        if (!searches.has(layout)) searches.set(layout, { wanted: new Set(), found: new Map() });
        searchOf.set(columns, searches.get(layout)!);
      }
      searchOf.get(columns)!.wanted.add(content);
    }
  }
  function rowsIn(delivered: Delivered, columns: SeenColumn[], content: string): number[] {
    const { wanted, found } = searchOf.get(columns)!;
    if (!found.has(delivered)) {
      const table = delivered.table();
      found.set(delivered, rowsWith(contentsOf(table, columns), wanted, table.rows.keys()));
    }
    return found.get(delivered)!.get(content)!;
  }

  const byRef = rowsByRef(all);
  const contentOf = contentReader();

  return (save: Save, mending: Mending, tie: RowTie): Followed | undefined => {
    const unchanged = kept.get(save)!;
    const same = unchanged[tie.table];
    if (same) {
      const index = indexOfRow(same.table(), tie.row);
      return index < 0 ? undefined : { delivered: same, index, isSameFile: true };
    }
    const { source, columns } = save.tables[tie.table]!;
    const address = addressOf(save.tables[tie.table]!, tie.row);
    const [marked, copy] = byRef.get(REF.is(address)) ?? [];
    if (marked && !copy) {
      const refs = refsOf(marked.delivered, rowNumber(marked))!;
      if (mending.kind === 'edit' && refs.includes(REF.carries(address, save, mending)))
        return { ...marked, isSameFile: false, isCarried: true };
      const content = contentOf(marked.delivered.table(), columns, marked.index);
      const isAsWritten = content === tie.content || refs.includes(REF.says(address, content));
      return isAsWritten ? { ...marked, isSameFile: false } : undefined;
    }
    // A row that was set aside and is sent again is meant to count.
    const isAdded = ({ added_at }: Delivered) =>
      mending.kind === 'set-aside' && added_at !== undefined && added_at >= save.at;
    const returns = byRef.get(REF.returns(address)) ?? [];
    function ownRowsIn(delivered: Delivered): number[] {
      const rows = rowsIn(delivered, columns, tie.content);
      const isReturn = (index: number) => returns.some((at) => at.delivered === delivered && at.index === index);
      return returns.length === 0 ? rows : rows.filter((index) => !isReturn(index));
    }
    // The files that have come since stand in for those that have gone, and must have the row as often as those did.
    const counts = tie.twins?.counts.map((count, at) => (unchanged[at] ? 0 : count));
    const found = all
      .filter((each) => each.source === source && !unchanged.includes(each) && !isAdded(each))
      .map((delivered) => ({ delivered, rows: ownRowsIn(delivered) }));
    if (sum(found.map(({ rows }) => rows.length)) !== sum(counts ?? [1])) return undefined;
    let ordinal = counts ? sum(counts.slice(0, tie.table)) + tie.twins!.ordinal : 0;
    for (const { delivered, rows } of found) {
      if (ordinal < rows.length) return { delivered, index: rows[ordinal]!, isSameFile: false };
      ordinal -= rows.length;
    }
    return undefined;
  };
}
