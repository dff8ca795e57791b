// What would be in the dataset twice after a push.
import { keyGroups } from '../../domain/run/key-holders.ts';
import type { Accepted } from '../../domain/run/others.ts';
import type { ContractRef, ScopedKey } from '../../domain/run/stage-work.ts';
import { counted, shortened } from '../../domain/words.ts';
import type { ContractOutline } from '../../engines/contract/model/index.ts';
import type { RunJob } from '../../engines/pipeline/jobs/index.ts';
import { standingDeliveries } from '../../storage/across/index.ts';
import { contractVersions } from '../../storage/contracts.ts';
import type { Database } from '../../storage/database/index.ts';
import { outlineOf } from '../contracts/outline.ts';
import { looksAcross } from './others.ts';
import { deliveryName, type PushCollision, periodCollisions } from './period-collisions.ts';
import type { AcrossDependencies } from './recheck.ts';

const MOST_SHOWN = 60;

/** It may read every accepted delivery, so it takes the pool's lane for large work. */
export const findCollisions = async (runJob: RunJob, key: ScopedKey, groups: Accepted[][]) =>
  groups.length === 0 ? [] : runJob('keyCollisions', { key, groups }, { bytes: Number.POSITIVE_INFINITY });

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

const calendarOf = ({ period }: ContractOutline) => [period?.every, period?.year_starts, period?.cumulative];

type Standing = Awaited<ReturnType<typeof standingDeliveries>>;

/** Says which deliveries share which keys. It is for stewards, since it may name two suppliers. */
export function collisionText(
  { entity }: ScopedKey,
  { deliveries, count = 0, examples }: Awaited<ReturnType<typeof findCollisions>>[number],
  standing: Standing,
): string {
  const [first, second] = deliveries.map(({ session }) => {
    const delivery = standing.find((each) => each.session === session);
    return delivery ? deliveryName(delivery) : session;
  });
  const listed = examples.map((each) => shortened(each, MOST_SHOWN)).join(', ');
  const shared = `${counted(count, 'key')} of ${entity}: ${listed}${count > examples.length ? ' and more' : ''}`;
  return second
    ? `${first} and ${second} share ${shared}. Amend or retract one of them.`
    : `${first} repeats keys of ${entity}, such as ${listed}. Amend or retract it.`;
}

export interface PushCheck {
  /** Empty if the push may go ahead. */
  collisions: PushCollision[];
  /** Whether the deliveries that it looked at are still the same. Absent if the push does not depend on any. */
  stillHolds?(transaction: Database): Promise<boolean>;
}

export async function pushCollisions(
  { store, db, runJob }: AcrossDependencies,
  newest: ContractRef | undefined,
  contract: ContractOutline,
): Promise<PushCheck> {
  if (!newest) return { collisions: [] };
  const versions = await contractVersions(store, contract.name);
  if (!looksAcross(contract) && !versions[0]?.period?.cumulative) return { collisions: [] };
  const before = await outlineOf(runJob, newest);
  const isNewCalendar = !isSame(calendarOf(before), calendarOf(contract));
  const keys = looksAcross(contract) ? await unprovenKeys(before, contract, isNewCalendar) : [];
  if (!isNewCalendar && keys.length === 0) return { collisions: [] };

  const standing = await standingDeliveries(db, contract.name);
  const collisions = isNewCalendar ? periodCollisions(standing, versions, contract.period) : [];
  const current = standing
    .filter(({ state }) => state === 'current')
    .map(({ session, digest, supplier_id, period }) => ({
      session,
      digest: digest!,
      supplier_id,
      period: period || null,
    }));
  for (const key of keys) {
    const found = await findCollisions(runJob, key, keyGroups(key, current, contract.period));
    for (const each of found) {
      collisions.push({
        message: collisionText(key, each, standing),
        sessions: each.deliveries.map(({ session }) => session),
      });
    }
  }
  const relevant = (rows: Standing) => rows.filter(({ state }) => isNewCalendar || state === 'current');
  const stillHolds = async (transaction: Database) =>
    isSame(relevant(await standingDeliveries(transaction, contract.name)), relevant(standing));
  return { collisions, stillHolds };
}

/** The keys that the accepted deliveries have not been held to. A new calendar changes which deliveries meet. */
async function unprovenKeys(
  before: ContractOutline,
  contract: ContractOutline,
  isNewCalendar: boolean,
): Promise<ScopedKey[]> {
  const { keysOf } = await import('../../engines/contract/load/index.ts');
  const known = keysOf(before.entities);
  return keysOf(contract.entities).filter((key) =>
    key.scope === 'delivery'
      ? !known.some((each) => isSame({ ...each, scope: key.scope }, key))
      : isNewCalendar || !known.some((each) => isSame(each, key)),
  );
}
