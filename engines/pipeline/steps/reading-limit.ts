import pLimit from 'p-limit';
import type { JobContext } from '../../base/job/index.ts';

/** Files take turns, so that none is charged with the time of another. */
const inTurn = pLimit(1);

/**
 * Reads a file under the limit on time. Progress is reported for each scanned page, and starts the time anew. It also
 * ends the file's turn, since OCR works on threads of its own.
 */
export async function limitedReading<Result>(
  { limited, progress }: JobContext,
  file: string,
  read: (progress: JobContext['progress']) => Promise<Result>,
): Promise<Result> {
  const endTurn = await new Promise<() => void>((start) => inTurn(() => new Promise<void>((end) => start(end))));
  const onPage: JobContext['progress'] = (page) => {
    progress(page);
    endTurn();
  };
  return limited(`Reading the file ${file}`, () => read(onPage), { eachStep: true }).finally(endTurn);
}
