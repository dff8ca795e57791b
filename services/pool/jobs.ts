// What a process of the pool can do, and with what means.
import { createModel, type ModelSettings } from '../../adapters/model/index.ts';
import type { StoreConfig } from '../../adapters/store/index.ts';
import { createJobs } from '../../engines/jobs/index.ts';
import type { Store } from '../../engines/package/index.ts';
import { serveJobs } from '../../engines/pool/index.ts';

export interface ChildSetup {
  store?: StoreConfig;
  model?: ModelSettings;
}

export const serve = (afterCheck: () => void) =>
  serveJobs((setup: ChildSetup) => {
    let opened: Store | undefined;
    async function store(): Promise<Store> {
      opened ??= await (await import('../../adapters/store/index.ts')).openStore(setup.store!);
      return opened;
    }
    const jobs = createJobs({ store, model: setup.model && createModel(setup.model) });
    const check: typeof jobs.check = async (input, context) => {
      const result = await jobs.check(input, context);
      if (result.stages.checked) afterCheck();
      return result;
    };
    return { ...jobs, check };
  });
