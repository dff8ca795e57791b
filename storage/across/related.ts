import type { Database } from '../database/index.ts';

/**
 * The other sessions of the contracts of those that were accepted. One that `isNear` may have amended one of them or
 * been compared with it where it is now. One of them that was moved may have met any supplier's.
 */
export async function sessionsBeside(db: Database, ids: string[]): Promise<{ id: string; isNear: boolean }[]> {
  const rows = db.selectFrom('deliveries').select(['session_id', 'contract', 'supplier_id', 'former_places']);
  const given = ids.map((id) => rows.where('session_id', '=', id).where('accepted_at', 'is not', null).execute());
  const own = (await Promise.all(given)).flat();
  if (own.length === 0) return [];
  const contracts = [...new Set(own.map(({ contract }) => contract))];
  const all = await rows.where('contract', 'in', contracts).orderBy('period').orderBy('session_id').execute();
  const suppliers = new Set(own.map(({ supplier_id }) => supplier_id));
  const isAnyMoved = own.some(({ former_places }) => former_places !== null);
  return all
    .filter(({ session_id }) => !ids.includes(session_id))
    .map(({ session_id, supplier_id }) => ({ id: session_id, isNear: isAnyMoved || suppliers.has(supplier_id) }));
}

/** The deliveries that hold a slot or keys, with their suppliers' present names. */
export const standingDeliveries = (db: Database, contract: string) =>
  db
    .selectFrom('deliveries')
    .innerJoin('suppliers', 'suppliers.id', 'supplier_id')
    .select([
      'session_id as session',
      'supplier_id',
      'name as supplier',
      'period',
      'state',
      'contract_version',
      'digest',
    ])
    .where('contract', '=', contract)
    .where('state', 'in', ['open', 'current'])
    .orderBy('name')
    .orderBy('period')
    .orderBy('session_id')
    .execute();
