// Keys are compared outside any transaction. Here a delivery is accepted just after that, and before the write.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { pushDraft } from '../../../app/contracts/push.ts';
import { purge, returningAfter } from '../../../app/sessions/purge.ts';
import { mergeIfKeysAllow } from '../../../app/suppliers/merge.ts';
import { loadContract } from '../../../engines/contract/load/index.ts';
import { registerSupplier } from '../../../storage/suppliers/index.ts';
import { onBothDatabases } from '../../support/databases.ts';
import { paymentsContract, paymentsCsv } from '../../support/payments.ts';
import { scratch } from '../../support/scratch.ts';
import { openBench } from '../../support/sessions.ts';
import { useTemporal } from '../../support/temporal.ts';

const temporal = useTemporal();

onBothDatabases('a delivery that comes between a check of keys and its write', ({ create }) => {
  let bench;
  beforeAll(async () => {
    bench = await openBench(temporal.address, scratch(), { database: await create() });
  });
  afterAll(() => bench?.close());

  async function accepted(name: string, supplier: string, period: string, key: string) {
    await registerSupplier(bench.db, supplier);
    const id = await bench.submit(name, { 'payments.csv': paymentsCsv(period, [key]) }, { supplier, period });
    await bench.settled(id);
    const session = await bench.signOff(id);
    expect(session.closed).toBe('exported');
    return session;
  }

  /** Two suppliers with a key each. Once the answer's `run` has compared those, the second has the first's accepted too. */
  async function race(name: string) {
    await bench.push({ 'contract.yaml': yamlOf(name).replace('key_scope: contract', 'key_scope: supplier') });
    const accept = (supplier: string, period: string, key: string) => accepted(name, supplier, period, key);
    await accept(`${name}-a`, '2026-01', 'K1');
    await accept(`${name}-b`, '2026-02', 'K2');
    let between: Promise<void> | undefined;
    return async (...job) => {
      const result = await bench.pool.run(...job);
      between ??= accept(`${name}-b`, '2026-03', 'K1');
      await between;
      return result;
    };
  }

  const yamlOf = (name: string) => paymentsContract(name)['contract.yaml'];

  it('refuses the push', async () => {
    const run = await race('pushed');
    const draft = await loadContract(async (path) =>
      path === 'contract.yaml' ? Buffer.from(yamlOf('pushed')) : undefined,
    );
    const { refusal } = await pushDraft(
      { ...bench, pool: { run } },
      { ...draft, sent: [] },
      { force: true },
      'steward',
    );
    expect(refusal).toMatchObject({ code: 'collisions', reason: expect.stringContaining('K1') });
  });

  it('refuses the purge that would bring back a key', async () => {
    await bench.push(paymentsContract('restated', { cumulative: true }));
    const accept = (supplier, period, key) => accepted('restated', supplier, period, key);
    const january = await accept('restated-a', '2026-01', 'K1');
    const february = await accept('restated-a', '2026-02', 'K2');
    expect(await returningAfter(bench, [february])).toEqual([january.id]);
    expect([await returningAfter(bench, [january]), await returningAfter(bench, [january, february])]).toEqual([
      [],
      [],
    ]);
    // Temporal is reached after the keys have been compared, and before the rows are erased.
    let between;
    const workflowService = {
      async deleteWorkflowExecution(request) {
        between ??= accept('restated-b', '2026-02', 'K1');
        await between;
        return bench.client.workflowService.deleteWorkflowExecution(request);
      },
    };
    const temporal = { client: Object.create(bench.client, { workflowService: { value: workflowService } }) };
    expect(await purge({ ...bench, temporal, runJob: bench.pool.run }, [february])).toContain('K1');
    expect(await bench.sessions.get(february.id)).toMatchObject({ closed: 'exported' });
  });

  it('refuses the merge', async () => {
    const merging = mergeIfKeysAllow(
      { ...bench, runJob: await race('merged') },
      { roles: ['admin'] },
      'merged-b',
      'merged-a',
    );
    await expect(merging).rejects.toMatchObject({ code: 'key-taken', message: expect.stringContaining('K1') });
  });
});
