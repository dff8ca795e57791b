import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { expect, it } from 'vitest';
import { entityChanges, entityChangeText, resultsOf } from '../../../domain/triage/backtest.ts';
import { backtest } from '../../../engines/pipeline/jobs/backtest.ts';
import { quietContext } from '../../support/check.ts';
import { engineSessions } from '../../support/engine-session.ts';
import { scratch } from '../../support/scratch.ts';

const contract = (more = '') => `
name: pay
sources: { pay: {} }
entities: { Payment: { fields: { ref: {}, amount: { type: decimal } } } }
transformers: { pay: { from: pay, to: Payment${more} } }
`;

const { open, storage } = await engineSessions(contract());
const { id: session, files, manifest } = await open({ 'pay.csv': 'ref,amount\nA,10.00\nB,2000\nC,3000\n' });

it.each([
  [", where: 'amount > 1000'", ['Payment: 3 → 2 records, another sum of amount']],
  [", map: { amount: { expr: 'decimal(amount) * 100' } }", ['Payment: another sum of amount']],
  [", where: 'amount > 1'", []],
])('a draft that adds %s reports %j', async (more, expected) => {
  const draft = join(scratch(), 'draft');
  writeFileSync(draft, serialize(new Map([['contract.yaml', Buffer.from(contract(more))]])));
  const job = { session, files, manifest, corrections: [], round: 0, draft, askModel: false };
  const trial = await backtest({ storage }, job, quietContext);
  expect(trial).toMatchObject({ before: 'ready', after: 'ready' });
  const { changes, unchanged } = resultsOf([{ session, supplier: 'A', trial }]);
  expect(changes.flatMap(({ entities }) => entities.map(entityChangeText))).toEqual(expected);
  expect(unchanged).toBe(1 - expected.length);
});

it('counts a sum that the draft adds, unless the run kept no sums', () => {
  const payments = (sums) => [{ name: 'Payment', records: 3, sums }];
  const after = payments({ amount: '5', fee: '2' });
  expect(entityChanges(payments({ amount: '5.0' }), after)).toMatchObject([{ sums: ['fee'] }]);
  expect(entityChanges(payments({}), after)).toMatchObject([{ sums: ['amount', 'fee'] }]);
  expect(entityChanges(payments(undefined), after)).toEqual([]);
});
