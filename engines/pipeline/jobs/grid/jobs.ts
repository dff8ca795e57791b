import type { Dependencies } from '../dependencies.ts';
import type { IndexJob, PageJob, RowsJob, TableJob } from './tables.ts';

const tables = () => import('./tables.ts');

export const gridJobs = (dependencies: Dependencies) => ({
  gridColumns: async (input: TableJob) => (await tables()).columns(dependencies, input),
  gridIndex: async (input: IndexJob) => (await tables()).index(dependencies, input),
  gridPage: async (input: PageJob) => (await tables()).page(dependencies, input),
  gridRows: async (input: RowsJob) => ({ rows: await (await tables()).rows(dependencies, input) }),
});
