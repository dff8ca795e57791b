import type { BlobRef } from '../../../../domain/files/files.ts';
import { loadSnapshot } from '../../../check/records/index.ts';
import { compareData as compare, type Version } from '../../../output/changes/index.ts';
import { artifactNamed, loadManifest, openArtifact } from '../../package/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { comparisonFile } from './comparison-file.ts';

/** Both packages must have a graph. */
export type DataJob = Record<'before' | 'after', { session: string; manifest: BlobRef }>;

export async function compareData(dependencies: Dependencies, { before, after }: DataJob): Promise<string> {
  const storage = await dependencies.storage();
  async function versionOf({ session, manifest: blob }: DataJob['before']): Promise<Version> {
    const artifactStore = storage.artifactsOf(session);
    const manifest = await loadManifest(artifactStore, blob);
    const dataset = loadSnapshot(await openArtifact(artifactStore, artifactNamed(manifest, 'graph.bin')!));
    return { dataset, contract: await storage.openContract(manifest.contract) };
  }
  return comparisonFile(storage, compare(await versionOf(before), await versionOf(after)));
}
