import { IntList, TextPool } from '../compact/index.ts';
import type { ColumnRef, Contract, Join } from '../contract/index.ts';
import type { Table } from '../tables/index.ts';
import type { FieldType } from '../values/index.ts';
import { type Cells, canonical } from './cells.ts';
import { cellsOf, type Frame, reporter } from './frame.ts';

const typeOf = (contract: Contract, { source, column }: ColumnRef): FieldType =>
  contract.sources.find(({ name }) => name === source)!.columns.find(({ name }) => name === column)?.type ?? 'string';

/** Adds a side for each table of the joined source. An absent source adds none, so its cells are empty. */
export function joinTables(frame: Frame, join: Join, tables: Table[]): Frame {
  // Both columns of a pair are read as one type, so that `7` meets `007` where either side is a number.
  const pairs = join.on.map(({ left, right: column }) => {
    const right = { source: join.source, column };
    const type: FieldType =
      [left, right].map((ref) => typeOf(frame.contract, ref)).find((each) => each !== 'string') ?? 'string';
    return { left, right, type };
  });
  const keyOf = (columns: Cells[], row: number) => {
    if (columns.some(({ codes }) => codes[row] === 0)) return undefined;
    const texts = columns.map(({ codes, read, raw }, at) =>
      canonical(read(codes[row]!) ?? raw(codes[row]!), pairs[at]!.type),
    );
    return JSON.stringify(texts);
  };

  const keys = new TextPool();
  const found = { tables: new IntList(), rows: new IntList() };
  const repeated = new Map<number, string>();
  tables.forEach((table, index) => {
    const whole = { ...frame, count: table.rows.length, sides: [{ table }] };
    const columns = pairs.map(({ right, type }) => cellsOf(whole, right, type));
    for (let row = 0; row < whole.count; row++) {
      const key = keyOf(columns, row);
      if (key === undefined) continue;
      const entry = keys.add(key) - 1;
      if (entry < found.rows.length) {
        const first = tables[found.tables.at(entry)]!;
        const other = `${first === table ? '' : `${table.file} `}row ${table.rows[row]}`;
        if (!repeated.has(entry))
          repeated.set(entry, `${first.file} row ${first.rows[found.rows.at(entry)]} and ${other}`);
        continue;
      }
      found.tables.push(index);
      found.rows.push(row);
    }
  });

  const columns = pairs.map(({ left, type }) => cellsOf(frame, left, type));
  const fail = reporter(frame, `join.${join.source}`, columns[0]!.origin);
  const sides = tables.map((table) => ({ table, picks: new Int32Array(frame.count).fill(-1) }));
  for (let row = 0; row < frame.count; row++) {
    const entry = keys.find(keyOf(columns, row) ?? '') - 1;
    if (entry < 0) continue;
    sides[found.tables.at(entry)]!.picks[row] = found.rows.at(entry);
    if (!repeated.has(entry)) continue;
    const value = columns.map(({ codes, raw }) => raw(codes[row]!)).join(', ');
    fail(
      row,
      `${value} matches more than one row of ${join.source} (${repeated.get(entry)}); it must match at most one`,
      value,
    );
  }
  return { ...frame, sides: [...frame.sides, ...sides] };
}
