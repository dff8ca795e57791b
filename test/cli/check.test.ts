import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ordersWorkload } from '../../bench/workloads/orders.ts';
import { waybill } from '../support/check.ts';
import { startModelServer } from '../support/model-server.ts';
import { scratch } from '../support/scratch.ts';

const ORDERS = ['examples/orders', 'examples/orders/orders.csv', 'examples/orders/customers.csv'];

test('the orders example is ready, with its omissions', async () => {
  const out = join(scratch(), 'new');
  const { code, json } = await waybill(['check', ...ORDERS, '--out', out, '--json']);
  expect([code, json()]).toMatchObject([
    0,
    {
      health: 'ready',
      current_stage: 'checked',
      omissions: ['returns', 'notice'],
      transformers: { orders: 'passed', returns: 'skipped' },
    },
  ]);
  expect((await waybill(['inspect', out, '--json'])).json().state).toBe('reasoned');
  expect((await waybill(['check', 'examples/orders', '--out', out, '--json'])).json().digest).toBe(json().digest);
});

test('finds exactly the broken rows of the benchmark workload', async () => {
  const [folder, out] = [scratch(), scratch()];
  const { broken } = ordersWorkload(folder, 5000, { seed: 7 });
  const { code, stdout } = await waybill(['check', 'examples/orders', folder, '--out', out]);
  const findings = readFileSync(join(out, 'findings.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const [file, rows] of Object.entries(broken)) {
    expect(new Set(findings.filter((finding) => finding.file === file).map(({ row }) => row))).toEqual(new Set(rows));
  }
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/error Order.quantity.min \(5 of 5,000 records\)[\s\S]*Next:/),
  ]);
});

test('a bare raw.txt is received, needs a model, and resumes without a second call', async () => {
  const model = await startModelServer();
  const contract = scratch({
    'contract.yaml': `{ name: letters, sources: { notice: { type: document } }, transformers: { notice: { from: notice, to: Notice } },
      entities: { Notice: { fields: { sender: {}, order_count: { type: integer } } } } }`,
  });
  const out = scratch({ 'raw.txt': readFileSync('examples/orders/notice.txt') });
  const state = async () => (await waybill(['inspect', out, '--json'])).json().state;
  expect(await state()).toBe('received');
  expect((await waybill(['check', contract, out, '--out', out])).stdout).toContain('WAYBILL_MODEL');
  expect(await state()).toBe('sanitized');
  for (const env of [model.env, model.env, {}])
    expect((await waybill(['check', contract, '--out', out], env)).code).toBe(0);
  expect([await state(), model.calls.length, existsSync(join(out, 'err.json'))]).toEqual(['reasoned', 1, false]);
  await model.close();
});

test('a rule that passes the time limit fails its stage with a message', async () => {
  const contract = scratch({
    'contract.yaml': `{ name: slow, sources: { rows: { type: table } }, transformers: { rows: { from: rows, to: Row } },
      entities: { Row: { fields: { n: { type: integer } } } },
      rules: { cubic: { assert: "Row.all(a, Row.all(b, Row.all(c, a.n + b.n + c.n >= 0)))" } } }`,
    'rows.csv': `n\n${Array.from({ length: 5000 }, (_, index) => index).join('\n')}`,
  });
  const { code, json } = await waybill(['check', contract, join(contract, 'rows.csv'), '--json'], {
    WAYBILL_TIME_LIMIT_SECONDS: '1',
  });
  expect([code, json().findings]).toMatchObject([
    1,
    [{ stage: 'checked', rule: 'limit.time', message: expect.stringContaining('The rule cubic') }],
  ]);
});

test('a slow rule on a small delivery is finished by the pool', async () => {
  const contract = scratch({
    'contract.yaml': `{ name: slow, sources: { rows: { type: table } }, transformers: { rows: { from: rows, to: Row } },
      entities: { Row: { fields: { n: { type: integer } } } },
      rules: { cubic: { for: Row, assert: "Row.all(b, Row.all(c, n + b.n + c.n < 1197))" } } }`,
    'rows.csv': `n\n${Array.from({ length: 400 }, (_, index) => index).join('\n')}`,
  });
  const { json } = await waybill(['check', contract, join(contract, 'rows.csv'), '--json', '--out', scratch()]);
  expect(json().findings).toMatchObject([{ rule: 'cubic', row: 401 }]);
});

test("a folder's files are read once each, and a package inside it is not among them", async () => {
  const folder = scratch(
    Object.fromEntries(['orders.csv', 'customers.csv'].map((name) => [name, readFileSync(`examples/orders/${name}`)])),
  );
  const args = ['check', 'examples/orders', folder, join(folder, 'orders.csv'), '--out', join(folder, 'out')];
  expect([(await waybill(args)).code, (await waybill(args)).code]).toEqual([0, 0]);

  symlinkSync(scratch(), join(folder, 'more'));
  expect(await waybill(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('more is a link to a folder') });
});

test('a wrong option is a usage error in JSON too', async () => {
  const { code, json } = await waybill(['inspect', '.', '--bogus', '--json']);
  expect([code, json()]).toEqual([2, { error: 'usage', message: "unknown option '--bogus'" }]);
});

test.each([
  [['check', 'examples/orders'], 'Give the files'],
  [['inspect', 'package.json'], 'There is no folder package.json'],
  [['check', 'examples/orders', 'absent.csv'], 'There is no file or folder absent.csv'],
  [['check', 'examples', 'README.md'], 'There is no contract.yaml in examples'],
  [['check', scratch({ 'contract.yaml': 'name: x\nsorces: {}\n' }), 'LICENSE'], 'contract.yaml:2:1'],
  [['chek'], 'check'],
])('%j is a usage error', async (args, message) => {
  expect(await waybill(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('a raw file that was replaced in a package is checked, and named', async () => {
  const contract = scratch({
    'contract.yaml': `{ name: sums, sources: { rows: {} }, transformers: { rows: { from: rows, to: Row } },
      entities: { Row: { fields: { n: { type: integer } } } } }`,
    'rows.csv': 'n\n1\n',
  });
  const out = scratch();
  const first = (await waybill(['check', contract, join(contract, 'rows.csv'), '--out', out, '--json'])).json();
  expect(first.replaced_files).toEqual([]);
  const path = join(out, 'sources/rows/raw.csv');
  writeFileSync(path, 'n\n2\n');
  expect((await waybill(['check', contract, out])).stdout).toContain(
    `${path} is not the rows.csv that the package pinned`,
  );
  const { files, replaced_files } = (await waybill(['check', contract, '--out', out, '--json'])).json();
  expect(replaced_files).toEqual([
    { name: 'rows.csv', path, pinned_sha256: first.files[0].sha256, sha256: files[0].sha256 },
  ]);
});
