import type { BlobRef } from '../../../domain/files/files.ts';
import type { Change, Correction } from '../../../domain/run/correction.ts';
import type { DocumentSource } from '../../contract/model/index.ts';
import { documentView } from '../../output/browse/index.ts';
import { prepareCorrection } from '../../read/documents/index.ts';
import { loadManifest } from '../package/index.ts';
import type { Dependencies } from './dependencies.ts';

export interface CorrectionJob extends Pick<Correction, 'actor' | 'reason'> {
  session: string;
  manifest: BlobRef;
  /** The document's folder in the package. */
  folder: string;
  change: Change;
  /** Of the text that the person saw. By default, the newest. */
  text_sha256?: string;
}

/**
 * Checks a change against the session's newest package, and stores it for the `correct` command to name, since it holds
 * delivered content. Undefined if there is no such document.
 */
export async function storeCorrection(
  dependencies: Dependencies,
  { session, folder, change, text_sha256, actor, reason, ...job }: CorrectionJob,
): Promise<BlobRef | { problem: string } | undefined> {
  const storage = await dependencies.storage();
  const artifacts = storage.artifactsOf(session);
  const manifest = await loadManifest(artifacts, job.manifest);
  const view = await documentView(artifacts, manifest, folder);
  if (!view) return undefined;
  const { text, parsed } = view;
  if (!parsed) return { problem: 'Nothing has been extracted from this document yet.' };
  const { sources } = await storage.openContract(manifest.contract);
  const source = sources.find(({ name }) => name === parsed.source) as DocumentSource;
  const given: Correction = {
    ...change,
    source: parsed.source,
    file: parsed.file,
    text_sha256: text_sha256 ?? parsed.text_sha256,
    actor,
    reason,
    at: new Date().toISOString(),
  };
  const correction = prepareCorrection(parsed, source, given, text);
  if ('problem' in correction) return correction;
  const { sha256, bytes } = await artifacts.put('correction.json', JSON.stringify(correction));
  return { sha256, bytes };
}
