import type { BlobRef } from '../../domain/files.ts';
import type { Progress } from '../../domain/progress.ts';
import type { RunInput, StageInput, TokenUse } from '../../domain/stage-work.ts';
import type { Model } from '../documents/index.ts';
import { DamagedArtifact, loadManifest, type Store, sessionShelf } from '../package/index.ts';
import { openContract } from '../registry/index.ts';
import { complete, manifestOf, startRun } from './advance.ts';
import { extractTasks } from './documents.ts';
import type { Delivery, Run } from './run.ts';

/** A run on a session's package in the store. */
export async function sessionRun(
  store: Store,
  { session, contract, files, corrections, round, manifest, extracted }: RunInput & Pick<StageInput, 'extracted'>,
  means: Pick<Delivery, 'context' | 'modelName' | 'asking'>,
): Promise<Run> {
  const shelf = sessionShelf(store, session);
  // A damaged manifest only means that nothing can be reused.
  const last = manifest && (await loadManifest(shelf, manifest).catch(unlessDamaged));
  const delivery = { shelf, contract: await openContract(store, contract), files, corrections, round, extracted };
  return startRun({ ...delivery, ...means }, last);
}

function unlessDamaged(error: unknown): undefined {
  if (!(error instanceof DamagedArtifact)) throw error;
}

/** Asks the model about every document that awaits it. It mostly waits, so it needs no process of its own. */
export async function extract(
  store: Store,
  input: RunInput,
  { model, signal, progress }: { model: Model; signal: AbortSignal; progress(progress: Progress): void },
): Promise<{ manifest: BlobRef; usage: TokenUse }> {
  const context = { progress, limited: async <Result>(_: string, work: () => Result | Promise<Result>) => work() };
  const run = await sessionRun(store, input, { context, modelName: model.name, asking: { model, signal } });
  const last = await loadManifest(run.shelf, input.manifest!);
  const others = last.tasks.filter(({ id }) => !id.endsWith('/extract'));
  run.tasks.push(...others);
  await complete(run, await extractTasks(run), { stage: 'parsed' });
  return { manifest: await run.shelf.saveManifest({ ...manifestOf(run), earlier: last.earlier }), usage: run.usage };
}
