import { hasCode } from '../../domain/errors.ts';
import type { JobOptions } from '../../engines/base/job/index.ts';
import { type DatasetTable, datasetTables, rowCount } from '../../engines/output/dataset/index.ts';
import type { AcceptedDelivery, PurgedDelivery } from '../../storage/slots/index.ts';
import { outlineOf } from '../contracts/outline.ts';
import type { DatasetDependencies } from './dependencies.ts';
import { partsOf, ROW_BYTES } from './parts.ts';
import { deliveriesOf, type Selection } from './selection.ts';

export interface Dataset {
  tables: DatasetTable[];
  deliveries: AcceptedDelivery[];
  purged: PurgedDelivery[];
}

const TRIES = 3;

/** `use` is called again if a file has gone meanwhile, be it by a purge or by damage that making it again can mend. */
export async function withDataset<Result>(
  dependencies: DatasetDependencies,
  selection: Selection,
  signal: AbortSignal | undefined,
  use: (dataset: Dataset) => Promise<Result>,
): Promise<Result> {
  const contract = await outlineOf(dependencies.pool.run, selection.contract);
  let lost: string[] | undefined;
  for (let tried = 1; ; tried++) {
    try {
      const { deliveries, purged } = await deliveriesOf(dependencies, selection);
      const parts = await partsOf(dependencies, deliveries, { lost, signal });
      const placed = deliveries.map(({ session, supplier, period }) => ({
        session,
        supplier: supplier.name,
        period,
        part: parts.get(session)!,
      }));
      return await use({ tables: datasetTables(contract, placed), deliveries, purged });
    } catch (error) {
      if (!hasCode(error, 'package.damaged') || tried === TRIES) throw error;
      lost = (error as { sessions?: string[] }).sessions ?? lost;
    }
  }
}

/** What a job on these tables is given, and how it is run. */
export function jobOn({ config }: DatasetDependencies, tables: DatasetTable[], signal?: AbortSignal) {
  const options: JobOptions = { signal, bytes: tables.reduce((sum, table) => sum + rowCount(table), 0) * ROW_BYTES };
  return { input: { tables, memoryMb: config.pool.memoryMb }, options };
}
