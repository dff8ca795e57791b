// The automatic stages. Each is one job in the pool, under a name of its own in Temporal's history.

import { ApplicationFailure } from '@temporalio/activity';
import { withOthers } from '../app/across/index.ts';
import { outlineOf } from '../app/contracts/outline.ts';
import type { StageInput } from '../domain/run/stage-work.ts';
import type { RunJob } from '../engines/pipeline/jobs/index.ts';
import type { Model } from '../engines/read/documents/index.ts';
import { profileOf } from '../storage/profiles/index.ts';
import { sessionStorage } from '../storage/session-storage.ts';
import { deliveredBefore, loadSession, type Stores } from '../storage/sessions/index.ts';
import { waiversFor } from '../storage/waivers/index.ts';
import { withHeartbeat } from './heartbeat.ts';

export interface StageDependencies extends Stores {
  runJob: RunJob;
  model?: Model;
}

/** What the delivery is read by and compared with. It is looked up here, so that it does not enter history. */
async function withPrecedents<Input extends StageInput>({ store, db }: Stores, input: Input): Promise<Input> {
  const session = await loadSession(store, input.session);
  if (!session) return input;
  const amended = session.supersedes && (await loadSession(store, session.supersedes.session));
  return {
    ...input,
    delivered_before: await deliveredBefore(db, { ...session, files: input.files }),
    waivers: await waiversFor(db, { ...session, period: input.period }),
    profile: await profileOf(db, session),
    original: amended?.manifest ? { session: amended.id, manifest: amended.manifest } : undefined,
  };
}

export function stageActivities(dependencies: StageDependencies) {
  const { store, runJob, model } = dependencies;
  const stage = (input: StageInput, bytes: number) => withHeartbeat((job) => runJob('stage', input, { ...job, bytes }));
  return {
    plan: (input: StageInput, bytes: number) =>
      withHeartbeat(async (job) => runJob('plan', await withPrecedents(dependencies, input), { ...job, bytes })),
    parse: (input: StageInput, bytes: number) =>
      withHeartbeat(async (job) => runJob('stage', await withPrecedents(dependencies, input), { ...job, bytes })),
    translate: stage,
    validate: async (input: StageInput, bytes: number) => stage(await withOthers(dependencies, input), bytes),
    recordFault: (input: StageInput & { code: string; message: string }) =>
      withHeartbeat(async (job) => runJob('fail', await withPrecedents(dependencies, input), job)),

    extract: (input: StageInput) =>
      withHeartbeat(async ({ signal, onProgress }) => {
        if (!model)
          throw ApplicationFailure.nonRetryable('Set WAYBILL_MODEL on every worker, then run again.', 'model.unset');
        const { extract } = await import('../engines/pipeline/steps/index.ts');
        // This may be the API's process too, which loads no catalog. Asking the model takes none.
        const contract = { ...(await outlineOf(runJob, input.contract)), catalogs: [] };
        return extract({ ...sessionStorage(store), openContract: async () => contract }, input, {
          model,
          signal,
          progress: onProgress,
        });
      }),
  };
}
