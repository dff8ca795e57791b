// A session's tables as they are mapped now, and as they would be.
import { CodedError } from '../../domain/errors.ts';
import { totalBytes } from '../../domain/files/files.ts';
import type { MappingDraft } from '../../domain/profile/mapping-view.ts';
import type { Layout } from '../../domain/profile/profile.ts';
import type { Session } from '../../domain/session/session.ts';
import { loadManifest } from '../../engines/pipeline/package/index.ts';
import { newestContract } from '../../storage/contracts.ts';
import { profileOf } from '../../storage/profiles/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import type { SessionDependencies } from '../sessions/dependencies.ts';

export type ProfileDependencies = Pick<SessionDependencies, 'store' | 'db' | 'pool'>;

export type MappedSession = Pick<
  Session,
  'id' | 'contract' | 'supplier' | 'files' | 'manifest' | 'mappings' | 'rejection'
>;

export type Mapper = Awaited<ReturnType<typeof openMapper>>;

/** `others` are the layouts of other suppliers, which only staff may be given proposals by. */
export async function openMapper(
  { store, db, pool }: ProfileDependencies,
  session: MappedSession,
  { others, signal }: { others?: Layout[]; signal?: AbortSignal } = {},
) {
  const { id, files, manifest, mappings } = session;
  const received = manifest ? (await loadManifest(sessionArtifacts(store, id), manifest)).files : [];
  const hashes = new Set(received.map(({ sha256 }) => sha256));
  if (!manifest || files.some(({ sha256 }) => !hashes.has(sha256))) {
    throw new CodedError(
      'mapping.refused',
      'The files have not been read yet. Check the delivery, and wait for the result.',
    );
  }
  // The run that follows a mapping is on the newest version.
  const { name, version } = (await newestContract(store, session.contract.name)) ?? session.contract;
  const profile = await profileOf(db, session);
  const run = { session: id, contract: { name, version }, manifest, mappings, profile, others };
  const options = { bytes: totalBytes(files), signal };
  const names = new Set(files.map((file) => file.name));
  return {
    contract: run.contract,
    profile,
    tables: async () => (await pool.run('mappingView', run, options)).tables.filter(({ file }) => names.has(file)),
    preview: (draft: MappingDraft) => pool.run('mappingPreview', { ...run, draft }, options),
    ask: (draft: MappingDraft) => pool.run('mappingAsk', { ...run, draft }, options),
  };
}
