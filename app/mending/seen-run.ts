import { CodedError } from '../../domain/errors.ts';
import { type BlobRef, type DeliveredFile, totalBytes } from '../../domain/files/files.ts';
import { activeRun, type Session } from '../../domain/session/session.ts';
import { loadManifest } from '../../engines/pipeline/package/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import type { SessionDependencies } from '../sessions/dependencies.ts';
import type { Sessions } from '../sessions/index.ts';

export interface MendDependencies extends Pick<SessionDependencies, 'store' | 'db' | 'pool'> {
  sessions: Pick<Sessions, 'send' | 'settled'>;
}

export interface SeenRun {
  seen_run?: number;
  signal?: AbortSignal;
}

const PATIENCE_MS = 120_000;

const contentOf = (files: DeliveredFile[]) =>
  JSON.stringify(files.map(({ name, sha256, source }) => [name, sha256, source]));

/**
 * The package whose row numbers a person means, and the size of the delivery. It waits for a run that has yet to read
 * the files, and for any run where rows are chosen by their findings.
 */
export async function seenRun(
  dependencies: MendDependencies,
  shown: Session,
  { seen_run, signal, needsFindings }: SeenRun & { needsFindings: boolean },
): Promise<{ manifest: BlobRef; bytes: number }> {
  const bytes = totalBytes(shown.files);
  if (seen_run !== undefined) {
    const manifest = shown.runs[seen_run - 1]?.manifest;
    if (!manifest) throw new CodedError('not-found', `There is no run ${seen_run} with results.`);
    return { manifest, bytes };
  }
  async function isReady({ id, manifest, digest, files }: Session): Promise<boolean> {
    if (!manifest || digest || needsFindings) return digest !== null;
    const read = await loadManifest(sessionArtifacts(dependencies.store, id), manifest);
    return contentOf(read.files) === contentOf(files);
  }
  if (await isReady(shown)) return { manifest: shown.manifest!, bytes };
  const session = (await dependencies.sessions.settled(shown.id, { timeoutMs: PATIENCE_MS, signal }))!;
  if (await isReady(session)) return { manifest: session.manifest!, bytes };
  const advice = activeRun(session) ? 'Wait for its run to end' : 'Run it first';
  throw new CodedError('mending.refused', `The delivery has not been read and checked as it is now. ${advice}.`);
}
