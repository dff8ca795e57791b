// Whether a new file is an earlier one mended, or another delivery.

import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import type { Likeness } from '../../domain/channels/routing.ts';
import type { BlobRef } from '../../domain/files/files.ts';
import { type ByteSource, chunksOf } from '../../engines/base/bytes/index.ts';

export type Local = BlobRef & { content: ByteSource };

const SAMPLE_BYTES = 256 * 1024;

/** Those below the header, at the start of a file of text. */
async function linesOf({ content }: Local): Promise<Set<string> | undefined> {
  const start = await buffer(chunksOf(content, 0, SAMPLE_BYTES));
  if (start.includes(0)) return undefined;
  return new Set(
    start
      .toString('latin1')
      .split(/[\r\n]+/)
      .slice(1)
      .filter(Boolean),
  );
}

async function beginsWith(file: Local, { bytes, sha256 }: BlobRef): Promise<boolean> {
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(file.content, 0, bytes)) hash.update(chunk);
  return hash.digest('hex') === sha256;
}

/** A mended file keeps at least half of the lines that it had. */
export async function likenessOf(earlier: Local, later: Local): Promise<Likeness> {
  if (earlier.sha256 === later.sha256) return 'same';
  if (later.bytes > earlier.bytes && (await beginsWith(later, earlier))) return 'grown';
  const [before, after] = await Promise.all([linesOf(earlier), linesOf(later)]);
  if (!before || !after) return 'unknown';
  const kept = [...before].filter((line) => after.has(line)).length;
  if (kept === 0) return before.size > 2 ? 'different' : 'unknown';
  return 2 * kept >= before.size ? 'alike' : 'different';
}
