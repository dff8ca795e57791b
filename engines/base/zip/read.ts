import { isUtf8 } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { type ByteSource, chunksOf, sizeOf } from '../bytes/index.ts';

/** An archive that cannot be read. The message completes "It …". */
export class ZipError extends Error {}

export interface Member {
  /** A label with forward slashes. It may be anything, so it must never become a path. */
  name: string;
  /** Expanded. Reading fails at once if the content is longer. */
  bytes: number;
  chunks(): AsyncGenerator<Buffer>;
}

/** A listing is held in memory, so its length needs a bound of its own. */
const MAX_ENTRIES = 20_000;
const DEFLATE = 8;
/** Each chunk is a round trip to another thread, which at the library's 16 KiB costs more than inflating it. */
const CHUNK_BYTES = 1 << 17;

/** Lists an archive. Nothing is held open, so its members can be read at any later time. */
export async function membersOf(input: ByteSource): Promise<Member[]> {
  const { default: yauzl } = await import('yauzl');
  const options = { autoClose: false, decodeStrings: false };
  class Reader extends yauzl.RandomAccessReader {
    override _readStreamForRange = (start: number, end: number) =>
      Readable.from(chunksOf(input, start, end), { objectMode: false });
  }
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(), sizeOf(input), options).catch(damaged);
  const list = async () => {
    const members: Member[] = [];
    for await (const entry of zip.eachEntry()) {
      // macOS writes UTF-8 names without setting the flag that says so.
      const flags = isUtf8(entry.fileNameRaw) ? 0x800 : 0;
      const name = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
      if (!name.endsWith('/')) members.push({ name, bytes: entry.uncompressedSize, chunks: () => expand(zip, entry) });
    }
    return members;
  };
  if (zip.entryCount > MAX_ENTRIES) throw new ZipError('has more than 20,000 entries, which is the limit');
  return list().catch(damaged);
}

async function* expand(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new ZipError('is protected by a password');
  if (entry.compressionMethod !== 0 && entry.compressionMethod !== DEFLATE) {
    throw new ZipError('is compressed with a method other than Deflate');
  }
  let checksum = 0;
  let length = 0;
  try {
    const stored = await zip.openReadStreamPromise(entry, { decodeFileData: false });
    // An error of either stream ends the loop below.
    const inflated = () => pipeline(stored, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => {});
    for await (const chunk of entry.compressionMethod === DEFLATE ? inflated() : stored) {
      length += chunk.length;
      if (length > entry.uncompressedSize) throw new Error('Longer than it declares');
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('Wrong checksum');
  } catch (error) {
    damaged(error);
  }
}

/** A failed system call is a fault of the machine and not of the archive. */
function damaged(cause: unknown): never {
  if (cause instanceof Error && 'syscall' in cause) throw cause;
  throw new ZipError('is damaged or cut short', { cause });
}
