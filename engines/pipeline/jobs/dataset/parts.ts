import { CodedError, hasCode } from '../../../../domain/errors.ts';
import type { BlobRef } from '../../../../domain/files/files.ts';
import { loadSnapshot } from '../../../check/records/index.ts';
import { type Connection, type Room, withDatabase, writePart } from '../../../output/dataset/index.ts';
import { intactFiles } from '../../../output/export/index.ts';
import { artifactNamed, loadManifest, type SessionStorage } from '../../package/index.ts';
import type { Dependencies } from '../dependencies.ts';

export interface PartsJob extends Room {
  deliveries: { session: string; manifest: BlobRef }[];
}

/** One for each delivery, from the records that were signed. Its files are scratch files, which the caller keeps. */
export async function makeParts(dependencies: Dependencies, { deliveries, ...room }: PartsJob) {
  const storage = await dependencies.storage();
  return withDatabase(room, async (connection) => {
    const made = [];
    for (const delivery of deliveries) made.push(await makePart(connection, storage, delivery));
    return made;
  });
}

async function makePart(connection: Connection, storage: SessionStorage, delivery: PartsJob['deliveries'][number]) {
  const artifactStore = storage.artifactsOf(delivery.session);
  try {
    const manifest = await loadManifest(artifactStore, delivery.manifest);
    const [snapshot] = await intactFiles(artifactStore, [artifactNamed(manifest, 'graph.bin')!]);
    const contract = await storage.openContract(manifest.contract);
    return await writePart(connection, contract, loadSnapshot(snapshot!.content), storage.scratchPath);
  } catch (error) {
    if (!hasCode(error, 'package.damaged')) throw error;
    const fix = 'Restore it from a backup, or retract that delivery';
    throw new CodedError('package.damaged', `In session ${delivery.session}, ${error.message}. ${fix}.`);
  }
}
