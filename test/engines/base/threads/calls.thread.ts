import { isMainThread } from 'node:worker_threads';
import { UsageError } from '../../../../domain/errors.ts';
import { DamagedArtifact } from '../../../../engines/base/bytes/index.ts';
import { threaded } from '../../../../engines/base/threads/index.ts';

export { hasCode } from '../../../../domain/errors.ts';

export const count = threaded(import.meta.url, 'count', (length: number) => ({
  isMainThread,
  numbers: [Int32Array.from({ length }, (_, at) => at)],
}));

export const fail = threaded(import.meta.url, 'fail', (how: string) => {
  if (how === 'exit') process.exit(3);
  if (how === 'dropped') throw new DamagedArtifact('graph.bin', 'abc');
  throw how === 'usage' ? new UsageError('no good') : Object.assign(new Error('The disk is full'), { code: 'ENOSPC' });
});
