import type { RunJob } from '../engines/pipeline/jobs/index.ts';
import { startPool } from '../services/pool/index.ts';
import { modelConfig, poolLimits } from '../services/pool/settings.ts';
import { progressLine } from './output/progress.ts';

const INTERRUPTED = 130;

/** Runs a command's jobs in a child process, under the same limits as on a server, and shows their progress. */
export async function withPool<Result>(
  use: (runJob: RunJob) => Promise<Result>,
  store?: Parameters<typeof startPool>[0]['store'],
): Promise<Result> {
  const pool = startPool({ store, model: modelConfig(process.env) }, poolLimits(process.env));
  const progress = progressLine();
  process.once('SIGINT', () => {
    progress.clear();
    void pool.close();
    process.exit(INTERRUPTED);
  });
  // The pool is left open. Its idle process ends after this one, so nobody waits while its memory is given back.
  return use((job, input) => pool.run(job, input, { onProgress: progress.show })).finally(progress.clear);
}
