import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { openOutlets } from '../../../../adapters/dispatch/index.ts';
import { openKeys } from '../../../../adapters/identity/index.ts';
import { openStore } from '../../../../adapters/store/index.ts';
import { folderReader, loadContract } from '../../../../engines/contract/load/index.ts';
import { deliver } from '../../../../engines/output/export/index.ts';
import { createJobs } from '../../../../engines/pipeline/jobs/index.ts';
import { extract } from '../../../../engines/pipeline/steps/index.ts';
import { pushContract } from '../../../../storage/contracts.ts';
import { sessionStorage } from '../../../../storage/session-storage.ts';
import { sessionArtifacts } from '../../../../storage/sessions/artifacts.ts';
import { upload } from '../../../support/intake.ts';
import { scratch } from '../../../support/scratch.ts';

const context = { progress() {}, limited: async (_what, work) => work() };
const AT = '2026-03-01T10:00:00.000Z';

/** Takes files through the automatic stages, and gives what is needed to export them. */
export async function checked(contractFolder, contents, { model, corrections = [] } = {}) {
  const store = await openStore({ kind: 'folder', path: scratch() });
  const jobs = createJobs({ storage: async () => sessionStorage(store), model });
  const { entry } = await pushContract(store, await loadContract(folderReader(contractFolder)), {
    actor: 'steward',
    at: AT,
  });
  const session = 's-1';
  const artifactStore = sessionArtifacts(store, session);
  const keep = (name, content) => artifactStore.put(name, [Buffer.from(content)]);
  const kept = async ([name, content]) => ({
    ...(name.endsWith('.xlsx') && (await upload(name, content)).files[0]),
    ...(await keep(name, content)),
  });
  const run = {
    session,
    contract: { name: entry.name, version: entry.version },
    files: await Promise.all(Object.entries(contents).map(kept)),
    corrections: await Promise.all(corrections.map((each) => keep('correction', JSON.stringify(each)))),
    round: 0,
  };
  for (const stage of ['parsed', 'transformed', 'checked']) {
    let result = await jobs.stage({ ...run, stage }, context);
    if (result.awaits_model) {
      const dependencies = { model, signal: new AbortController().signal, progress() {} };
      const { manifest } = await extract(sessionStorage(store), { ...run, manifest: result.manifest }, dependencies);
      result = await jobs.stage({ ...run, manifest, stage, extracted: true }, context);
    }
    run.manifest = result.manifest;
  }
  const signoff = (action, actor) => ({ action, actor, at: AT, digest: run.manifest.sha256 });
  const signoffs = [signoff('confirm', 'steward'), signoff('approve', 'approver'), signoff('export', 'approver')];
  const keys = openKeys(store);
  const input = {
    session,
    contract: run.contract,
    manifest: run.manifest,
    signoffs,
    signingKey: await keys.signingKey(),
  };
  return { store, artifactStore, keys, input, build: (changes) => jobs.export({ ...input, ...changes }) };
}

/** Goes on to an export in a folder. */
export async function exported(contractFolder, contents, options = {}) {
  const delivery = await checked(contractFolder, contents, options);
  const result = await delivery.build({ supersedes: options.supersedes });
  const outlets = openOutlets({ targets: { out: { type: 'folder', path: scratch() } } });
  const { receipt: folder } = await deliver(sessionStorage(delivery.store), outlets, {
    session: 's-1',
    manifest: result.manifest,
    target: 'out',
  });
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const descriptor = JSON.parse(read('datapackage.json'));
  const resource = (name) => descriptor.resources.find((each) => each.name === name);
  const rows = (name) =>
    Papa.parse(read(resource(name).path).slice(0, -1), { header: true, delimiter: ',', newline: '\n' }).data;
  return { ...delivery, result, folder, read, descriptor, resource, rows };
}

export const ORDERS = 'examples/orders';

export const ordersFiles = (...more) =>
  Object.fromEntries(['customers.csv', 'orders.csv', ...more].map((name) => [name, readFileSync(join(ORDERS, name))]));

/** A contract whose every entity is read from a source of its own name. JSON is YAML too. */
export function contractOf(entities, optional = []) {
  const each = (make) => Object.fromEntries(Object.keys(entities).map((name) => [name, make(name)]));
  const sources = each((name) => ({ type: 'table', required: !optional.includes(name), min_rows: 0 }));
  const transformers = each((name) => ({ from: name, to: name }));
  return scratch({ 'contract.yaml': JSON.stringify({ name: 'Test', sources, entities, transformers }) });
}
