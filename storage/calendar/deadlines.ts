// Deadlines need no timer each. A look finds what has fallen due since the last one, however long ago that was.
import { sql } from 'kysely';
import { MOST_PERIODS, type SlotState } from '../../domain/programme/board.ts';
import {
  deadlineOf,
  firstDay,
  isPeriod,
  lastDuePeriod,
  nextPeriod,
  periodAt,
  periodsBetween,
} from '../../domain/programme/period.ts';
import { batchesOf } from '../database/batches.ts';
import { type Database, exclusively, type Tables } from '../database/index.ts';
import { type BoardScope, loadColumns } from './board.ts';
import { beginExpectations } from './expectations.ts';
import { standingMarks } from './marks.ts';

const iso = (instant: number) => new Date(instant).toISOString();

const extensionsAfter = (db: Database, contract: string, after: number) =>
  standingMarks(db, contract).where('kind', '=', 'extended').where('due_at', '>', iso(after));

/**
 * The empty slots whose deadline has come since `after`. The latest period that is due always counts, since a slot of it
 * can become late afterwards: its delivery is withdrawn, or its supplier is added. Earlier ones do not, or a supplier
 * that is added with years behind it would bring a flood.
 */
async function fallenDue(db: Database, scope: BoardScope, after: number, now: number): Promise<SlotState[]> {
  const { contract, settings } = scope;
  const latest = lastDuePeriod(settings, now);
  const passed = periodsBetween(settings, nextPeriod(settings, lastDuePeriod(settings, after)), latest);
  const extensions = await extensionsAfter(db, contract, after).where('due_at', '<=', iso(now)).execute();
  const periods = [...passed.slice(-MOST_PERIODS), latest, ...extensions.map(({ period }) => period)];
  const known = [...new Set(periods)].filter((period) => isPeriod(settings, period)).sort();
  return (await loadColumns(db, scope, known, now))
    .filter(({ closed }) => !closed)
    .flatMap(({ slots }) => [...slots.values()])
    .filter(({ status, purged }) => status === 'late' && !purged)
    .filter(({ period, due_at }) => period === latest || due_at > iso(after));
}

/** Notes each missed deadline once, and gives the time of the next. */
export const lookAtDeadlines = (db: Database, scope: BoardScope, now: number): Promise<number> =>
  exclusively(db, async (transaction) => {
    const { contract, settings } = scope;
    const looked_at = iso(now);
    await beginExpectations(transaction, contract, firstDay(settings, periodAt(settings, now)));
    const last = await transaction
      .selectFrom('calendar_looks')
      .select('looked_at')
      .where('contract', '=', contract)
      .executeTakeFirst();
    const late = await fallenDue(transaction, scope, last ? Date.parse(last.looked_at) : now, now);
    const notices = late.map(({ supplier_id, period, due_at, extended }): Tables['late_notices'] => ({
      ...{ contract, period, supplier_id, due_at },
      ...{ extension: extended ? due_at : '', noticed_at: looked_at, attempts: 0, settled: 0 },
    }));
    for (const batch of batchesOf(notices)) {
      await transaction
        .insertInto('late_notices')
        .values(batch)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    await transaction
      .insertInto('calendar_looks')
      .values({ contract, looked_at })
      .onConflict((conflict) => conflict.column('contract').doUpdateSet({ looked_at }))
      .execute();
    const extension = await extensionsAfter(transaction, contract, now).orderBy('due_at').limit(1).executeTakeFirst();
    const next = deadlineOf(settings, nextPeriod(settings, lastDuePeriod(settings, now)));
    return extension ? Math.min(next, Date.parse(extension.due_at!)) : next;
  });

/** A contract that has lost its periods owes no notices for the time without them, should it get them back. */
export async function forgetLooks(db: Database, kept: string[]): Promise<void> {
  const looks = await db.selectFrom('calendar_looks').select('contract').execute();
  for (const { contract } of looks.filter((each) => !kept.includes(each.contract))) {
    await db.deleteFrom('calendar_looks').where('contract', '=', contract).execute();
  }
}

/** Those that have failed come last, so that one which its receiver refuses holds up no other. */
export const waitingNotices = (db: Database, limit: number) =>
  db
    .selectFrom('late_notices')
    .innerJoin('suppliers', 'suppliers.id', 'supplier_id')
    .selectAll('late_notices')
    .select('name')
    .where(sql<boolean>`settled = 0`)
    .orderBy('attempts')
    .orderBy('due_at')
    .limit(limit)
    .execute();

export const recordAttempt = (db: Database, notice: Tables['late_notices'], { isSettled }: { isSettled: boolean }) =>
  db
    .updateTable('late_notices')
    .set({ attempts: notice.attempts + 1, settled: Number(isSettled) })
    .where('contract', '=', notice.contract)
    .where('period', '=', notice.period)
    .where('supplier_id', '=', notice.supplier_id)
    .where('extension', '=', notice.extension)
    .execute();

export const dropWaitingNotices = (db: Database) =>
  db.updateTable('late_notices').set({ settled: 1 }).where(sql<boolean>`settled = 0`).execute();
