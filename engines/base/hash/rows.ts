import { createHash } from 'node:crypto';
import { normalized } from '../../../domain/normalize.ts';

/** A cell as both the writer and the reader of a workbook can give it. */
export interface PlainCell {
  value: string;
  isNumber: boolean;
  isStruck: boolean;
}

/** Most cells are one word of ASCII, which has nothing to tidy. */
const tidied = (text: string) => (/[^!-~]/.test(text) ? normalized(text).replace(/\s+/g, ' ').trim() : text);

/** A hash of a sheet's rows that outlasts saving it again. The column under the header `except` is left out. */
export function rowsHash(except: string) {
  const hash = createHash('sha256');
  let skipped = -1;
  return {
    add(cells: (PlainCell | undefined)[]): void {
      if (skipped < 0) skipped = cells.findIndex((cell) => cell?.value === except);
      const filled: [number, string | number, boolean][] = [];
      cells.forEach((cell, at) => {
        const text = cell && at !== skipped && tidied(cell.value);
        if (text) filled.push([at, cell.isNumber ? Number(text) : text, cell.isStruck]);
      });
      if (filled.length > 0) hash.update(JSON.stringify(filled));
    },
    end: () => hash.digest('hex'),
  };
}
