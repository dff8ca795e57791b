import { createHash } from 'node:crypto';
import { appendFile, appendFileSync, closeSync, openSync, rmSync, statSync } from 'node:fs';
import { promisify } from 'node:util';
import type { BlobRef } from '../../../domain/files/files.ts';
import { type ByteSource, chunksOf, SMALL_BYTES } from '../bytes/index.ts';

export { rowsHash } from './rows.ts';

/** Bytes to write. A chunk must not be changed after it has been given. */
type Chunks = string | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Blobs of the same package end to end, and then more. A store refers to them where a folder copies them. */
interface Continued {
  head: (BlobRef & { content: ByteSource })[];
  rest: Chunks;
}

/** Where and how a new file is written. It is plain data, so a thread can be given it. */
export type Draft = string;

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

/** Writes a new file, hashing each chunk and making the next while the one before goes to disk. */
export async function writeHashed(path: Draft, content: Content): Promise<BlobRef> {
  if (typeof content === 'function') return content(path);
  const hash = createHash('sha256');
  const file = openSync(path, 'wx');
  let bytes = 0;
  let writing = Promise.resolve();
  try {
    for await (const chunk of chunksIn(content)) {
      await writing;
      bytes += chunk.length;
      if (bytes <= SMALL_BYTES) appendFileSync(file, chunk);
      else writing = promisify(appendFile)(file, chunk);
      // A failure is raised by the next await; until then it must not count as unhandled.
      writing.catch(() => {});
      hash.update(chunk);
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
  return { sha256: hash.digest('hex'), bytes };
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

/** Hashes by the identity of a file's contents: any write moves its change time. */
const remembered = new Map<string, string>();

function stampOf(path: string): string {
  const { dev, ino, size, ctimeNs } = statSync(path, { bigint: true });
  return `${dev}:${ino}:${size}:${ctimeNs}`;
}

function remember(stamp: string, hash: string): string {
  if (remembered.size >= REMEMBERED_FILES) remembered.clear();
  remembered.set(stamp, hash);
  return hash;
}

export function rememberHash(path: string, hash: string): void {
  remember(stampOf(path), hash);
}

/** A file's hash, read from disk only if this process has not seen the file as it is now. */
export async function currentHash(source: ByteSource): Promise<string> {
  if (typeof source !== 'string') return sha256(source);
  const stamp = stampOf(source);
  return remembered.get(stamp) ?? remember(stamp, (await hashFile(source)).sha256);
}
