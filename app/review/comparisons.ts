// Packages never change, so a comparison is made once and each page is read from it. It is kept in memory and not in the
// store, where what it says of an amended export would outlast that export's purge.
import { rm } from 'node:fs/promises';
import { LoadingCache } from '../../domain/sized-cache.ts';
import { BlockFile } from '../../engines/base/compact/index.ts';
import type { Comparison } from '../../engines/output/browse/index.ts';

const kept = new LoadingCache<Comparison<unknown>>(128 * 2 ** 20, 256 * 1024);

/** `subject` names the two packages. `compare` gives the path of a scratch file, and is called once for all who ask. */
export function keptComparison<Summary>(subject: object, compare: () => Promise<string>): Promise<Comparison<Summary>> {
  return kept.get(JSON.stringify(subject), async () => {
    const value = await takeComparison(await compare());
    return { value, bytes: Object.values(value.lists).reduce((sum, list) => sum + list.byteLength, 0) };
  }) as Promise<Comparison<Summary>>;
}

/** Reads what a job has written with `comparisonFile`, and removes the file. */
export async function takeComparison(path: string): Promise<Comparison<unknown>> {
  try {
    return BlockFile.read(path, (file: BlockFile<{ summary: unknown; names: string[] }>) => ({
      summary: file.meta.summary,
      lists: Object.fromEntries(file.meta.names.map((name) => [name, file.ints(name)])),
    }));
  } finally {
    await rm(path, { force: true });
  }
}
