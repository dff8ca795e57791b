// One supplier's deliveries on the real engines, with a profile that confirming adds to.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { serialize } from 'node:v8';
import { confirmedProfile, NO_PROFILE } from '../../domain/profile/merge.ts';
import { writeHashed } from '../../engines/base/hash/index.ts';
import { accountIn, allFindings, lessonIn, proposalsIn, recordsPage } from '../../engines/output/browse/index.ts';
import { createJobs } from '../../engines/pipeline/jobs/index.ts';
import { artifactsToCopy, loadManifest, manifestText } from '../../engines/pipeline/package/index.ts';
import { quietContext } from './check.ts';
import { load } from './contracts.ts';
import { scratch } from './scratch.ts';

export async function supplierOf(yaml, beside = {}, model = undefined) {
  const { contract } = await load(yaml, beside);
  const folder = scratch();
  const store = {
    async put(name, content) {
      const path = join(folder, randomUUID());
      const blob = await writeHashed(path, content);
      renameSync(path, join(folder, blob.sha256));
      return { name, ...blob };
    },
    find: async ({ sha256 }) => (existsSync(join(folder, sha256)) ? join(folder, sha256) : undefined),
    saveManifest: (manifest) => store.put('manifest.json', manifestText(manifest)),
    memo: {},
  };
  const scratchPath = async () => join(folder, randomUUID());
  const storage = async () => ({ artifactsOf: () => store, openContract: async () => contract, scratchPath });
  const jobs = createJobs({ storage, model });
  const supplier = { profile: NO_PROFILE, jobs, deliver };

  /** Files are `{ name: content }`, and `options` are by name too. */
  async function deliver(contents, options = {}, mappings = []) {
    const files = [];
    for (const [name, content] of Object.entries(contents)) {
      const file = { ...(await store.put(name, [Buffer.from(content)])), options: options[name] };
      files.push(...(await jobs.unpack({ session: 's', file }, quietContext)));
    }
    const input = { session: 's', contract, files, mappings, corrections: [], round: 0 };
    const sources = await jobs.sourcesByLayout({ ...input, profile: supplier.profile }, quietContext);
    return run({ ...input, files: files.map((file) => ({ ...file, source: sources[file.name] })) });
  }

  async function run(given) {
    const input = { ...given, profile: supplier.profile };
    const stages = {};
    for (const stage of ['parsed', 'transformed', 'checked']) {
      stages[stage] = await jobs.stage({ ...input, stage }, quietContext);
      input.manifest = stages[stage].manifest;
      if (stages[stage].error_count > 0) break;
    }
    const manifest = await loadManifest(store, input.manifest);
    const findings = [];
    for await (const finding of allFindings(store, manifest)) findings.push(finding);
    const view = async (more) => (await jobs.mappingView({ ...input, ...more }, quietContext)).tables;
    const preview = async (draft) =>
      jobs.mappingPreview({ ...input, draft: { table: (await view())[0].id, ...draft } }, quietContext);
    return {
      ...{ input, manifest, findings, view, preview },
      rules: findings.map(({ rule }) => rule),
      isNew: stages.parsed.new_mapping ?? false,
      account: await accountIn(store, manifest),
      proposals: proposalsIn(manifest),
      /** `columns` are `{ column: header }`, or by position. They are for the first table. */
      async map(columns, { codes = [], ...settings } = {}) {
        const { header, source } = await preview(settings);
        const mapped = Object.entries(columns).map(([column, to]) =>
          typeof to === 'number' ? { column, header: header[to], position: to } : { column, header: to },
        );
        const mapping = { layouts: [{ source, header, columns: mapped, ...settings }], codes };
        const files = input.files.map((file, at) => (at === 0 ? { ...file, source } : file));
        return run({ ...input, files, mappings: [...input.mappings, await store.put('m', JSON.stringify(mapping))] });
      },
      async confirm() {
        supplier.profile = JSON.parse(
          JSON.stringify(confirmedProfile(supplier.profile, await lessonIn(store, manifest))),
        );
      },
      async values(entity) {
        const { fields } = contract.entities.find(({ name }) => name === entity);
        const { records } = await recordsPage(store, manifest, { entity });
        return records.map(({ values }) => Object.fromEntries(fields.map(({ name }, at) => [name, values[at]])));
      },
      feedback: async () => readFile(await jobs.feedback({ session: 's', manifest: input.manifest }, quietContext)),
      stale: () => jobs.plan({ ...input, profile: supplier.profile }, quietContext),
      async backtest(draft) {
        const path = await scratchPath();
        writeFileSync(path, serialize(new Map([['contract.yaml', Buffer.from(draft)]])));
        return jobs.backtest(
          { ...given, mappings: undefined, profile: undefined, manifest: input.manifest, draft: path },
          quietContext,
        );
      },
      /** The package as `pull` lays it out. */
      async pulled() {
        const out = scratch({ 'manifest.json': manifestText(manifest) });
        for (const { name, sha256 } of artifactsToCopy(manifest)) {
          mkdirSync(dirname(join(out, name)), { recursive: true });
          writeFileSync(join(out, name), await readFile(join(folder, sha256)));
        }
        return out;
      },
    };
  }
  return supplier;
}
