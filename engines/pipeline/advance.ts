// Walks the table of steps. Every walk starts at the top and reuses what holds, so a stale artifact is never built on.
import pLimit from 'p-limit';
import { AUTOMATIC_STAGES, type AutomaticStage } from '../../domain/finding.ts';
import {
  ENGINE_VERSION,
  MANIFEST_FORMAT,
  type Manifest,
  rankOf,
  readState,
  type TaskRecord,
} from '../package/index.ts';
import { perform, reusable, type Target } from './perform.ts';
import type { Delivery, Run, Task } from './run.ts';
import { STEPS } from './steps.ts';

/** Tasks overlap while they wait for the disk or the model, which has a limit of its own. */
const TASKS_AT_ONCE = 16;

export const isAfter = (stage: TaskRecord['stage'], other: AutomaticStage) =>
  stage === 'exported' || AUTOMATIC_STAGES.indexOf(stage) > AUTOMATIC_STAGES.indexOf(other);

export function startRun(delivery: Delivery, last?: Manifest): Run {
  const prior = new Map([...(last?.earlier ?? []), ...(last?.tasks ?? [])].map((task) => [task.id, task]));
  return {
    ...delivery,
    tasks: [],
    prior,
    inMemory: new Map(),
    usage: { calls: 0, input_tokens: 0, output_tokens: 0 },
    awaitsModel: false,
  };
}

export const manifestOf = ({ contract, files, tasks }: Run): Manifest => ({
  format: MANIFEST_FORMAT,
  engine: ENGINE_VERSION,
  contract: { name: contract.name, version: contract.version },
  files,
  tasks,
});

function* stepsOf(run: Run, stage: AutomaticStage) {
  for (const [name, step] of Object.entries(STEPS)) {
    const state = name === 'rules' ? undefined : (name as Target['state']);
    if (step.stage === stage && step.guard(run)) yield { rounds: step.rounds, target: { stage, state } };
  }
}

/** Does the work of one stage, whose earlier stages this run has been through. */
export async function advance(run: Run, stage: AutomaticStage, force = false): Promise<void> {
  for (const { rounds, target } of stepsOf(run, stage)) {
    const before = run.tasks.length;
    for (const round of rounds) await complete(run, await round(run), target, force);
    await checkMoved(run, run.tasks.slice(before), target);
  }
}

export async function complete(run: Run, tasks: Task[], target: Target, force = false): Promise<void> {
  const recordOf = async (task: Task) =>
    (force && task.repeatable ? undefined : await reusable(run, task)) ?? perform(run, task, target);
  const records = await pLimit(Math.max(TASKS_AT_ONCE, run.asking?.model.concurrency ?? 0)).map(tasks, recordOf);
  run.tasks.push(...records);
}

/** Takes over a stage's earlier work if all of it still holds, and says whether it did. */
export async function reuse(run: Run, stage: AutomaticStage): Promise<boolean> {
  for (const { rounds } of stepsOf(run, stage)) {
    for (const round of rounds) {
      for (const task of await round(run)) {
        const record = await reusable(run, task);
        if (!record) return false;
        run.tasks.push(record);
      }
    }
  }
  return !run.awaitsModel;
}

/** The postcondition of every step: read again from its files, the package has reached the step's state. */
async function checkMoved(run: Run, records: TaskRecord[], { stage, state }: Target): Promise<void> {
  const done = records.filter((record) => record.state !== undefined && record.errors === 0);
  // The delivery as a whole is only as far as its files, which answer for themselves.
  for (const { folder } of done.filter((record) => record.folder !== undefined || stage !== 'parsed')) {
    const reached = await readState(run.shelf, manifestOf(run), folder);
    if (rankOf(reached) >= rankOf(state!)) continue;
    const message = `State stuck at ${reached}. No transition was made.`;
    return recordFault(run, stage as AutomaticStage, 'package.stuck', message);
  }
}

/** Records a failure that is no fault of the data as an error of the stage. */
export async function recordFault(run: Run, stage: AutomaticStage, code: string, message: string): Promise<void> {
  const act: Task['act'] = async ({ report }) => report({ stage, rule: code, severity: 'error', message });
  run.tasks.push(await perform(run, { id: `fault-${run.tasks.length}`, inputs: [], settings: null, act }, { stage }));
}
