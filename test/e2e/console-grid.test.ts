import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeWorkbook } from '../../engines/output/workbooks/index.ts';
import {
  deliverOrders,
  describeConsole,
  download,
  example,
  follow,
  hasHealth,
  press,
  sees,
  seriousViolations,
  submitDialog,
} from '../support/console.ts';
import { tokensOf } from '../support/people.ts';
import { scratch } from '../support/scratch.ts';
import { contractUploads, ORDERS, startServer, uploads, waybill } from '../support/server.ts';

const [HEADER] = example('orders.csv').split('\n');

/** Sound orders from row 2 on. `changed` gives a row's other values, by column. */
function ordersOf(count, changed = (_row) => ({})) {
  const lines = Array.from({ length: count }, (_, index) => {
    const order = {
      ...{ order_id: `O${String(index + 2).padStart(8, '0')}`, customer_id: 'C0000001' },
      ...{ order_date: '2026-11-02', ship_date: '2026-11-04', quantity: '1', unit_price: '1.50', total: '1.50' },
      ...{ currency: 'EUR', status: 'SHIPPED', ship_country: 'NL', sku: 'ABC-00017', tracking_no: 'TR0000004411' },
    };
    return Object.values({ ...order, ...changed(index + 2) }).join(',');
  });
  return { 'customers.csv': example('customers.csv'), 'orders.csv': `${[HEADER, ...lines].join('\n')}\n` };
}

const cellAt = (page, name) =>
  page
    .locator('.sheet .ag-row')
    .filter({ has: page.locator('.row-number').getByText(name.slice(1), { exact: true }) })
    .locator(`[col-id="${name.charCodeAt(0) - 65}"]`);

const shows = (page, name, text) =>
  expect.poll(() => cellAt(page, name).textContent(), { timeout: 30_000, message: name }).toBe(text);

const isOn = (page, name) => page.locator('.cell-panel strong').getByText(name, { exact: true }).waitFor();

async function goTo(page, name) {
  await page.getByLabel('Go to row or cell').fill(name);
  await page.keyboard.press('Enter');
  await isOn(page, name);
}

async function type(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

async function save(page, reason) {
  const bar = page.getByRole('form', { name: 'Unsaved changes' });
  await bar.getByLabel('Reason').fill(reason);
  await press(bar, 'Save and check');
  await bar.waitFor({ state: 'detached' });
}

const because = (reason) => (dialog) => dialog.getByLabel('Reason').fill(reason);

describeConsole('mending in the browser', (open) => {
  let server;
  let steward;
  const tokens = {};
  beforeAll(async () => {
    server = await startServer({ env: { WAYBILL_IDENTITY: 'on' } });
    const { create } = await tokensOf(server);
    for (const [actor, roles] of Object.entries({
      ann: ['steward', 'approver'],
      ben: ['steward'],
      north: ['supplier'],
    }))
      tokens[actor] = (await create({ actor, roles, contracts: actor === 'north' ? ['orders'] : undefined })).token;
    steward = server.client(tokens.ben);
    await steward.pushContract({ files: contractUploads(ORDERS) });
  });
  afterAll(() => server?.stop());

  async function openAs(actor, path, options = {}) {
    const page = await open(`${server.url}${path}`, { permissions: ['clipboard-read', 'clipboard-write'], ...options });
    await page.getByLabel('API token').fill(tokens[actor]);
    await press(page, 'Sign in');
    return page;
  }
  const settled = (session) => steward.getSession({ session, wait: 60 });

  it('takes a faulty delivery to its export with no new file', async () => {
    const faults = {
      400: { quantity: 'three' },
      410: { sku: 'abc17' },
      420: { ship_country: 'Holland' },
      ...Object.fromEntries([500, 501, 502, 503].map((row) => [row, { customer_id: 'nobody' }])),
      600: { ship_date: '2026-11-01' },
    };
    const files = ordersOf(1000, (row) => (row < 302 ? { status: 'SHIPED' } : faults[row]));
    const { id, error_count } = await deliverOrders(steward, files, { supplier: 'east' });
    expect(error_count).toBe(308);
    const page = await openAs('ann', `/sessions/${id}?tab=findings&rule=Order.status.enum`);

    await press(page, 'Change every “SHIPED” to “SHIPPED”');
    await page.getByLabel('Remember “SHIPED” for east').check();
    await save(page, 'A typo of their export');
    await page.getByRole('link', { name: /Order.status.enum/ }).waitFor({ state: 'detached' });

    await follow(page, /Order.quantity.type/);
    await follow(page, 'Go to cell');
    await isOn(page, 'E400');
    await type(page, '3');
    for (const [cell, value] of Object.entries({ K410: 'ABC-00017', J420: 'NL' })) {
      await page.keyboard.press('F8');
      await isOn(page, cell);
      await type(page, value);
    }
    expect(await seriousViolations(page)).toEqual([]);
    await save(page, 'Asked by phone');
    await goTo(page, 'E400');
    await sees(page, /Was three\. Changed by ann, .*Asked by phone/);

    await follow(page, /^Findings/);
    await follow(page, /Order.customer.references/);
    await submitDialog(page, 'Set all these rows aside', 'Set aside', async (dialog) => {
      await sees(dialog, 'rows 500, 501, 502, 503');
      await because('No such customer')(dialog);
      expect(await seriousViolations(page)).toEqual([]);
    });
    await page.getByRole('link', { name: /Order.customer.references/ }).waitFor({ state: 'detached' });
    await follow(page, /ships-after-order/);
    await submitDialog(page, 'Waive', 'Waive', because('Sent ahead of the order'));
    await hasHealth(page, 'Attention');

    await follow(page, 'Mendings');
    await sees(page, '300 cells of status: "SHIPED" → "SHIPPED"');
    expect(await seriousViolations(page)).toEqual([]);
    expect((await download(page, 'Rows set aside')).name).toMatch(/\.xlsx$/);
    await submitDialog(page, 'Confirm', 'Confirm', (dialog) => sees(dialog, 'Sent ahead of the order'));
    await submitDialog(page, 'Approve');
    await submitDialog(page, 'Export');
    await hasHealth(page, 'Completed');

    const folder = join(scratch(), 'pulled');
    await server.cliWith({ WAYBILL_TOKEN: tokens.ben }, 'pull', id, folder);
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    const table = (name) => Papa.parse(read(`export/${name}`), { header: true, skipEmptyLines: true }).data;
    expect((await waybill(['verify', join(folder, 'export')])).code).toBe(0);
    expect(table('corrections.csv')).toMatchObject([
      ...Array(300).fill({ old_value: 'SHIPED', value: 'SHIPPED', actor: 'ann', reason: 'A typo of their export' }),
      ...[
        ['three', '3'],
        ['abc17', 'ABC-00017'],
        ['Holland', 'NL'],
      ].map(([old_value, value]) => {
        return { old_value, value, actor: 'ann', reason: 'Asked by phone' };
      }),
    ]);
    expect(table('set-aside.csv')).toMatchObject(
      ['500', '501', '502', '503'].map((row) => ({ row, actor: 'ann', reason: 'No such customer' })),
    );
    const { tables, entities } = JSON.parse(read('export/account.json'));
    expect(tables.find(({ source }) => source === 'orders').rows).toMatchObject({
      total: 1001,
      read: 996,
      filtered: 0,
      set_aside: 4,
      not_data: 1,
    });
    expect(entities.find(({ name }) => name === 'Order')).toMatchObject({ records: 996, sums: { quantity: '998' } });
    expect(read('sources/orders/raw.csv')).toBe(files['orders.csv']);

    const next = ordersOf(3, () => ({ status: 'SHIPED' }));
    expect((await deliverOrders(steward, next, { supplier: 'east' })).error_count).toBe(0);
  });

  it('works like a spreadsheet for a supplier, who cannot waive', async () => {
    const files = ordersOf(300, (row) => (row === 250 ? { quantity: '-1' } : {}));
    const { id } = await deliverOrders(server.client(tokens.north), files, { supplier: undefined });
    const page = await openAs('north', `/sessions/${id}?tab=rows`, { colorScheme: 'dark' });
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };

    await goTo(page, 'E2');
    await page.evaluate((text) => navigator.clipboard.writeText(text), '2\t3.00\r\n4\t5.00\r\n');
    await keys('Control+V');
    await shows(page, 'F3', '5.00');
    await keys('Control+Z');
    await shows(page, 'F3', '1.50');
    await keys('Control+Y', 'Control+C');
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe('2\t3.00\n4\t5.00');

    await goTo(page, 'H2');
    await keys('Enter');
    await page.getByRole('option', { name: 'GBP' }).click();
    await shows(page, 'H2', 'GBP');
    await keys('Shift+ArrowDown', 'Shift+ArrowDown', 'Control+D');
    await shows(page, 'H4', 'GBP');
    await goTo(page, 'I2');
    await keys('p');
    await page.getByRole('option', { name: 'PAID' }).waitFor();
    await keys('ArrowDown', 'ArrowDown', 'Enter');
    await shows(page, 'I2', 'SHIPPED');
    await goTo(page, 'L5');
    await keys('Delete');
    await sees(page, '8 unsaved changes');

    await follow(page, 'Account');
    page.removeAllListeners('dialog').once('dialog', (warning) => warning.accept());
    await page.reload();
    await follow(page, 'Rows');
    await save(page, 'As in our ledger');
    await page.getByLabel('Only faulty rows').check();
    await sees(page, '2 rows of orders.csv');
    // The count comes before the new run's rows, in which row 5 pushes row 250 down.
    await cellAt(page, 'E5').waitFor();
    await cellAt(page, 'E250').click();
    await sees(page, 'quantity is -1; it must be at least 1');
    expect(await page.getByRole('button', { name: /Waive/ }).count()).toBe(0);
    await page.getByLabel('Search the rows').fill('o00000005');
    await sees(page, '1 row of orders.csv');

    await page.setViewportSize({ width: 390, height: 800 });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    expect(await seriousViolations(page)).toEqual([]);
    await follow(page, 'Mendings');
    await submitDialog(page, /Undo L5/, 'Undo');
    expect((await settled(id)).error_count).toBe(1);
  });

  it('undoes what has just been typed, shows dates whole, and mends a struck cell with its own value', async () => {
    const files = ordersOf(3, (row) => (row === 4 ? { ship_date: '2026-10-28' } : {}));
    const rows = Papa.parse(files['orders.csv'].trim()).data.map((cells: string[], at) => ({
      cells: cells.map((value, column) => ({ value, struck: at === 2 && column === 4 })),
    }));
    const book = await buffer(writeWorkbook([{ name: 'orders', rows }]));
    const { id } = await deliverOrders(steward, { 'customers.csv': files['customers.csv'], 'orders.xlsx': book });
    const page = await openAs('ann', `/sessions/${id}?tab=rows&row=2&column=F`);
    await isOn(page, 'F2');
    await type(page, '2.50');
    await page.keyboard.type('555');
    // Both keys come in one task, as they do to a busy browser.
    await page.evaluate(`for (const init of [{ key: 'Enter' }, { key: 'z', ctrlKey: true }])
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { ...init, bubbles: true, cancelable: true }))`);
    await sees(page, '1 unsaved change');
    await shows(page, 'F2', '2.50');
    await shows(page, 'F3', '1.50');
    expect(await cellAt(page, 'D4').evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);

    await goTo(page, 'E3');
    await type(page, '1');
    await sees(page, '2 unsaved changes');
    await save(page, 'It still holds');
    await settled(id);
    const saved = await steward.listRows({ session: id, folder: 'sources/orders' });
    expect(saved.rows[1]).toMatchObject({ edits: [{ position: 4, old: '1' }], findings: [] });
  });

  it('loses nothing when two people edit at once', async () => {
    const files = ordersOf(5, () => ({ quantity: '0' }));
    const { id } = await deliverOrders(steward, files);
    const page = await openAs('ann', `/sessions/${id}?tab=rows&row=2&column=E`);
    await isOn(page, 'E2');
    for (const value of ['7', '8', '9']) await type(page, value);
    await page.keyboard.type('1');

    const edits = ['E2', 'E3', 'E6'].map((cell) => ({ source: 'orders', cell, value: '5' }));
    await steward.mend({ session: id, edits, reason: 'Counted again' });
    await sees(page, 'ben has changed E2 of orders.csv from 0 to 5 (Counted again). You typed 7.');
    await type(page, '0');
    await press(page, 'Keep mine');
    await press(page, 'Take theirs');
    await save(page, 'From the packing list');
    await settled(id);
    const { rows } = await steward.listRows({ session: id, folder: 'sources/orders' });
    expect(rows.map(({ values }) => values[4])).toEqual(['7', '5', '9', '10', '5']);

    await goTo(page, 'F2');
    await type(page, '2.50');
    await steward.upload({ session: id, files: uploads({ 'orders.csv': ordersOf(6)['orders.csv'] }), run: true });
    await sees(page, 'orders.csv has been replaced');
    await shows(page, 'F2', '1.50');
    await sees(page, '1 unsaved change');
  });
});
