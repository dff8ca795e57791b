// A framed file is a row of Brotli streams that each hold the same number of plain bytes, so any range can be read
// alone. After them come an index in JSON, then its length and its CRC-32 as two little-endian words.
import { promisify } from 'node:util';
import { brotliCompress, brotliCompressSync, constants, crc32 } from 'node:zlib';
import type { BlobRef } from '../../../domain/files/files.ts';
import { SMALL_BYTES } from './plain.ts';

export interface FrameIndex {
  /** Other blobs, whose bytes come before those of the frames. */
  head: BlobRef[];
  /** The plain bytes of all frames, and of each one but the last. */
  bytes: number;
  frameBytes: number;
  /** Where each frame ends in the file, and its CRC-32 as it lies there. */
  ends: number[];
  checksums: number[];
}

export const TRAILER_BYTES = 8;

/** Enough to keep every thread of the pool busy, in either direction. */
export const framesAtOnce = (frameBytes: number) => Math.max(4, (1 << 20) / frameBytes);

const WRITE_BYTES = 1 << 20;

/** Quality 1 packs tables as tightly as Deflate's quickest level, at twice its speed. */
function compress(plain: Uint8Array, isWhole: boolean): Buffer | Promise<Buffer> {
  const options = { chunkSize: plain.length + 1024, params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };
  return isWhole && plain.length <= SMALL_BYTES
    ? brotliCompressSync(plain, options)
    : promisify(brotliCompress)(plain, options);
}

/** The bytes of a framed file. The frames are compressed on Node's threads, several at a time. */
export async function* encodeFrames(
  chunks: AsyncIterable<Uint8Array>,
  frameBytes: number,
  head: BlobRef[],
): AsyncGenerator<Buffer> {
  const index: FrameIndex = { head, bytes: 0, frameBytes, ends: [], checksums: [] };
  const going: (Buffer | Promise<Buffer>)[] = [];
  let done: Buffer[] = [];
  let [length, given] = [0, 0];
  async function takeOldest(): Promise<void> {
    const frame = await going.shift()!;
    length += frame.length;
    index.ends.push(length);
    index.checksums.push(crc32(frame));
    done.push(frame);
  }

  for await (const plain of cutEvery(frameBytes, chunks)) {
    going.push(compress(plain, index.bytes === 0 && plain.length < frameBytes));
    index.bytes += plain.length;
    if (going.length >= framesAtOnce(frameBytes)) await takeOldest();
    if (length - given < WRITE_BYTES) continue;
    yield Buffer.concat(done);
    [done, given] = [[], length];
  }
  while (going.length > 0) await takeOldest();

  const json = Buffer.from(JSON.stringify(index));
  const trailer = Buffer.alloc(TRAILER_BYTES);
  trailer.writeUInt32LE(json.length, 0);
  trailer.writeUInt32LE(crc32(json), 4);
  yield Buffer.concat([...done, json, trailer]);
}

async function* cutEvery(size: number, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let pieces: Uint8Array[] = [];
  let held = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      const piece = chunk.subarray(at, at + size - held);
      pieces.push(piece);
      at += piece.length;
      held += piece.length;
      if (held < size) break;
      yield pieces.length === 1 ? piece : Buffer.concat(pieces);
      [pieces, held] = [[], 0];
    }
  }
  if (held > 0) yield Buffer.concat(pieces);
}
