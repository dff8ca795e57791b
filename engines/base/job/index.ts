// Work that runs in a process of its own, under limits on time and memory.
import type { Progress } from '../../../domain/run/progress.ts';

export interface JobContext {
  progress(progress: Progress): void;
  /**
   * Runs work whose time depends on what users wrote, such as a rule or a file. If it takes too long, the process is
   * ended and the job fails. With `eachStep`, the time starts anew at each report of progress.
   */
  limited<Result>(what: string, work: () => Result | Promise<Result>, options?: { eachStep: boolean }): Promise<Result>;
}

export type JobTable = Record<string, (input: never, context: JobContext) => Promise<unknown>>;

export interface JobOptions {
  /** The size of what the job works on. */
  bytes?: number;
  /** Aborting ends the job's process at once. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export type JobRunner<Jobs extends JobTable> = <Name extends keyof Jobs & string>(
  job: Name,
  input: Parameters<Jobs[Name]>[0],
  options?: JobOptions,
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;
