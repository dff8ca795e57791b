// A model may copy only the first words of a cell. A contract may also ask for just a part of it, such as a code.
import type { Span } from '../../../../domain/run/finding.ts';
import { shortened } from '../../../../domain/words.ts';
import type { Spelling } from '../../../base/values/index.ts';
import type { SourceColumn } from '../../../contract/model/index.ts';
import { readValue } from '../value.ts';
import { doubt, isPlaced, startOf } from './doubt.ts';
import { type Grid, textOf } from './grid.ts';

const isWithin = ({ start, end }: Span, at: number) => start <= at && at < end;

/** Doubts a text that leaves out words of its cell, if other records take theirs whole or it breaks off in a phrase. */
export function checkParts(
  text: string,
  { lines, members }: Grid,
  slots: Map<SourceColumn, number>,
  spelling: Spelling,
): void {
  for (const [column, slot] of slots) {
    if (column.type !== 'string' || column.field?.enum) continue;
    const takings = members.flatMap(({ record, home }) => {
      const cell = lines[home]![slot]!;
      const inCell = record.values.filter((each) => isPlaced(each) && isWithin(cell, startOf(each)));
      const value = inCell.find((each) => each.column === column.name);
      // Fields that share a cell each take a part of it.
      const read = value && inCell.length === 1 && readValue(value.value!, text, cell, column, spelling);
      if (!read) return [];
      // The other lines of a cell may be notes.
      const before = text.slice(cell.start, read.at).split('\t').at(-1)!;
      const after = text.slice(read.end, cell.end).split('\t')[0]!;
      return [{ value, cell, after, isWhole: !/[\p{L}\d]/u.test(before + after) }];
    });
    const wholes = takings.filter(({ isWhole }) => isWhole).length;
    for (const { value, cell, after, isWhole } of takings) {
      const isCode = /\d/.test(value.value!);
      const breaksOff = /\p{Ll}$/u.test(value.value!) && /^ \p{Ll}/u.test(after);
      if (isWhole || !(breaksOff || wholes * 2 >= takings.length || (wholes > 0 && !isCode))) continue;
      doubt(value, 'document.ambiguous', `it is only a part of its cell, "${shortened(textOf(text, cell), 80)}"`);
    }
  }
}
