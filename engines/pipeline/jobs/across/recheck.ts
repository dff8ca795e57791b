// A signed run, checked again against the deliveries that are accepted now. Nothing of it is kept.

import { createHash } from 'node:crypto';
import type { BlobRef } from '../../../../domain/files/files.ts';
import type { RunInput } from '../../../../domain/run/stage-work.ts';
import type { Comparison } from '../../../../domain/session/slot.ts';
import type { JobContext } from '../../../base/job/index.ts';
import { type ArtifactStore, linesIn, loadManifest, readFindingGroups } from '../../package/index.ts';
import { runAll, sessionPass } from '../../steps/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { overlay } from '../overlay.ts';

export interface Rechecked {
  /** The rules whose findings are no longer those that were signed. */
  changed: string[];
  /** A document would have to be read again, as after a change of the model, so nothing is known. */
  awaits_model?: true;
  compared_with?: Comparison;
}

export async function recheck(dependencies: Dependencies, input: RunInput, context: JobContext): Promise<Rechecked> {
  const { unwritten, artifactStore } = overlay(await dependencies.storage(), input.session);
  try {
    const pass = await sessionPass(unwritten, input, { context, modelName: dependencies.model?.name });
    const stages = await runAll(pass);
    if (pass.awaitsModel) return { awaits_model: true, changed: [] };
    const signed = await findingsByRule(artifactStore, input.manifest!);
    const now = await findingsByRule(artifactStore, Object.values(stages).at(-1)!.manifest);
    const changed = [...new Set([...signed.keys(), ...now.keys()])].filter(
      (rule) => signed.get(rule) !== now.get(rule),
    );
    return { changed, compared_with: stages.checked?.compared_with };
  } finally {
    await artifactStore.discard();
  }
}

/** A hash of each rule's findings. What is usual moves a little with every delivery, so only that it is unusual counts. */
async function findingsByRule(artifactStore: ArtifactStore, manifest: BlobRef): Promise<Map<string, string>> {
  const { tasks } = await loadManifest(artifactStore, manifest);
  const hashes = new Map<string, string>();
  for (const group of await readFindingGroups(artifactStore, tasks)) {
    const { rule, count } = group;
    const hash = createHash('sha256').update(`${hashes.get(rule)} ${count}`);
    if (rule !== 'history.unusual') for await (const lines of linesIn([group])) hash.update(lines);
    hashes.set(rule, hash.digest('hex'));
  }
  return hashes;
}
