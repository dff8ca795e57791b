// The jobs behind the mapping page.

import type { MappingDraft, MappingView, TableMapping } from '../../../../domain/profile/mapping-view.ts';
import type { Proposal } from '../../../../domain/profile/proposal.ts';
import type { JobContext } from '../../../base/job/index.ts';
import { askForColumns } from '../../../read/propose/index.ts';
import { offered, settledIn } from '../../steps/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { type MappingJob, openRun, tableNamed, tablesOf } from './tables.ts';
import { tried } from './tried.ts';
import { tableMapping } from './view.ts';

export type { MappingJob } from './tables.ts';

export interface DraftJob extends MappingJob {
  draft: MappingDraft;
}

export async function mappingView(
  dependencies: Dependencies,
  job: MappingJob,
  context: JobContext,
): Promise<MappingView> {
  const run = await openRun(dependencies, job, context);
  const tables: TableMapping[] = [];
  for (const table of tablesOf(run)) tables.push(await tableMapping(run, table));
  return { tables };
}

export async function mappingPreview(
  dependencies: Dependencies,
  job: DraftJob,
  context: JobContext,
): Promise<TableMapping> {
  const run = await openRun(dependencies, job, context);
  const { table, ...choices } = job.draft;
  return tableMapping(run, tableNamed(run, table), choices);
}

/** `failure` is the model's cause, or `not-set`. */
export async function mappingAsk(
  dependencies: Dependencies,
  job: DraftJob,
  context: JobContext,
): Promise<{ proposals: Proposal[] } | { failure: string }> {
  const { model } = dependencies;
  if (!model) return { failure: 'not-set' };
  const run = await openRun(dependencies, job, context);
  const { table, ...choices } = job.draft;
  const { opened, read } = await tried(run, tableNamed(run, table), choices);
  if (!opened || !read) return { proposals: [] };
  const { signal } = new AbortController();
  const answer = await askForColumns(model, offered(opened.table, read.bound), read.source, signal, {
    settled: settledIn(read.bound),
  });
  return answer.kind === 'failure' ? { failure: answer.cause } : { proposals: answer.proposals };
}
