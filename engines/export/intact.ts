import { type Artifact, DamagedArtifact, hashFile, pathOf, type Shelf } from '../package/index.ts';

/** Each artifact with its local file. Every byte is read again, since a disk can decay without a sign. */
export async function intactFiles(shelf: Shelf, artifacts: Artifact[]): Promise<(Artifact & { path: string })[]> {
  const paths = new Map<string, string>();
  for (const artifact of artifacts) {
    if (paths.has(artifact.sha256)) continue;
    const path = await pathOf(shelf, artifact);
    if ((await hashFile(path)).sha256 !== artifact.sha256) throw new DamagedArtifact(artifact.name);
    paths.set(artifact.sha256, path);
  }
  return artifacts.map((artifact) => ({ ...artifact, path: paths.get(artifact.sha256)! }));
}
