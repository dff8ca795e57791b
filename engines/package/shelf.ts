import type { BlobRef } from '../../domain/files.ts';
import { type Content, currentHash } from './hashing.ts';
import type { Artifact, Manifest } from './manifest.ts';

/** Where one package's artifacts are kept: in the store by content, or in a folder by name. */
export interface Shelf {
  /** A local file for an artifact, or undefined if there is none. Its bytes are not checked. */
  find(artifact: Artifact): Promise<string | undefined>;
  /** Writes an artifact, atomically and durably. */
  put(name: string, content: Content): Promise<Artifact>;
  saveManifest(manifest: Manifest): Promise<BlobRef>;
  /** Keeps the model's replies as they arrive, by a hash of the call. */
  memo: {
    get(key: string): Promise<Buffer | undefined>;
    set(key: string, bytes: Uint8Array): Promise<void>;
  };
}

export async function isIntact(shelf: Shelf, artifact: Artifact): Promise<boolean> {
  const path = await shelf.find(artifact);
  return path !== undefined && (await currentHash(path)) === artifact.sha256;
}

export class DamagedArtifact extends Error {
  override name = 'DamagedArtifact';

  constructor(readonly artifact: string) {
    super(`${artifact} is missing or damaged`);
  }
}

export async function pathOf(shelf: Shelf, artifact: Artifact): Promise<string> {
  const path = await shelf.find(artifact);
  if (path === undefined) throw new DamagedArtifact(artifact.name);
  return path;
}

export const manifestText = (manifest: Manifest) => `${JSON.stringify(manifest, null, 2)}\n`;
