// Orders in which every row is faulty, in each of the ways that a delivery can be.
import { readFileSync, writeFileSync } from 'node:fs';
import { ordersWorkload } from './orders.ts';

type Spoil = (cells: string[], row: number) => string[];

const [ID, CUSTOMER, ORDERED, SHIPPED, QUANTITY, STATUS] = [0, 1, 2, 3, 4, 8];

export const FAULTS = {
  'one or two cells': (cells, row) =>
    cells.with(QUANTITY, `-${cells[QUANTITY]}`).with(STATUS, row % 2 === 0 ? 'SENT' : cells[STATUS]!),
  'every cell, few values': (cells, row) => cells.map((cell, at) => (at === ID ? cell.toLowerCase() : `?${row % 7}`)),
  'every cell, all distinct': (cells, row) => cells.map((_, at) => `?${at}-${row}`),
  'a rule': (cells) => cells.with(ORDERED, '2031-01-01').with(SHIPPED, cells[ORDERED]!),
  'a reference': (cells) => cells.with(CUSTOMER, `X${cells[ID]}`),
  'the key': (cells) => cells.with(ID, 'O00000001'),
  'a cell too many': (cells, row) => [...cells, `extra ${row}`],
} satisfies Record<string, Spoil>;

/** The paths of the customers and of the orders. Without a fault, they are clean. */
export function faultyOrders(folder: string, rows: number, fault?: keyof typeof FAULTS): string[] {
  const paths = ordersWorkload(folder, rows, { faults: false }).tables.map(({ path }) => path);
  if (fault === undefined) return paths;
  const [header, ...lines] = readFileSync(paths[1]!, 'utf8').trimEnd().split('\n');
  const spoiled = lines.map((line, row) => FAULTS[fault](line.split(','), row).join(','));
  writeFileSync(paths[1]!, `${header}\n${spoiled.join('\n')}\n`);
  return paths;
}
