import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PAYMENTS } from '../engines/pipeline/profiles/contracts.ts';
import { waybill } from '../support/check.ts';
import { scratch } from '../support/scratch.ts';

describe('check with unknown headers', () => {
  const folder = () => scratch({ 'contract.yaml': PAYMENTS, 'a.csv': 'paid,payee,Net Amount\n2026-01-02,Acme,5.50' });
  const check = (at, ...flags) => waybill(['check', at, join(at, 'a.csv'), ...flags]);

  it('proposes, and applies only what --column says', async () => {
    const at = folder();
    const { health, proposals } = (await check(at, '--json')).json();
    expect([health, proposals]).toMatchObject([
      'blocked',
      [{ source: 'payments', column: 'amount', header: 'Net Amount' }],
    ]);
    expect((await check(at)).stdout).toContain("--column 'amount=Net Amount'");
    const tried = (await check(at, '--column', 'amount=Net Amount', '--json')).json();
    expect(tried.account.entities).toMatchObject([{ records: 1, sums: { amount: '5.50' } }]);
  });

  it('suggests in each message the header that it proposes, and not one that only looks like the name', async () => {
    const csv = 'Payment Date,Paid To,amount\n2026-01-02,Acme,5.50\n2026-01-03,Bolt,6.50';
    const { findings, proposals } = (
      await check(scratch({ 'contract.yaml': PAYMENTS, 'a.csv': csv }), '--json')
    ).json();
    expect(proposals[0]).toMatchObject({ column: 'paid', header: 'Payment Date' });
    expect(findings[0].message).toContain('"paid" is missing from the file. If "Payment Date" is meant');
  });

  it('refuses a column or a header that is not there', async () => {
    expect((await check(folder(), '--column', 'amont=Net Amount')).stderr).toContain('no column "amont"');
    expect((await check(folder(), '--column', 'country=Land')).stderr).toContain('country=Land was not used');
  });
});
