// An answer that may be large goes from the pool to the client as a file, and is never parsed or written in between.
import type { JobOptions } from '../engines/base/job/index.ts';
import type { Jobs, RunJob } from '../engines/pipeline/jobs/index.ts';

/** A scratch file with a value as JSON. Whoever reads it removes it. */
export class JsonFile<Value> {
  /** Only the type checker knows it. */
  declare readonly value: Value;

  constructor(readonly path: string) {}
}

type FileOf<Result> = JsonFile<Exclude<Result, undefined>> | Extract<Result, undefined>;

export async function runToFile<Name extends keyof Jobs>(
  runJob: RunJob,
  job: Name,
  input: Parameters<Jobs[Name]>[0],
  options?: JobOptions,
) {
  const path = await runJob('jsonFile', { job, input }, options);
  return (path && new JsonFile(path)) as FileOf<Awaited<ReturnType<Jobs[Name]>>>;
}
