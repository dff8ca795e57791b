// What can be asked of the pipeline, whether the package lies in the store or in a folder.
import { AUTOMATIC_STAGES, type AutomaticStage } from '../../domain/finding.ts';
import type { StageResult } from '../../domain/stage-work.ts';
import { advance, isAfter, recordFault, reuse } from './advance.ts';
import { conclude, hasEnded } from './conclude.ts';
import type { Run } from './run.ts';

export type StageResults = Partial<Record<AutomaticStage, StageResult>>;

/** The earliest stage whose work is missing, failed, stale or damaged. */
export async function planRun(run: Run): Promise<AutomaticStage | null> {
  for (const stage of AUTOMATIC_STAGES) if (!(await reuse(run, stage))) return stage;
  return null;
}

export async function runStage(run: Run, stage: AutomaticStage, force = false): Promise<StageResult> {
  for (const each of AUTOMATIC_STAGES) if (!isAfter(each, stage)) await advance(run, each, force && each === stage);
  if (run.awaitsModel && stage !== 'parsed')
    throw new Error("The model's replies no longer hold. Run the session again");
  return conclude(run, stage);
}

/** Ends a run with a fault in a stage, keeping whatever work before it still holds. */
export async function failStage(run: Run, stage: AutomaticStage, code: string, message: string): Promise<StageResult> {
  for (const each of AUTOMATIC_STAGES) if (isAfter(each, stage) || !(await reuse(run, each))) break;
  run.awaitsModel = false;
  await recordFault(run, stage, code, message);
  return conclude(run, stage);
}

/** Every stage up to the first that fails, or those before a given one. */
export async function runAll(run: Run, before?: AutomaticStage): Promise<StageResults> {
  const results: StageResults = {};
  for (const stage of AUTOMATIC_STAGES) {
    if (stage === before) break;
    await advance(run, stage);
    results[stage] = await conclude(run, stage);
    if (run.awaitsModel || hasEnded(run, stage)) break;
  }
  return results;
}
