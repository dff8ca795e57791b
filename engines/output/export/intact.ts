import pLimit from 'p-limit';
import { type ByteSource, DamagedArtifact } from '../../base/bytes/index.ts';
import { hashFile } from '../../base/hash/index.ts';
import { type Artifact, type ArtifactStore, openArtifact } from '../../pipeline/package/index.ts';
import { FILES_AT_ONCE } from './layout.ts';

/** Each artifact with its bytes. Every byte is read again, since a disk can decay without a sign. */
export function intactFiles(
  artifactStore: ArtifactStore,
  artifacts: Artifact[],
): Promise<(Artifact & { content: ByteSource })[]> {
  const hashes = new Map<string, ReturnType<typeof hashFile>>();
  return pLimit(FILES_AT_ONCE).map(artifacts, async (artifact) => {
    const content = await openArtifact(artifactStore, artifact);
    if (!hashes.has(artifact.sha256)) hashes.set(artifact.sha256, hashFile(content));
    if ((await hashes.get(artifact.sha256)!).sha256 !== artifact.sha256) throw new DamagedArtifact(artifact.name);
    return { ...artifact, content };
  });
}
