// What the API asks of a contract. It is answered here, since loading a contract reads its catalogs.
import { readFile } from 'node:fs/promises';
import { serialize } from 'node:v8';
import type { ContractRef } from '../../../../domain/run/stage-work.ts';
import { loadContract } from '../../../contract/load/index.ts';
import type { Contract, ContractOutline } from '../../../contract/model/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { scratchFile } from '../scratch-file.ts';
import type { SentFile } from './drafts.ts';

const withoutCatalogs = ({ catalogs: _catalogs, ...outline }: Contract): ContractOutline => outline;

const opened = async ({ storage }: Dependencies, ref: ContractRef) => (await storage()).openContract(ref);

/** `names` are the files that the version consists of. Throws a `ContractError` if it has mistakes. */
export async function loadDraft(sent: SentFile[]) {
  const paths = new Map(sent.map(({ name, path }) => [name, path]));
  const read = async (name: string) => (paths.has(name) ? readFile(paths.get(name)!) : undefined);
  const { contract, files, warnings } = await loadContract(read);
  return { contract: withoutCatalogs(contract), names: [...files.keys()], warnings };
}

/** Gives the path of a scratch file, which `draftIn` reads. */
export async function packDraft({ storage }: Dependencies, files: SentFile[]): Promise<string> {
  const contents = await Promise.all(files.map(async ({ name, path }) => [name, await readFile(path)] as const));
  return scratchFile(await storage(), [serialize(new Map(contents))]);
}

export const contractOutline = async (dependencies: Dependencies, ref: ContractRef) =>
  withoutCatalogs(await opened(dependencies, ref));

export async function contractDescription(dependencies: Dependencies, ref: ContractRef) {
  const { describeContract } = await import('./description.ts');
  return describeContract(await opened(dependencies, ref));
}

/** Gives the path of a scratch file, which the caller removes. */
export async function contractTemplate(dependencies: Dependencies, ref: ContractRef): Promise<string> {
  const { templateWorkbook } = await import('../../../output/workbooks/index.ts');
  const content = templateWorkbook(await opened(dependencies, ref));
  return scratchFile(await dependencies.storage(), content);
}
