// Which rows are on show, and where their findings are. Making an index takes a pass over the findings or the cells.
// Reading a window from it takes none. It holds numbers alone, and no delivered content.
import { type GridFilter, type GridSpot, positionOf } from '../../../domain/run/grid.ts';
import { BlockFile, encodeBlocks, IntList, lowerBound, startsByCount } from '../../base/compact/index.ts';
import { loadTable, tableRows } from '../../read/tables/index.ts';
import { allFindings } from '../browse/index.ts';
import { rowsWith } from './search.ts';
import { type OpenTable, openRows } from './table.ts';

/** Each but `rows` has an entry for each finding, in the order of rows and then of columns. */
type RowIndex = {
  /** The numbers of the rows on show. */
  rows: Int32Array;
  /** The number of the finding's row. */
  on: Int32Array;
  /** Its column, or -1. */
  columns: Int32Array;
  /** Its position among all findings of the run. */
  findings: Int32Array;
};

type Counts = { rows: number; findings: number };

const encoded = (index: RowIndex) =>
  encodeBlocks({ rows: index.rows.length, findings: index.findings.length } satisfies Counts, index);

const has = (ascending: Int32Array, wanted: number) =>
  ascending[lowerBound(ascending.length, (at) => ascending[at]!, wanted)] === wanted;

/** The index of all of a table's rows, those that are no records among them. */
export async function wholeIndex(table: OpenTable): Promise<Iterable<Uint8Array>> {
  const content = await openRows(table);
  const { headers } = tableRows(content, []);
  const { rows: records, passed } = loadTable(content, () => false);
  const rows = new Int32Array(records.length + (passed?.rows.length ?? 0));
  rows.set(records);
  rows.set(passed?.rows ?? [], records.length);
  rows.sort();

  const { source, file, sheet } = table.name;
  const [on, columns, findings] = [new IntList(), new IntList(), new IntList()];
  let position = -1;
  for await (const finding of allFindings(table.artifactStore, table.manifest)) {
    position++;
    if (finding.source !== source || finding.file !== file || finding.sheet !== sheet) continue;
    // A row that is set aside has been dealt with, and its warning only says so.
    if (finding.row === undefined || !has(rows, finding.row) || table.asideByRow.has(finding.row)) continue;
    on.push(finding.row);
    columns.push(positionOf(finding, headers));
    findings.push(position);
  }
  const order = sortedBy(
    on.toArray(),
    sortedBy(
      columns.toArray(),
      findings.toArray().map((_, at) => at),
    ),
  );
  const sorted = (list: IntList) => order.map((at) => list.at(at));
  return encoded({ rows, on: sorted(on), columns: sorted(columns), findings: sorted(findings) });
}

/** A counting sort of positions by their keys, which are -1 or more. Those with equal keys keep their order. */
function sortedBy(keys: Int32Array, positions: Int32Array): Int32Array {
  const highest = keys.reduce((most, key) => Math.max(most, key), 0);
  const starts = startsByCount(keys, -1, highest);
  const sorted = new Int32Array(positions.length);
  for (const position of positions) sorted[starts[keys[position]! + 1]!++] = position;
  return sorted;
}

/** The part of a whole index that fits a filter. */
export async function narrowedIndex(table: OpenTable, whole: string, { search, faulty }: GridFilter) {
  const all = BlockFile.read(whole, (file) => ({
    rows: file.ints('rows'),
    on: file.ints('on'),
    columns: file.ints('columns'),
    findings: file.ints('findings'),
  }));
  const matching = search ? await rowsWith(table, search) : undefined;
  const matches = (row: number) => matching === undefined || matching[row] === 1;
  const kept = (list: Int32Array) => list.filter((_, at) => matches(all.on[at]!));
  return encoded({
    rows: (faulty ? all.on.filter((row, at) => row !== all.on[at - 1]) : all.rows).filter(matches),
    on: kept(all.on),
    columns: kept(all.columns),
    findings: kept(all.findings),
  });
}

const search = (file: BlockFile<Counts>, block: 'rows' | 'on', row: number) =>
  lowerBound(block === 'rows' ? file.meta.rows : file.meta.findings, (at) => file.int(block, at), row);

/** The numbers of the rows in a window, and the positions of their findings. */
export function windowOf(index: string, offset: number, limit: number) {
  return BlockFile.read(index, (file: BlockFile<Counts>) => {
    const rows = [...file.ints('rows', Math.min(offset, file.meta.rows), offset + limit)];
    const [start, end] = [search(file, 'on', rows[0] ?? 0), search(file, 'on', (rows.at(-1) ?? -1) + 1)];
    return { total: file.meta.rows, rows, findings: file.ints('findings', start, end) };
  });
}

export interface Sought {
  row: number;
  /** With `fault`: the column to start from. By default it starts before the row's first. */
  position?: number;
  fault?: 'next' | 'previous';
}

/** The row with this number or else the nearest after it, or a finding's cell. The search for one wraps round. */
export function spotIn(index: string, { row, position = -2, fault }: Sought): GridSpot | undefined {
  return BlockFile.read(index, (file: BlockFile<Counts>) => {
    const { rows, findings } = file.meta;
    if ((fault ? findings : rows) === 0) return undefined;
    if (!fault) {
      const offset = Math.min(search(file, 'rows', row), rows - 1);
      return { offset, row: file.int('rows', offset) };
    }
    const start = search(file, 'on', row);
    // A finding on the row as a whole is shown at its first cell.
    const inRow = [...file.ints('columns', start, search(file, 'on', row + 1))].map((column) => Math.max(column, 0));
    const passed = inRow.filter((column) => (fault === 'next' ? column <= position : column < position)).length;
    const at = (start + passed + (fault === 'next' ? 0 : findings - 1)) % findings;
    const [found, column] = [file.int('on', at), file.int('columns', at)];
    return { offset: search(file, 'rows', found), row: found, position: column < 0 ? undefined : column };
  });
}
