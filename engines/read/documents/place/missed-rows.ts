import type { Span } from '../../../../domain/run/finding.ts';
import type { Spelling } from '../../../base/values/index.ts';
import type { ParsedRecord } from '../parsed.ts';
import { readPointed, readValue } from '../value.ts';
import type { CheckedGrid } from './check.ts';
import { isFilled, textOf, usualSlots } from './grid.ts';

/** A heading or the rest of a long description fills fewer of the cells that records fill. */
const [LEAST_FILLED, LEAST_BELOW_TOTAL] = [0.6, 0.8];

/** The lines that look like those of records and gave none. `records` are those after the corrections. */
export function missedLines(text: string, grid: CheckedGrid, records: ParsedRecord[], spelling: Spelling): Span[][] {
  const { lines, members, slots, totals } = grid;
  const homes = new Set(members.map(({ home }) => home));
  const usual = usualSlots(grid);
  const typed = [...slots].filter(([{ type }]) => type !== 'string');
  const header = lines[0]!.map((cell) => textOf(text, cell)).join();
  // Taxes and charges follow the total of the last records, and fill some of their columns.
  const last = lines.findLastIndex((_, line) => homes.has(line) && !totals.has(line));
  const foot = [...totals].find((line) => line > last) ?? Infinity;
  const fills = (cells: Span[], share: number) =>
    usual.filter((slot) => isFilled(cells[slot]!)).length >= share * usual.length;
  /** Freight has no code and no quantity, but it has a name, a figure and all that a record needs. */
  const wouldDo = (cells: Span[]) =>
    typed.length > 0 &&
    [...slots].some(([{ type }, slot]) => type === 'string' && isFilled(cells[slot]!)) &&
    [...slots].every(([{ required, field }, slot]) => !(required || field?.required) || isFilled(cells[slot]!));
  const isLikeRecord = (cells: Span[], line: number) =>
    !totals.has(line) &&
    (line > foot ? fills(cells, LEAST_BELOW_TOTAL) : fills(cells, LEAST_FILLED) || wouldDo(cells)) &&
    (typed.length > 0
      ? typed.some(([column, slot]) => readPointed(text, cells[slot]!, column, spelling))
      : cells.map((cell) => textOf(text, cell)).join() !== header);

  const unplaced = new Set(records.filter(({ status }) => status === 'added'));
  /** A record that a person has added stands for one line, which holds more than half of its values. */
  function wasAdded(cells: Span[]): boolean {
    const added = [...unplaced].find(({ values }) => {
      const held = [...slots].filter(([column, slot]) => {
        const value = values.find((each) => each.column === column.name)?.value;
        return value && readValue(value, text, cells[slot]!, column, spelling);
      });
      return held.length * 2 > slots.size;
    });
    return added !== undefined && unplaced.delete(added);
  }
  return lines.filter((cells, line) => !homes.has(line) && isLikeRecord(cells, line) && !wasAdded(cells));
}
