// How far a package got is read from its files: the manifest says what to look for, and proves nothing by itself.

import { type ArtifactStore, isIntact } from './artifact-store.ts';
import { ARTIFACT_STATES, type ArtifactState, artifactsOf, type Manifest, type TaskRecord } from './manifest.ts';

export const rankOf = (state: ArtifactState) => ARTIFACT_STATES.indexOf(state);

const GRAPH_STATES = ARTIFACT_STATES.slice(rankOf('translated'));

export async function areIntact(artifactStore: ArtifactStore, task: TaskRecord): Promise<boolean> {
  for (const artifact of task.artifacts) if (!(await isIntact(artifactStore, artifact))) return false;
  return true;
}

/** The state of the package or, given a folder, of the one delivered file in it. */
export async function readState(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  folder?: string,
): Promise<ArtifactState> {
  const artifacts = new Map(artifactsOf(manifest).map((artifact) => [artifact.name, artifact]));
  async function isEvidence(task: TaskRecord): Promise<boolean> {
    if (task.errors > 0) return false;
    for (const [name, sha256] of Object.entries(task.inputs)) {
      const input = artifacts.get(name);
      if (input?.sha256 !== sha256 || !(await isIntact(artifactStore, input))) return false;
    }
    return areIntact(artifactStore, task);
  }

  const fileState = async (of: string) => {
    let state: ArtifactState = 'undefined';
    for (const task of manifest.tasks.filter((each) => each.folder === of)) {
      // Other bytes in place of a delivered file are still a delivery, though nothing made from the first holds.
      if (!(await isEvidence(task)))
        return task.state === 'received' && (await isThere(artifactStore, task)) ? 'received' : state;
      state = task.state ?? state;
    }
    return state;
  };
  if (folder !== undefined) return fileState(folder);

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

const isThere = async (artifactStore: ArtifactStore, { artifacts: [raw] }: TaskRecord) =>
  raw && (await artifactStore.find(raw)) !== undefined;
