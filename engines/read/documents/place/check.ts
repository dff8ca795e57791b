// A value that the text backs may still be another record's or another field's. In a table, code can tell.
import type { Span } from '../../../../domain/run/finding.ts';
import { shortened } from '../../../../domain/words.ts';
import { isNumeric, type Spelling } from '../../../base/values/index.ts';
import type { DocumentSource, SourceColumn } from '../../../contract/model/index.ts';
import type { DocumentText, ParsedRecord, ParsedValue, Problem } from '../parsed.ts';
import { evidenceAt } from '../text.ts';
import { readPointed, readValue } from '../value.ts';
import { doubt, isPlaced, nameOf, startOf } from './doubt.ts';
import { type Grid, gridsOf, type Holds, isFilled, type Member, textOf } from './grid.ts';
import { checkLabels, type KnownLabels } from './labels.ts';
import { mergedCells } from './merged.ts';
import { checkOutsiders } from './outside.ts';
import { checkParts } from './parts.ts';
import { checkSentences } from './sentences.ts';
import { tablesIn } from './tables.ts';
import { totalLines } from './totals.ts';

/** A table of records, with the slot from which most of them take each field. */
export interface CheckedGrid extends Grid {
  slots: Map<SourceColumn, number>;
  /** The lines that are worked out from the records. */
  totals: Set<number>;
}

interface Checking {
  document: DocumentText;
  spelling: Spelling;
  holds: Holds;
  key: string[];
}

/** Doubts the values that stand out of place. Of a value that its row has twice, it takes the one in the right column. */
export function checkPlaces(
  document: DocumentText,
  records: ParsedRecord[],
  source: DocumentSource,
  spelling: Spelling,
  labels: KnownLabels = {},
): CheckedGrid[] {
  const { text } = document;
  const { columns, key } = source;
  const columnOf = new Map(columns.map((column) => [column.name, column]));
  const holds: Holds = (cell, { column, value }) =>
    cell !== undefined && readValue(value!, text, cell, columnOf.get(column)!, spelling) !== undefined;
  const extracted = records.filter(({ status }) => status === 'extracted');
  const tables = tablesIn(text);
  const grids = gridsOf(text, tables, extracted, key, holds).map((grid) => {
    const slots = new Map<SourceColumn, number>();
    const totals = totalLines(text, grid, spelling);
    const members = grid.members.filter(({ home }) => !totals.has(home));
    for (const { placed, home } of grid.members.filter(({ home }) => totals.has(home))) {
      for (const { value } of placed) doubt(value, 'document.other-row', totals.get(home)!);
    }
    for (const column of columns) {
      const slot = checkField({ document, spelling, holds, key }, { ...grid, members }, column, [...slots.values()]);
      if (slot !== undefined) slots.set(column, slot);
    }
    for (const { record } of members) {
      record.values = columns.flatMap(({ name }) => record.values.filter((value) => value.column === name));
      doubtTwins(record);
    }
    checkParts(text, { ...grid, members }, slots, spelling);
    return { ...grid, slots, totals: new Set(totals.keys()) };
  });
  checkSentences(text, checkOutsiders(tables, grids, extracted), source, holds);
  checkLabels({ document, tables, grids, spelling }, extracted, columns, labels);
  return grids;
}

/** Gives the slot in which most records have this field on their own line, if there is one. */
function checkField(
  checking: Checking,
  { lines, members }: Grid,
  column: SourceColumn,
  taken: number[],
): number | undefined {
  const { document, holds, key } = checking;
  const homes = new Set(members.map(({ home }) => home));
  const { covering, looksMerged } = mergedCells(document.text, { lines, members });
  const entries = members.flatMap((member) => {
    const value = member.record.values.find((each) => each.column === column.name);
    if (!value?.span || value.value === null) return [];
    const place = member.placed.find((each) => each.value === value);
    const isAt = (slot: number) => place?.line === member.home && place.slot === slot;
    const slots = lines[member.home]!.flatMap((cell, slot) =>
      isAt(slot) ||
      holds(cell, value) ||
      (!isNumeric(column.type) && covering(member.home, slot).some((each) => holds(each, value)))
        ? [slot]
        : [],
    );
    return [{ member, value, place, slots }];
  });
  const votes = new Map<number, number>();
  for (const slot of entries.flatMap(({ slots }) => slots)) votes.set(slot, (votes.get(slot) ?? 0) + 1);
  // Where two columns are equal in every row, as price and amount are for single pieces, each field gets its own.
  const isTaken = (slot: number) => Number(taken.includes(slot));
  const [[usual, count] = [undefined, 0]] = [...votes].sort((a, b) => b[1] - a[1] || isTaken(a[0]) - isTaken(b[0]));
  // Otherwise the field comes from a heading above its rows, or from a second line of each.
  const isOfTable = usual !== undefined && entries.filter(({ slots }) => slots.length > 0).length * 2 >= entries.length;
  const heading = (slot: number) => `"${shortened(textOf(document.text, lines[0]![slot]!), 40)}"`;

  for (const { member, value, place, slots } of entries) {
    if (isOfTable && slots.includes(usual)) {
      if (place?.line !== member.home || place.slot !== usual) {
        const cells = [lines[member.home]![usual]!, ...covering(member.home, usual)];
        move(checking, value, column, cells.find((cell) => holds(cell, value))!);
      }
      if (count * 2 <= entries.length)
        doubt(value, 'document.other-column', 'the records take it from different columns');
      else if (isNumeric(column.type) && SCALED.test(heading(usual))) {
        doubt(value, 'document.ambiguous', `its column, ${heading(usual)}, may count in thousands or millions`);
      }
    } else if (isOfTable && slots.length > 0) {
      doubt(
        value,
        'document.other-column',
        `it stands under ${heading(slots[0]!)}, and that of other rows under ${heading(usual)}`,
      );
    } else if (slots.length === 0 && (isOfTable || (place && homes.has(place.line)))) {
      doubt(value, 'document.other-row', `it does not stand in the row of ${nameOf(member.record, key)}`);
    }
  }
  if (!isOfTable) return undefined;
  const isMerged =
    !isNumeric(column.type) &&
    (looksMerged(usual) ||
      entries.some(({ member, slots }) => slots.includes(usual) && !isFilled(lines[member.home]![usual]!)));
  for (const member of members) {
    const [cell = lines[member.home]![usual]!] = isMerged ? covering(member.home, usual) : [];
    noteIfMissed(checking, member, column, cell);
  }
  return usual;
}

const SCALED = /\b(?:thousands?|millions?|tausend|tsd|teur|mio|000s)\b|['’]000|\(000\)|\p{Sc}[km]\b/iu;

function move({ document, spelling }: Checking, value: ParsedValue, column: SourceColumn, cell: Span): void {
  const { at } = readValue(value.value!, document.text, cell, column, spelling)!;
  Object.assign(value, evidenceAt(document, cell), { at: at === cell.start ? undefined : at });
}

function noteIfMissed(
  { document, spelling, key }: Checking,
  { record }: Member,
  column: SourceColumn,
  cell: Span,
): void {
  const proposed = textOf(document.text, cell);
  if (record.values.some((value) => value.column === column.name) || !/[\p{L}\d]/u.test(proposed)) return;
  if (column.type !== 'string' && !readPointed(document.text, cell, column, spelling)) return;
  const problem: Problem = {
    rule: 'document.missed-value',
    message: `the model left it out, though the row of ${nameOf(record, key)} has it`,
  };
  record.values.push({
    column: column.name,
    value: null,
    status: 'dropped',
    proposed,
    problem,
    ...evidenceAt(document, cell),
  });
}

/** Two fields that are the very same figure in every row have lost a column between them. */
function doubtTwins({ values }: ParsedRecord): void {
  const figures = values.filter(isPlaced);
  for (const value of figures) {
    const twin = figures.find(
      (other) => other !== value && other.value === value.value && startOf(other) === startOf(value),
    );
    if (twin) doubt(value, 'document.other-column', `${twin.column} was read from the same place`);
  }
}
