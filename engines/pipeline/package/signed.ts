// What later deliveries read from an accepted one: the package that was signed.

import type { EntityAccount } from '../../../domain/run/account.ts';
import type { Accepted } from '../../../domain/run/others.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import { isIntact, loadManifest, openArtifact, unlessDamaged } from './artifact-store.ts';
import { artifactNamed } from './manifest.ts';
import type { SessionStorage } from './session-storage.ts';

type Signed = Pick<Accepted, 'session' | 'digest'>;

export const signedManifest = (storage: SessionStorage, { session, digest }: Signed) =>
  loadManifest(storage.artifactsOf(session), { sha256: digest, bytes: 0 });

/** Each entity's count and exact sums. A run of 0.2.0 counted its records only. */
export async function figuresOf(storage: SessionStorage, delivery: Signed): Promise<EntityAccount[]> {
  const { tasks } = await signedManifest(storage, delivery);
  const summary = tasks.find(({ id }) => id === 'translate')?.summary as
    | { entities?: EntityAccount[]; records: Record<string, number> }
    | undefined;
  return (
    summary?.entities ?? Object.entries(summary?.records ?? {}).map(([name, records]) => ({ name, records, sums: {} }))
  );
}

/**
 * The file with its records. The delivery may have been purged since it was looked up, so a failure is worth another
 * try. It may also be another supplier's, so the failure does not name its session.
 */
export async function signedGraph(
  storage: SessionStorage,
  delivery: Signed,
): Promise<{ content: ByteSource; sha256: string }> {
  const artifactStore = storage.artifactsOf(delivery.session);
  const manifest = await signedManifest(storage, delivery).catch(unlessDamaged);
  const graph = manifest && artifactNamed(manifest, 'graph.bin');
  if (graph && (await isIntact(artifactStore, graph)))
    return { content: await openArtifact(artifactStore, graph), sha256: graph.sha256 };
  throw new Error(
    `The accepted package with the digest ${delivery.digest.slice(0, 12)} is damaged. The operator can restore or purge it`,
  );
}
