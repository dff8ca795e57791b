// What a process of the pool does.
import { createModel, type ModelSettings } from '../../adapters/model/index.ts';
import type { StoreConfig } from '../../adapters/store/index.ts';
import { createJobs } from '../../engines/jobs/index.ts';
import type { Store } from '../../engines/package/index.ts';
import { serveJobs } from '../../engines/pool/index.ts';

export interface ChildSetup {
  store?: StoreConfig;
  model?: ModelSettings;
}

serveJobs((setup: ChildSetup) => {
  let opened: Store | undefined;
  async function store(): Promise<Store> {
    opened ??= await (await import('../../adapters/store/index.ts')).openStore(setup.store!);
    return opened;
  }
  return createJobs({ store, model: setup.model && createModel(setup.model) });
});
