import { createHash } from 'node:crypto';
import { appendFile, appendFileSync, chmodSync, closeSync, constants, openSync, rmSync, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import type { BlobRef } from '../../../domain/files/files.ts';
import {
  type ByteSource,
  chunksOf,
  DamagedArtifact,
  encodeFrames,
  type HeadBlob,
  SMALL_BYTES,
  sizeOf,
  stampOfFile,
} from '../bytes/index.ts';

export { rowsHash } from './rows.ts';

/** Bytes to write. A chunk must not be changed after it has been given. */
type Chunks = string | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Blobs of the same package end to end, and then more. A store refers to them where a folder copies them. */
interface Continued {
  head: (HeadBlob & { content: ByteSource })[];
  rest: Chunks;
}

/** The path of a new plain file, or of a framed one. It is plain data, so a thread can be given it. */
export type Draft = string | { path: string; frameBytes: number };

/** A function calls `writeHashed` with the draft itself, on another thread if it likes. */
export type Content = Chunks | Continued | ((draft: Draft) => Promise<BlobRef>);

const REMEMBERED_FILES = 10_000;

export const sha256 = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex');

async function* chunksIn(content: Chunks | Continued): AsyncGenerator<Uint8Array> {
  if (typeof content === 'string') return yield Buffer.from(content);
  if (!('head' in content)) return yield* content;
  for (const blob of content.head) yield* chunksOf(blob.content);
  yield* chunksIn(content.rest);
}

/** The bytes of the one blob that a content repeats, if it adds nothing to it. */
function onlyBlobIn(content: Chunks | Continued): ByteSource | undefined {
  if (typeof content === 'string' || !('head' in content)) return undefined;
  const { head, rest } = content;
  return head.length === 1 && Array.isArray(rest) && rest.length === 0 ? head[0]!.content : undefined;
}

/** Writes a new file, and gives the hash and size of its plain bytes. */
export async function writeHashed(draft: Draft, content: Content): Promise<BlobRef> {
  if (typeof content === 'function') return content(draft);
  const copied = typeof draft === 'string' && onlyBlobIn(content);
  if (copied) return copyHashed(draft, copied);
  const hash = createHash('sha256');
  let bytes = 0;
  const count = (chunk: Uint8Array) => {
    hash.update(chunk);
    bytes += chunk.length;
  };
  const { head, rest } =
    typeof draft !== 'string' && typeof content !== 'string' && 'head' in content
      ? content
      : { head: [], rest: content };
  // The head is read only once it is clear that the whole has another hash.
  const unread = [...head];
  async function countHead(): Promise<void> {
    for await (const chunk of chunksIn({ head: unread.splice(0), rest: [] })) count(chunk);
  }
  async function* counted(): AsyncGenerator<Uint8Array> {
    if (unread.length > 1 || unread[0]?.isFramed) await countHead();
    for await (const chunk of chunksIn(rest)) {
      if (unread.length > 0 && chunk.length > 0) await countHead();
      yield chunk;
      count(chunk);
    }
  }

  const blobs = head.map(({ sha256, bytes, isFramed }) => ({ sha256, bytes, isFramed }));
  if (typeof draft === 'string') await writeChunks(draft, counted());
  else await writeChunks(draft.path, encodeFrames(counted(), draft.frameBytes, blobs));
  return unread[0] ? { sha256: unread[0].sha256, bytes: unread[0].bytes } : { sha256: hash.digest('hex'), bytes };
}

/** Like `writeHashed`, but bytes that this process has hashed, and that have not changed since, are not hashed again. */
export async function copyHashed(draft: Draft, source: ByteSource): Promise<BlobRef> {
  const stamp = stampOf(source);
  const known = remembered.get(stamp);
  if (known === undefined || typeof draft !== 'string') return writeHashed(draft, chunksOf(source));
  await (typeof source === 'string' ? copyPlain(source, draft) : writeChunks(draft, chunksOf(source)));
  return stampOf(source) === stamp ? { sha256: known, bytes: sizeOf(draft) } : hashFile(draft);
}

/** The system copies without this process, or shares the blocks. It would also copy the mode, which may be read-only. */
async function copyPlain(source: string, path: string): Promise<void> {
  closeSync(openSync(path, 'wx'));
  const { mode } = statSync(path);
  await copyFile(source, path, constants.COPYFILE_FICLONE).catch((error) => {
    rmSync(path, { force: true });
    throw error;
  });
  chmodSync(path, mode);
}

/** The next chunk is made while the one before goes to disk. */
async function writeChunks(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const file = openSync(path, 'wx');
  let bytes = 0;
  let writing = Promise.resolve();
  try {
    for await (const chunk of chunks) {
      await writing;
      bytes += chunk.length;
      if (bytes <= SMALL_BYTES) appendFileSync(file, chunk);
      else writing = promisify(appendFile)(file, chunk);
      // A failure is raised by the next await; until then it must not count as unhandled.
      writing.catch(() => {});
    }
    await writing;
  } catch (error) {
    // The descriptor must outlive the last write.
    await writing.catch(() => {});
    rmSync(path, { force: true });
    throw error;
  } finally {
    closeSync(file);
  }
}

export async function hashFile(source: ByteSource): Promise<BlobRef> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of chunksOf(source)) {
    hash.update(chunk);
    bytes += chunk.length;
  }
  return { sha256: hash.digest('hex'), bytes };
}

/** Hashes by the identity of a file's contents. */
const remembered = new Map<string, string>();

function stampOf(source: ByteSource): string {
  if (Array.isArray(source)) return source.map(stampOf).join();
  if (source instanceof Uint8Array) return sha256(source);
  const stamp = stampOfFile(typeof source === 'string' ? source : source.path);
  if (!stamp)
    throw typeof source === 'string' ? new DamagedArtifact('A file') : new DamagedArtifact(source.name, source.sha256);
  // The plain bytes that a framed file holds have another hash than the file itself.
  return `${typeof source === 'string' ? 'file' : 'frames'}:${stamp}`;
}

function remember(stamp: string, hash: string): string {
  if (remembered.size >= REMEMBERED_FILES) remembered.clear();
  remembered.set(stamp, hash);
  return hash;
}

export function rememberHash(source: ByteSource, hash: string): void {
  remember(stampOf(source), hash);
}

/** A file's hash, read from disk only if this process has not seen the file as it is now. */
export async function currentHash(source: ByteSource): Promise<string> {
  const stamp = stampOf(source);
  return remembered.get(stamp) ?? remember(stamp, (await hashFile(source)).sha256);
}
