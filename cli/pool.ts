import type { RunJob } from '../engines/pipeline/jobs/index.ts';
import { startPool } from '../services/pool/index.ts';
import { modelConfig, poolLimits } from '../services/pool/settings.ts';
import { progressLine } from './output/progress.ts';

const INTERRUPTED = 130;

type Store = Parameters<typeof startPool>[0]['store'];

const poolOn = (store?: Store) => startPool({ store, model: modelConfig(process.env) }, poolLimits(process.env));

let early: ReturnType<typeof poolOn> | undefined;

/** For a command that needs no store: its child process starts on another core while the command line is read. */
export function startEarly(): void {
  try {
    early = poolOn();
  } catch {
    // A wrong setting fails again in `withPool`, where the command reports it.
  }
}

/** Runs a command's jobs in a child process, under the same limits as on a server, and shows their progress. */
export async function withPool<Result>(use: (runJob: RunJob) => Promise<Result>, store?: Store): Promise<Result> {
  const pool = early ?? poolOn(store);
  const progress = progressLine();
  process.once('SIGINT', () => {
    progress.clear();
    void pool.close();
    process.exit(INTERRUPTED);
  });
  // The pool is left open. Its idle process ends after this one, so nobody waits while its memory is given back.
  return use((job, input) => pool.run(job, input, { onProgress: progress.show })).finally(progress.clear);
}
