// Reading the frames of a framed file. Each is checked against its checksum first, so damage never gives other bytes.
import { closeSync, fstatSync, openSync } from 'node:fs';
import { promisify } from 'node:util';
import { brotliDecompress, brotliDecompressSync, crc32 } from 'node:zlib';
import { lowerBound } from '../../../domain/lower-bound.ts';
import { SizedCache } from '../../../domain/sized-cache.ts';
import { DamagedArtifact } from './damaged.ts';
import { type FrameIndex, framesAtOnce, TRAILER_BYTES } from './frames-write.ts';
import { type RangeReader, readAt, readLater, SMALL_BYTES, stampOfFile } from './plain.ts';

export interface Frames {
  /** What a message calls it. */
  name: string;
  /** Of the artifact that it is all or the end of, by which one that has been dropped meanwhile can be made again. */
  sha256?: string;
  path: string;
  index: FrameIndex;
}

/**
 * Expanded frames by file and checksum. The texts of one page lie all over a block file, and the next page needs many
 * of the same frames.
 */
const held = new SizedCache<Buffer>(32 << 20);

/** Undefined if the file has gone, or its index is damaged. */
function readFrameIndex(path: string): FrameIndex | undefined {
  const file = openIfThere(path);
  if (file === undefined) return undefined;
  try {
    const end = fstatSync(file).size - TRAILER_BYTES;
    if (end < 0) return undefined;
    const trailer = readAt(file, end, TRAILER_BYTES);
    const length = trailer.readUInt32LE(0);
    if (length === 0 || length > end) return undefined;
    const json = readAt(file, end - length, length);
    return crc32(json) === trailer.readUInt32LE(4) ? JSON.parse(json.toString()) : undefined;
  } finally {
    closeSync(file);
  }
}

/** By path. Each step of a run looks again at the artifacts of the steps before it. */
const indexes = new SizedCache<{ stamp?: string; index?: FrameIndex }>(1 << 20);

/** What a framed file holds, or undefined if it is no whole framed file. Its index is read again if it has changed. */
export function framesIn(name: string, path: string): Frames | undefined {
  const stamp = stampOfFile(path);
  let known = indexes.get(path);
  if (!known || known.stamp !== stamp) {
    const index = readFrameIndex(path);
    known = indexes.set(path, { stamp, index }, 500 + 24 * (index?.ends.length ?? 0));
  }
  return known.index && { name, path, index: known.index };
}

function openIfThere(path: string): number | undefined {
  try {
    return openSync(path, 'r');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

function open({ name, sha256, path }: Frames): number {
  const file = openIfThere(path);
  if (file === undefined) throw new DamagedArtifact(name, sha256);
  return file;
}

function placeOf({ ends }: FrameIndex, frame: number): [start: number, length: number] {
  const start = ends[frame - 1] ?? 0;
  return [start, ends[frame]! - start];
}

/** Where a frame starts in the plain bytes. The one after the last starts where they end. */
const startOf = ({ bytes, frameBytes, plainEnds }: FrameIndex, frame: number) =>
  plainEnds ? (plainEnds[frame - 1] ?? 0) : Math.min(frame * frameBytes, bytes);

function frameAt({ frameBytes, plainEnds }: FrameIndex, at: number): number {
  if (!plainEnds) return Math.floor(at / frameBytes);
  return lowerBound(plainEnds.length, (frame) => plainEnds[frame]!, at + 1);
}

function checked({ name, index }: Frames, frame: number, stored: Buffer): Buffer {
  if (crc32(stored) !== index.checksums[frame]) throw new DamagedArtifact(name);
  return stored;
}

/** With room to spare, a frame is expanded in one call and into one buffer. */
const optionsFor = (index: FrameIndex, frame: number) => ({
  chunkSize: startOf(index, frame + 1) - startOf(index, frame) + 64,
});

const expandNow = (index: FrameIndex, frame: number, stored: Buffer) =>
  index.verbatim ? stored : brotliDecompressSync(stored, optionsFor(index, frame));

export function framesReader(frames: Frames): RangeReader {
  const { index } = frames;
  const { bytes, frameBytes } = index;
  const file = open(frames);
  const expand = (frame: number) =>
    expandNow(index, frame, checked(frames, frame, readAt(file, ...placeOf(index, frame))));
  function expandAndHold(frame: number): Buffer {
    const key = `${frame} ${index.checksums[frame]} ${frames.path}`;
    const known = held.get(key);
    if (known) return known;
    const plain = expand(frame);
    return held.set(key, plain, plain.length);
  }
  return {
    read(start, end) {
      const buffer = Buffer.allocUnsafeSlow(Math.max(Math.min(end, bytes) - start, 0));
      for (let at = start; at < start + buffer.length; ) {
        const frame = frameAt(index, at);
        const plain = buffer.length > frameBytes ? expand(frame) : expandAndHold(frame);
        at += plain.copy(buffer, at - start, at - startOf(index, frame));
      }
      return buffer;
    },
    close: () => closeSync(file),
  };
}

/** The next frames are expanded on Node's threads while the caller works on one. */
export async function* frameChunks(frames: Frames, start: number, end: number): AsyncGenerator<Buffer> {
  const { index } = frames;
  const { bytes, frameBytes } = index;
  const last = Math.min(end, bytes);
  if (start >= last) return;
  const file = open(frames);
  async function partOf(frame: number): Promise<Buffer> {
    const stored = checked(frames, frame, await readLater(file, ...placeOf(index, frame)));
    const plain =
      bytes <= SMALL_BYTES
        ? expandNow(index, frame, stored)
        : await promisify(brotliDecompress)(stored, optionsFor(index, frame));
    return plain.subarray(Math.max(start - startOf(index, frame), 0), last - startOf(index, frame));
  }
  const going: Promise<Buffer>[] = [];
  try {
    for (let frame = frameAt(index, start); startOf(index, frame) < last; frame++) {
      going.push(partOf(frame));
      // A failure is raised when its turn comes; until then it must not count as unhandled.
      going.at(-1)!.catch(() => {});
      if (going.length >= framesAtOnce(frameBytes)) yield await going.shift()!;
    }
    while (going.length > 0) yield await going.shift()!;
  } finally {
    // The descriptor must outlive the last read.
    await Promise.allSettled(going);
    closeSync(file);
  }
}

/** Whether a framed file fits its own checksums. Nothing is expanded. */
export async function areFramesWhole(path: string): Promise<boolean> {
  const index = readFrameIndex(path);
  if (!index) return false;
  const file = openSync(path, 'r');
  try {
    for (const [frame, checksum] of index.checksums.entries()) {
      if (crc32(await readLater(file, ...placeOf(index, frame))) !== checksum) return false;
    }
    return true;
  } finally {
    closeSync(file);
  }
}
