import type { CellClassParams, ColDef } from 'ag-grid-community';
import { cellName } from '../../../domain/run/finding.ts';
import type { GridColumn, GridRow } from '../../../domain/run/grid.ts';
import { type Cell, isRecord, type ShownRow, severityOf } from './cells.ts';
import { ListEditor } from './list-editor.tsx';
import type { Spot } from './range.ts';

/** The id of the column of row numbers. Each other column's id is its place among the table's. */
export const NUMBERS = 'row';

/** The grid asks these as it draws, so they always answer with what is newest. */
export interface Looks {
  cellOf(row: ShownRow, at: number): Cell;
  isSelected(spot: Spot): boolean;
  isEditable(): boolean;
  onTyped(row: ShownRow, at: number, text: string): void;
}

const lettersOf = (position: number) => cellName(position, 1).slice(0, -1);

/** Wide enough for its header and for the first rows, in digits and in bold, as a faulty cell is. */
function widthOf({ header }: GridColumn, samples: string[]): number {
  const longest = Math.max((header.length + 5) * 8, ...samples.map(({ length }) => length * 9.5));
  return Math.min(Math.max(Math.ceil(longest) + 20, 88), 320);
}

export function columnDefs(columns: GridColumn[], samples: GridRow[], looks: Looks): ColDef<ShownRow>[] {
  const numbers: ColDef<ShownRow> = {
    colId: NUMBERS,
    headerName: 'Row',
    pinned: 'left',
    width: 76,
    resizable: false,
    suppressNavigable: true,
    valueGetter: ({ data }) => data?.row ?? '…',
    cellClass: 'row-number',
    cellClassRules: {
      'has-error': ({ data }) => severityOf(data?.findings ?? []) === 'error',
      'has-warning': ({ data }) => severityOf(data?.findings ?? []) === 'warning',
    },
  };
  const own = columns.map((column, at): ColDef<ShownRow> => {
    const is =
      (test: (cell: Cell) => boolean) =>
      ({ data }: CellClassParams<ShownRow>) =>
        data !== undefined && test(looks.cellOf(data, at));
    const { position, header, type, list, name } = column;
    return {
      colId: String(at),
      headerName: `${lettersOf(position)} · ${header || '(no header)'}`,
      headerClass: name === undefined ? 'unread' : undefined,
      initialWidth: widthOf(
        column,
        samples.map(({ values }) => values[at]!),
      ),
      // The grid drops what is typed if it equals this, and a struck cell is mended by typing its own value.
      valueGetter({ data }) {
        const cell = data && looks.cellOf(data, at);
        return cell?.isStruck && !cell.isUnsaved && !cell.isMended ? `${cell.value} ` : cell?.value;
      },
      // The grid's events come a moment late, when the next key may have undone the wrong step. A setter is called at once.
      valueSetter({ data, newValue }) {
        looks.onTyped(data, at, newValue ?? '');
        return false;
      },
      editable: ({ data }) => data !== undefined && isRecord(data) && looks.isEditable(),
      cellClass: type === 'integer' || type === 'decimal' ? 'number' : undefined,
      cellClassRules: {
        'has-error': is(({ findings }) => severityOf(findings) === 'error'),
        'has-warning': is(({ findings }) => severityOf(findings) === 'warning'),
        'is-mended': is(({ isMended }) => isMended),
        'is-unsaved': is(({ isUnsaved }) => isUnsaved),
        'in-conflict': is(({ isInConflict }) => isInConflict),
        'is-aside': is(({ row }) => row.set_aside !== undefined),
        'not-data': is(({ row }) => row.not_data !== undefined),
        'is-selected': ({ rowIndex }) => looks.isSelected({ index: rowIndex, column: at }),
      },
      ...(list && {
        cellEditor: ListEditor,
        cellEditorParams: { allowed: list.allowed },
        suppressKeyboardEvent: ({ editing, event }) => editing && ['ArrowUp', 'ArrowDown'].includes(event.key),
      }),
    };
  });
  return [numbers, ...own];
}
