import { type ByteSource, openReader, rangeOf, sizeOf } from '../../base/bytes/index.ts';

export type Input = ByteSource;

/** Small enough that the rows of one chunk die young, which costs the garbage collector nothing. */
const CHUNK_BYTES = 1 << 16;

export { sizeOf };

/** A copy, which the caller may change. */
export const bytesOf = (input: Input): Buffer => rangeOf(input);

export function* chunksOf(input: Input): Generator<Uint8Array> {
  const reader = openReader(input);
  try {
    for (let start = 0; ; start += CHUNK_BYTES) {
      const chunk = reader.read(start, start + CHUNK_BYTES);
      if (chunk.length === 0) return;
      yield chunk;
    }
  } finally {
    reader.close();
  }
}

export const headOf = (input: Input): Buffer => rangeOf(input, 0, CHUNK_BYTES);
