import { isIntact, readBlob } from './artifact-store.ts';
import { folderArtifacts, manifestIn } from './folder.ts';
import { type Artifact, type ArtifactState, artifactsToCopy, type Manifest } from './manifest.ts';
import { readState } from './state.ts';

/** The content of `err.json`. */
export interface PackageError {
  /** The state in which the package was left. */
  state: ArtifactState;
  code: string;
  message: string;
}

export interface Inspection {
  state: ArtifactState;
  contract?: Manifest['contract'];
  artifacts: (Artifact & { status: 'valid' | 'missing' | 'changed' })[];
  error?: PackageError;
}

/** Without a manifest, delivered files are all that a folder can be evidence of. */
export async function inspectFolder(folder: string, hasRawFiles: boolean): Promise<Inspection> {
  const manifest = await manifestIn(folder);
  if (!manifest) return { state: hasRawFiles ? 'received' : 'undefined', artifacts: [] };
  const artifactStore = folderArtifacts(folder);
  const artifacts: Inspection['artifacts'] = [];
  for (const artifact of artifactsToCopy(manifest)) {
    const isThere = (await artifactStore.find(artifact)) !== undefined;
    artifacts.push({
      ...artifact,
      status: (await isIntact(artifactStore, artifact)) ? 'valid' : isThere ? 'changed' : 'missing',
    });
  }
  const failure = artifacts.find(({ name, status }) => name === 'err.json' && status === 'valid');
  return {
    state: await readState(artifactStore, manifest),
    contract: manifest.contract,
    artifacts,
    error: failure && JSON.parse(String(await readBlob(artifactStore, failure, failure.name))),
  };
}
