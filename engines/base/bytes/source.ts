// Bytes that can be read in part, however they are kept.
import { closeSync, fstatSync, openSync, read, readSync, statSync } from 'node:fs';
import { promisify } from 'node:util';

/** A plain file's path, or bytes in memory. It is plain data, so it can be sent to a thread, and it holds nothing open. */
export type ByteSource = string | Uint8Array;

export interface RangeReader {
  /** A buffer of its own, which the caller may change. It is shorter than asked only at the end of the source. */
  read(start: number, end: number): Buffer;
  close(): void;
}

const READ_BYTES = 1 << 20;

/** Up to this size, the trip to the thread pool takes longer than the call itself. */
export const SMALL_BYTES = 1 << 16;

export const sizeOf = (source: ByteSource): number =>
  typeof source === 'string' ? statSync(source).size : source.length;

export function openReader(source: ByteSource): RangeReader {
  if (typeof source !== 'string') {
    return { read: (start, end) => Buffer.from(new Uint8Array(source.subarray(start, end)).buffer), close() {} };
  }
  const file = openSync(source, 'r');
  const { size } = fstatSync(file);
  return {
    read(start, end) {
      const buffer = Buffer.allocUnsafeSlow(Math.max(Math.min(end, size) - start, 0));
      return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, start));
    },
    close: () => closeSync(file),
  };
}

/** It blocks while it reads, so the API asks it only for small ranges. */
export function rangeOf(source: ByteSource, start = 0, end = Number.POSITIVE_INFINITY): Buffer {
  const reader = openReader(source);
  try {
    return reader.read(start, end);
  } finally {
    reader.close();
  }
}

export async function* chunksOf(source: ByteSource, start = 0, end = Number.POSITIVE_INFINITY): AsyncGenerator<Buffer> {
  if (typeof source !== 'string') return yield rangeOf(source, start, end);
  const file = openSync(source, 'r');
  try {
    const last = Math.min(end, fstatSync(file).size);
    for (let at = start; at < last; ) {
      const buffer = Buffer.allocUnsafe(Math.min(last - at, READ_BYTES));
      const count =
        last - start <= SMALL_BYTES
          ? readSync(file, buffer, 0, buffer.length, at)
          : (await promisify(read)(file, buffer, 0, buffer.length, at)).bytesRead;
      if (count === 0) return;
      at += count;
      yield buffer.subarray(0, count);
    }
  } finally {
    closeSync(file);
  }
}
