// The pure session on the real engines, with no Temporal between them.
import { randomUUID } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { submit } from '../../domain/session/submit.ts';
import { afterWork, workOf } from '../../domain/work/work.ts';
import { writeHashed } from '../../engines/base/hash/index.ts';
import {
  accountAt,
  allFindings,
  compareRuns,
  findingChangesPage,
  findingsPage,
  recordsPage,
} from '../../engines/output/browse/index.ts';
import { writeWorkbook } from '../../engines/output/workbooks/xlsx/write.ts';
import { feedback } from '../../engines/pipeline/jobs/reports.ts';
import { stageJobs } from '../../engines/pipeline/jobs/stages.ts';
import { loadManifest, manifestText } from '../../engines/pipeline/package/index.ts';
import { quietContext } from './check.ts';
import { load } from './contracts.ts';
import { scratch } from './scratch.ts';
import { AT, told } from './session-steps.ts';

/** A workbook of `{ sheet: 'CSV text' }`. */
export const bookOf = (sheets) =>
  buffer(
    writeWorkbook(
      Object.entries(sheets).map(([name, text]) => ({
        name,
        rows: text
          .trim()
          .split('\n')
          .map((line) => ({ cells: line.split(',') })),
      })),
    ),
  );

function blobStore() {
  const folder = scratch();
  async function put(name, content) {
    const path = join(folder, randomUUID());
    const blob = await writeHashed(path, content);
    renameSync(path, join(folder, blob.sha256));
    return { name, ...blob };
  }
  return {
    put,
    find: async ({ sha256 }) => (existsSync(join(folder, sha256)) ? join(folder, sha256) : undefined),
    saveManifest: (manifest) => put('manifest.json', manifestText(manifest)),
    memo: { get: async () => undefined, set: async () => {} },
  };
}

/**
 * Sessions under a contract, given as YAML. Files are `{ name: content }`. `open` and `send` give the session after its
 * run, and `looked` is what the activities would look up for that run.
 */
export async function engineSessions(yaml, store = blobStore(), contractFiles = {}) {
  const contracts = [(await load(yaml, contractFiles)).contract];
  const openContract = async ({ version }) => contracts.find((each) => each.version === version);
  const storage = async () => ({
    artifactsOf: () => store,
    openContract,
    scratchPath: async () => join(scratch(), 'file'),
  });
  const jobs = stageJobs({ storage });

  async function stored(contents) {
    const files = [];
    for (const [name, content] of Object.entries(contents))
      files.push(
        ...(await jobs.unpack({ session: 's', file: await store.put(name, [Buffer.from(content)]) }, quietContext)),
      );
    return files;
  }
  async function ranOut(session, looked) {
    const work = workOf(session).find(({ kind }) => kind === 'plan' || kind === 'stage');
    if (!work) return session;
    const input = { ...work.input, ...looked };
    const done =
      work.kind === 'plan'
        ? { kind: 'planned', stale: await jobs.plan(input, quietContext) }
        : { kind: 'stage-ended', result: await jobs.stage(input, quietContext) };
    return ranOut(afterWork(session, done, AT), looked);
  }
  const manifestOf = ({ manifest }) => loadManifest(store, manifest);
  return {
    storage,
    async open(contents, looked = {}) {
      const submission = { actor: 'supplier', at: AT, via: 'api', contract: contracts.at(-1), run: true };
      return ranOut(submit('s', { ...submission, files: await stored(contents) }), looked);
    },
    async send(session, action, { files, ...fields } = {}, looked = {}) {
      const command = { run: true, ...fields, ...(files && { files: await stored(files) }) };
      const newest = contracts.at(-1).version === session.contract.version ? undefined : contracts.at(-1);
      const after = told(session, action, command, { newest });
      const { accepted, message, code } = after.audit.at(-1);
      if (!accepted) throw Object.assign(new Error(message), { code });
      return ranOut(after, looked);
    },
    feedback: async ({ manifest }) => readFile(await feedback({ storage }, { session: 's', manifest }, quietContext)),
    records: async (session, entity) => (await recordsPage(store, await manifestOf(session), { entity })).records,
    push: async (text) => contracts.push((await load(text)).contract),
    account: ({ manifest }) => accountAt(store, manifest),
    page: async (session, asked) => findingsPage(store, await manifestOf(session), asked),
    compare: async (before, after) =>
      (await compareRuns(store, await manifestOf(before), await manifestOf(after))).summary,
    async findingChanges(before, after, asked) {
      const manifests = [await manifestOf(before), await manifestOf(after)];
      return findingChangesPage(store, manifests, await compareRuns(store, ...manifests), asked);
    },
    async findings(session, rule) {
      const found = [];
      for await (const finding of allFindings(store, await manifestOf(session), { rule })) found.push(finding);
      return found;
    },
  };
}
