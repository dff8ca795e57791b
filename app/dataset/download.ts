import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Keys } from '../../adapters/identity/index.ts';
import type { DatasetFormat, RowChoice } from '../../domain/dataset/dataset.ts';
import { archiveOf, type DatasetClaims } from '../../engines/output/export/index.ts';
import type { DatasetDependencies } from './dependencies.ts';
import { emptySlots } from './missing.ts';
import { jobOn, withDataset } from './open.ts';
import { tableNamed } from './read.ts';
import type { Selection } from './selection.ts';

/** The signed Data Package as a ZIP archive. Its files are removed when the stream closes. */
export const packageArchive = (
  dependencies: DatasetDependencies & { keys: Pick<Keys, 'signingKey'> },
  selection: Selection,
  format: DatasetFormat,
  signal?: AbortSignal,
) =>
  withDataset(dependencies, selection, signal, async (dataset) => {
    const { contract, supplier, period, asOf } = selection;
    const claims: DatasetClaims = {
      created: new Date().toISOString(),
      contract: { name: contract.name, version: contract.version },
      selection: { supplier: supplier?.name ?? null, period: period ?? null, as_of: asOf ?? null },
      deliveries: dataset.deliveries.map(({ manifest: _manifest, contract: { version }, ...each }) => ({
        ...each,
        supplier: each.supplier.name,
        contract_version: version,
      })),
      missing: await emptySlots(dependencies, selection),
      purged: dataset.purged.map((each) => ({ ...each, supplier: each.supplier.name })),
    };
    const { input, options } = jobOn(dependencies, dataset.tables, signal);
    const signingKey = await dependencies.keys.signingKey();
    const { folder, names } = await dependencies.pool.run(
      'datasetPackage',
      { ...input, format, claims, signingKey },
      options,
    );
    const archive = await archiveOf(
      names.map((name) => ({ name, content: join(folder, name) })),
      claims.created,
    );
    // What cannot be removed now is swept with the other scratch files.
    return archive.on('close', () => rm(folder, { recursive: true, force: true }).catch(() => {}));
  });

/** Some rows of one table, in a scratch file that the caller removes. */
export const tableFile = (
  dependencies: DatasetDependencies,
  selection: Selection,
  { table: name, format, ...choice }: RowChoice & { table: string; format: DatasetFormat },
  signal?: AbortSignal,
) =>
  withDataset(dependencies, selection, signal, async ({ tables }) => {
    const table = tableNamed(tables, name);
    const { input, options } = jobOn(dependencies, [table], signal);
    const path = await dependencies.pool.run('datasetTable', { ...input, format, choice }, options);
    return { name: `${table.resource}.${format}`, path };
  });
