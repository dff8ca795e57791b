import { rm } from 'node:fs/promises';
import type { BlobRef } from '../../domain/files/files.ts';
import {
  type ByteSource,
  chunksOf,
  DamagedArtifact,
  framesIn,
  type HeadBlob,
  readFrameIndex,
} from '../../engines/base/bytes/index.ts';
import { rememberHash, writeHashed } from '../../engines/base/hash/index.ts';
import { type Artifact, type ArtifactStore, isRemakeable, manifestText } from '../../engines/pipeline/package/index.ts';
import type { Store } from '../store.ts';

/** Everything that a session owns lies under this key, so removing it purges the session. */
export const sessionKey = (session: string) => `sessions/${session}`;

const blobsKey = (session: string) => `${sessionKey(session)}/blobs`;

/** What a run can make again lies apart, so that dropping it can never take a delivered file or a blob of 0.2.0. */
export const remakeableKey = (session: string) => `${sessionKey(session)}/remakeable`;

/** Ends the key of a blob that is kept as compressed frames. A key without it holds the plain bytes. */
export const FRAMED = '.frames';

/** Pages are read from block files in many small pieces, each of which costs a frame. Text packs better in long ones. */
const frameBytesOf = (name: string) => (name.endsWith('.bin') ? 1 << 15 : 1 << 20);

/** What Waybill has compressed already is kept as it is: findings in blocks, and the Parquet of the dataset. */
const isCompressed = (name: string) => /^work\/.+\.(?:br|parquet)$/.test(name);

/** The keys at which a blob may lie. */
export function blobKeys(session: string, { sha256 }: Pick<BlobRef, 'sha256'>) {
  // A reference can arrive in a signal, which anyone who reaches Temporal can send.
  if (!/^[0-9a-f]{64}$/.test(sha256)) throw new DamagedArtifact('A file of this session');
  const plain = `${blobsKey(session)}/${sha256}`;
  return { plain, framed: `${plain}${FRAMED}`, remakeable: `${remakeableKey(session)}/${sha256}${FRAMED}` };
}

/** Moves a file from a scratch path of the store into a session's artifacts, for a library that must open it by path. */
export async function keepPlainFile(store: Store, session: string, scratch: string, blob: BlobRef): Promise<void> {
  const { plain } = blobKeys(session, blob);
  await store.adopt(plain, scratch);
  rememberHash((await store.localPath(plain))!, blob.sha256);
}

/** Moves a delivered file from a scratch path of the store into a session's artifacts. */
export async function keepFile(store: Store, session: string, scratch: string): Promise<void> {
  await sessionArtifacts(store, session).put('raw', chunksOf(scratch));
  await rm(scratch);
}

/**
 * A session's artifacts in the store. They are addressed by content, so no attempt, however late, can change what
 * another run's manifest refers to.
 */
export function sessionArtifacts(store: Store, session: string): ArtifactStore {
  const replyKey = (key: string) => `${sessionKey(session)}/replies/${key}`;

  async function find(artifact: Artifact): Promise<ByteSource | undefined> {
    const { name, sha256 } = artifact;
    const { plain, framed, remakeable } = blobKeys(session, artifact);
    // Where `put` writes comes first, so that writing a blob again heals a damaged one that lies elsewhere.
    const first = isRemakeable(name) ? remakeable : isCompressed(name) ? plain : framed;
    const path = await store.localPath(...new Set([first, framed, plain, remakeable]));
    if (!path?.endsWith(FRAMED)) return path;
    const index = readFrameIndex(path);
    if (!index) return undefined;
    const head = await Promise.all(index.head.map((blob) => findHead(blob, name)));
    if (!head.every((part) => part !== undefined)) return undefined;
    const frames = { name, sha256, path, index };
    return head.length === 0 ? frames : [...head, frames];
  }

  async function findHead(blob: HeadBlob, name: string): Promise<ByteSource | undefined> {
    if (!blob.isFramed) return find({ ...blob, name });
    const path = await store.localPath(blobKeys(session, blob).plain);
    return path && framesIn(name, path);
  }

  const put: ArtifactStore['put'] = async (name, content, { remakeable = false, forManifest = false } = {}) => {
    const path = await store.scratchPath();
    const form = remakeable ? 'remakeable' : isCompressed(name) ? 'plain' : 'framed';
    const blob = await writeHashed(form === 'plain' ? path : { path, frameBytes: frameBytesOf(name) }, content);
    const artifact = { name, ...blob };
    // A blob that adds nothing to another is that one.
    const isRepeat = form !== 'plain' && readFrameIndex(path)!.head.some(({ sha256 }) => sha256 === blob.sha256);
    if (isRepeat) return rm(path).then(() => artifact);
    await store.adopt(blobKeys(session, blob)[form], path, { settleLater: forManifest });
    const kept = await find(artifact);
    if (kept) rememberHash(kept, blob.sha256);
    return artifact;
  };

  return {
    find,
    put,
    async saveManifest(manifest) {
      const { name: _name, ...blob } = await put('manifest.json', manifestText(manifest), { forManifest: true });
      await Promise.all([blobsKey(session), remakeableKey(session)].map((folder) => store.settle(folder)));
      return blob;
    },
    memo: { get: (key) => store.read(replyKey(key)), set: (key, bytes) => store.write(replyKey(key), bytes) },
  };
}
