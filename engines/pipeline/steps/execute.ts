import { sha256 } from '../../base/hash/index.ts';
import {
  type Artifact,
  areIntact,
  ENGINE_VERSION,
  FindingsWriter,
  findingsNames,
  isRemakeable,
  type TaskRecord,
} from '../package/index.ts';
import type { Pass, Task, TaskOutput } from './pass.ts';

export type Target = Pick<TaskRecord, 'stage' | 'state'>;

const inputsOf = (task: Task) => Object.fromEntries(task.inputs.map(({ name, sha256 }) => [name, sha256]));

const fingerprintOf = (task: Task, settings = task.settings) =>
  sha256(JSON.stringify([task.version ?? ENGINE_VERSION, inputsOf(task), settings]));

/** The record of a task's earlier work, if that work still holds. */
export async function reusable(pass: Pass, task: Task): Promise<TaskRecord | undefined> {
  const prior = pass.prior.get(task.id);
  const held = [task.settings, ...(task.alsoHeld ?? [])];
  const isSame = prior?.errors === 0 && held.some((settings) => prior.fingerprint === fingerprintOf(task, settings));
  return isSame && (await areIntact(pass.artifactStore, prior)) ? prior : undefined;
}

export async function executeTask(pass: Pass, task: Task, { stage, state }: Target): Promise<TaskRecord> {
  const findings = new FindingsWriter();
  const artifacts: (Artifact | Promise<Artifact>)[] = [];
  const put: TaskOutput['put'] = (name, content) => {
    const writing = pass.artifactStore.put(name, content, { remakeable: isRemakeable(name), forManifest: true });
    // A failure is raised below, when the task has ended; until then it must not count as unhandled.
    writing.catch(() => {});
    artifacts.push(writing);
  };
  const summary = await task.act({
    put,
    keep: (artifact) => artifacts.push(artifact),
    report: (finding) => findings.add(finding),
    errors: () => findings.errors,
  });
  const { errors, warnings } = findings;
  if (errors + warnings > 0) {
    const { blocks, index } = findings.finish();
    put(findingsNames(task.id).blocks, blocks);
    put(findingsNames(task.id).index, JSON.stringify(index));
  }
  return {
    id: task.id,
    stage,
    state: task.preparatory ? undefined : state,
    folder: task.folder,
    fingerprint: fingerprintOf(task),
    inputs: inputsOf(task),
    artifacts: await Promise.all(artifacts),
    errors,
    warnings,
    summary,
  };
}
