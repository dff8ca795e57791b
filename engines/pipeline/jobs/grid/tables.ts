// The jobs behind the grid.
import type { BlobRef } from '../../../../domain/files/files.ts';
import type { GridFilter } from '../../../../domain/run/grid.ts';
import * as grid from '../../../output/grid/index.ts';
import { loadManifest } from '../../package/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { scratchFile } from '../scratch-file.ts';

export interface TableJob {
  session: string;
  manifest: BlobRef;
  folder: string;
}

export interface IndexJob extends TableJob {
  /** Without it, the index is of the whole table. */
  narrow?: { whole: string; filter: GridFilter };
}

export type PageJob = TableJob & { index: string; offset: number; limit: number };

export type RowsJob = TableJob & { rows: number[] };

/** Scrolling asks for many windows of one table, and its mendings need be read only for the first. */
let last: { key: string; table: WeakRef<grid.OpenTable> } | undefined;

async function opened(dependencies: Dependencies, { session, manifest, folder }: TableJob): Promise<grid.OpenTable> {
  const key = [session, manifest.sha256, folder].join();
  const known = last?.key === key ? last.table.deref() : undefined;
  if (known) return known;
  const artifactStore = (await dependencies.storage()).artifactsOf(session);
  const table = await grid.openTable(artifactStore, await loadManifest(artifactStore, manifest), folder);
  last = { key, table: new WeakRef(table) };
  return table;
}

export async function columns(dependencies: Dependencies, job: TableJob) {
  const table = await opened(dependencies, job);
  return grid.gridTable(table, await (await dependencies.storage()).openContract(table.manifest.contract));
}

/** Gives the path of a scratch file, which the caller removes. */
export async function index(dependencies: Dependencies, { narrow, ...job }: IndexJob): Promise<string> {
  const table = await opened(dependencies, job);
  const made = await (narrow ? grid.narrowedIndex(table, narrow.whole, narrow.filter) : grid.wholeIndex(table));
  return scratchFile(await dependencies.storage(), made);
}

export const page = async (dependencies: Dependencies, job: PageJob) =>
  grid.gridPage(await opened(dependencies, job), job.index, job.offset, job.limit);

export const rows = async (dependencies: Dependencies, job: RowsJob) =>
  grid.gridRows(await opened(dependencies, job), job.rows);
