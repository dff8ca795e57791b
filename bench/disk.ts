// What a delivery takes in the data folder, as `du` counts it: the store, the database and Temporal's history.
import { execFileSync } from 'node:child_process';
import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { deliver, uploads } from '../test/support/server.ts';
import { printTable } from './measure.ts';
import { type Server, withServer } from './sessions/timing.ts';
import { faultyOrders } from './workloads/faulty.ts';
import { ordersWorkload } from './workloads/orders.ts';

const EDITS = 10;

/** An all-faulty delivery and the edits take a tenth of the rows. */
const SHARE = 10;

const du = (path: string) => 1024 * Number.parseInt(execFileSync('du', ['-sk', path], { encoding: 'utf8' }), 10);
const sizeOf = (paths: string[]) => paths.reduce((sum, path) => sum + statSync(path).size, 0);
const line = (what: string, bytes: number, base: number) => [
  what,
  ...[bytes, base].map((each) => (each / 1e6).toFixed(1)),
  `${(bytes / base).toFixed(2)}×`,
];

async function atRest({ api }: Server, session: string) {
  for (;;) {
    const view = await api.getSession({ session, wait: 60 });
    if (!view.busy) return view;
  }
}

async function exported(server: Server, paths: string[]): Promise<void> {
  const { id: session } = await deliver(server.api, uploads(...paths));
  await atRest(server, session);
  for (const action of ['confirm', 'approve', 'export'] as const) await server.api[action]({ session });
  const { closed, health } = await atRest(server, session);
  if (closed !== 'exported') throw new Error(`The delivery ended ${health}`);
}

async function edited(server: Server, paths: string[]): Promise<string[]> {
  const { id: session } = await deliver(server.api, uploads(...paths));
  await atRest(server, session);
  const folder = join(server.data, 'store/sessions', session);
  const before = du(folder);
  for (let edit = 1; edit <= EDITS; edit++) {
    await server.api.mend({
      session,
      reason: 'measuring',
      edits: [{ source: 'orders', cell: 'E2', value: `${50 + edit}` }],
    });
    await atRest(server, session);
  }
  return line(`A session after ${EDITS} edits of one cell, against before`, du(folder), before);
}

export async function measureDisk(folder: string, rows: number): Promise<void> {
  const lines: string[][] = [];
  async function measure(
    make: (input: string) => string[],
    use: (server: Server, paths: string[]) => Promise<string[]>,
  ) {
    const input = join(folder, String(lines.length));
    mkdirSync(input);
    const paths = make(input);
    await withServer(join(input, 'data'), async (server) => void lines.push(await use(server, paths)));
  }
  const added =
    (what: string, work: (server: Server, paths: string[]) => Promise<unknown>) =>
    async (server: Server, paths: string[]) => {
      const before = du(server.data);
      await work(server, paths);
      return line(`${what}, against the input`, du(server.data) - before, sizeOf(paths));
    };
  const checked = async (server: Server, paths: string[]) =>
    atRest(server, (await deliver(server.api, uploads(...paths))).id);

  const fewer = rows / SHARE;
  await measure((input) => faultyOrders(input, rows), added(`${rows.toLocaleString('en')} orders, exported`, exported));
  for (const fault of ['one or two cells', 'every cell, few values'] as const) {
    const what = `${fewer.toLocaleString('en')} faulty orders (${fault})`;
    await measure((input) => faultyOrders(input, fewer, fault), added(what, checked));
  }
  await measure((input) => ordersWorkload(input, fewer).tables.map(({ path }) => path), edited);
  printTable('Disk', ['What', 'MB', 'Against (MB)', 'Ratio'], lines);
}
