import { type ByteSource, openReader, rangeOf } from '../../base/bytes/index.ts';

/** Small enough that the rows of one chunk die young, which costs the garbage collector nothing. */
const CHUNK_BYTES = 1 << 16;

/** Unlike `chunksOf`, it reads without waiting for another turn of the event loop. */
export function* shortChunksOf(input: ByteSource): Generator<Uint8Array> {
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

export const headOf = (input: ByteSource): Buffer => rangeOf(input, 0, CHUNK_BYTES);
