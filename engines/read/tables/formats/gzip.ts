import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { ByteSource } from '../../../base/bytes/index.ts';
import { shortChunksOf } from '../chunks.ts';
import { LIMITS } from '../limits.ts';
import { pastLimit, Unreadable } from '../problem.ts';

const CHUNK_BYTES = 1 << 20;

export async function* gunzipped(input: ByteSource): AsyncGenerator<Buffer> {
  try {
    // An error of either stream ends the loop.
    yield* pipeline(Readable.from(shortChunksOf(input)), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) throw error;
    throw new Unreadable('table.damaged', 'The gzip file is damaged or cut short. Send it again');
  }
}

/** A gzip file declares no size that can be trusted, so it is expanded once with nothing kept. */
export async function expandedSize(input: ByteSource): Promise<number> {
  let bytes = 0;
  for await (const chunk of gunzipped(input)) {
    bytes += chunk.length;
    if (bytes > LIMITS.fileBytes) throw pastLimit('Expanded, the file', LIMITS.fileBytes, 'bytes', 'Split it');
  }
  return bytes;
}
