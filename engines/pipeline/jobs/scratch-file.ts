import { type Content, writeHashed } from '../../base/hash/index.ts';
import type { SessionStorage } from '../package/index.ts';

/** How a job gives a result that is too large for a message between processes. Whoever gets the path removes the file. */
export async function scratchFile(storage: Pick<SessionStorage, 'scratchPath'>, content: Content): Promise<string> {
  const path = await storage.scratchPath();
  await writeHashed(path, content);
  return path;
}
