// Signs that a file was cut off. Other formats have an end that their readers miss, but plain text can stop anywhere.
import { type ByteSource, rangeOf, sizeOf } from '../../base/bytes/index.ts';
import { asciiOf, headOf, signatureOf } from '../tables/index.ts';

/** Programs send and write files in multiples of this. */
const BLOCK_BYTES = 1024;
const TAIL_BYTES = 8;

const isText = (content: ByteSource) => sizeOf(content) > 0 && signatureOf(headOf(content)) === 'text';

export const endsAtBlock = (content: ByteSource) => isText(content) && sizeOf(content) % BLOCK_BYTES === 0;

export function endsInLine(content: ByteSource): boolean {
  if (!isText(content)) return false;
  const tail = asciiOf(rangeOf(content, Math.max(sizeOf(content) - TAIL_BYTES, 0)));
  // JSON ends with a bracket, a mail's last boundary with two hyphens, and a file from DOS with Ctrl-Z.
  const ends = /^\s*[[{]/.test(asciiOf(headOf(content))) ? [']', '}'] : ['--', '\x1a'];
  return !['\n', '\r', ...ends].some((end) => tail.endsWith(end));
}
