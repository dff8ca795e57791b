// Makes the dropped artifacts of a superseded run again, from what its manifest has pinned.
import { CodedError } from '../../../domain/errors.ts';
import type { BlobRef } from '../../../domain/files/files.ts';
import { AUTOMATIC_STAGES } from '../../../domain/run/finding.ts';
import type { JobContext } from '../../base/job/index.ts';
import { artifactsOf, ENGINE_VERSION, loadManifest, type SessionStorage } from '../package/index.ts';
import { advance, complete, manifestOf, startPass } from './advance.ts';
import { CORRECTIONS, mappingsIn } from './receive.ts';
import { lacksTurtle, turtleTasks } from './turtle.ts';

export interface RemakeInput {
  session: string;
  run: number;
  manifest: BlobRef;
  /** The hash of the artifact that is wanted. No stage after the one that makes it is run. */
  sha256: string;
}

export async function remake(storage: SessionStorage, input: RemakeInput, context: JobContext): Promise<void> {
  const artifactStore = storage.artifactsOf(input.session);
  const manifest = await loadManifest(artifactStore, input.manifest);
  const isWanted = ({ sha256 }: BlobRef) => sha256 === input.sha256;
  const { name } = artifactsOf(manifest).find(isWanted)!;
  const failure = (why: string) =>
    new CodedError(
      'engine-changed',
      `Run ${input.run} was superseded before sign-off, so its ${name} was not kept. ${why}.`,
    );
  if (manifest.engine !== ENGINE_VERSION) throw failure('The engine has changed since, so it cannot be made again');

  const delivery = {
    artifactStore,
    contract: await storage.openContract(manifest.contract),
    files: manifest.files,
    corrections: manifest.tasks.find(({ id }) => id === CORRECTIONS)?.artifacts ?? [],
    mappings: mappingsIn(manifest),
    round: manifest.round ?? 0,
    context,
  };
  const pass = startPass(delivery, manifest);
  for (const stage of AUTOMATIC_STAGES) {
    await advance(pass, stage);
    // The Turtle needs no check, and a run that never got through its checks has it too.
    if (name === 'graph.ttl' && (await lacksTurtle(pass))) await complete(pass, turtleTasks(pass), { stage });
    if (artifactsOf(manifestOf(pass)).some(isWanted)) return;
  }
  throw failure('Making it again gave other bytes, so the engine has changed since, or an input is damaged');
}
