// `waybill check`: the automatic stages on local files, into a folder.
import { join } from 'node:path';
import type { DeliveredFile } from '../../../domain/files/files.ts';
import type { TableProposal } from '../../../domain/profile/mapping-view.ts';
import type { Account } from '../../../domain/run/account.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import { type ContractTerms, type TokenUse, termsOf } from '../../../domain/run/stage-work.ts';
import type { FindingGroupView } from '../../../domain/run/views.ts';
import type { JobContext } from '../../base/job/index.ts';
import { type ContractProblem, folderReader, loadContract } from '../../contract/load/index.ts';
import { accountIn, findingGroups, firstFindings } from '../../output/browse/index.ts';
import { type ArtifactState, folderArtifacts, manifestIn, readState } from '../package/index.ts';
import { earliestStale, failStage, proposalsIn, runAll, type StageResults, startPass } from '../steps/index.ts';
import { acrossLocally, type LocalDelivery } from './across/local.ts';
import { copyPackage, givenInputs, type LocalFile, pinnedInputs, triedMapping } from './check-input.ts';
import type { Dependencies } from './dependencies.ts';

export interface CheckInput {
  /** The contract's folder. */
  contract: string;
  files: LocalFile[];
  /** The folder of a package with a manifest, whose inputs take the place of `files`. */
  package?: string;
  /** Without it, the package is made in `scratch`. */
  out?: string;
  /** A folder that the caller removes afterwards. */
  scratch: string;
  /** Headers to try as columns of the contract. */
  columns?: [column: string, header: string][];
  supplier?: string;
  period?: string;
  previous?: LocalDelivery;
  /** How many findings to return of each rule. */
  examples: number;
  /** Why the last attempt was ended. It is recorded as an error of the stage that did not finish. */
  fault?: { code: string; message: string };
}

export interface CheckResult {
  contract: ContractTerms;
  contract_warnings: ContractProblem[];
  files: DeliveredFile[];
  stages: StageResults;
  state: ArtifactState;
  usage: TokenUse;
  account: Account | null;
  proposals: TableProposal[];
  groups: FindingGroupView[];
  findings: Finding[];
}

export async function check({ model }: Dependencies, input: CheckInput, context: JobContext): Promise<CheckResult> {
  const { contract, warnings } = await loadContract(folderReader(input.contract));
  const out = input.out ?? join(input.scratch, 'package');
  const artifactStore = folderArtifacts(out, { throwaway: input.out === undefined, writesBehind: true });
  const asking = model && { model, signal: new AbortController().signal };
  if (input.package !== undefined && input.package !== out) await copyPackage(input.package, artifactStore);
  const last = await manifestIn(out);
  const inputs = await (input.package === undefined
    ? givenInputs(input.files, input.scratch, context)
    : pinnedInputs(artifactStore, last!, input.scratch, context));
  const mappings = [...(inputs.mappings ?? [])];
  if (input.columns?.length) {
    const tried = JSON.stringify(triedMapping(contract, input.columns));
    mappings.push(await artifactStore.put(`mappings/${mappings.length + 1}.json`, tried));
  }
  const across = await acrossLocally({ ...input, contract }, { modelName: model?.name, asking, context });
  const delivery = { ...inputs, mappings, across, artifactStore, contract, modelName: model?.name, asking, context };
  const pass = startPass(delivery, last);
  const stopped = input.fault && ((await earliestStale(startPass(delivery, last))) ?? 'checked');
  const stages = await runAll(pass, stopped).finally(artifactStore.settle);
  if (stopped)
    stages[stopped] = await failStage(startPass(delivery, last), stopped, input.fault!.code, input.fault!.message);

  const manifest = (await manifestIn(out))!;
  const groups = await findingGroups(artifactStore, manifest);
  const findings = await firstFindings(artifactStore, manifest, input.examples);
  const state = await readState(artifactStore, manifest);
  return {
    contract: termsOf(contract),
    contract_warnings: warnings,
    files: inputs.files,
    stages,
    state,
    usage: pass.usage,
    account: await accountIn(artifactStore, manifest),
    proposals: proposalsIn(manifest),
    groups,
    findings,
  };
}
