// Reading a file as it lies on disk.
import { closeSync, fstatSync, openSync, read, readSync, statSync } from 'node:fs';
import { promisify } from 'node:util';

export interface RangeReader {
  /**
   * A buffer of its own, which the caller may change, unless the source is memory that threads share. It is shorter
   * than asked only at the end of the source.
   */
  read(start: number, end: number): Buffer;
  close(): void;
}

const READ_BYTES = 1 << 20;

/** Up to this size, the trip to the thread pool takes longer than the call itself. */
export const SMALL_BYTES = 1 << 16;

/** The identity of a file's contents, since any write moves its change time. Undefined if there is no such file. */
export function stampOfFile(path: string): string | undefined {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  return found && `${found.dev}:${found.ino}:${found.size}:${found.ctimeNs}`;
}

export function readAt(file: number, start: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafeSlow(length);
  return buffer.subarray(0, readSync(file, buffer, 0, length, start));
}

export async function readLater(file: number, start: number, length: number): Promise<Buffer> {
  if (length <= SMALL_BYTES) return readAt(file, start, length);
  const { buffer, bytesRead } = await promisify(read)(file, Buffer.allocUnsafe(length), 0, length, start);
  return buffer.subarray(0, bytesRead);
}

export function plainReader(path: string): RangeReader {
  const file = openSync(path, 'r');
  const { size } = fstatSync(file);
  return {
    read: (start, end) => readAt(file, start, Math.max(Math.min(end, size) - start, 0)),
    close: () => closeSync(file),
  };
}

export async function* plainChunks(path: string, start: number, end: number): AsyncGenerator<Buffer> {
  const file = openSync(path, 'r');
  try {
    const last = Math.min(end, fstatSync(file).size);
    for (let at = start; at < last; ) {
      const chunk = await readLater(file, at, Math.min(last - at, READ_BYTES));
      if (chunk.length === 0) return;
      at += chunk.length;
      yield chunk;
    }
  } finally {
    closeSync(file);
  }
}
