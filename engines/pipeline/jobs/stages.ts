import type { DeliveredFile } from '../../../domain/files/files.ts';
import type { RunInput, StageInput } from '../../../domain/run/stage-work.ts';
import type { JobContext } from '../../base/job/index.ts';
import { openArtifact } from '../package/index.ts';
import type { Dependencies } from './dependencies.ts';

const pipeline = () => import('../steps/index.ts');

/** The automatic stages of a session. */
export function stageJobs({ storage, model }: Dependencies) {
  const passOf = async (input: RunInput, context: JobContext) =>
    (await pipeline()).sessionPass(await storage(), input, { context, modelName: model?.name });
  return {
    plan: async (input: RunInput, context: JobContext) =>
      (await pipeline()).earliestStale(await passOf(input, context)),

    async stage(input: StageInput, context: JobContext) {
      // The session has counted the warnings of `parsed` by now, so a later stage must not change them.
      const pinned = input.stage === 'parsed' ? input : { ...input, delivered_before: undefined, profile: undefined };
      return (await pipeline()).runStage(await passOf(pinned, context), input.stage, input.force);
    },

    fail: async (input: StageInput & { code: string; message: string }, context: JobContext) =>
      (await pipeline()).failStage(await passOf(input, context), input.stage, input.code, input.message),

    async unpack(
      { session, file }: { session: string; file: DeliveredFile },
      context: JobContext,
    ): Promise<DeliveredFile[]> {
      const artifactStore = (await storage()).artifactsOf(session);
      const { unpack } = await import('../../read/intake/index.ts');
      const content = await openArtifact(artifactStore, file);
      return context.limited(`Opening the file ${file.name}`, () =>
        unpack(file, content, async (name, chunks) => {
          // A store chooses an artifact's form by its name, on which a supplier must have no say.
          const { sha256, bytes } = await artifactStore.put('raw', chunks);
          return { sha256, bytes, content: await openArtifact(artifactStore, { name, sha256, bytes }) };
        }),
      );
    },
  };
}
