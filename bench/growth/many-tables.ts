// One source whose rows come in many tables: the sheets of a workbook, or the members of an archive.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as sheetJs from '@e965/xlsx';
import { sheetName } from '../../domain/files/sheet-name.ts';
import { writeZip } from '../../engines/base/zip/index.ts';
import { type GrowthFault, writeContract } from './fault.ts';

const ROWS_A_TABLE = 200;

type Tables = (string | number)[][][];

function fault(
  name: string,
  unit: string,
  file: string,
  content: (tables: Tables) => Buffer | AsyncIterable<Uint8Array>,
): GrowthFault {
  async function write(folder: string, count: number) {
    const tables = Array.from({ length: count }, (_, table) => [
      ['id', 'item', 'amount'],
      ...Array.from({ length: ROWS_A_TABLE }, (_, row) => [`O${table}-${row}`, `Item ${row} of ${table}`, row * 7.5]),
    ]);
    await writeFile(join(folder, file), content(tables));
    const contract = writeContract(folder, {
      sources: { orders: { type: 'table' } },
      entities: { Order: { key: ['id'], fields: { id: {}, item: {}, amount: { type: 'decimal' } } } },
      transformers: { orders: { from: 'orders', to: 'Order' } },
    });
    return [contract, join(folder, file)];
  }
  return { name, size: 30, unit, write };
}

const sheets = (bookType: sheetJs.BookType) =>
  fault(`Many sheets in .${bookType}`, 'sheets', `orders.${bookType}`, (tables) => {
    const book = sheetJs.utils.book_new();
    for (const [at, rows] of tables.entries())
      sheetJs.utils.book_append_sheet(book, sheetJs.utils.aoa_to_sheet(rows), sheetName('orders', at + 1));
    return sheetJs.write(book, { type: 'buffer', bookType, bookSST: true });
  });

const members = fault('Many files in an archive', 'files', 'delivery.zip', (tables) =>
  writeZip(tables.map((rows, at) => ({ name: `orders-${at}.csv`, content: () => rows.map((row) => `${row}\n`) }))),
);

export const manyTables = [sheets('xlsx'), sheets('xls'), sheets('xlsb'), sheets('ods'), members];
