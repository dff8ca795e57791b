import { closeSync, openSync, writeSync } from 'node:fs';

/** Tables on disk, with a contract and with the same checks as plain SHACL for the peers. */
export interface Workload {
  name: string;
  contract: string;
  tables: { path: string; class: string; key: string; columns: Record<string, PeerColumn> }[];
  shapes: string;
  /** A script that makes the same checks in SQL. */
  sql?: string;
  /** For each table's file name, the rows that a right check finds fault with. */
  broken: Record<string, number[]>;
}

/** How a peer turns a column into triples: a literal of an XSD type, or a link to a record of a class. */
export type PeerColumn = { property: string; datatype?: string; references?: string };

/** Mulberry32: whole numbers below a bound, the same for the same seed. */
export function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * below);
  };
}

export const padded = (number: number, digits: number) => String(number).padStart(digits, '0');

export function writeCsv(path: string, header: string[], rows: Iterable<string[]>): void {
  const line = (cells: string[]) =>
    `${cells.map((cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))}\n`;
  const file = openSync(path, 'w');
  let text = line(header);
  for (const row of rows) {
    text += line(row);
    if (text.length < 1 << 20) continue;
    writeSync(file, text);
    text = '';
  }
  writeSync(file, text);
  closeSync(file);
}

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** Every column as a string under its own name in camel case, but for those in `special`. */
export const peerColumns = (header: string[], special: Record<string, Partial<PeerColumn>>) =>
  Object.fromEntries(header.map((name) => [name, { property: camelCase(name), ...special[name] }]));
