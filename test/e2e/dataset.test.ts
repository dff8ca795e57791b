import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Big from 'big.js';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeConsole, follow, press, sees, seriousViolations } from '../support/console.ts';
import { accept, linesOf, onPostgres, paymentsContract, totalsSql, totalsThreeWays } from '../support/dataset.ts';
import { refusalOf, tokensOf } from '../support/people.ts';
import { createDatabase, postgresPrograms, startPostgres } from '../support/postgres.ts';
import { startRelay } from '../support/relay.ts';
import { scratch } from '../support/scratch.ts';
import { startServer, waybill } from '../support/server.ts';
import { describeSuite } from '../support/suites.ts';

const AMOUNT = { amount: { type: 'decimal' } };

describe.skipIf(!postgresPrograms && !process.env.CI)('the dataset', () => {
  let postgres, relay, warehouse, server, api, cli, tokenFor;

  beforeAll(async () => {
    postgres = process.env.WAYBILL_TEST_POSTGRES ? undefined : await startPostgres();
    warehouse = await createDatabase(process.env.WAYBILL_TEST_POSTGRES ?? postgres.url);
    const target = (schema) => ({ type: 'postgres', url: warehouse, schema });
    relay = await startRelay(Number(new URL(warehouse).port));
    const far = { ...target('far'), url: Object.assign(new URL(warehouse), { port: relay.port }).href };
    const targets = { warehouse: target(), councils: target('councils'), far };
    const file = join(scratch({ 'dispatch.yaml': JSON.stringify({ targets }) }), 'dispatch.yaml');
    server = await startServer({
      env: { WAYBILL_DISPATCH_FILE: file, WAYBILL_IDENTITY: 'on' },
    });
    const operator = await tokensOf(server);
    tokenFor = async (role, contracts) => (await operator.create({ actor: role, roles: [role], contracts })).token;
    const token = await tokenFor('admin');
    api = server.client(token);
    cli = (...words) => server.cliWith({ WAYBILL_TOKEN: token }, ...words);
  });
  afterAll(async () => {
    await server?.stop();
    relay?.close();
    await postgres?.stop();
  });

  const expectSuppliers = (contract, ...names) =>
    Promise.all(
      names.map((name) => api.addSupplier({ name, contracts: [contract], from: '2019-01', until: '2019-06' })),
    );
  const inPostgres = (sql) => expect.poll(() => onPostgres(warehouse, sql).catch(String), { timeout: 60_000 });
  const totalsIn = (table) =>
    expect.poll(() => onPostgres(warehouse, totalsSql(table)).then(linesOf, String), { timeout: 60_000 });

  it('follows every change, in SQL and in PostgreSQL', async () => {
    const contract = 'spend';
    const push = (fields, more) => api.pushContract({ files: paymentsContract(contract, fields, more), force: true });
    const totals = async (asked) =>
      linesOf((await api.queryDataset({ contract, sql: totalsSql('Payment'), ...asked })).rows);
    const has = async (...lines) => {
      expect(await totals()).toEqual(lines);
      await totalsIn('payment').toEqual(lines);
    };
    await push({ ...AMOUNT, code: { type: 'integer' } });
    await expectSuppliers(contract, 'North', 'South', 'West');
    const first = await accept(api, contract, 'North', '2019-01', 'amount,code\n0.1,1\n0.2,2\n');

    // A target that is named later gets the earlier exports, and an export waits for it.
    await push({ ...AMOUNT, code: { type: 'integer' } }, { dispatch: ['warehouse'] });
    await has('North 2019-01 2 0.3');
    const south = await accept(api, contract, 'South', '2019-01', 'amount,code\n1234567890123456789.125,3\n');
    expect(south.export_report.targets).toMatchObject([{ status: 'delivered' }]);
    expect(await onPostgres(warehouse, 'select count(*) from payment')).toEqual([['3']]);

    const as_of = new Date().toISOString();
    const amendment = await accept(api, contract, 'North', '2019-01', 'amount,code\n0.7,1\n');
    await api.place({ session: south.id, period: '2019-02', reason: 'It is February' });
    await api.changeSupplier({ supplier: 'North', name: 'Northern' });
    await api.mergeSupplier({ supplier: 'South', into: 'West' });
    await has('Northern 2019-01 1 0.7', 'West 2019-02 1 1234567890123456789.125');
    expect(await totals({ as_of })).toEqual(['Northern 2019-01 2 0.3', 'West 2019-01 1 1234567890123456789.125']);
    expect(await totals({ supplier: 'North', period: '2019-01' })).toEqual(['Northern 2019-01 1 0.7']);

    await push({ ...AMOUNT, code: {}, ctid: {} }, { dispatch: ['warehouse'] });
    await inPostgres('select code, ctid_2 from payment order by 1').toEqual([
      ['1', null],
      ['3', null],
    ]);
    const march = await accept(api, contract, 'West', '2019-03', 'amount,code,ctid\n5,007,"a,""b"""\n');
    await inPostgres("select ctid_2, _row from payment where code = '007'").toEqual([['a,"b"', '2']]);

    // A damaged file is made again, and a start mends what was done to the target meanwhile.
    const blobs = join(server.data, 'store/sessions', march.id, 'blobs');
    const parquet = readdirSync(blobs).filter((name) => readFileSync(join(blobs, name), 'latin1').startsWith('PAR1'));
    expect(parquet).toHaveLength(1);
    writeFileSync(join(blobs, parquet[0]), 'rot');
    await server.kill();
    await onPostgres(
      warehouse,
      "delete from payment where code = '007'; insert into payment (_session, amount) values ('x', 1)",
    );
    await server.restart();
    await api.retract({ session: south.id, reason: 'Sent in error' });
    await has('Northern 2019-01 1 0.7', 'West 2019-03 1 5');

    await api.getSession({ session: amendment.id, wait: 60 });
    expect(await waybill(['purge', amendment.id, '--yes', '--data', server.data])).toMatchObject({ code: 0 });
    await has('West 2019-03 1 5');
    expect(existsSync(join(server.data, 'store/sessions', amendment.id))).toBe(false);
    expect(await totals({ as_of, supplier: 'Northern' })).toEqual(['Northern 2019-01 2 0.3']);

    const folder = scratch();
    await cli('dataset', contract, '--out', folder, '--format', 'csv');
    const { json } = await cli('dataset', contract, '--out', folder, '--json');
    expect(readdirSync(join(folder, 'data'))).toEqual(['payment.parquet']);
    expect(json.deliveries).toMatchObject([
      { session: march.id, digest: march.digest, supplier: 'West', period: '2019-03' },
    ]);
    expect(json.purged).toMatchObject([{ supplier: 'Northern', period: '2019-01' }]);
    expect(json.missing).toContainEqual({ supplier: 'West', period: '2019-02', status: 'late' });
    expect(await cli('verify', folder)).toMatchObject({ code: 0 });

    const event = await (await api.downloadArtifact({ session: first.id, name: 'export/event.jsonld' })).json();
    expect(event).toMatchObject({ supplier: 'North', period: '2019-01' });
    await expect
      .poll(async () => (await api.getDataset({ contract })).targets)
      .toMatchObject([{ lag_seconds: 0, problem: null }]);
  });

  it('catches up after an outage of PostgreSQL, and shows its lag meanwhile', async () => {
    const contract = 'outage';
    const targets = () => expect.poll(async () => (await api.getDataset({ contract })).targets, { timeout: 60_000 });
    await api.pushContract({ files: paymentsContract(contract, AMOUNT, { dispatch: ['far'] }) });
    await expectSuppliers(contract, 'East');
    const first = await accept(api, contract, 'East', '2019-01', 'amount\n0.1\n');
    relay.cut();
    await api.retract({ session: first.id, reason: 'Sent in error' });
    const accepting = accept(api, contract, 'East', '2019-02', 'amount\n0.2\n');
    const sql = totalsSql('Payment');
    await expect
      .poll(async () => linesOf((await api.queryDataset({ contract, sql })).rows), { timeout: 60_000 })
      .toEqual(['East 2019-02 1 0.2']);
    await targets().toMatchObject([{ lag_seconds: expect.toSatisfy((lag) => lag > 0), problem: expect.any(String) }]);
    await totalsIn('far.payment').toEqual(['East 2019-01 1 0.1']);
    relay.mend();
    await totalsIn('far.payment').toEqual(['East 2019-02 1 0.2']);
    await targets().toMatchObject([{ lag_seconds: 0, problem: null }]);
    const { id: session } = await accepting;
    await expect.poll(async () => (await api.getSession({ session })).closed, { timeout: 60_000 }).toBe('exported');
  });

  it("leaves another contract's table alone, and shows why it lags", async () => {
    await api.pushContract({ files: paymentsContract('rival', AMOUNT, { dispatch: ['warehouse'] }) });
    await expect
      .poll(async () => (await api.getDataset({ contract: 'rival' })).targets, { timeout: 60_000 })
      .toMatchObject([
        {
          lag_seconds: expect.toSatisfy((lag) => lag > 0),
          problem: expect.stringContaining('belongs to the contract spend'),
        },
      ]);
  });

  it('is for staff and the readers of its contract', async () => {
    const [{ session }] = (await api.datasetRows({ contract: 'spend', table: 'Payment' })).rows;
    const calls = {
      getDataset: {},
      datasetRows: { table: 'Payment' },
      datasetOrigin: { session },
      queryDataset: { sql: 'from Payment' },
      downloadDataset: {},
      downloadDatasetRows: { table: 'Payment' },
    };
    const outcomes = async (role, contracts) => {
      const client = server.client(await tokenFor(role, contracts));
      const codes = Object.entries(calls).map(([name, input]) =>
        refusalOf(client[name]({ contract: 'spend', ...input })),
      );
      return [...new Set(await Promise.all(codes))];
    };
    for (const role of ['reader', 'steward', 'approver']) expect(await outcomes(role, ['spend'])).toEqual(['none']);
    expect(await outcomes('supplier', ['spend'])).toEqual(['forbidden']);
    expect(await outcomes('reader', ['rival'])).toEqual(['not-found']);

    const reader = server.client(await tokenFor('reader', ['rival']));
    expect((await reader.listDatasets()).datasets).toMatchObject([{ contract: 'rival', rows: 0 }]);
    expect(await reader.getDataset({ contract: 'rival' })).toMatchObject({ targets: [], suppliers: [] });
    expect(await refusalOf(reader.datasetOrigin({ contract: 'rival', session }))).toBe('not-found');
    expect(await refusalOf(reader.getDataset({ contract: 'rival', supplier: 'West' }))).toBe('not-found');
  });

  describeSuite('council-spending', (folder) => {
    it('equals totals.csv in four ways, before and after a corrected January', async () => {
      const totals = Papa.parse(readFileSync(join(folder, 'totals.csv'), 'utf8'), {
        header: true,
        skipEmptyLines: true,
      }).data;
      const aliases = [...new Set(totals.map((each) => each.amount_column))].filter((name) => name !== 'Amount');
      const amount = { type: 'decimal', required: true, aliases };
      await api.pushContract({ files: paymentsContract('councils', { amount }, { dispatch: ['councils'] }) });
      const suppliers = [...new Set(totals.map(({ supplier }) => supplier))];
      await expectSuppliers('councils', ...suppliers);
      const fileOf = ({ supplier, period }) =>
        readFileSync(join(folder, 'deliveries', supplier, `${period}.csv`), 'utf8');
      await Promise.all(
        suppliers.map(async (supplier) => {
          for (const each of totals.filter((total) => total.supplier === supplier)) {
            await accept(api, 'councils', supplier, each.period, fileOf(each));
          }
        }),
      );
      const expected = () =>
        linesOf(totals.map(({ supplier, period, rows, amount }) => [supplier, period, rows, amount]));
      const before = expected();
      expect(before).toHaveLength(36);
      expect(await totalsThreeWays(cli, 'councils')).toEqual([before, before, before]);
      await totalsIn('councils.payment').toEqual(before);

      const time = new Date().toISOString();
      const [january] = totals;
      const rows = Papa.parse(fileOf(january), { skipEmptyLines: true }).data;
      const dropped = rows.pop()[rows[0].indexOf(january.amount_column)];
      await accept(api, 'councils', january.supplier, january.period, Papa.unparse(rows));
      Object.assign(january, { rows: january.rows - 1, amount: Big(january.amount).minus(dropped) });
      expect(await totalsThreeWays(cli, 'councils')).toEqual([expected(), expected(), expected()]);
      await totalsIn('councils.payment').toEqual(expected());
      expect(await totalsThreeWays(cli, 'councils', '--as-of', time)).toEqual([before, before, before]);
    }, 600_000);
  });

  describeConsole('in the console', (open) => {
    it('takes a reader from a filtered row to its cell, and through SQL', async () => {
      await accept(api, 'spend', 'West', '2019-04', 'amount,code,ctid\n9.50,<b>A</b>,\n120.25,B,\n');
      const page = await open(server.url);
      await page.getByLabel('API token').fill(await tokenFor('reader', ['spend']));
      await press(page, 'Sign in');
      await sees(page, '1–3 of 3');
      expect(await page.getByRole('link', { name: 'Sessions' }).count()).toBe(0);
      await page.getByLabel('Condition').selectOption('>');
      await page.getByLabel('Value').fill('9.5');
      await press(page, 'Add filter');
      await sees(page, '1–1 of 1');
      expect(await seriousViolations(page)).toEqual([]);

      await press(page, 'pay.csv:3');
      await sees(page.getByRole('dialog'), 'A3, under “amount”');
      await sees(page.getByRole('dialog'), 'by admin');
      expect(await seriousViolations(page)).toEqual([]);
      await press(page, 'Close');

      await press(page, 'These rows');
      const [saved] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('menuitem', { name: 'CSV' }).click(),
      ]);
      expect(readFileSync(await saved.path(), 'utf8')).toMatch(
        /^amount,.*\n120\.25,B,,West,2019-04,\w+,pay\.csv,,3\n$/,
      );

      await follow(page, 'SQL');
      await press(page, 'Run');
      await sees(page, '129.75');
      await page.getByRole('textbox', { name: 'SQL' }).press('Control+a');
      await page.keyboard.insertText('select max(code) filter (amount = 9.5), avg(amount) as mean from Payment');
      await press(page, 'Run');
      await sees(page, 'right to about 15 digits');
      await page.getByRole('cell', { name: '<b>A</b>' }).waitFor();
      expect(await seriousViolations(page)).toEqual([]);
    });
  });

  it('ends a query that passes the limit on time or memory', async () => {
    const outcome = (sql) => refusalOf(api.queryDataset({ contract: 'rival', sql }));
    await server.restart({ WAYBILL_TIME_LIMIT_SECONDS: '1' });
    expect(await outcome('select sum(hash(i)) from range(1e15::bigint) r(i)')).toBe('limit.time');
    await server.restart({ WAYBILL_MEMORY_LIMIT_MB: '300' });
    expect(await outcome('select len(list(i)) from range(1e8::bigint) r(i)')).toBe('limit.memory');
    expect(await outcome('from Payment')).toBe('none');
  });
});
