// The rows that cannot stay when others are set aside: those that refer to their records, or are joined to them.

import { memoized } from '../../../domain/memoized.ts';
import type { AsideRow, Landing } from '../../../domain/mending/landing.ts';
import type { Code } from '../../../domain/profile/profile.ts';
import { IntList, lowerBound } from '../../base/compact/index.ts';
import type { JobContext } from '../../base/job/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { type Dataset, type Inputs, type InputTable, recordOf, tableAt, tableKey } from '../records/index.ts';
import { transform } from '../transform/index.ts';
import { eachOnce } from './land.ts';
import { parted, withEdits, withRows } from './tables.ts';
import type { Delivered } from './ties.ts';

const referredIn = ({ entities }: Contract) =>
  new Set(entities.flatMap(({ fields }) => fields.map(({ references }) => references)));

/** Whether anything can depend on a row of this source. */
function isDependedOn(contract: Contract, source: string): boolean {
  const referred = referredIn(contract);
  return contract.transformers.some(
    ({ from, to, joins }) => (from === source && referred.has(to)) || joins.some((join) => join.source === source),
  );
}

/** The contract with no fields but those that name a record, which are all that need to be worked out here. */
function linksOf(contract: Contract): Contract {
  const referred = referredIn(contract);
  const entities = contract.entities.map((entity) => {
    const key = referred.has(entity.name) ? entity.key : [];
    const fields = entity.fields.filter(({ name, references }) => references !== undefined || key.includes(name));
    return { ...entity, key, fields, unique: [] };
  });
  return { ...contract, entities };
}

/** Every row that is set aside, by folder: those of the landing, and all that depend on them however indirectly. */
export async function withDependants(
  contract: Contract,
  tables: Delivered[],
  landing: Landing,
  codes: Code[],
  context: Pick<JobContext, 'limited'>,
): Promise<Record<string, AsideRow[]>> {
  const aside = Object.fromEntries(
    tables.map(({ folder }) => [folder, [...(landing.tables[folder]?.set_aside ?? [])]]),
  );
  if (!tables.some(({ source, folder }) => aside[folder]!.length > 0 && isDependedOn(contract, source))) return aside;

  // The rows that go come last, so a key or a join falls to one of them only where no row that stays can take it.
  const halves = tables.map(({ table, folder }) => {
    const edited = withEdits(table(), landing.tables[folder]?.edits ?? []);
    const { listed, others } = parted(edited, aside[folder]!);
    return listed.length === 0
      ? [edited]
      : [others, listed].map((rows) => withRows(edited, rows, { sharesPools: true }));
  });
  const ordered = [...halves.map(([kept]) => kept!), ...halves.flatMap(([, gone]) => gone ?? [])];
  const graph = rowGraph(tables);
  const { dataset } = await transform(linksOf(contract), ordered, () => {}, context, codes, graph.addJoins);
  graph.addReferences(dataset);

  const seeds = tables.flatMap(({ folder }, at) =>
    aside[folder]!.map((row) => ({ folder, row, id: graph.idOf(at, row.row) })),
  );
  const isAside = new Set(seeds.map(({ id }) => id));
  for (const { folder, row: seed, id } of seeds) {
    const depends_on = seed.depends_on ?? { folder, row: seed.row };
    for (const open = [id]; open.length > 0; ) {
      for (const next of graph.dependantsOf(open.pop()!)) {
        if (isAside.has(next)) continue;
        isAside.add(next);
        open.push(next);
        const { table, row } = graph.rowOf(next);
        aside[tables[table]!.folder]!.push({ id: seed.id, row, depends_on });
      }
    }
  }
  return Object.fromEntries(Object.entries(aside).map(([folder, rows]) => [folder, eachOnce(rows)]));
}

/** Which row depends on which. The rows of all tables are numbered through, and each has a linked list of edges. */
function rowGraph(tables: Delivered[]) {
  const starts = [0];
  for (const { table } of tables) starts.push(starts.at(-1)! + (table().rows.at(-1) ?? 0) + 1);
  const startByKey = new Map(tables.map((table, at) => [tableKey(table), starts[at]!] as const).toReversed());
  const startOf = memoized((table: InputTable) => startByKey.get(tableKey(table))!);
  const firstEdges = new Int32Array(starts.at(-1)!).fill(-1);
  const [nextEdges, targets] = [new IntList(), new IntList()];
  function add(cause: number, dependant: number): void {
    nextEdges.push(firstEdges[cause]!);
    firstEdges[cause] = targets.length;
    targets.push(dependant);
  }
  return {
    idOf: (table: number, row: number) => starts[table]! + row,
    rowOf(id: number) {
      const table = lowerBound(starts.length, (at) => starts[at]!, id + 1) - 1;
      return { table, row: id - starts[table]! };
    },
    *dependantsOf(id: number) {
      for (let edge = firstEdges[id]!; edge >= 0; edge = nextEdges.at(edge)) yield targets.at(edge);
    },
    addJoins([own, ...joined]: Inputs): void {
      const start = startOf(own);
      for (const partner of joined) {
        for (const [at, row] of partner.rows.entries())
          if (row !== 0) add(startOf(tableAt(partner, at)) + row, start + own.rows[at]!);
      }
    },
    addReferences({ entities }: Dataset): void {
      const rowIds = entities.map(({ nodes, parts }) => {
        const ids = new Int32Array(nodes.length);
        for (const { first, inputs } of parts) {
          const start = startOf(inputs[0]!);
          ids.set(
            inputs[0]!.rows.map((row) => start + row),
            first,
          );
        }
        return ids;
      });
      for (const [at, { fields }] of entities.entries()) {
        for (const { references, values } of fields) {
          const target = entities.findIndex(({ entity }) => entity === references);
          if (target < 0) continue;
          values.forEach((node, record) => {
            const referred = recordOf(entities[target]!, node);
            if (referred >= 0) add(rowIds[target]![referred]!, rowIds[at]![record]!);
          });
        }
      }
    },
  };
}
