// The text does not say which cells are merged. A pallet or a day that leads several rows may stand in just one of them.
import type { Span } from '../../../../domain/run/finding.ts';
import { lowerBound } from '../../../base/compact/index.ts';
import { type Grid, isFilled, textOf } from './grid.ts';

export interface Merges {
  /** The cells that may cover an empty one. */
  covering(line: number, slot: number): Span[];
  /** Whether a column is numbered and mostly empty, so that its look alone speaks for merged cells. */
  looksMerged(slot: number): boolean;
}

/** A column can lead rows if it is before the first that every record fills, or has numbers, which no reader repeats. */
export function mergedCells(text: string, { lines, members }: Grid): Merges {
  const homes = members.map(({ home }) => home).sort((a, b) => a - b);
  const leading = lines[0]!.findIndex((_, slot) => homes.every((home) => isFilled(lines[home]![slot]!)));
  const gapsAmongNumbers = lines[0]!.map((_, slot) => {
    const names = homes.map((home) => textOf(text, lines[home]![slot]!));
    const isNumbered = names[0] && names.every((name) => /^\d*$/.test(name));
    return isNumbered ? names.filter((name) => name === '').length : 0;
  });
  const filled = gapsAmongNumbers.map((gaps, slot) =>
    slot < leading || gaps > 1
      ? [...lines.keys()].filter((line) => line > 0 && isFilled(lines[line]![slot]!))
      : undefined,
  );
  return {
    looksMerged: (slot) => gapsAmongNumbers[slot]! * 2 >= homes.length,
    covering(line, slot) {
      const named = filled[slot];
      if (!named || isFilled(lines[line]![slot]!)) return [];
      const next = lowerBound(named.length, (index) => named[index]!, line);
      const [above = -Infinity, below = Infinity] = [named[next - 1], named[next]];
      // It is set at the top of its rows if the first has it, and otherwise in their middle.
      const isAtTop = named[0]! <= homes[0]!;
      const nearest = isAtTop ? [above] : [above, below].filter((each) => 2 * Math.abs(each - line) <= below - above);
      return nearest.flatMap((each) => lines[each]?.[slot] ?? []);
    },
  };
}
