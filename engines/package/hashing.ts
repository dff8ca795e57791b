import { createHash } from 'node:crypto';
import { open, rm, stat } from 'node:fs/promises';
import type { BlobRef } from '../../domain/files.ts';

/** Bytes to write. A chunk must not be changed after it has been given. */
export type Content = string | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

const READ_BYTES = 1 << 20;
const REMEMBERED_FILES = 10_000;

export const sha256 = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex');

/** Writes a new file, hashing each chunk and making the next while the one before goes to disk. */
export async function writeHashed(path: string, content: Content): Promise<BlobRef> {
  const hash = createHash('sha256');
  const file = await open(path, 'wx');
  let bytes = 0;
  let writing = Promise.resolve();
  try {
    for await (const chunk of typeof content === 'string' ? [Buffer.from(content)] : content) {
      await writing;
      writing = file.appendFile(chunk);
      // A failure is raised by the next await; until then it must not count as unhandled.
      writing.catch(() => {});
      hash.update(chunk);
      bytes += chunk.length;
    }
    await writing;
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  } finally {
    await file.close();
  }
  return { sha256: hash.digest('hex'), bytes };
}

export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  try {
    for (let left = (await file.stat()).size; left > 0; ) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(left, READ_BYTES)));
      if (bytesRead === 0) return;
      left -= bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

export async function hashFile(path: string): Promise<BlobRef> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of chunksOf(path)) {
    hash.update(chunk);
    bytes += chunk.length;
  }
  return { sha256: hash.digest('hex'), bytes };
}

/** Hashes by the identity of a file's contents: any write moves its change time. */
const remembered = new Map<string, string>();

async function stampOf(path: string): Promise<string> {
  const { dev, ino, size, ctimeNs } = await stat(path, { bigint: true });
  return `${dev}:${ino}:${size}:${ctimeNs}`;
}

function remember(stamp: string, hash: string): string {
  if (remembered.size >= REMEMBERED_FILES) remembered.clear();
  remembered.set(stamp, hash);
  return hash;
}

export async function rememberHash(path: string, hash: string): Promise<void> {
  remember(await stampOf(path), hash);
}

/** A file's hash, read from disk only if this process has not seen the file as it is now. */
export async function currentHash(path: string): Promise<string> {
  const stamp = await stampOf(path);
  return remembered.get(stamp) ?? remember(stamp, (await hashFile(path)).sha256);
}
