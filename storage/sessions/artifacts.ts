import { rm, unlink } from 'node:fs/promises';
import type { BlobRef } from '../../domain/files/files.ts';
import { type ByteSource, chunksOf, DamagedArtifact, framesIn, type HeadBlob } from '../../engines/base/bytes/index.ts';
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

/** Moves delivered files from scratch paths of the store into a session's artifacts. */
export async function keepFiles(store: Store, session: string, paths: string[]): Promise<void> {
  const { put, settle } = sessionArtifacts(store, session);
  await Promise.all(paths.map((path) => put('raw', chunksOf(path), { forManifest: true }).then(() => unlink(path))));
  await settle();
}

/**
 * A session's artifacts in the store. They are addressed by content, so no attempt, however late, can change what
 * another run's manifest refers to.
 */
export function sessionArtifacts(store: Store, session: string): ArtifactStore & { settle(): Promise<void> } {
  const replyKey = (key: string) => `${sessionKey(session)}/replies/${key}`;
  /** The folders that have been given names which may not be on disk yet. */
  const unsettled = new Set<string>();

  async function find(artifact: Artifact): Promise<ByteSource | undefined> {
    const { name, sha256 } = artifact;
    const { plain, framed, remakeable } = blobKeys(session, artifact);
    // Where `put` writes comes first, so that writing a blob again heals a damaged one that lies elsewhere.
    const first = isRemakeable(name) ? remakeable : isCompressed(name) ? plain : framed;
    const path = await store.localPath(...new Set([first, framed, plain, remakeable]));
    if (!path?.endsWith(FRAMED)) return path;
    const found = framesIn(name, path);
    const frames = found && { ...found, sha256 };
    if (!frames?.index.head.length) return frames;
    const head = await Promise.all(frames.index.head.map((blob) => findHead(blob, name)));
    return head.every((part) => part !== undefined) ? [...head, frames] : undefined;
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
    const head = form !== 'plain' && typeof content === 'object' && 'head' in content ? content.head : [];
    if (head.some(({ sha256 }) => sha256 === blob.sha256)) return rm(path).then(() => artifact);
    await store.adopt(blobKeys(session, blob)[form], path, { settleLater: forManifest });
    if (forManifest) unsettled.add(remakeable ? remakeableKey(session) : blobsKey(session));
    const kept = await find(artifact);
    if (kept) rememberHash(kept, blob.sha256);
    return artifact;
  };

  const settle = async () => void (await Promise.all([...unsettled].map((folder) => store.settle(folder))));

  return {
    find,
    put,
    settle,
    async saveManifest(manifest) {
      const { name: _name, ...blob } = await put('manifest.json', manifestText(manifest), { forManifest: true });
      await settle();
      return blob;
    },
    memo: { get: (key) => store.read(replyKey(key)), set: (key, bytes) => store.write(replyKey(key), bytes) },
  };
}
