// How far a package got is read from its files: the manifest says what to look for, and proves nothing by itself.

import { groupBy } from '../../../domain/group-by.ts';
import { type ArtifactStore, isIntact } from './artifact-store.ts';
import { ARTIFACT_STATES, type ArtifactState, artifactsOf, type Manifest, type TaskRecord } from './manifest.ts';

export const rankOf = (state: ArtifactState) => ARTIFACT_STATES.indexOf(state);

const GRAPH_STATES = ARTIFACT_STATES.slice(rankOf('translated'));

export async function areIntact(artifactStore: ArtifactStore, task: TaskRecord): Promise<boolean> {
  for (const artifact of task.artifacts) if (!(await isIntact(artifactStore, artifact))) return false;
  return true;
}

/** Looks at the files of a package. It indexes the manifest once, however many folders it is asked about. */
function evidenceIn(artifactStore: ArtifactStore, manifest: Manifest) {
  const artifacts = new Map(artifactsOf(manifest).map((artifact) => [artifact.name, artifact]));
  const byFolder = groupBy(manifest.tasks, ({ folder }) => folder);
  async function isEvidence(task: TaskRecord): Promise<boolean> {
    if (task.errors > 0) return false;
    for (const [name, sha256] of Object.entries(task.inputs)) {
      const input = artifacts.get(name);
      if (input?.sha256 !== sha256 || !(await isIntact(artifactStore, input))) return false;
    }
    return areIntact(artifactStore, task);
  }

  /** A further sheet of a workbook has the delivered file as its input. */
  async function hasRaw(task: TaskRecord): Promise<boolean> {
    const raw = task.artifacts[0] ?? artifacts.get(Object.keys(task.inputs)[0] ?? '');
    return raw !== undefined && (await artifactStore.find(raw)) !== undefined;
  }

  async function fileState(folder: string): Promise<ArtifactState> {
    let state: ArtifactState = 'undefined';
    for (const task of byFolder.get(folder) ?? []) {
      // Other bytes in place of a delivered file are still a delivery, though nothing made from the first holds.
      if (!(await isEvidence(task))) return task.state === 'received' && (await hasRaw(task)) ? 'received' : state;
      state = task.state ?? state;
    }
    return state;
  }
  return { isEvidence, fileState };
}

/** Gives the state of the one delivered file in a folder. */
export const fileStates = (artifactStore: ArtifactStore, manifest: Manifest) =>
  evidenceIn(artifactStore, manifest).fileState;

export async function readState(artifactStore: ArtifactStore, manifest: Manifest): Promise<ArtifactState> {
  const { isEvidence, fileState } = evidenceIn(artifactStore, manifest);
  let state: ArtifactState = manifest.files.length > 0 ? 'parsed' : 'undefined';
  const ofDelivery = manifest.tasks.filter((task) => task.folder === undefined);
  if (ofDelivery.some((task) => task.state === 'received' && task.errors > 0)) state = least(state, 'received');
  for (const each of new Set(manifest.tasks.flatMap((task) => task.folder ?? []))) {
    state = least(state, await fileState(each));
  }
  if (manifest.files.length > 0 && state !== 'parsed') return state;
  for (const next of GRAPH_STATES) {
    const task = ofDelivery.findLast((each) => each.state === next);
    if (!task || !(await isEvidence(task))) break;
    state = next;
  }
  return state;
}

const least = (one: ArtifactState, other: ArtifactState) => (rankOf(one) <= rankOf(other) ? one : other);
