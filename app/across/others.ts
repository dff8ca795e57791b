import type { Others } from '../../domain/run/others.ts';
import type { ContractTerms, StageInput } from '../../domain/run/stage-work.ts';
import type { Session } from '../../domain/session/session.ts';
import { acceptedAt } from '../../domain/session/slot.ts';
import { othersOf } from '../../storage/across/index.ts';
import { contractVersions } from '../../storage/contracts.ts';
import type { Database } from '../../storage/database/index.ts';
import { loadSession, type Stores } from '../../storage/sessions/index.ts';

export const looksAcross = ({ period, scoped_keys }: ContractTerms) => Boolean(period ?? scoped_keys);

/** The input of `checked`, with the deliveries that it is held against. */
export async function withOthers({ store, db }: Stores, input: StageInput): Promise<StageInput> {
  const stored = await loadSession(store, input.session);
  if (!stored) return input;
  const terms =
    stored.contract.version === input.contract.version
      ? stored.contract
      : (await contractVersions(store, input.contract.name)).find(({ version }) => version === input.contract.version)!;
  if (!looksAcross(terms)) return input;
  const { session, supplier = stored.supplier, period } = input;
  return { ...input, supplier, others: await othersOf(db, terms, { session, supplier, period }) };
}

/** For a back-test. A delivery that has ended is held against those that were accepted before then. */
export function othersBefore(db: Database, draft: ContractTerms, session: Session): Promise<Others> {
  const { id, supplier, period, closed, updated_at } = session;
  const before = acceptedAt(session) ?? (closed ? updated_at : undefined);
  return othersOf(db, draft, { session: id, supplier, period: period ?? undefined, before });
}
