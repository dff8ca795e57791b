import { hasCode } from '../../../domain/errors.ts';
import type { BlobRef } from '../../../domain/files/files.ts';
import { type ByteSource, chunksOf, DamagedArtifact } from '../../base/bytes/index.ts';
import { type Content, currentHash, sha256 } from '../../base/hash/index.ts';
import { type Artifact, type Manifest, parseManifest } from './manifest.ts';

/** Where one package's artifacts are kept: in the store by content, or in a folder by name. */
export interface ArtifactStore {
  /** An artifact's bytes, or undefined if they are not there. They are not checked against its hash. */
  find(artifact: Artifact): Promise<ByteSource | undefined>;
  /** Whether the store has hashed the artifact and is still writing it. `find` then gives it from memory. */
  isUnderWay?(artifact: Artifact): boolean;
  /**
   * Writes an artifact, atomically and durably. A store may drop a `remakeable` one once its run is superseded. One that
   * is `forManifest`, to which nothing but a manifest will refer, need be durable only when `saveManifest` has ended.
   */
  put(name: string, content: Content, options?: { remakeable?: boolean; forManifest?: boolean }): Promise<Artifact>;
  saveManifest(manifest: Manifest): Promise<BlobRef>;
  /** Keeps the model's replies as they arrive, by a hash of the call. */
  memo: {
    get(key: string): Promise<Buffer | undefined>;
    set(key: string, bytes: Uint8Array): Promise<void>;
  };
}

export async function isIntact(artifactStore: ArtifactStore, artifact: Artifact): Promise<boolean> {
  if (artifactStore.isUnderWay?.(artifact)) return true;
  const source = await artifactStore.find(artifact);
  return source !== undefined && (await currentHash(source).catch(unlessDamaged)) === artifact.sha256;
}

export function unlessDamaged(error: unknown): undefined {
  if (!hasCode(error, 'package.damaged')) throw error;
}

export async function openArtifact(artifactStore: ArtifactStore, artifact: Artifact): Promise<ByteSource> {
  const source = await artifactStore.find(artifact);
  if (source === undefined) throw new DamagedArtifact(artifact.name, artifact.sha256);
  return source;
}

/** Like `openArtifact`, for bytes that have the artifact's hash. */
export async function openIntact(artifactStore: ArtifactStore, artifact: Artifact): Promise<ByteSource> {
  const isSound = await isIntact(artifactStore, artifact);
  // It may have been dropped while it was hashed, and is then missing and not damaged.
  const source = await openArtifact(artifactStore, artifact);
  if (!isSound && !(await isIntact(artifactStore, artifact))) throw new DamagedArtifact(artifact.name);
  return source;
}

/** A small blob, checked against its hash. */
export async function readBlob(artifactStore: ArtifactStore, blob: BlobRef, name: string): Promise<Buffer> {
  const chunks = [];
  for await (const chunk of chunksOf(await openArtifact(artifactStore, { ...blob, name }))) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  if (sha256(bytes) !== blob.sha256) throw new DamagedArtifact(name);
  return bytes;
}

export const manifestText = (manifest: Manifest) => `${JSON.stringify(manifest, null, 2)}\n`;

export async function loadManifest(artifactStore: ArtifactStore, blob: BlobRef): Promise<Manifest> {
  return parseManifest((await readBlob(artifactStore, blob, 'manifest.json')).toString());
}
