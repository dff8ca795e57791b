// A framed file is a row of Brotli streams, so any range of its plain bytes can be read alone. After them come an
// index in JSON, then its length and its CRC-32 as two little-endian words. A tiny file's one frame is not compressed.
import { promisify } from 'node:util';
import { brotliCompress, brotliCompressSync, constants, crc32 } from 'node:zlib';
import type { BlobRef } from '../../../domain/files/files.ts';
import { SMALL_BYTES } from './plain.ts';

export interface HeadBlob extends BlobRef {
  /** The blob is itself a framed file, and stands for the plain bytes that it holds. */
  isFramed?: boolean;
}

export interface FrameIndex {
  /** Other blobs, whose bytes come before those of the frames. */
  head: HeadBlob[];
  /** The plain bytes of all frames, and the most that one holds. */
  bytes: number;
  frameBytes: number;
  /** Where each frame ends in the plain bytes. Without it, every frame but the last is full. */
  plainEnds?: number[];
  /** The one frame holds the plain bytes as they are. */
  verbatim?: true;
  /** Where each frame ends in the file, and its CRC-32 as it lies there. */
  ends: number[];
  checksums: number[];
}

export const TRAILER_BYTES = 8;

/** Enough to keep every thread of the pool busy, in either direction. */
export const framesAtOnce = (frameBytes: number) => Math.max(4, (1 << 20) / frameBytes);

const WRITE_BYTES = 1 << 20;

/** With its index, a file of this size takes one block of a disk, whether or not it is compressed. */
const VERBATIM_BYTES = 3900;

/** Quality 1 packs tables as tightly as Deflate's quickest level, at twice its speed. */
const params = { [constants.BROTLI_PARAM_QUALITY]: 1 };

function compress(plain: Uint8Array, isWhole: boolean): Buffer | Promise<Buffer> {
  const options = { chunkSize: plain.length + 1024, params };
  return isWhole && plain.length <= SMALL_BYTES
    ? brotliCompressSync(plain, options)
    : promisify(brotliCompress)(plain, options);
}

/** The bytes of a framed file. The frames are compressed on Node's threads, several at a time. */
export async function* encodeFrames(
  chunks: AsyncIterable<Uint8Array>,
  frameBytes: number,
  head: HeadBlob[],
): AsyncGenerator<Buffer> {
  const index: FrameIndex = { head, bytes: 0, frameBytes, ends: [], checksums: [] };
  const going: (Uint8Array | Promise<Buffer>)[] = [];
  let done: Uint8Array[] = [];
  let [length, given] = [0, 0];
  async function takeOldest(): Promise<void> {
    const frame = await going.shift()!;
    length += frame.length;
    index.ends.push(length);
    index.checksums.push(crc32(frame));
    done.push(frame);
  }

  for await (const plain of cutEvery(frameBytes, chunks)) {
    const isWhole = index.bytes === 0 && plain.length < frameBytes;
    if (isWhole && plain.length <= VERBATIM_BYTES) index.verbatim = true;
    going.push(index.verbatim ? plain : compress(plain, isWhole));
    index.bytes += plain.length;
    if (going.length >= framesAtOnce(frameBytes)) await takeOldest();
    if (length - given < WRITE_BYTES) continue;
    yield Buffer.concat(done);
    [done, given] = [[], length];
  }
  while (going.length > 0) await takeOldest();
  yield Buffer.concat([...done, ...endingOf(index)]);
}

function endingOf(index: FrameIndex): Buffer[] {
  const json = Buffer.from(JSON.stringify(index));
  const trailer = Buffer.alloc(TRAILER_BYTES);
  trailer.writeUInt32LE(json.length, 0);
  trailer.writeUInt32LE(crc32(json), 4);
  return [json, trailer];
}

export interface Frame {
  stored: Buffer;
  plainBytes: number;
}

/** For a writer that cuts its own frames. The copy lets go of the larger buffer that Brotli's result is a part of. */
export const frameOf = (plain: Uint8Array): Frame => ({
  stored: Buffer.from(brotliCompressSync(plain, { params })),
  plainBytes: plain.length,
});

/** The bytes of a framed file that is made of these frames. */
export function joinFrames(frames: Frame[]): Buffer[] {
  const plainEnds: number[] = [];
  const index: FrameIndex = { head: [], bytes: 0, frameBytes: 0, plainEnds, ends: [], checksums: [] };
  for (const { stored, plainBytes } of frames) {
    index.bytes += plainBytes;
    index.frameBytes = Math.max(index.frameBytes, plainBytes);
    plainEnds.push(index.bytes);
    index.ends.push((index.ends.at(-1) ?? 0) + stored.length);
    index.checksums.push(crc32(stored));
  }
  return [...frames.map(({ stored }) => stored), ...endingOf(index)];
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
