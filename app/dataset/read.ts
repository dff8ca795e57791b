// Looking at a dataset: its tables, a page of rows, and the answer to SQL.
import pLimit, { type LimitFunction } from 'p-limit';
import type { RowChoice } from '../../domain/dataset/dataset.ts';
import { CodedError } from '../../domain/errors.ts';
import { type DatasetTable, rowCount, sqlType } from '../../engines/output/dataset/index.ts';
import { runToFile } from '../json-file.ts';
import type { DatasetDependencies } from './dependencies.ts';
import { emptySlots } from './missing.ts';
import { jobOn, withDataset } from './open.ts';
import type { Selection } from './selection.ts';

const columnsOf = ({ columns }: DatasetTable) =>
  columns.map(({ name, field, type, description }) => ({
    name,
    field,
    kind: type.kind,
    type: sqlType(type) ?? 'VARCHAR',
    description,
  }));

export const describeDataset = (dependencies: DatasetDependencies, selection: Selection, signal?: AbortSignal) =>
  withDataset(dependencies, selection, signal, async ({ tables, deliveries, purged }) => {
    return {
      tables: tables.map((table) => ({
        name: table.name,
        entity: table.entity,
        description: table.description,
        rows: rowCount(table),
        columns: columnsOf(table),
      })),
      deliveries: deliveries.length,
      unplaced: selection.contract.period ? deliveries.filter(({ period }) => period === null).length : 0,
      missing: (await emptySlots(dependencies, selection)).length,
      purged: purged.length,
    };
  });

export function tableNamed(tables: DatasetTable[], name: string): DatasetTable {
  const table = tables.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (!table) throw new CodedError('not-found', `The dataset has no table ${name}.`);
  return table;
}

export const datasetRows = (
  dependencies: DatasetDependencies,
  selection: Selection,
  { table: name, ...page }: RowChoice & { table: string; offset: number; limit: number },
  signal?: AbortSignal,
) =>
  withDataset(dependencies, selection, signal, async ({ tables }) => {
    const table = tableNamed(tables, name);
    const { input, options } = jobOn(dependencies, [table], signal);
    const found = await dependencies.pool.run('datasetRows', { ...page, ...input }, options);
    return { ...found, columns: columnsOf(table) };
  });

const turns = new WeakMap<object, LimitFunction>();

/** SQL can take long on the smallest table, so it leaves a process of the pool free for deliveries. */
export function queryDataset(
  dependencies: DatasetDependencies,
  selection: Selection,
  query: { sql: string; limit?: number },
  signal?: AbortSignal,
) {
  const { pool } = dependencies;
  const inTurn = turns.get(pool) ?? pLimit(Math.max(pool.size - 1, 1));
  turns.set(pool, inTurn);
  return withDataset(dependencies, selection, signal, ({ tables }) => {
    const { input } = jobOn(dependencies, tables);
    return inTurn(() => runToFile(pool.run, 'datasetQuery', { ...query, ...input }, { signal }));
  });
}
