import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { rangeOf } from '../../../../engines/base/bytes/index.ts';
import { copyHashed, currentHash, hashFile } from '../../../../engines/base/hash/index.ts';
import { folderReader, loadContract } from '../../../../engines/contract/load/index.ts';
import { writeWorkbook } from '../../../../engines/output/workbooks/index.ts';
import { folderArtifacts, inspectFolder } from '../../../../engines/pipeline/package/index.ts';
import { runAll, startPass } from '../../../../engines/pipeline/steps/index.ts';
import { checkDelivery, quietContext } from '../../../support/check.ts';
import { scratch } from '../../../support/scratch.ts';

const contract = (field = {}, more = {}) => ({
  sources: { rows: { type: 'table' }, other: { type: 'table', required: false } },
  entities: { Row: { fields: { n: { type: 'integer', ...field } } } },
  transformers: { rows: { from: 'rows', to: 'Row' }, other: { from: 'other', to: 'Row' } },
  ...more,
});
const files = { 'rows.csv': 'n\n1\n2\n' };
const WATCHED = ['sources/rows/parsed.json', 'graph.ttl', 'report.ttl', 'reasoned.ttl'];

/** The watched artifacts that a second check writes anew. */
async function remade(out, check) {
  const stamps = () =>
    WATCHED.map((name) => statSync(join(out, name), { bigint: true, throwIfNoEntry: false })?.ctimeNs);
  const before = stamps();
  await check();
  return WATCHED.filter((_, index) => stamps()[index] !== before[index]);
}

test.each([
  ['sources/rows/raw.csv', 'received'],
  ['sources/rows/parsed.json', 'received'],
  ['sources/rows/rows.bin', 'received'],
  ['graph.ttl', 'parsed'],
  ['graph.bin', 'parsed'],
  ['report.ttl', 'translated'],
  ['validated.txt', 'translated'],
  ['reasoned.ttl', 'validated'],
])('with %s cut short or edited the package is %s, and a check resumes from there', async (name, state) => {
  const { out, manifest } = await checkDelivery(contract(), files);
  for (const damage of [(path) => truncateSync(path, 3), (path) => appendFileSync(path, '\n')]) {
    damage(join(out, name));
    expect((await inspectFolder(out, true)).state).toBe(state);
    expect(await checkDelivery(contract(), files, { out })).toMatchObject({ state: 'reasoned', manifest });
  }
});

test('only the steps whose inputs changed are done again', async () => {
  const { out } = await checkDelivery(contract(), files);
  const again = (next, delivered = files) => remade(out, () => checkDelivery(next, delivered, { out }));
  expect(await again(contract())).toEqual([]);
  expect(await again(contract({}, { rules: { some: { assert: 'size(Row) > 0' } } }))).toEqual([]);
  expect(await again(contract({ min: 1 }))).toEqual(['report.ttl']);
  expect(await again(contract({ min: 1, property: 'http://example.org/m' }))).toEqual(WATCHED.slice(1));
  expect(await again(contract(), { 'rows.csv': 'n\n3\n' })).toEqual(WATCHED);
  rmSync(join(out, 'reasoned.ttl'));
  expect(await again(contract(), { 'rows.csv': 'n\n3\n' })).toEqual(['reasoned.ttl']);
});

test('a failed step writes err.json and leaves no later artifact; a later success has no err.json', async () => {
  const { out } = await checkDelivery(contract(), files);
  const failed = await checkDelivery(contract({ min: 2 }), files, { out });
  expect(JSON.parse(failed.read('err.json'))).toEqual({
    state: 'translated',
    code: 'Row.n.min',
    message: 'n is 1; it must be at least 2',
  });
  const present = () =>
    ['report.ttl', 'validated.txt', 'reasoned.ttl', 'err.json'].filter((name) => existsSync(join(out, name)));
  expect(present()).toEqual(['report.ttl', 'err.json']);
  await checkDelivery(contract(), files, { out });
  expect(present()).toEqual(['report.ttl', 'validated.txt', 'reasoned.ttl']);
});

test('one run lists what is wrong with every file, and keeps a stray one', async () => {
  const result = await checkDelivery(contract(), {
    'stray.csv': 'n\n1\n',
    'other-1.csv': 'n,n\n1,2\n',
    'other-2.csv': 'n\n1\n',
  });
  expect(result.findings.map(({ rule, file }) => [rule.replace(/^table\..*/, 'table'), file])).toEqual([
    ['file.unmatched', 'stray.csv'],
    ['source.missing', undefined],
    ['table', 'other-1.csv'],
  ]);
  expect(
    result
      .read('findings.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(result.findings);
  expect([result.state, result.read('delivery/1/raw.csv'), result.read('sources/other/2/raw.csv')]).toEqual([
    'received',
    'n\n1\n',
    'n\n1\n',
  ]);
});

test('a second sheet with the same columns is not left out silently', async () => {
  const sheet = (name, ...cells) => ({ name, rows: cells.map((cell) => ({ cells: [cell] })) });
  const check = async (other) =>
    checkDelivery(contract(), { 'all.xlsx': await buffer(writeWorkbook([sheet('rows', 'n', '1'), other])) });
  expect((await check(sheet('Notes', 'Read me'))).findings).toEqual([]);
  expect((await check(sheet('February', 'n', '2'))).findings).toMatchObject([
    { rule: 'table.sheet', severity: 'error' },
  ]);
  expect((await check(sheet('rows #2', 'n', '2'))).stages.transformed.records).toEqual({ Row: 2 });
});

test('a step that leaves no evidence is stuck', async () => {
  const out = scratch();
  const artifactStore = folderArtifacts(out);
  const put = async (name, content) => {
    const artifact = await artifactStore.put(name, content);
    if (name === 'graph.bin') truncateSync(join(out, name), 10);
    return artifact;
  };
  const loaded = await loadContract(folderReader('examples/orders'));
  const original = ({ name }) => join('examples/orders', name);
  const delivered = await Promise.all(
    ['orders.csv', 'customers.csv'].map(async (name) => ({ name, ...(await hashFile(original({ name }))) })),
  );
  const delivery = {
    artifactStore: { ...artifactStore, put },
    contract: loaded.contract,
    files: delivered,
    original,
    corrections: [],
    round: 0,
    context: quietContext,
  };
  const results = await runAll(startPass(delivery));
  expect([results.transformed.error_count, results.checked]).toEqual([1, undefined]);
  expect(JSON.parse(readFileSync(join(out, 'err.json'), 'utf8')).message).toBe(
    'State stuck at parsed. No transition was made.',
  );
});

test('a block file that is written behind can be read at once, and lies whole on the disk when the store has settled', async () => {
  const out = scratch();
  const store = folderArtifacts(out, { writesBehind: true });
  const artifact = await store.put('graph.bin', [Buffer.from('one '), Buffer.from('two')], { remakeable: true });
  expect(rangeOf((await store.find(artifact))!, 2, 6).toString()).toBe('e tw');
  await store.settle();
  expect(await store.find(artifact)).toBe(join(out, 'graph.bin'));
  expect({ name: 'graph.bin', ...(await hashFile(join(out, 'graph.bin'))) }).toEqual(artifact);
});

test('a copy has the hash of its own bytes, also when its source has changed since it was hashed', async () => {
  const [source, first, second] = ['source', 'first', 'second'].map((name) => join(scratch(), name));
  appendFileSync(source, 'one');
  await currentHash(source);
  expect(await copyHashed(first, source)).toEqual(await hashFile(first));
  const copying = copyHashed(second, source);
  appendFileSync(source, ' two');
  expect(await copying).toEqual(await hashFile(second));
});

test('a copy of a read-only file has the mode of any new file', async () => {
  const [source, copy] = ['source', 'copy'].map((name) => join(scratch(), name));
  appendFileSync(source, 'one');
  const { mode } = statSync(source);
  chmodSync(source, 0o400);
  await currentHash(source);
  await copyHashed(copy, source);
  expect([statSync(copy).mode, readFileSync(copy, 'utf8')]).toEqual([mode, 'one']);
});

test('the findings of a single task, which are copied out of its frames, have their own hash in the manifest', async () => {
  const { out } = await checkDelivery(contract({ min: 2 }), files);
  const { tasks } = JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8'));
  for (const { name, ...blob } of tasks.flatMap(({ artifacts }) => artifacts))
    expect(await hashFile(join(out, name)), name).toEqual(blob);
});
