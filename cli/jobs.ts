import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunJob } from '../engines/jobs/index.ts';
import { progressLine } from './output/progress.ts';
import { closePool, openPool } from './pool.ts';

const INTERRUPTED = 130;

/** Runs a command's jobs in a child process, and shows their progress. */
export async function withPool<Result>(use: (run: RunJob) => Promise<Result>): Promise<Result> {
  const pool = await openPool();
  const progress = progressLine();
  const end = () => {
    progress.clear();
    closePool();
  };
  process.once('SIGINT', () => {
    end();
    process.exit(INTERRUPTED);
  });
  return use((job, input) => pool.run(job, input, { onProgress: progress.show })).finally(end);
}

/** A folder that lasts as long as this process. */
export function scratchFolder(): string {
  const scratch = mkdtempSync(join(tmpdir(), 'waybill-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  return scratch;
}
