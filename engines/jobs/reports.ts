// Reads of a package that go through all of its rows or findings, and so must not run in the API's process.
import type { BlobRef } from '../../domain/files.ts';
import { allFindings, compareRuns, parsedSources } from '../browse/index.ts';
import { artifactNamed, loadManifest, pathOf, sessionShelf, writeHashed } from '../package/index.ts';
import { openContract } from '../registry/index.ts';
import { loadTable } from '../tables/index.ts';
import { feedbackWorkbook } from '../workbooks/index.ts';
import type { Means } from './means.ts';

export interface FeedbackJob {
  session: string;
  manifest: BlobRef;
}

export interface CompareJob {
  session: string;
  before: BlobRef;
  after: BlobRef;
}

/** Gives the path of a scratch file, which the caller removes. */
export async function feedback(means: Means, input: FeedbackJob): Promise<string> {
  const store = await means.store();
  const shelf = sessionShelf(store, input.session);
  const manifest = await loadManifest(shelf, input.manifest);
  const stored = parsedSources(manifest).flatMap(({ folder }) => artifactNamed(manifest, `${folder}/rows.bin`) ?? []);
  const tables = await Promise.all(stored.map(async (rows) => loadTable(await pathOf(shelf, rows))));
  const contract = await openContract(store, manifest.contract);
  const path = await store.scratchPath();
  await writeHashed(path, feedbackWorkbook(contract, tables, allFindings(shelf, manifest)));
  return path;
}

export async function compare(means: Means, { session, before, after }: CompareJob) {
  const shelf = sessionShelf(await means.store(), session);
  return compareRuns(shelf, await loadManifest(shelf, before), await loadManifest(shelf, after));
}
