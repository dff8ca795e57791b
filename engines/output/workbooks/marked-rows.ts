// One row of a supplier's table in the feedback workbook: its cells, their tints, and the note at its end.
import { groupBy } from '../../../domain/group-by.ts';
import type { NotData } from '../../../domain/run/account.ts';
import type { Table } from '../../base/table/index.ts';
import type { TableSource } from '../../contract/model/index.ts';
import { MARKS } from '../../read/tables/index.ts';
import { cellsOf, needsItsSpelling, TOO_LONG } from './cells.ts';
import type { Note, Notes } from './notes.ts';
import { prose } from './prose.ts';
import { kindOf, type ShownRows } from './shown-rows.ts';
import { CELL_CHARACTERS, type Cell } from './xlsx/model.ts';

type Cells = (Cell | undefined)[];

interface Given {
  table: Table;
  source: TableSource;
  shown: ShownRows;
  notes: Notes;
}

/** `cellsAt` gives nothing for a row that is left out. */
export function rowWriter({ table, source, shown, notes }: Given) {
  const { columns, passed, spelling, ragged } = table;
  const width = table.width ?? (columns.findLast(({ header }) => header !== '')?.position ?? -1) + 1;
  const longest = ragged?.reduce((most, count) => Math.max(most, count), 0) ?? 0;
  const notesAt = Math.max((columns.at(-1)?.position ?? -1) + 1, width, longest);
  const leftOut = kindsLeftOut(notes);
  const openings = new Map<number, string[]>([
    ...(table.derivedRows ?? []).map((row): [number, string[]] => [row, [MARKS.derivedNote]]),
    ...(table.markedTotals ?? []).map((row): [number, string[]] => [row, [MARKS.totalsNote]]),
  ]);
  const readers = columns.map((column, at) => {
    const type = source.columns.find(({ name }) => name === column.name)?.type;
    const others = passed?.columns[at];
    const keepsTexts =
      type !== undefined && needsItsSpelling(column, leftOut.includes('total') ? undefined : others, type, spelling);
    const [record, other] = [
      cellsOf(column, type, spelling, keepsTexts),
      others && cellsOf(others, type, spelling, true),
    ];
    return (origin: number) => (origin < 0 ? other!(~origin) : record(origin));
  });

  function cellsAt(index: number): Cells | undefined {
    const origin = shown.origins[index]!;
    const kind = kindOf(table, origin);
    const own = notes.at(index);
    if (kind && leftOut.includes(kind) && own.length === 0) return undefined;
    const cells: Cells = [];
    for (const [at, { position }] of columns.entries()) cells[position] = readers[at]!(origin);
    for (const [position, look] of notes.wholeColumns) if (cells[position]?.value) cells[position].look = look;
    if (ragged?.[origin]) markRagged(cells, ragged[origin], width);
    const position = cells.findIndex((cell) => cell?.comment === TOO_LONG);
    if (position >= 0) own.push({ position, severity: 'warning', message: TOO_LONG });
    tinted(cells, own);
    const refs = table.refs?.[shown.rows[index]!] ?? [];
    const opening = openings.get(shown.rows[index]!) ?? [];
    if (own.length + opening.length + refs.length > 0) {
      const said = prose([...opening, ...messagesOf(own)].join('\n'));
      const closing = refs.length > 0 ? `\n${MARKS.refsNote} ${refs.join(' ')}` : '';
      said.value = (said.value + closing).trimStart().slice(0, CELL_CHARACTERS);
      said.look = lookOf(own);
      cells[notesAt] = said;
    }
    // A row counts as struck only if all of its cells are.
    return kind === 'struck' ? cells.map((cell) => cell && { ...cell, struck: true }) : cells;
  }
  return { notesAt, cellsAt };
}

/**
 * The workbook holds no formulas, so totals that agree would stop agreeing once a number is corrected. They stay only
 * where the findings on other rows may depend on them.
 */
function kindsLeftOut(notes: Notes): NotData[] {
  return notes.questionsRows ? ['title', 'header', 'skipped'] : ['title', 'header', 'skipped', 'total'];
}

function markRagged(cells: Cells, count: number, width: number): void {
  for (let at = count; at < width; at++) cells[at] = { value: MARKS.missingCell, look: 'error' };
  if (count > width && !cells[count - 1]?.value) cells[count - 1] = { value: MARKS.extraCell, look: 'error' };
}

const messagesOf = (notes: Note[]) => [...new Set(notes.map(({ message }) => message))];

const lookOf = (notes: Note[]) =>
  notes.some(({ severity }) => severity === 'error') ? 'error' : notes.length > 0 ? 'warning' : undefined;

/** Gives each cell that has a note its tint and comment. */
export function tinted(cells: Cells, notes: Note[]): Cells {
  for (const [at, own] of groupBy(notes, ({ position }) => position)) {
    if (at < 0) continue;
    const cell = cells[at] ?? { value: '' };
    cell.look = lookOf(own);
    cell.comment = prose(own.length === 1 ? own[0]!.message : messagesOf(own).join('\n')).value;
    cells[at] = cell;
  }
  return cells;
}
