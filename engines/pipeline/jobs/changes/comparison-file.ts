import { encodeBlocks } from '../../../base/compact/index.ts';
import type { Comparison } from '../../../output/browse/index.ts';
import type { SessionStorage } from '../../package/index.ts';
import { scratchFile } from '../scratch-file.ts';

/** The lists are too long for a message between processes. Gives the path of a scratch file, which the caller removes. */
export function comparisonFile(storage: SessionStorage, { summary, lists }: Comparison<unknown>): Promise<string> {
  return scratchFile(storage, encodeBlocks({ summary, names: Object.keys(lists) }, lists));
}
