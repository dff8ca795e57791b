// Which bytes a supplier has delivered before, under one contract. Of the sessions that hold a file, the one that got
// it first is no duplicate, and stays so when it is run again, unless another has been exported before it.
import type { DeliveredFile } from '../../domain/files/files.ts';
import { NEXT_ACTIONS } from '../../domain/session/health.ts';
import type { Session } from '../../domain/session/session.ts';
import { STAGES } from '../../domain/session/stages.ts';
import { type Database, prepared, type Tables } from '../database/index.ts';
import { originalsOf } from './amendments.ts';

/** A session, which may have no row yet, with the files that it has or is about to get. */
interface Delivery extends Pick<Session, 'id' | 'supplier'> {
  contract: { name: string };
  files: DeliveredFile[];
}

const hashesOf = (files: DeliveredFile[]) => [...new Set(files.map(({ sha256 }) => sha256))];

const selectHeld = prepared((db, { id }: { id: string }) =>
  db.selectFrom('session_files').selectAll().where('session_id', '=', id),
);

async function heldBy(db: Database, id: string): Promise<Map<string, number>> {
  const held = await selectHeld(db, { id });
  return new Map(held.map(({ sha256, held_since }) => [sha256, held_since]));
}

/** Writers take turns, and each comes after all that hold its files, whatever the clocks say. */
async function nextHeldSince(transaction: Database, session: Session, hashes: string[]): Promise<number> {
  const holders = transaction.selectFrom('session_files').where('sha256', 'in', hashes);
  const { latest } = await holders.select((eb) => eb.fn.max('held_since').as('latest')).executeTakeFirstOrThrow();
  return Math.max(Date.parse(session.updated_at), (latest ?? 0) + 1);
}

/** `session.json` does not say when each file came. One that drew no warning is taken to have been there all along. */
function likelyHeldSince({ duplicate_of, stages, created_at }: Session): number {
  const mayRepeat = duplicate_of !== null || stages.parsed.warning_count > 0;
  return mayRepeat ? Date.parse(stages.uploaded.updated_at) + 1 : Date.parse(created_at);
}

export async function writeFiles(transaction: Database, session: Session, restoring: boolean): Promise<void> {
  const present = new Set(session.closed === 'withdrawn' || session.retraction ? [] : hashesOf(session.files));
  const held = await heldBy(transaction, session.id);
  const gone = [...held.keys()].filter((sha256) => !present.has(sha256));
  if (gone.length > 0) {
    await transaction
      .deleteFrom('session_files')
      .where('session_id', '=', session.id)
      .where('sha256', 'in', gone)
      .execute();
  }
  const added = [...present].filter((sha256) => !held.has(sha256));
  if (added.length === 0) return;
  const held_since = restoring ? likelyHeldSince(session) : await nextHeldSince(transaction, session, added);
  const rows = added.map((sha256) => ({ session_id: session.id, sha256, held_since }));
  await transaction.insertInto('session_files').values(rows).execute();
}

/** An export counts from its start. Until its targets have answered, the session stands at `approved`. */
function isExported({ stage_rank, next_action_rank }: Pick<Tables['sessions'], 'stage_rank' | 'next_action_rank'>) {
  const [stage, next = 'redispatch'] = [STAGES[stage_rank], NEXT_ACTIONS[next_action_rank]];
  return stage === 'exported' || (stage === 'approved' && next === 'redispatch');
}

/** The first to get them comes first. What an amendment has from the sessions that it amends is no repeat. */
async function earlierHolders(db: Database, { id, supplier, contract, files }: Delivery) {
  if (files.length === 0) return [];
  const holders = await db
    .selectFrom('session_files')
    .innerJoin('sessions', 'id', 'session_id')
    .innerJoin('supplier_names', 'supplier_names.supplier_id', 'sessions.supplier_id')
    .selectAll('session_files')
    .select(['stage_rank', 'next_action_rank'])
    .where('sha256', 'in', hashesOf(files))
    .where('supplier_names.name', '=', supplier)
    .where('contract', '=', contract.name)
    .orderBy('held_since')
    .orderBy('session_id')
    .execute();
  const originals = await originalsOf(db, id);
  const inherited = new Set(holders.filter((each) => each.session_id === originals[0]).map(({ sha256 }) => sha256));
  const isUnsent = !holders.some((each) => each.session_id === id && isExported(each));
  const reached = new Set<string>();
  return holders.filter((holder) => {
    const { session_id, sha256 } = holder;
    // Those that follow this session's own entry got the file later.
    if (session_id === id) reached.add(sha256);
    const isEarlier = !reached.has(sha256) || (isUnsent && isExported(holder));
    return isEarlier && !inherited.has(sha256) && !originals.includes(session_id);
  });
}

/** For each hash that was delivered before, the session that had it first. */
export async function deliveredBefore(db: Database, delivery: Delivery): Promise<Record<string, string>> {
  const first: Record<string, string> = {};
  for (const { sha256, session_id } of await earlierHolders(db, delivery)) first[sha256] ??= session_id;
  return first;
}

/** The first session that had all of these files. Envelopes do not count: the same tables in a new ZIP are a repeat. */
export async function earlierDelivery(db: Database, delivery: Delivery): Promise<string | undefined> {
  const envelopes = new Set(delivery.files.map(({ from }) => from));
  const files = delivery.files.filter(({ name }) => !envelopes.has(name));
  const needed = hashesOf(files).length;
  const shared = new Map<string, number>();
  for (const { session_id } of await earlierHolders(db, { ...delivery, files })) {
    shared.set(session_id, (shared.get(session_id) ?? 0) + 1);
    if (shared.get(session_id) === needed) return session_id;
  }
  return undefined;
}
