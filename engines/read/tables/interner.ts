import { IntList, TextList, TextPool } from '../../base/compact/index.ts';

export interface Batch {
  /** The latest cells of each column. There may be more columns than in the batch before. */
  lists: TextList[];
  /** How many rows the table has with them. */
  rows: number;
}

/** One pool and one list of codes for each column. */
export class Interner {
  columns: { values: TextPool; codes: IntList }[] = [];

  add({ lists, rows }: Batch): void {
    this.widen(lists.length, rows - (lists[0]?.size ?? 0));
    for (const [position, list] of lists.entries()) {
      const { values, codes } = this.columns[position]!;
      values.addAll(list, codes);
    }
  }

  /** A new column is empty in the rows so far. */
  widen(width: number, rows: number): void {
    while (this.columns.length < width) {
      const codes = new IntList(rows + 16);
      codes.length = rows;
      this.columns.push({ values: new TextPool(), codes });
    }
  }

  get textBytes(): number {
    return this.columns.reduce((sum, { values }) => sum + values.offsets[values.size]!, 0);
  }
}

/** An object that comes from another thread has its fields, and no class. */
function revived<Texts extends TextList>(blank: Texts, copy: Texts): Texts {
  const { buffer, byteOffset, length } = copy.bytes;
  return Object.assign(blank, copy, { bytes: Buffer.from(buffer, byteOffset, length) });
}

export const revivedBatch = ({ lists, rows }: Batch): Batch => ({
  lists: lists.map((copy) => revived(new TextList(), copy)),
  rows,
});

export function revivedInterner(copy: Interner): Interner {
  const columns = copy.columns.map(({ values, codes }) => ({
    values: revived(new TextPool(), values),
    codes: Object.assign(new IntList(), codes),
  }));
  return Object.assign(new Interner(), { columns });
}
