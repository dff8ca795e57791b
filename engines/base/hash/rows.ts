import { createHash } from 'node:crypto';
import { normalized } from '../../../domain/normalize.ts';

/** A cell as both the writer and the reader of a workbook can give it. */
export interface PlainCell {
  value: string;
  isNumber: boolean;
  isStruck: boolean;
}

/** A hash of a sheet's rows that outlasts saving it again. The column under the header `except` is left out. */
export function rowsHash(except: string) {
  const hash = createHash('sha256');
  let skipped = -1;
  return {
    add(cells: (PlainCell | undefined)[]): void {
      if (skipped < 0) skipped = cells.findIndex((cell) => cell?.value === except);
      const filled = cells.flatMap((cell, at) => {
        const text = normalized(cell?.value ?? '')
          .replace(/\s+/g, ' ')
          .trim();
        return cell && text && at !== skipped ? [[at, cell.isNumber ? Number(text) : text, cell.isStruck]] : [];
      });
      if (filled.length > 0) hash.update(JSON.stringify(filled));
    },
    end: () => hash.digest('hex'),
  };
}
