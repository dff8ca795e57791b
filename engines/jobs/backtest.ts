// One past delivery under a draft contract. It reuses the session's work where that holds, and writes none of it.
import { readFile, rm } from 'node:fs/promises';
import { deserialize } from 'node:v8';
import type { BlobRef } from '../../domain/files.ts';
import type { Health } from '../../domain/health.ts';
import type { RunInput } from '../../domain/stage-work.ts';
import type { FindingGroupView } from '../../domain/views.ts';
import { findingGroups } from '../browse/index.ts';
import { type Contract, loadContract } from '../contract/index.ts';
import { loadManifest, type Shelf, type Store, sessionShelf, writeHashed } from '../package/index.ts';
import { runAll, startRun } from '../pipeline/index.ts';
import type { JobContext } from '../pool/index.ts';
import type { Means } from './means.ts';

export interface BacktestJob extends Omit<RunInput, 'contract'> {
  manifest: BlobRef;
  /** A local file that holds the draft's files by path, as `v8.serialize` writes a map. */
  draft: string;
  askModel: boolean;
}

const NEEDS_MODEL = 'Under the draft, a document must be read by the model again, which was not asked for.';

export async function backtest(means: Means, input: BacktestJob, context: JobContext) {
  const { files, corrections, round } = input;
  const store = await means.store();
  const shelf = overlay(store, sessionShelf(store, input.session));
  try {
    const last = await loadManifest(shelf, input.manifest);
    const { model } = means;
    const asking = model && input.askModel ? { model, signal: new AbortController().signal } : undefined;
    const contract = await draftIn(input.draft);
    const run = startRun({ shelf, contract, files, corrections, round, modelName: model?.name, asking, context }, last);
    const ended = Object.values(await runAll(run)).at(-1)!;
    const before = await findingGroups(shelf, last);
    const after = await findingGroups(shelf, await loadManifest(shelf, ended.manifest));
    if (run.awaitsModel || after.some(({ rule }) => rule === 'model.not-set')) return { skipped: NEEDS_MODEL };
    return { before: healthBy(before), after: healthBy(after), rules: differences(before, after), usage: run.usage };
  } finally {
    await shelf.discard();
  }
}

let latest: { path: string; contract: Contract } | undefined;

async function draftIn(path: string): Promise<Contract> {
  if (latest?.path !== path) {
    const files: Map<string, Uint8Array> = deserialize(await readFile(path));
    latest = { path, contract: (await loadContract(async (name) => files.get(name))).contract };
  }
  return latest.contract;
}

/** Reads what another shelf has, and keeps what is written in scratch files. */
function overlay(store: Store, under: Shelf): Shelf & { discard(): Promise<unknown> } {
  const paths: string[] = [];
  const byHash = new Map<string, string>();
  const put: Shelf['put'] = async (name, content) => {
    const path = await store.scratchPath();
    paths.push(path);
    const blob = await writeHashed(path, content);
    byHash.set(blob.sha256, path);
    return { name, ...blob };
  };
  return {
    find: async (artifact) => byHash.get(artifact.sha256) ?? under.find(artifact),
    put,
    saveManifest: (manifest) => put('manifest.json', JSON.stringify(manifest)),
    memo: { get: under.memo.get, set: async () => {} },
    discard: () => Promise.all(paths.map((path) => rm(path, { force: true }))),
  };
}

/** What the checks alone make of a delivery, whatever has been signed since. */
function healthBy(groups: FindingGroupView[]): Health {
  if (groups.some(({ severity }) => severity === 'error')) return 'blocked';
  return groups.length > 0 ? 'attention' : 'ready';
}

function differences(before: FindingGroupView[], after: FindingGroupView[]) {
  const nameOf = ({ rule, severity }: FindingGroupView) => `${severity} ${rule}`;
  const [was, is] = [before, after].map((groups) => new Map(groups.map((group) => [nameOf(group), group.count])));
  return [...new Map([...before, ...after].map((group) => [nameOf(group), group]))]
    .map(([name, { rule, severity }]) => ({ rule, severity, before: was!.get(name) ?? 0, after: is!.get(name) ?? 0 }))
    .filter((change) => change.before !== change.after);
}
