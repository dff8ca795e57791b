import type { ByteSource } from '../../../base/bytes/index.ts';
import { decodeChunks, encodingOf, isEncoding } from '../../../base/values/index.ts';
import { headOf, shortChunksOf } from '../chunks.ts';
import { asciiOf } from './signatures.ts';

/** The text of HTML or XML. UTF-8 is the default anyway, and a setting must be able to overrule a wrong claim of it. */
export function markupText(
  input: ByteSource,
  setting: string | undefined,
): { encoding: string; chunks: Iterable<string> } {
  const start = asciiOf(headOf(input).subarray(0, 4096));
  const label = /(?:<\?xml[^<>]*encoding|<meta[^<>]*charset)\s*=\s*["']?([\w-]+)/i.exec(start)?.[1];
  const declared = label && isEncoding(label) && !/^(?:utf|unicode)/i.test(label) ? label : undefined;
  const encoding = encodingOf(() => shortChunksOf(input), declared ?? setting);
  return { encoding, chunks: decodeChunks(() => shortChunksOf(input), encoding) };
}
