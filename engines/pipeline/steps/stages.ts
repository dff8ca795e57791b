// What can be asked of the pipeline, whether the package lies in the store or in a folder.
import { AUTOMATIC_STAGES, type AutomaticStage } from '../../../domain/run/finding.ts';
import type { StageResult } from '../../../domain/run/stage-work.ts';
import { advance, complete, isAfter, recordFault, reuse } from './advance.ts';
import { conclude, hasEnded } from './conclude.ts';
import { leaveInMemory, type Pass } from './pass.ts';
import { lacksTurtle, turtleTasks } from './turtle.ts';

export type StageResults = Partial<Record<AutomaticStage, StageResult>>;

/** The earliest stage whose work is missing, failed, stale or damaged. */
export async function earliestStale(pass: Pass): Promise<AutomaticStage | null> {
  for (const stage of AUTOMATIC_STAGES) if (!(await reuse(pass, stage))) return stage;
  return null;
}

/** A run that ends without having been through its checks still leaves its graph as Turtle. */
async function finish(pass: Pass, stage: AutomaticStage): Promise<StageResult> {
  if (hasEnded(pass, stage) && (await lacksTurtle(pass)))
    await complete(pass, turtleTasks(pass), { stage: 'checked', state: 'translated' });
  return conclude(pass, stage);
}

export async function runStage(pass: Pass, stage: AutomaticStage, force = false): Promise<StageResult> {
  for (const each of AUTOMATIC_STAGES) if (!isAfter(each, stage)) await advance(pass, each, force && each === stage);
  if (pass.awaitsModel && stage !== 'parsed')
    throw new Error("The model's replies no longer hold. Run the session again");
  leaveInMemory(pass);
  return finish(pass, stage);
}

/** Ends a run with a fault in a stage, keeping whatever work before it still holds. */
export async function failStage(
  pass: Pass,
  stage: AutomaticStage,
  code: string,
  message: string,
): Promise<StageResult> {
  for (const each of AUTOMATIC_STAGES) if (isAfter(each, stage) || !(await reuse(pass, each))) break;
  pass.awaitsModel = false;
  await recordFault(pass, stage, code, message);
  // Any other fault, such as a lack of memory or disk, might strike again while the Turtle is written.
  return code === 'limit.time' ? finish(pass, stage) : conclude(pass, stage);
}

/** Every stage up to the first that fails, or those before a given one. */
export async function runAll(pass: Pass, before?: AutomaticStage): Promise<StageResults> {
  const results: StageResults = {};
  for (const stage of AUTOMATIC_STAGES) {
    if (stage === before) break;
    await advance(pass, stage);
    results[stage] = await finish(pass, stage);
    if (pass.awaitsModel || hasEnded(pass, stage)) break;
  }
  return results;
}
