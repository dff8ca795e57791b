// `waybill check`: the automatic stages on local files, into a folder.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { DeliveredFile } from '../../domain/files.ts';
import type { Finding } from '../../domain/finding.ts';
import { type ContractTerms, type TokenUse, termsOf } from '../../domain/stage-work.ts';
import type { FindingGroupView } from '../../domain/views.ts';
import { findingGroups, findingsPage } from '../browse/index.ts';
import { type ContractProblem, folderReader, type LoadedContract, loadContract } from '../contract/index.ts';
import { unpack } from '../intake/index.ts';
import { type ArtifactState, folderShelf, hashFile, manifestIn, readState, writeHashed } from '../package/index.ts';
import { failStage, planRun, runAll, type StageResults, startRun } from '../pipeline/index.ts';
import type { JobContext } from '../pool/index.ts';
import type { Means } from './means.ts';

export interface CheckInput {
  /** The contract's folder. */
  contract: string;
  files: (Pick<DeliveredFile, 'name' | 'source' | 'options'> & { path: string })[];
  /** Without it, the package is made in `scratch`. */
  out?: string;
  /** A folder that the caller removes afterwards. */
  scratch: string;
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
  groups: FindingGroupView[];
  findings: Finding[];
}

export const check = async (means: Means, input: CheckInput, context: JobContext) =>
  checkAgainst(await loadContract(folderReader(input.contract)), means, input, context);

export async function checkAgainst(
  { contract, warnings }: LoadedContract,
  { model }: Pick<Means, 'model'>,
  input: CheckInput,
  context: JobContext,
): Promise<CheckResult> {
  const { files, paths } = await takeIn(input);
  const out = input.out ?? join(input.scratch, 'package');
  const shelf = folderShelf(out, { throwaway: input.out === undefined });
  const asking = model && { model, signal: new AbortController().signal };
  const original = (file: DeliveredFile) => paths.get(file.sha256);
  const delivery = {
    shelf,
    contract,
    files,
    original,
    corrections: [],
    round: 0,
    modelName: model?.name,
    asking,
    context,
  };
  const last = await manifestIn(out);
  const run = startRun(delivery, last);
  const stopped = input.fault && ((await planRun(startRun(delivery, last))) ?? 'checked');
  const stages = await runAll(run, stopped);
  if (stopped)
    stages[stopped] = await failStage(startRun(delivery, last), stopped, input.fault!.code, input.fault!.message);

  const manifest = (await manifestIn(out))!;
  const groups = await findingGroups(shelf, manifest);
  const pages = [];
  for (const { rule, severity } of groups)
    pages.push(await findingsPage(shelf, manifest, { rule, severity, limit: input.examples }));
  const findings = pages.flatMap((page) => page.findings);
  const state = await readState(shelf, manifest);
  return {
    contract: termsOf(contract),
    contract_warnings: warnings,
    files,
    stages,
    state,
    usage: run.usage,
    groups,
    findings,
  };
}

async function takeIn({ files: given, scratch }: CheckInput) {
  const paths = new Map<string, string>();
  let files: DeliveredFile[] = [];
  for (const { path, ...labels } of given) {
    const file = { ...labels, ...(await hashFile(path)) };
    paths.set(file.sha256, path);
    const opened = await unpack(file, path, async (_name, bytes) => {
      const member = join(scratch, randomUUID());
      const blob = await writeHashed(member, bytes);
      paths.set(blob.sha256, member);
      return { ...blob, path: member };
    });
    files = files.concat(opened);
  }
  return { files, paths };
}
