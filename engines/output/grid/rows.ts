import { groupBy } from '../../../domain/group-by.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import type { GridPage, GridRow } from '../../../domain/run/grid.ts';
import { tableRows } from '../../read/tables/index.ts';
import { findingsAt } from '../browse/index.ts';
import { windowOf } from './row-index.ts';
import { type OpenTable, openRows } from './table.ts';

export async function gridPage(table: OpenTable, index: string, offset: number, limit: number): Promise<GridPage> {
  const { total, rows, findings } = windowOf(index, offset, limit);
  const own = await findingsAt(table.artifactStore, table.manifest, {}, findings.sort());
  return { total, offset, rows: await gridRows(table, rows, own) };
}

/** The rows with these numbers. One that the table lacks has empty cells. */
export async function gridRows(table: OpenTable, numbers: number[], findings: Finding[] = []): Promise<GridRow[]> {
  const { headers, rows, kinds, struck } = tableRows(await openRows(table), numbers);
  const findingsByRow = groupBy(findings, ({ row }) => row);
  const signed = (id: string) => ({ id, ...table.authors.get(id)! });
  return numbers.map((row, at) => {
    const edits = table.editsByRow.get(row) ?? [];
    const aside = table.asideByRow.get(row);
    const edited = new Map(edits.map(({ position, value }) => [position, value]));
    const stillStruck = struck[at]!.filter((position) => !edited.has(position));
    return {
      row,
      values: headers.map(({ position }, column) => edited.get(position) ?? rows[at]![column]!),
      findings: findingsByRow.get(row) ?? [],
      edits: edits.map(({ id, position, old }) => ({ ...signed(id), position, old })),
      set_aside: aside && { ...signed(aside.id), dependant: aside.depends_on !== undefined },
      struck: stillStruck.length > 0 ? stillStruck : undefined,
      not_data: kinds[at],
    };
  });
}
