import type { Choices } from '../../../../domain/profile/choice.ts';
import { codeKey } from '../../../../domain/profile/merge.ts';
import type { ContractRef } from '../../../../domain/run/stage-work.ts';
import { checkedCodes } from '../../../check/transform/index.ts';
import type { Dependencies } from '../dependencies.ts';

export interface CodesJob extends Pick<Choices, 'codes'> {
  contract: ContractRef;
  /** The `codeKey` of each value that was delivered, which decides between entities that have a field of one name. */
  delivered?: string[];
}

/** Holds the codes that a person has chosen to the contract's lists. */
export async function checkCodes({ storage }: Dependencies, job: CodesJob) {
  const contract = await (await storage()).openContract(job.contract);
  const delivered = job.delivered && new Set(job.delivered);
  return checkedCodes(contract, job.codes, delivered && ((code) => delivered.has(codeKey(code))));
}
