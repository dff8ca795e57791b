import type { Progress } from '../domain/progress.ts';
import type { RunJob } from '../engines/jobs/index.ts';
import { modelConfig, poolLimits } from '../services/pool/settings.ts';
import { progressLine } from './output/progress.ts';

const INTERRUPTED = 130;

/**
 * Runs a command's jobs in a child process, under the same limits as on a server, and shows their progress. The first
 * job starts that process.
 */
export async function withPool<Result>(
  use: (run: RunJob, onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  const [setup, limits] = [{ model: modelConfig(process.env) }, poolLimits(process.env)];
  const progress = progressLine();
  let pool: { run: RunJob; close(): Promise<void> } | undefined;
  const run = (async (job, input) => {
    pool ??= (await import('../services/pool/index.ts')).startPool(setup, limits);
    return pool.run(job, input, { onProgress: progress.show });
  }) as RunJob;
  const end = () => {
    progress.clear();
    void pool?.close();
  };
  process.once('SIGINT', () => {
    end();
    process.exit(INTERRUPTED);
  });
  return use(run, progress.show).finally(end);
}
