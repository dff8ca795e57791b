// The CPU work that runs in the pool. Each job loads its engines when it first runs.
import type { JobContext, Pool } from '../pool/index.ts';
import type { ShaclInput } from '../rdf-check/index.ts';
import type { BacktestJob } from './backtest.ts';
import type { CheckInput } from './check.ts';
import type { ExportJob } from './export.ts';
import type { Means } from './means.ts';
import type { CompareJob, FeedbackJob } from './reports.ts';
import { stageJobs } from './stages.ts';

export type { CheckResult } from './check.ts';
export { quickCheck } from './quick-check.ts';

export const createJobs = (means: Means) => ({
  ...stageJobs(means),
  backtest: async (input: BacktestJob, context: JobContext) =>
    (await import('./backtest.ts')).backtest(means, input, context),
  feedback: async (input: FeedbackJob) => (await import('./reports.ts')).feedback(means, input),
  compare: async (input: CompareJob) => (await import('./reports.ts')).compare(means, input),
  export: async (input: ExportJob) => (await import('./export.ts')).exportSession(means, input),
  check: async (input: CheckInput, context: JobContext) => (await import('./check.ts')).check(means, input, context),
  shacl: async (input: ShaclInput, context: JobContext) =>
    (await import('../rdf-check/index.ts')).validateFiles(input, context),
});

export type Jobs = ReturnType<typeof createJobs>;

export type RunJob = Pool<Jobs>['run'];
