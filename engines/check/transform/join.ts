import { memoized } from '../../../domain/memoized.ts';
import { IntList, TextPool } from '../../base/compact/index.ts';
import type { Table } from '../../base/table/index.ts';
import type { FieldType } from '../../base/values/index.ts';
import type { ColumnRef, Join } from '../../contract/model/index.ts';
import { matchColumns } from '../../read/tables/index.ts';
import { type Cells, cellIdentity } from './cells.ts';
import { cellsOf, columnType, type Frame, isTaken, reporter } from './frame.ts';

/**
 * Indexes a source's tables, and gives the function that joins them to a frame. It adds a side if any row has a
 * match. An absent source adds none, so its cells are empty.
 */
export function joiner(empty: Frame, join: Join, tables: Table[]): (frame: Frame) => Frame {
  // Both columns of a pair are read as one type, so that `7` meets `007` where either side is a number.
  const pairs = join.on.map(({ left, right: column }) => {
    const right = { source: join.source, column };
    const type: FieldType =
      [left, right].map((ref) => columnType(empty.contract, ref)).find((each) => each !== 'string') ?? 'string';
    return { left, right, type };
  });
  const keyOf = (columns: Cells[], row: number) => {
    if (columns.some(({ codes }) => codes[row] === 0)) return undefined;
    const identities = columns.map((cells, at) => cellIdentity(cells, cells.codes[row]!, pairs[at]!.type));
    return identities.length === 1 ? identities[0] : JSON.stringify(identities);
  };

  const isOwnSource = empty.contract.transformers.some(({ from }) => from === join.source);
  const keys = new TextPool();
  const found = { tables: new IntList(), rows: new IntList() };
  const repeated = new Map<number, string>();
  tables.forEach((table, index) => {
    const whole = { ...empty, count: table.rows.length, sides: [{ table }] };
    const columns = pairs.map(({ right, type }) => cellsOf(whole, right, type));
    const own = pairs.map(({ right, type }, at) => ({ ref: right, type, cells: columns[at]! }));
    const warnOfUnreadable = unreadableWarner(whole, join, isOwnSource ? [] : own);
    for (let row = 0; row < whole.count; row++) {
      const key = keyOf(columns, row);
      if (key === undefined) continue;
      warnOfUnreadable(row);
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

  const described = tables.map(({ source, file, sheet, evidence, columns }) => {
    return {
      source,
      file,
      sheet,
      evidence,
      columns: columns.map(({ name, header, position }) => ({ name, header, position })),
    };
  });

  return (frame) => {
    const columns = pairs.map(({ left, type }) => cellsOf(frame, left, type));
    const fail = reporter(frame, `join.${join.source}`, columns[0]!.origin);
    // A field that takes the cell reports it, unless a `where` drops the row first.
    const unreported = pairs.flatMap(({ left, type }, at) =>
      isTaken(frame, left, type) && frame.transformer.where === undefined
        ? []
        : { ref: left, type, cells: columns[at]! },
    );
    const warnOfUnreadable = unreadableWarner(frame, join, unreported);
    const picks = new Int32Array(frame.count).fill(-1);
    const which = new Int32Array(frame.count);
    const met = new Set<number>();
    for (let row = 0; row < frame.count; row++) {
      const entry = keys.find(keyOf(columns, row) ?? '') - 1;
      if (entry < 0) {
        warnOfUnreadable(row);
        continue;
      }
      which[row] = found.tables.at(entry);
      picks[row] = found.rows.at(entry);
      met.add(which[row]!);
      if (!repeated.has(entry)) continue;
      const value = columns.map(({ codes, raw }) => raw(codes[row]!)).join(', ');
      fail(
        row,
        `${value} matches more than one row of ${join.source} (${repeated.get(entry)}); it must match at most one`,
        value,
      );
    }
    if (met.size === 0) return frame;
    const matched = [...met].sort((one, other) => one - other);
    const spread = tables.length > 1 ? { tables, described, which, matched } : undefined;
    return { ...frame, sides: [...frame.sides, { table: tables[matched[0]!]!, picks, spread }] };
  };
}

/** A key that is not of its type meets only the same text, so its row may have missed its partner. */
function unreadableWarner(frame: Frame, join: Join, keys: { ref: ColumnRef; type: FieldType; cells: Cells }[]) {
  const warners = keys.map((key) => ({ ...key, warn: reporter(frame, `join.${join.source}.type`, key.cells.origin) }));
  return (row: number) => {
    for (const { ref, type, cells, warn } of warners) {
      const code = cells.codes[row]!;
      if (code === 0 || cells.read(code) !== undefined) continue;
      const raw = cells.raw(code);
      const why = cells.reason(code) ?? cells.origin?.ambiguity;
      warn(
        row,
        `${ref.column} is "${raw}", which cannot be joined as a value of type ${type}${why ? `: ${why}` : ''}`,
        raw,
        'warning',
      );
    }
  };
}

/** An unmapped field takes its column from the transformer's own table alone, which is easy to overlook beside a join. */
export function unmappedWarner({ transformer, report }: Frame, joined: Table[]): (own: Table) => void {
  const holderOf = memoized((field: string) => {
    const isHolder = ({ columns }: Table) =>
      matchColumns(
        columns.map(({ name }) => [name]),
        [field],
      ).get(field)!.length > 0;
    return joined.find(isHolder);
  });
  return (own) => {
    for (const [field, mapping] of Object.entries(transformer.map)) {
      if (mapping.kind !== 'column' || mapping.source !== own.source) continue;
      const other = own.columns.some(({ name }) => name === mapping.column) ? undefined : holderOf(field);
      if (!other) continue;
      report({
        stage: 'transformed',
        rule: `${transformer.name}.${field}.unmapped`,
        severity: 'warning',
        message: `${field} is left empty, since ${own.file} has no such column. To take it from ${other.file}, write "${field}: ${other.source}.${field}" in the transformer's map`,
        source: own.source,
        file: own.file,
        sheet: own.sheet,
      });
    }
  };
}
