// Holds a person's choices to the file and the contract. Each refusal says what there is to choose from.
import { normalized } from '../normalize.ts';
import { tableName } from '../run/account.ts';
import { badChoice, type LayoutChoice, offered, type TableChoice } from './choice.ts';
import type { TableMapping } from './mapping-view.ts';
import { layoutKey } from './merge.ts';
import type { Layout, MappedColumn } from './profile.ts';

/** What a layout is chosen for. `name` is how a refusal calls the table. */
export interface Subject extends Pick<Layout, 'source' | 'header'> {
  name: string;
  columns: { column: string; required: boolean }[];
}

export const subjectOf = (table: TableMapping): Subject => ({
  ...table,
  name: tableName(table),
  source: table.source!,
});

const loosely = (text: string) => normalized(text, 'NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** The positions that a header's text, or `#3` for the third column, may mean. */
function positionsOf(header: string[], text: string): number[] {
  const where = (fits: (each: string) => boolean) => header.flatMap((each, at) => (fits(each) ? [at] : []));
  const number = Number(/^#([1-9]\d*)$/.exec(text)?.[1]);
  const readings = [
    where((each) => each === text),
    where((each) => loosely(each) === loosely(text)),
    number <= header.length ? [number - 1] : [],
  ];
  return readings.find((positions) => positions.length > 0) ?? [];
}

/** The table that a choice is for. Several that have one layout are as good as one. */
export function tableFor(tables: TableMapping[], { table, source, columns = [] }: TableChoice): TableMapping {
  const names = (some: TableMapping[]) => offered([...new Set(some.map(tableName))]);
  const exact = tables.find(({ id }) => id === table);
  if (exact) return exact;
  const named = tables.filter(
    (each) => table === undefined || [each.file, each.sheet, tableName(each)].includes(table),
  );
  if (named.length === 0)
    throw badChoice(`There is no table${table ? ` ${table}` : ''}. The delivery has ${names(tables)}.`);
  const preferences = [
    (each: TableMapping) => source === undefined || !each.placed || each.source === source,
    (each: TableMapping) => columns.every(({ header }) => !header || positionsOf(each.header, header).length > 0),
    (each: TableMapping) => columns.every(({ column }) => each.columns.some((known) => known.column === column)),
    (each: TableMapping) => each.needs_mapping,
  ];
  const left = preferences.reduce((some, isFit) => (some.some(isFit) ? some.filter(isFit) : some), named);
  const kinds = left.map(({ id, placed, source = '', header }) => (placed ? layoutKey({ source, header }) : id));
  if (new Set(kinds).size > 1) throw badChoice(`Say which file this is for: ${names(left)}.`);
  return left[0]!;
}

function positionIn({ name, header }: Subject, text: string, given?: number): number {
  const positions = positionsOf(header, text);
  if (given !== undefined) {
    if (positions.includes(given)) return given;
    throw badChoice(`Column ${given + 1} of ${name} does not have the header "${text}".`);
  }
  if (positions.length === 1) return positions[0]!;
  const numbers = positions.map((at) => `#${at + 1}`).join(' or ');
  if (numbers) throw badChoice(`${name} has several columns "${text}". Name one by its number: ${numbers}.`);
  const named = header.filter(Boolean);
  const choice = named.length > 0 ? offered(named) : `no header, so name a column as #1 to #${header.length}`;
  throw badChoice(`${name} has no column "${text}". It has ${choice}.`);
}

function columnIn({ source, columns }: Subject, name: string) {
  const known = columns.find(({ column }) => column === name);
  if (known) return known;
  throw badChoice(
    `The source ${source} has no column ${name}. It has ${offered(columns.map(({ column }) => column))}.`,
  );
}

function checkedColumn(subject: Subject, { column, header, position }: MappedColumn): MappedColumn {
  const { required } = columnIn(subject, column);
  if (header === null && required) throw badChoice(`The column ${column} is required, so it needs a header.`);
  if (header === null) return { column, header };
  const at = positionIn(subject, header, position);
  return { column, header: subject.header[at]!, position: at };
}

/** The choice as a layout, with each header as the file spells it. */
export function checkedLayout(subject: Subject, choice: LayoutChoice): Layout {
  const { options, header_rows, short_rows, skip } = choice;
  const columns = (choice.columns ?? []).map((each) => checkedColumn(subject, each));
  const takers = new Map<string | number | undefined, string>();
  for (const { column, header, position } of columns) {
    if (takers.has(column)) throw badChoice(`The column ${column} is given twice.`);
    const rival = header === null ? undefined : takers.get(position);
    if (rival) throw badChoice(`"${header}" is given for both ${rival} and ${column}. A header feeds one column.`);
    takers.set(column, column).set(position, column);
  }
  if (skip?.some((cells) => cells.every((cell) => cell === null || cell.trim() === ''))) {
    throw badChoice('A row to pass over needs at least one cell with a text, or any row would fit it.');
  }
  const unpivot = choice.unpivot && {
    names_to: columnIn(subject, choice.unpivot.names_to).column,
    values_to: columnIn(subject, choice.unpivot.values_to).column,
    headers: choice.unpivot.headers?.map((text) => subject.header[positionIn(subject, text)]!),
  };
  if (unpivot && unpivot.names_to === unpivot.values_to) {
    throw badChoice(`The column ${unpivot.names_to} cannot take both the headers and the cells.`);
  }
  return { source: subject.source, header: subject.header, columns, options, header_rows, short_rows, skip, unpivot };
}
