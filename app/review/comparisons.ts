// Packages never change, so a comparison is made once and each page is read from it. It is kept in memory and not in the
// store, where what it says of an amended export would outlast that export's purge.
import { rm } from 'node:fs/promises';
import { BlockFile } from '../../engines/base/compact/index.ts';
import type { Comparison } from '../../engines/output/browse/index.ts';

const MOST_KEPT = 500;
const MOST_BYTES = 128 * 2 ** 20;

/** The one that was used last comes last. */
const kept = new Map<string, { comparison: Promise<Comparison<unknown>>; bytes: number }>();

/** `subject` names the two packages. `compare` gives the path of a scratch file, and is called once for all who ask. */
export function keptComparison<Summary>(subject: object, compare: () => Promise<string>): Promise<Comparison<Summary>> {
  const name = JSON.stringify(subject);
  let entry = kept.get(name);
  if (!entry) {
    const made = { comparison: compare().then(takeComparison), bytes: 0 };
    made.comparison.then(
      ({ lists }) => {
        made.bytes = Object.values(lists).reduce((sum, list) => sum + list.byteLength, 0);
        dropOldest();
      },
      () => kept.delete(name),
    );
    entry = made;
  }
  kept.delete(name);
  kept.set(name, entry);
  return entry.comparison as Promise<Comparison<Summary>>;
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

function dropOldest(): void {
  let bytes = [...kept.values()].reduce((sum, entry) => sum + entry.bytes, 0);
  for (const [name, entry] of kept) {
    if (kept.size === 1 || (kept.size <= MOST_KEPT && bytes <= MOST_BYTES)) return;
    kept.delete(name);
    bytes -= entry.bytes;
  }
}
