import { rowIndex } from '../../../app/grid/indexes.ts';
import { runToFile } from '../../../app/json-file.ts';
import { totalBytes } from '../../../domain/files/files.ts';
import type { GridFilter } from '../../../domain/run/grid.ts';
import { hasTable, spotIn } from '../../../engines/output/grid/index.ts';
import type { Call, Handlers } from '../context.ts';
import { found } from '../problem.ts';
import { packageOf } from './package.ts';

async function tableOf(call: Call<{ folder: string }>) {
  const { folder } = call.input;
  const { session, blob, manifest } = await packageOf(call);
  const stored = found(blob && hasTable(manifest, folder) ? blob : undefined, `table in ${folder} that could be read`);
  const table = { session: session.id, manifest: stored, folder };
  const bytes = totalBytes(manifest.files);
  return { table, indexOf: (filter: GridFilter) => rowIndex(call.api.pool.run, table, filter, bytes) };
}

// Scrolling gives up many requests, and stopping a job ends its process. So these short jobs are left to finish.
export const gridHandlers = {
  getTable: async (call) => call.api.pool.run('gridColumns', (await tableOf(call)).table),

  async listRows(call) {
    const { table, indexOf } = await tableOf(call);
    const { offset, limit } = call.input;
    return runToFile(call.api.pool.run, 'gridPage', { ...table, index: await indexOf(call.input), offset, limit });
  },

  async findRow(call) {
    const { indexOf } = await tableOf(call);
    return { place: spotIn(await indexOf(call.input), call.input) ?? null };
  },

  async readRows(call) {
    const { table } = await tableOf(call);
    return runToFile(call.api.pool.run, 'gridRows', { ...table, rows: call.input.rows });
  },
} satisfies Partial<Handlers>;
