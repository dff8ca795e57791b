import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { unpack } from '../../engines/read/intake/index.ts';
import { scratch } from './scratch.ts';

/** Unpacks an upload into a scratch store, where each file lies under its hash. */
export async function upload(name, content, more = {}) {
  const folder = scratch();
  const keep = async (_, chunks) => {
    const bytes = await buffer(Readable.from(chunks));
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    writeFileSync(join(folder, sha256), bytes);
    return { sha256, bytes: bytes.length, content: join(folder, sha256) };
  };
  const { content: path, ...blob } = await keep(name, [Buffer.from(content)]);
  return { files: await unpack({ name, ...blob, ...more }, path, keep), pathOf: ({ sha256 }) => join(folder, sha256) };
}
