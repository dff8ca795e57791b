// Lays the mendings over a run's tables.
import { groupBy } from '../../../domain/group-by.ts';
import type { AsideRow, LandedEdit, Landing, TableMends } from '../../../domain/mending/landing.ts';
import {
  type EditedCell,
  inForce,
  type RowTie,
  type Save,
  type Saved,
  tiesOf,
} from '../../../domain/mending/mending.ts';
import { cellName } from '../../../domain/run/finding.ts';
import { sha256 } from '../../base/hash/index.ts';
import type { Column, Table } from '../../base/table/index.ts';
import { CELL } from '../../base/values/index.ts';
import { columnFor, contentsOf } from './content.ts';
import { addressOf } from './refs.ts';
import { withEdits, writtenIn } from './tables.ts';
import { type Delivered, type Followed, follower, rowNumber } from './ties.ts';

/**
 * `set_aside` has the rows that were named and those that depended on them then. Others may depend on them now.
 * `onLanded` is told of each row that a mending applies to.
 */
export function land(
  saves: Save[],
  tables: Delivered[],
  onLanded?: (saved: Saved, tie: RowTie, at: Followed) => void,
): Landing {
  const bySave = [...groupBy(inForce(saves), ({ save }) => save)];
  const follow = follower(tables, new Map(bySave.map(([save, own]) => [save, own.flatMap(everyTie)])));
  const landing: Landing = { tables: {}, lapsed: {} };
  /** Gives what lies over the row's table. */
  function landed(saved: Saved, tie: RowTie, at: Followed, position?: number): TableMends {
    const { folder, file, sheet } = at.delivered;
    onLanded?.(saved, tie, at);
    if (!at.isSameFile) {
      const row = rowNumber(at);
      landing.moved ??= {};
      landing.moved[saved.mending.id] ??= {
        file,
        sheet,
        row,
        cell: position === undefined ? undefined : cellName(position, row),
      };
    }
    landing.tables[folder] ??= { edits: [], set_aside: [], waived: [] };
    return landing.tables[folder];
  }
  function lapse(id: string): void {
    landing.lapsed[id] = (landing.lapsed[id] ?? 0) + 1;
  }

  const edits = inForce(saves, 'edit').flatMap((saved) =>
    saved.mending.cells.flatMap((cell): CellEdit | [] => {
      const { save, mending } = saved;
      const at = follow(save, mending, cell);
      const column = at && editedColumn(save, cell, at);
      if (!column) {
        lapse(mending.id);
        return [];
      }
      const [row, { position }] = [rowNumber(at), column];
      const old = at.isCarried ? mending.old : writtenIn(column, at.index);
      const edit = {
        id: mending.id,
        row,
        position,
        old,
        ...cellFor(mending.value, cell, at),
        carried: at.isCarried || undefined,
      };
      return { saved, cell, at, column, edit, place: `${at.delivered.folder} ${row} ${position}` };
    }),
  );
  const overwritten = overwrittenAmong(edits);
  const current = new Map<string, string>();
  for (const { saved, cell, at, edit, place } of edits) {
    if (edit.carried && overwritten.has(place)) lapse(edit.id);
    else {
      landed(saved, cell, at, edit.position).edits.push({ ...edit, old: current.get(place) ?? edit.old });
      current.set(place, edit.value);
    }
  }

  const dependants: [TableMends, AsideRow][] = [];
  for (const saved of inForce(saves, 'set-aside')) {
    const { save, mending } = saved;
    const asideRow = (tie: RowTie, at: Followed): AsideRow => {
      const origin = at.isSameFile ? undefined : addressOf(save.tables[tie.table]!, tie.row);
      return { id: mending.id, row: rowNumber(at), origin };
    };
    const named = mending.rows.map((tie) => {
      const at = follow(save, mending, tie);
      if (at) landed(saved, tie, at).set_aside.push(asideRow(tie, at));
      else lapse(mending.id);
      return at;
    });
    for (const tie of mending.dependants) {
      const cause = named[tie.of];
      const at = cause && follow(save, mending, tie);
      if (!at) continue;
      const depends_on = { folder: cause.delivered.folder, row: rowNumber(cause) };
      dependants.push([landed(saved, tie, at), { ...asideRow(tie, at), depends_on }]);
    }
  }
  for (const [mends, row] of dependants) mends.set_aside.push(row);
  for (const mends of Object.values(landing.tables)) mends.set_aside = eachOnce(mends.set_aside);

  // A waiver is of the values that the steward saw, so it does not outlast an edit of its row.
  const editsOf = editHasher(landing);
  for (const saved of inForce(saves, 'waive')) {
    const { save, mending } = saved;
    for (const tie of mending.rows ?? []) {
      const at = follow(save, mending, tie);
      if (at && editsOf(at.delivered.folder, rowNumber(at)) === tie.edits)
        landed(saved, tie, at).waived.push({ id: mending.id, row: rowNumber(at) });
      else lapse(mending.id);
    }
  }
  return landing;
}

interface CellEdit {
  saved: Saved;
  cell: EditedCell;
  at: Followed;
  column: Column;
  edit: LandedEdit;
  place: string;
}

/** The places in which a feedback workbook was written with an edit's value, and has come back with another. */
function overwrittenAmong(edits: CellEdit[]): Set<string> {
  const carried = edits.filter(({ edit }) => edit.carried);
  const places = [...groupBy(carried, ({ column }) => column)].flatMap(([column, own]) => {
    const { saved, cell, at } = own[0]!;
    const seen = [saved.save.tables[cell.table]!.columns[cell.column]!];
    const table = { ...at.delivered.table(), columns: [column] };
    const [now, written] = [
      table,
      withEdits(
        table,
        own.map(({ edit }) => edit),
      ),
    ].map((each) => contentsOf(each, seen));
    return own.filter(({ at: { index } }) => now!.content(index) !== written!.content(index));
  });
  return new Set(places.map(({ place }) => place));
}

export const everyTie = ({ mending }: Saved): RowTie[] =>
  mending.kind === 'set-aside' ? [...mending.rows, ...mending.dependants] : tiesOf(mending);

/** Of two entries for one row, the first holds. */
export const eachOnce = (rows: AsideRow[]): AsideRow[] =>
  rows.toSorted((one, other) => one.row - other.row).filter(({ row }, at, all) => all[at - 1]?.row !== row);

function editedColumn({ tables }: Save, cell: EditedCell, { delivered, isSameFile }: Followed): Column | undefined {
  const { columns } = tables[cell.table]!;
  const seen = columns[cell.column]!;
  const table: Table = delivered.table();
  if (!isSameFile) return columnFor(table, seen, columns);
  // A new mapping may have given the column another name, and it is still the cell that the person changed.
  return table.columns.find(
    ({ position, header, name }) => position === seen.position && (header === seen.header || name === seen.name),
  );
}

function cellFor(value: string, cell: EditedCell, { isSameFile }: Followed): Pick<LandedEdit, 'value' | 'tag'> {
  if (cell.isNumber) return { value, tag: CELL.number };
  return isSameFile || cell.means === undefined ? { value, tag: CELL.text } : { value: cell.means, tag: CELL.exact };
}

/** Gives a hash of the edits that lie over a row, which is empty where none does. */
export function editHasher({ tables }: Landing): (folder: string, row: number) => string {
  const byRow = new Map<string, Map<number, LandedEdit[]>>();
  return (folder, row) => {
    if (!byRow.has(folder))
      byRow.set(
        folder,
        groupBy(tables[folder]?.edits ?? [], (edit) => edit.row),
      );
    const edits = byRow.get(folder)!.get(row);
    return edits ? sha256(edits.map(({ id }) => id).join()).slice(0, 8) : '';
  };
}
