import type { Store } from '../../engines/package/index.ts';
import type { StoreConfig } from './config.ts';
import { folderStore } from './folder.ts';
import { checkFormat } from './format.ts';

export type { BucketConfig, StoreConfig } from './config.ts';

export async function openStore(config: StoreConfig): Promise<Store> {
  const store =
    config.kind === 'folder' ? await folderStore(config.path) : await (await import('./s3.ts')).s3Store(config);
  await checkFormat(store, describeStore(config));
  return store;
}

/** Where a store is, without any secret. */
export const describeStore = (config: StoreConfig) =>
  config.kind === 'folder' ? config.path : `s3://${config.bucket}/${config.prefix ?? ''}`;
