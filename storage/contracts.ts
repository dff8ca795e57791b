// Contracts in the store. `pushes/N.json` says which version came when.
import { type ContractRef, type ContractTerms, termsOf } from '../domain/run/stage-work.ts';
import { LoadingCache } from '../domain/sized-cache.ts';
import type { ByteSource } from '../engines/base/bytes/index.ts';
import type { Contract, ContractOutline } from '../engines/contract/model/index.ts';
import { contractFiles, folderOf, keepContractFiles } from './contract-files.ts';
import type { Store } from './store.ts';

export interface ContractEntry extends ContractTerms {
  title?: string;
  /** Counts the pushes of this name from 1. */
  number: number;
  pushed_at: string;
  actor: string;
}

const pushKey = (name: string, number: number) => `${folderOf(name)}/pushes/${String(number).padStart(8, '0')}.json`;

const encode = (value: unknown) => Buffer.from(JSON.stringify(value));

/**
 * Makes this version the newest, unless `refusalFor` objects to its following the one that is. Only one push can take
 * a number, in whichever process, so a version never follows one that `refusalFor` has not seen. `guarded` does
 * the write that takes it, and answers false to have `refusalFor` asked again.
 */
export async function pushContract<Refusal = never>(
  store: Store,
  { contract, files }: { contract: ContractOutline; files: Map<string, ByteSource> },
  by: { actor: string; at: string },
  refusalFor?: (newest: ContractEntry) => Promise<Refusal | undefined>,
  guarded = (write: () => Promise<boolean>) => write(),
): Promise<{ entry: ContractEntry; changed: boolean; refusal?: Refusal }> {
  for (;;) {
    const newest = await newestContract(store, contract.name);
    if (newest?.version === contract.version) return { entry: newest, changed: false };
    const refusal = newest && (await refusalFor?.(newest));
    if (newest && refusal) return { entry: newest, changed: false, refusal };
    await keepContractFiles(store, contract, files);
    const number = (newest?.number ?? 0) + 1;
    const entry = { ...termsOf(contract), title: contract.title, number, pushed_at: by.at, actor: by.actor };
    if (await guarded(() => store.create(pushKey(contract.name, number), encode(entry))))
      return { entry, changed: true };
  }
}

const pushesOf = (store: Store, name: string) => store.list(`${folderOf(name)}/pushes`);

async function readEntry(store: Store, name: string, push: string): Promise<ContractEntry> {
  return JSON.parse(String(await store.read(`${folderOf(name)}/pushes/${push}`)));
}

export async function newestContract(store: Store, name: string): Promise<ContractEntry | undefined> {
  const newest = (await pushesOf(store, name)).at(-1);
  return newest === undefined ? undefined : readEntry(store, name, newest);
}

/** Newest first. */
export async function contractVersions(store: Store, name: string): Promise<ContractEntry[]> {
  return Promise.all((await pushesOf(store, name)).reverse().map((push) => readEntry(store, name, push)));
}

/** The newest version of each contract. */
export async function listContracts(store: Store): Promise<ContractEntry[]> {
  const folders = await store.list('contracts');
  const entries = await Promise.all(folders.map((folder) => newestContract(store, decodeURIComponent(folder))));
  return entries.filter((entry) => entry !== undefined);
}

/** A version never changes, so a process loads each once. This counts the bytes of their files. */
const open = new LoadingCache<Contract>(128 * 2 ** 20, 2 ** 20);

/** It reads the catalogs, so it is for the pool's processes. Others ask them for an outline. */
export const openContract = (store: Store, ref: ContractRef): Promise<Contract> =>
  open.get(ref.version, async () => {
    const files = await contractFiles(store, ref);
    const { loadContract } = await import('../engines/contract/load/index.ts');
    const { contract } = await loadContract(async (path) => files.get(path), { stored: true });
    if (contract.version !== ref.version)
      throw new Error(`Version ${ref.version} of the contract ${ref.name} is damaged`);
    return { value: contract, bytes: [...files.values()].reduce((sum, { length }) => sum + length, 0) };
  });
