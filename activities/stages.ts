// The automatic stages. Each is one job in the pool, under a name of its own in Temporal's history.
import { ApplicationFailure } from '@temporalio/activity';
import type { StageInput } from '../domain/stage-work.ts';
import type { Model } from '../engines/documents/index.ts';
import type { RunJob } from '../engines/jobs/index.ts';
import type { Store } from '../engines/package/index.ts';
import { attended } from './attended.ts';

export interface StageMeans {
  store: Store;
  run: RunJob;
  model?: Model;
}

export function stageActivities({ store, run, model }: StageMeans) {
  const stage = (input: StageInput, bytes: number) => attended((job) => run('stage', input, { ...job, bytes }));
  return {
    plan: (input: StageInput, bytes: number) => attended((job) => run('plan', input, { ...job, bytes })),
    parse: stage,
    translate: stage,
    validate: stage,
    recordFault: (input: StageInput & { code: string; message: string }) => attended((job) => run('fail', input, job)),

    extract: (input: StageInput) =>
      attended(async ({ signal, onProgress }) => {
        if (!model)
          throw ApplicationFailure.nonRetryable('Set WAYBILL_MODEL on every worker, then run again.', 'model.unset');
        const { extract } = await import('../engines/pipeline/index.ts');
        return extract(store, input, { model, signal, progress: onProgress });
      }),
  };
}
