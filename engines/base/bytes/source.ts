// Bytes that can be read in part, however they are kept.
import { statSync } from 'node:fs';
import { type Frames, frameChunks, framesReader } from './frames-read.ts';
import { plainChunks, plainReader, type RangeReader } from './plain.ts';

/**
 * A plain file's path, bytes in memory, a framed file, or several of these end to end. It is plain data, so it can be
 * sent to a thread, and it holds nothing open.
 */
export type ByteSource = string | Uint8Array | Frames | ByteSource[];

export function sizeOf(source: ByteSource): number {
  if (typeof source === 'string') return statSync(source).size;
  if (Array.isArray(source)) return source.reduce((sum, part) => sum + sizeOf(part), 0);
  return source instanceof Uint8Array ? source.length : source.index.bytes;
}

export function openReader(source: ByteSource): RangeReader {
  if (typeof source === 'string') return plainReader(source);
  if (!Array.isArray(source) && !(source instanceof Uint8Array)) return framesReader(source);
  function read(start: number, end: number): Buffer {
    if (source instanceof Uint8Array) return ownOrShared(source.subarray(start, end));
    const pieces = Array.from(within(source as ByteSource[], start, end), (range) => rangeOf(...range));
    return pieces.length === 1 ? pieces[0]! : copyOf(pieces);
  }
  return { read, close() {} };
}

const ownOrShared = (piece: Uint8Array): Buffer =>
  piece.buffer instanceof SharedArrayBuffer
    ? Buffer.from(piece.buffer, piece.byteOffset, piece.length)
    : copyOf([piece]);

/** Unlike `Buffer.concat`, it never shares its memory with other buffers. */
function copyOf(pieces: Uint8Array[]): Buffer {
  const buffer = Buffer.allocUnsafeSlow(sizeOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    buffer.set(piece, at);
    at += piece.length;
  }
  return buffer;
}

/** What a range of the whole is of each part that it touches. */
function* within(parts: ByteSource[], start: number, end: number): Generator<[ByteSource, number, number]> {
  let before = 0;
  for (const part of parts) {
    const size = sizeOf(part);
    if (start < before + size && end > before) yield [part, Math.max(start - before, 0), end - before];
    before += size;
  }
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
  if (typeof source === 'string') yield* plainChunks(source, start, end);
  else if (source instanceof Uint8Array) yield rangeOf(source, start, end);
  else if (Array.isArray(source)) for (const range of within(source, start, end)) yield* chunksOf(...range);
  else yield* frameChunks(source, start, end);
}
