import type { DeliveredFile } from '../../domain/files.ts';
import type { RunInput, StageInput } from '../../domain/stage-work.ts';
import { pathOf, sessionShelf } from '../package/index.ts';
import type { JobContext } from '../pool/index.ts';
import type { Means } from './means.ts';

const pipeline = () => import('../pipeline/index.ts');

/** The automatic stages of a session. */
export function stageJobs({ store, model }: Means) {
  const runOf = async (input: RunInput, context: JobContext) =>
    (await pipeline()).sessionRun(await store(), input, { context, modelName: model?.name });
  return {
    plan: async (input: RunInput, context: JobContext) => (await pipeline()).planRun(await runOf(input, context)),

    stage: async (input: StageInput, context: JobContext) =>
      (await pipeline()).runStage(await runOf(input, context), input.stage, input.force),

    fail: async (input: StageInput & { code: string; message: string }, context: JobContext) =>
      (await pipeline()).failStage(await runOf(input, context), input.stage, input.code, input.message),

    async unpack({ session, file }: { session: string; file: DeliveredFile }): Promise<DeliveredFile[]> {
      const shelf = sessionShelf(await store(), session);
      const { unpack } = await import('../intake/index.ts');
      return unpack(file, await pathOf(shelf, file), async (name, bytes) => {
        const member = await shelf.put(name, bytes);
        return { sha256: member.sha256, bytes: member.bytes, path: await pathOf(shelf, member) };
      });
    },
  };
}
