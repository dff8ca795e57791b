import type { StandingWaiver } from '../../domain/mending/standing.ts';
import { termsOfRule } from '../../engines/check/mend/index.ts';
import type { ContractOutline } from '../../engines/contract/model/index.ts';
import { newestContract } from '../../storage/contracts.ts';
import { outlineOf } from '../contracts/outline.ts';
import type { SessionDependencies } from '../sessions/dependencies.ts';

/** Marks the waivers whose rule asks something else in the newest version of their contract. */
export async function withLapses(
  { store, pool }: Pick<SessionDependencies, 'store' | 'pool'>,
  waivers: StandingWaiver[],
) {
  const contracts = new Map<string, ContractOutline>();
  for (const name of new Set(waivers.map(({ contract }) => contract)))
    contracts.set(name, await outlineOf(pool.run, (await newestContract(store, name))!));
  return waivers.map(({ terms, ...waiver }) => ({
    ...waiver,
    lapsed: terms !== termsOfRule(contracts.get(waiver.contract)!, waiver.rule),
  }));
}
