// Reads of a package that go through all of its rows or findings, and so must not run in the API's process.

import type { BlobRef } from '../../../domain/files/files.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import type { JobContext } from '../../base/job/index.ts';
import { allFindings, compareRuns, type FindingFilter } from '../../output/browse/index.ts';
import { findingsCsv } from '../../output/workbooks/index.ts';
import { loadManifest } from '../package/index.ts';
import { comparisonFile } from './changes/comparison-file.ts';
import type { Dependencies } from './dependencies.ts';
import { feedbackOf } from './feedback.ts';
import { scratchFile } from './scratch-file.ts';

export interface FeedbackJob {
  session: string;
  manifest: BlobRef;
}

export interface FindingsCsvJob extends FindingFilter {
  session: string;
  /** A session that has no results yet has none. */
  manifest?: BlobRef;
  /** Findings that are in no package. They come first. */
  leading: Finding[];
}

export interface CompareJob {
  session: string;
  before: BlobRef;
  after: BlobRef;
}

/** Gives the path of a scratch file, which the caller removes. */
export async function feedback(dependencies: Dependencies, input: FeedbackJob, context: JobContext): Promise<string> {
  const storage = await dependencies.storage();
  const artifactStore = storage.artifactsOf(input.session);
  const manifest = await loadManifest(artifactStore, input.manifest);
  const contract = await storage.openContract(manifest.contract);
  return scratchFile(storage, await feedbackOf(artifactStore, manifest, contract, context));
}

/** Gives the path of a scratch file, which the caller removes. */
export async function findingsAsCsv(dependencies: Dependencies, input: FindingsCsvJob): Promise<string> {
  const storage = await dependencies.storage();
  const artifactStore = storage.artifactsOf(input.session);
  async function* findings() {
    yield* input.leading;
    if (input.manifest) yield* allFindings(artifactStore, await loadManifest(artifactStore, input.manifest), input);
  }
  return scratchFile(storage, findingsCsv(findings()));
}

export async function compare(dependencies: Dependencies, { session, before, after }: CompareJob): Promise<string> {
  const storage = await dependencies.storage();
  const artifactStore = storage.artifactsOf(session);
  const [earlier, later] = [await loadManifest(artifactStore, before), await loadManifest(artifactStore, after)];
  return comparisonFile(storage, await compareRuns(artifactStore, earlier, later));
}
