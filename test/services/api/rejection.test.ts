import { afterAll, beforeAll, expect, it } from 'vitest';
import { deliverOrders, example } from '../../support/console.ts';
import { contractUploads, ORDERS, startServer } from '../../support/server.ts';

let server;
let session;
const rulesOf = async (query) => {
  const { total, offset, findings } = await server.api.listFindings({ session, ...query });
  return { total, offset, rules: findings.map(({ rule }) => rule) };
};

beforeAll(async () => {
  server = await startServer();
  const { api } = server;
  const rule = 'rules:\n  never:\n    for: Order\n    assert: quantity < 0\n    severity: warning\n';
  const contract = example('contract.yaml').replace(/^rules:\n/m, rule);
  await api.pushContract({ files: contractUploads(ORDERS, { 'contract.yaml': contract }) });
  session = (await deliverOrders(api)).id;
  await api.check({ session });
  await api.getSession({ session, wait: 60 });
  await api.reject({ session, reason: 'Wrong month', actor: 'approver' });
});
afterAll(() => server?.stop());

it('gives a standing rejection first, in the groups, the pages and the CSV', async () => {
  const { api } = server;
  const { error_count, warning_count } = await api.getSession({ session });
  const total = error_count + warning_count;
  expect((await api.listFindingGroups({ session })).groups).toMatchObject([
    { rule: 'rejected', severity: 'error', count: 1, first: { message: 'Rejected by approver: Wrong month' } },
    { rule: 'never', count: 3 },
  ]);
  expect(await rulesOf({ limit: 1 })).toEqual({ total, offset: 0, rules: ['rejected'] });
  expect(await rulesOf({ limit: 2 })).toEqual({ total, offset: 0, rules: ['rejected', 'never'] });
  expect(await rulesOf({ offset: 1 })).toEqual({ total, offset: 1, rules: ['never', 'never', 'never'] });
  expect(await rulesOf({ offset: 3 })).toEqual({ total, offset: 3, rules: ['never'] });
  const lines = (await (await api.findingsCsv({ session })).text()).trim().split('\r\n');
  expect(lines).toHaveLength(1 + total);
  expect(lines[1]).toContain('Wrong month');
});

it("keeps the supplier's rows beside their findings", async () => {
  const { findings, rows } = await server.api.listFindings({ session, rows: true });
  expect(rows.cells.map((cells) => cells?.values[0])).toEqual(findings.map(({ key }) => key));
});

it('holds a rejection to the filters, and leaves it out of an earlier run', async () => {
  expect((await rulesOf({ rule: 'rejected' })).rules).toEqual(['rejected']);
  expect((await rulesOf({ severity: 'error', run: 2 })).rules).toEqual(['rejected']);
  for (const query of [{ rule: 'never' }, { severity: 'warning' }, { run: 1 }]) {
    expect((await rulesOf(query)).rules).toEqual(['never', 'never', 'never']);
  }
});
