import { deleteWorkflow, type Temporal } from '../../adapters/temporal/index.ts';
import { groupBy } from '../../domain/group-by.ts';
import { comparePeriods } from '../../domain/programme/period.ts';
import { seriesOf } from '../../domain/run/key-holders.ts';
import type { KeyHolder } from '../../domain/run/others.ts';
import type { Session } from '../../domain/session/session.ts';
import type { RunJob } from '../../engines/pipeline/jobs/index.ts';
import { currentDeliveries } from '../../storage/across/index.ts';
import { forgetArrivalsOf } from '../../storage/channels/index.ts';
import { newestContract } from '../../storage/contracts.ts';
import { type Database, exclusively, scrub } from '../../storage/database/index.ts';
import { isSupplierInUse } from '../../storage/people/index.ts';
import { removeEntriesOf } from '../../storage/profiles/index.ts';
import { sessionKey } from '../../storage/sessions/artifacts.ts';
import { deleteRow, loadSession, markOriginal, type Stores, withSessionLock } from '../../storage/sessions/index.ts';
import type { Store } from '../../storage/store.ts';
import { forgetSupplierIfUnused } from '../../storage/suppliers/index.ts';
import { forgetTrials } from '../../storage/triage/backtests.ts';
import { forgetOutcomes } from '../../storage/triage/reruns.ts';
import { keyBasis, keyClash } from '../across/index.ts';

type Dependencies = Stores & { temporal: Temporal; runJob: RunJob };

/** All of the sessions, or why one of them must stay. */
export async function purgeable(store: Store, ids: string[]): Promise<Session[] | { code: string; message: string }> {
  const sessions: Session[] = [];
  for (const id of new Set(ids)) {
    const session = await loadSession(store, id);
    if (!session) return { code: 'not-found', message: `There is no session ${id}. Nothing was erased.` };
    if (!session.closed) {
      return {
        code: 'still-open',
        message: `Session ${id} is still open: export or withdraw it first. Nothing was erased.`,
      };
    }
    sessions.push(session);
  }
  return sessions;
}

/** Under `cumulative`, the deliveries that come back into the dataset when these have gone. */
export async function returningAfter({ store, db }: Stores, sessions: Session[]): Promise<string[]> {
  const returning: string[] = [];
  for (const [contract, own] of groupBy(sessions, ({ contract }) => contract.name)) {
    const { period: settings } = (await newestContract(store, contract)) ?? {};
    const isGoing = ({ session }: KeyHolder) => own.some(({ id }) => id === session);
    for (const [name, all] of groupBy(await currentDeliveries(db, contract), (each) => seriesOf(each, settings))) {
      const series = name === undefined ? [] : all.sort((a, b) => comparePeriods(a.period!, b.period!));
      const latest = series.findLast((each) => !isGoing(each));
      if (latest && latest !== series.at(-1)) returning.push(latest.session);
    }
  }
  return returning;
}

/**
 * Under `cumulative`, the period before a purged one comes back, with keys that may have been taken since. So the earliest
 * go first, and the answer is why the rest must stay, if it must.
 */
export async function purge(dependencies: Dependencies, sessions: Session[]): Promise<string | undefined> {
  const erased: string[] = [];
  try {
    for (const { id, contract } of sessions.toSorted((a, b) => comparePeriods(a.period ?? '', b.period ?? ''))) {
      const clash = await eraseIfKeysAllow(dependencies, id, contract.name);
      const done = erased.length > 0 ? `Erased: ${erased.join(', ')}. ` : '';
      if (clash) return `${done}Session ${id} and those of later periods were not erased. ${clash}`;
      erased.push(id);
    }
    return undefined;
  } finally {
    await scrub(dependencies.db);
  }
}

/** Comparing keys may take long, so it is done before the transaction, and again if a delivery has come or gone meanwhile. */
async function eraseIfKeysAllow(dependencies: Dependencies, id: string, contract: string): Promise<string | undefined> {
  const { store, temporal } = dependencies;
  for (;;) {
    const seen = await keyBasis(dependencies, contract);
    const clash = await keyClash(dependencies, contract, { retracted: id });
    if (clash) return clash;
    await deleteWorkflow(temporal, id);
    if (await eraseSession(dependencies, id, async (db) => (await keyBasis({ store, db }, contract)) === seen))
      return undefined;
  }
}

/**
 * It says whether it has erased the session, which `mayGo` decides within the transaction. The store goes last: while it
 * holds the session, a purge that was cut short can be repeated.
 */
export async function eraseSession(
  { store, db }: Stores,
  id: string,
  mayGo?: (transaction: Database) => Promise<boolean>,
): Promise<boolean> {
  await markOriginal({ store, db }, id);
  await forgetArrivalsOf({ store, db }, id);
  const hasGone = await exclusively(db, async (transaction) => {
    if (mayGo && !(await mayGo(transaction))) return false;
    const supplier = await deleteRow(transaction, id);
    await forgetTrials(transaction, id);
    await forgetOutcomes(transaction, id);
    await removeEntriesOf(transaction, id, 'session_id');
    if (supplier && !(await isSupplierInUse(transaction, supplier)))
      await forgetSupplierIfUnused(transaction, supplier);
    return true;
  });
  if (hasGone) await withSessionLock(db, id, () => store.remove(sessionKey(id)));
  return hasGone;
}
