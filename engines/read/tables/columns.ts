// Gives a file's columns the contract's names, and says which are missing or repeated.

import { groupBy } from '../../../domain/group-by.ts';
import { normalized } from '../../../domain/normalize.ts';
import type { TableProposal } from '../../../domain/profile/mapping-view.ts';
import { cellName } from '../../../domain/run/finding.ts';
import type { Column } from '../../base/table/index.ts';
import { CELL } from '../../base/values/index.ts';
import type { SourceColumn, TableSource } from '../../contract/model/index.ts';
import type { Sheet } from './grid.ts';
import { fold, matchColumns, type Names } from './header.ts';
import { type Binding, type Bound, headerOf, isIgnored } from './layouts/bind.ts';
import { hasRecordAsHeader } from './layouts/record-header.ts';
import { type Complain, listed, quoted } from './problem.ts';
import { nameOf, similarColumn } from './unread-columns.ts';

export interface Matched {
  bound: Bound;
  columns: Column[];
  known: Column[];
  /** Those that the source does not know, and does not `ignore` either. */
  unread: Column[];
  absent: SourceColumn[];
  /** No column that is needed is missing or there twice. */
  isUsable: boolean;
  /** It has none of the source's columns, so it may be no table of that source at all. */
  isStranger: boolean;
}

/** For a table with no source: every column under its own header. */
export function underOwnHeaders(names: Names[]): Bound {
  const wanted = [...new Set(headerOf({ names }))].filter((header) => header !== '');
  const found = [...matchColumns(names, wanted)];
  return { columns: new Map(found.map(([name, positions]): [string, Binding] => [name, { positions, by: 'name' }])) };
}

/** `subject` is how a message names the file or sheet. */
export function matchTable(
  sheet: Sheet,
  bound: Bound,
  source: TableSource | undefined,
  subject: string,
  complain: Complain,
): Matched {
  const { cells, names, headerRow: row } = sheet;
  const { unpivot } = bound;
  const headers = headerOf(sheet);
  const found = [...bound.columns].map(([name, { positions }]) => [name, positions] as const);
  const nameAt = new Map(found.flatMap(([name, positions]) => positions.map((at) => [at, name] as const)));
  for (const position of unpivot?.positions ?? []) nameAt.set(position, unpivot!.values_to);
  const wanted = source?.columns.map(({ name }) => name) ?? [];
  // Findings name a column by its header, so one that is read and has none goes by the contract's name.
  const columns = cells.toColumns(headers.map((header, at) => header || (nameAt.get(at) ?? ''))).map((column) => {
    const unreadName = wanted.includes(column.name) ? `${column.name} (not read)` : column.name;
    return { ...column, name: nameAt.get(column.position) ?? unreadName };
  });
  const known = columns.filter(({ position }) => nameAt.has(position));
  const unread = columns.filter(
    ({ position }) => !nameAt.has(position) && !isIgnored(names[position] ?? [], position, source),
  );
  const fed = new Set([...nameAt.values(), unpivot?.names_to]);
  const absent = (source?.columns ?? []).filter(({ name }) => !fed.has(name));
  const periods = groupBy(unpivot?.positions ?? [], (position) => headers[position]!);
  const repeated = [...found, ...periods].filter(([, positions]) => positions.length > 1);

  for (const [name, positions] of repeated) {
    const message = describeRepeat(subject, name, positions, headers);
    const cell = row === undefined ? undefined : cellName(positions[1]!, row);
    complain({ rule: 'table.repeated-column', message, row, column: name, cell });
  }
  const isStranger = absent.length > 0 && known.length === 0 && cells.rows.length + headers.length > 0;
  if (isStranger) {
    const message = describeStranger(subject, headers, wanted, hasRecordAsHeader({ columns }, bound));
    complain({ rule: 'table.missing-column', row, message });
  }
  const isUsable = !isStranger && repeated.length === 0 && !absent.some(({ required }) => required);
  return { bound, columns, known, unread, absent, isUsable, isStranger };
}

/** Reports each needed column that is absent. The header that a message suggests is the one that is proposed for it. */
export function reportMissing(
  { absent, unread, isStranger }: Matched,
  { subject, row, proposals }: { subject: string; row?: number; proposals: TableProposal[] },
  complain: Complain,
): void {
  if (isStranger) return;
  const unproposed = unread.filter((column) => !proposals.some(({ header }) => header === column.header));
  for (const { name } of absent.filter(({ required }) => required)) {
    const proposal = proposals.find(({ column }) => column === name);
    const near = unread.find(({ header }) => header === proposal?.header) ?? similarColumn(name, unproposed);
    const message = `The column "${name}" is missing from the ${subject}. ${adviceOn(near, unread)}`;
    complain({ rule: 'table.missing-column', row, column: name, message });
  }
}

function describeRepeat(subject: string, name: string, positions: number[], headers: string[]): string {
  const numbers = positions.map((position) => position + 1);
  const which = `Columns ${numbers.slice(0, -1).join(', ')} and ${numbers.at(-1)} of the ${subject}`;
  const all = positions.length > 2 ? 'all' : 'both';
  const own = positions.map((position) => headers[position]!);
  return new Set(own.map(fold)).size > 1
    ? `${which}, ${listed(own)}, ${all} stand for ${quoted(name)}. Map the one that is meant, or remove the rest`
    : `${which} are ${all} named ${quoted(own[0]!)}. Keep one, and remove or rename the rest`;
}

function describeStranger(subject: string, headers: string[], wanted: string[], isRecord: boolean): string {
  if (!headers.some(Boolean))
    return `The ${subject} has no header. Map its columns by their numbers, #1 to #${headers.length}, to ${listed(wanted)}`;
  if (isRecord)
    return `The ${subject} has none of the columns ${listed(wanted)}, and its first row looks like a record. Add a header, or map it as a table with none`;
  const fix =
    headers.length === 1 && wanted.length > 1 && subject === 'file'
      ? 'If another character separates the columns, give it as `delimiter` with the upload'
      : 'If this is the right file, map its columns or name them so';
  return `The ${subject} has none of the columns ${listed(wanted)}. Its header seems to be ${listed(headers)}. ${fix}`;
}

function adviceOn(near: Column | undefined, unread: Column[]): string {
  const others = unread.filter((column) => column !== near).map(nameOf);
  if (near)
    return `If ${quoted(near.header)} is meant, map or rename it${others.length > 0 ? `. Also not read: ${listed(others)}` : ''}`;
  return others.length > 0
    ? `Add it, or map or rename one of the columns that are not read: ${listed(others)}`
    : 'Add it';
}

/** Empties the cells that hold one of the source's `missing` markers. */
export function blankMissing(column: Column, missing: string[]): void {
  const markers = new Set(
    missing.flatMap((text) => Object.values(CELL).map((tag) => column.values.find(normalized(text.trim()), tag))),
  );
  markers.delete(0);
  if (markers.size === 0) return;
  column.written = column.codes;
  column.codes = column.codes.map((code) => (markers.has(code) ? 0 : code));
}
