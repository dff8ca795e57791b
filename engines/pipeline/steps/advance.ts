// Walks the table of steps. Every walk starts at the top and reuses what holds, so a stale artifact is never built on.
import pLimit from 'p-limit';
import type { BlobRef } from '../../../domain/files/files.ts';
import { NO_PROFILE } from '../../../domain/profile/merge.ts';
import { AUTOMATIC_STAGES, type AutomaticStage } from '../../../domain/run/finding.ts';
import {
  ENGINE_VERSION,
  fileStates,
  MANIFEST_FORMAT,
  type Manifest,
  rankOf,
  readState,
  type TaskRecord,
} from '../package/index.ts';
import { givenTables } from './delivery.ts';
import { executeTask, reusable, type Target } from './execute.ts';
import { mendingsIn, waiversIn } from './mended.ts';
import type { Delivery, Pass, Step, Task } from './pass.ts';
import { pinnedPart } from './profile.ts';
import { STEPS } from './steps.ts';

/** Tasks overlap while they wait for the disk or the model, which has a limit of its own. */
const TASKS_AT_ONCE = 16;

export const isAfter = (stage: TaskRecord['stage'], other: AutomaticStage) =>
  stage === 'exported' || AUTOMATIC_STAGES.indexOf(stage) > AUTOMATIC_STAGES.indexOf(other);

const numbered = (folder: string, blobs: BlobRef[]) =>
  blobs.map(({ sha256, bytes }, at) => ({ name: `${folder}/${at + 1}.json`, sha256, bytes }));

export function startPass(delivery: Delivery, last?: Manifest): Pass {
  const prior = new Map([...(last?.earlier ?? []), ...(last?.tasks ?? [])].map((task) => [task.id, task]));
  const { files, corrections, mappings = [], precedent } = delivery;
  const given = precedent?.given ?? last?.precedent?.given ?? (last ? givenTables(last) : []);
  const earlier = precedent?.delivered_before ?? last?.precedent?.delivered_before ?? {};
  const repeated = files.flatMap(({ sha256 }) => (earlier[sha256] ? [[sha256, earlier[sha256]]] : []));
  return {
    ...delivery,
    corrections: numbered('corrections', corrections),
    mappings: numbered('mappings', mappings),
    mendings: numbered('mendings', delivery.mendings ?? (last ? mendingsIn(last) : [])),
    waivers: delivery.waivers ?? (last ? waiversIn(last) : []),
    profile: delivery.profile ?? last?.profile ?? NO_PROFILE,
    precedent: { given, delivered_before: Object.fromEntries(repeated) },
    tasks: [],
    prior,
    inMemory: new Map(),
    usage: { calls: 0, input_tokens: 0, output_tokens: 0 },
    awaitsModel: false,
  };
}

export const manifestOf = ({ contract, files, round, precedent, profile, tasks }: Pass): Manifest => ({
  format: MANIFEST_FORMAT,
  engine: ENGINE_VERSION,
  contract: { name: contract.name, version: contract.version },
  files,
  round: round || undefined,
  precedent,
  profile: pinnedPart(profile, { files, tasks }),
  tasks,
});

function* stepsOf(pass: Pass, stage: AutomaticStage) {
  for (const step of STEPS) if (step.stage === stage && step.guard(pass)) yield step;
}

/** Does the work of one stage, whose earlier stages this pass has been through. */
export async function advance(pass: Pass, stage: AutomaticStage, force = false): Promise<void> {
  for (const step of stepsOf(pass, stage)) {
    const before = pass.tasks.length;
    await takeStep(pass, step, force);
    await checkMoved(pass, pass.tasks.slice(before), step);
  }
}

async function takeStep(pass: Pass, { stage, state, rounds, background }: Step, force: boolean): Promise<void> {
  const beside = background?.(pass) ?? [];
  const ending = recordsOf(pass, beside, { stage, state }, force);
  // A round can keep this thread busy for seconds, in which nothing else would get started.
  await Promise.race([ending, Promise.all(beside.map(({ handedOver }) => handedOver))]);
  try {
    for (const round of rounds)
      await complete(pass, await round(pass), background ? { stage } : { stage, state }, force);
  } finally {
    // No work outlives its job, even one that has failed.
    await ending.catch(() => {});
  }
  pass.tasks.push(...(await ending));
}

async function recordsOf(pass: Pass, tasks: Task[], target: Target, force: boolean): Promise<TaskRecord[]> {
  if (tasks.length === 0) return [];
  const recordOf = async (task: Task) =>
    (force && task.repeatable ? undefined : await reusable(pass, task)) ?? executeTask(pass, task, target);
  return pLimit(Math.max(TASKS_AT_ONCE, pass.asking?.model.concurrency ?? 0)).map(tasks, recordOf);
}

export async function complete(pass: Pass, tasks: Task[], target: Target, force = false): Promise<void> {
  pass.tasks.push(...(await recordsOf(pass, tasks, target, force)));
}

/** Takes over a stage's earlier work if all of it still holds, and says whether it did. */
export async function reuse(pass: Pass, stage: AutomaticStage): Promise<boolean> {
  for (const { rounds, background } of stepsOf(pass, stage)) {
    for (const round of background ? [...rounds, background] : rounds) {
      for (const task of await round(pass)) {
        const record = await reusable(pass, task);
        if (!record) return false;
        pass.tasks.push(record);
      }
    }
  }
  return !pass.awaitsModel;
}

/** The postcondition of every step: read again from its files, the package has reached the step's state. */
async function checkMoved(pass: Pass, records: TaskRecord[], { stage, state }: Step): Promise<void> {
  const done = records.filter((record) => record.state !== undefined && record.errors === 0);
  const manifest = manifestOf(pass);
  const fileState = fileStates(pass.artifactStore, manifest);
  // The delivery as a whole is only as far as its files, which answer for themselves.
  for (const { folder } of done.filter((record) => record.folder !== undefined || stage !== 'parsed')) {
    const reached = await (folder === undefined ? readState(pass.artifactStore, manifest) : fileState(folder));
    if (rankOf(reached) >= rankOf(state)) continue;
    const message = `State stuck at ${reached}. No transition was made.`;
    return recordFault(pass, stage, 'package.stuck', message);
  }
}

/** Records a failure that is no fault of the data as an error of the stage. */
export async function recordFault(pass: Pass, stage: AutomaticStage, code: string, message: string): Promise<void> {
  const act: Task['act'] = async ({ report }) => report({ stage, rule: code, severity: 'error', message });
  pass.tasks.push(
    await executeTask(pass, { id: `fault-${pass.tasks.length}`, inputs: [], settings: null, act }, { stage }),
  );
}
