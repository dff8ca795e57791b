import type { Model } from '../documents/index.ts';
import type { Store } from '../package/index.ts';

/** What a job's process is given by its entry point. */
export interface Means {
  store(): Promise<Store>;
  model?: Model;
}
