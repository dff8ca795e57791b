// A profile learns in the transaction that moves a session's row past `checked`, so it does so exactly once.
import { confirmedProfile } from '../../domain/profile/merge.ts';
import type { Session } from '../../domain/session/session.ts';
import { STAGES } from '../../domain/session/stages.ts';
import { loadManifest, unlessDamaged } from '../../engines/pipeline/package/index.ts';
import { type Database, exclusively, prepared } from '../database/index.ts';
import { sessionArtifacts } from '../sessions/artifacts.ts';
import type { Stores } from '../sessions/stores.ts';
import type { Store } from '../store.ts';
import { registerSupplier } from '../suppliers/suppliers.ts';
import { addEntries, type EntryRow, entriesInForce, type NewEntry, removeEntries, removeEntriesOf } from './entries.ts';
import { loadMappings } from './mappings.ts';
import { partsOf, profileIn } from './read.ts';

const selectStage = prepared((db, { id }: { id: string }) =>
  db.selectFrom('sessions').select(['revision', 'stage_rank']).where('id', '=', id),
);

/**
 * Call it in the transaction that writes the session's row, and before that. A session that has no row teaches nothing:
 * it was confirmed under another database, in which a steward may have had its layouts forgotten.
 */
export async function followSignoff({ store, db }: Stores, session: Session): Promise<void> {
  const [row] = await selectStage(db, { id: session.id });
  if (!row || row.revision > session.revision) return;
  const isConfirmed = session.signoffs.confirm !== undefined && session.closed !== 'withdrawn';
  if (isConfirmed === row.stage_rank >= STAGES.indexOf('confirmed')) return;
  // The export finds any damage and reports it.
  const taught = isConfirmed ? await taughtBy(store, session).catch(unlessDamaged) : undefined;
  await exclusively(db, async (transaction) => {
    await removeEntriesOf(transaction, session.id, 'session_id');
    // The mapping may be why it was reopened or withdrawn, so it does not live on in later deliveries that only followed it.
    if (!isConfirmed) await removeEntriesOf(transaction, session.id, 'decided_in');
    if (taught) await learn(transaction, session, taught);
  });
}

async function taughtBy(store: Store, session: Session) {
  const { accountIn, lessonIn } = await import('../../engines/output/browse/index.ts');
  const artifacts = sessionArtifacts(store, session.id);
  const manifest = await loadManifest(artifacts, session.manifest!);
  const lesson = await lessonIn(artifacts, manifest);
  const account = await accountIn(artifacts, manifest);
  const codes = [...(account?.tables ?? []), ...(account?.documents ?? [])].flatMap((each) => each.codes ?? []);
  const mappings = await loadMappings(store, session);
  const chosenAt = new Map(mappings.flatMap((each) => [...partsOf(each).keys()].map((id) => [id, each.at] as const)));
  return { lesson, chosenAt, used: new Set(partsOf({ layouts: lesson.seen, codes, labels: lesson.labels }).keys()) };
}

async function learn(transaction: Database, session: Session, taught: Awaited<ReturnType<typeof taughtBy>>) {
  const { lesson, chosenAt, used } = taught;
  const settled = partsOf(lesson.settled);
  if (used.size + settled.size === 0) return;
  const of = {
    supplier_id: (await registerSupplier(transaction, session.supplier)).id,
    contract: session.contract.name,
  };
  const before = new Map((await entriesInForce(transaction, of)).map((entry) => [entry.id, entry]));
  const after = partsOf(confirmedProfile(profileIn([...before.values()]), lesson));
  const { actor, at } = session.signoffs.confirm!;
  const entries = [...after].flatMap(([id, part]): NewEntry[] => {
    if (!used.has(id) && !settled.has(id)) return [];
    const decision = decisionOf(session, settled.has(id) ? chosenAt.get(id) : undefined, before.get(id));
    const origin = { actor, at, session_id: session.id, delivered_at: session.created_at };
    return decision ? [{ id, ...part, ...decision, ...origin }] : [];
  });
  const crowdedOut = [...before.values()].filter(({ id, json }) => json !== null && !after.has(id)).map(({ id }) => id);
  await removeEntries(transaction, of, crowdedOut);
  await addEntries(transaction, of, entries);
}

/** The choice that a session's entry rests on: its own, or the one in force. None if a steward has had it forgotten since. */
function decisionOf({ id, runs }: Session, chosenAt: string | undefined, inForce: EntryRow | undefined) {
  if (inForce?.json === null && inForce.decided_at >= (chosenAt ?? runs.at(-1)!.started_at)) return undefined;
  // An amendment has the very mappings of its original.
  if (chosenAt !== undefined && chosenAt !== inForce?.decided_at) return { decided_at: chosenAt, decided_in: id };
  return { decided_at: inForce?.decided_at ?? '', decided_in: inForce?.decided_in ?? null };
}
