import { IntList, TextList, TextPool } from '../../base/compact/index.ts';

/** One pool and one list of codes for each column. */
export class Interner {
  columns: { values: TextPool; codes: IntList }[] = [];
  private rows = 0;

  /** Takes the same number of rows for each column. There may be more columns than before. */
  add(lists: TextList[]): void {
    this.widen(lists.length);
    for (const [position, list] of lists.entries()) {
      const { values, codes } = this.columns[position]!;
      values.addAll(list, codes);
    }
    this.rows += lists[0]?.size ?? 0;
  }

  widen(width: number): void {
    while (this.columns.length < width) {
      const codes = new IntList(this.rows + 16);
      codes.length = this.rows;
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

export const revivedList = (copy: TextList): TextList => revived(new TextList(), copy);

export function revivedInterner(copy: Interner): Interner {
  const columns = copy.columns.map(({ values, codes }) => ({
    values: revived(new TextPool(), values),
    codes: Object.assign(new IntList(), codes),
  }));
  return Object.assign(new Interner(), copy, { columns });
}
