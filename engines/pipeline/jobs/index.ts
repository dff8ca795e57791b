// The CPU work that runs in the pool. Each job loads its engines when it first runs.

import type { RunInput } from '../../../domain/run/stage-work.ts';
import type { JobContext, JobRunner, JobTable } from '../../base/job/index.ts';
import type { ShaclInput } from '../../rdf/validate-files/index.ts';
import type { RemakeInput } from '../steps/index.ts';
import { acrossJobs } from './across/jobs.ts';
import { authoringJobs } from './authoring/jobs.ts';
import type { BacktestJob } from './backtest.ts';
import { browseJobs } from './browse.ts';
import { changeJobs } from './changes/jobs.ts';
import type { CheckInput } from './check.ts';
import type { CorrectionJob } from './correction.ts';
import { datasetJobs } from './dataset/jobs.ts';
import type { Dependencies } from './dependencies.ts';
import type { ExportJob } from './export.ts';
import { gridJobs } from './grid/jobs.ts';
import type { CodesJob } from './mapping/codes.ts';
import type { DraftJob, MappingJob } from './mapping/jobs.ts';
import type { RecognitionJob } from './mapping/recognise.ts';
import { mendingJobs } from './mending/jobs.ts';
import { pageJobs } from './pages/jobs.ts';
import type { CompareJob, FeedbackJob, FindingsCsvJob } from './reports.ts';
import { scratchFile } from './scratch-file.ts';
import { stageJobs } from './stages.ts';

export type { CheckResult } from './check.ts';

const mapping = () => import('./mapping/jobs.ts');

const jobsOf = (dependencies: Dependencies) => ({
  ...stageJobs(dependencies),
  ...datasetJobs(dependencies),
  ...mendingJobs(dependencies),
  ...gridJobs(dependencies),
  ...changeJobs(dependencies),
  ...authoringJobs(dependencies),
  ...acrossJobs(dependencies),
  ...pageJobs(dependencies),
  ...browseJobs(dependencies),
  backtest: async (input: BacktestJob, context: JobContext) =>
    (await import('./backtest.ts')).backtest(dependencies, input, context),
  needsModel: async (input: RunInput, context: JobContext) =>
    (await import('./backtest.ts')).needsModel(dependencies, input, context),
  mappingView: async (input: MappingJob, context: JobContext) =>
    (await mapping()).mappingView(dependencies, input, context),
  mappingPreview: async (input: DraftJob, context: JobContext) =>
    (await mapping()).mappingPreview(dependencies, input, context),
  mappingAsk: async (input: DraftJob, context: JobContext) =>
    (await mapping()).mappingAsk(dependencies, input, context),
  checkCodes: async (input: CodesJob) => (await import('./mapping/codes.ts')).checkCodes(dependencies, input),
  storeCorrection: async (input: CorrectionJob) =>
    (await import('./correction.ts')).storeCorrection(dependencies, input),
  sourcesByLayout: async (input: RecognitionJob, context: JobContext) =>
    (await import('./mapping/recognise.ts')).sourcesByLayout(dependencies, input, context),
  findingsCsv: async (input: FindingsCsvJob) => (await import('./reports.ts')).findingsAsCsv(dependencies, input),
  feedback: async (input: FeedbackJob, context: JobContext) =>
    (await import('./reports.ts')).feedback(dependencies, input, context),
  compare: async (input: CompareJob) => (await import('./reports.ts')).compare(dependencies, input),
  remake: async (input: RemakeInput, context: JobContext) =>
    (await import('../steps/index.ts')).remake(await dependencies.storage(), input, context),
  export: async (input: ExportJob) => (await import('./export.ts')).exportSession(dependencies, input),
  check: async (input: CheckInput, context: JobContext) =>
    (await import('./check.ts')).check(dependencies, input, context),
  shacl: async (input: ShaclInput, context: JobContext) =>
    (await import('../../rdf/validate-files/index.ts')).validateFiles(input, context),
});

export function createJobs(dependencies: Dependencies) {
  const jobs = jobsOf(dependencies);
  /** Writes another job's result, if it has one, to a scratch file, which the caller removes. */
  async function jsonFile({ job, input }: { job: string; input: unknown }, context: JobContext) {
    const result = await (jobs as JobTable)[job]!(input as never, context);
    if (result === undefined) return undefined;
    return scratchFile(await dependencies.storage(), JSON.stringify(result));
  }
  return { ...jobs, jsonFile };
}

export type Jobs = ReturnType<typeof createJobs>;

export type RunJob = JobRunner<Jobs>;
