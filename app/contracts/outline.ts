import type { ContractRef } from '../../domain/run/stage-work.ts';
import { LoadingCache } from '../../domain/sized-cache.ts';
import type { ContractOutline } from '../../engines/contract/model/index.ts';
import type { RunJob } from '../../engines/pipeline/jobs/index.ts';

const outlines = new LoadingCache<ContractOutline>(16 * 2 ** 20);

/** A version without its catalogs, which only the pool's processes load. It never changes, so it is asked for once. */
export const outlineOf = (runJob: RunJob, { name, version }: ContractRef) =>
  outlines.get(version, async () => {
    const value = await runJob('contractOutline', { name, version });
    return { value, bytes: JSON.stringify(value).length };
  });
