// Deliveries in which every row is faulty, beside a clean one: the check, the store, and whatever reads the findings.
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { uploads } from '../test/support/server.ts';
import { measure, printTable, WAYBILL } from './measure.ts';
import { milliseconds, type Server, withServer } from './sessions/timing.ts';
import { FAULTS, faultyOrders } from './workloads/faulty.ts';

type Fault = keyof typeof FAULTS;

const KINDS = [undefined, ...(Object.keys(FAULTS) as Fault[])];
const READ: Fault[] = ['one or two cells', 'every cell, all distinct'];
const PROBE_MS = 10;

const bytesOf = (paths: string[]) =>
  paths.reduce((sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

async function settled({ api }: Server, session: string): Promise<string> {
  while ((await api.getSession({ session, wait: 60 })).busy);
  return session;
}

/** How long some work takes, and the longest that a request which needs no work had to wait meanwhile. */
async function watched({ url }: Server, work: () => Promise<unknown>): Promise<string[]> {
  let [isDone, longest] = [false, 0];
  async function probe() {
    for (; !isDone; await setTimeout(PROBE_MS))
      longest = Math.max(longest, await milliseconds(async () => (await fetch(`${url}/healthz`)).text()));
  }
  const timing = milliseconds(work).finally(() => {
    isDone = true;
  });
  const [time] = await Promise.all([timing, probe()]);
  return [(time / 1000).toFixed(2), longest.toFixed(0)];
}

async function measureReaders(server: Server, session: string, paths: string[], title: string): Promise<void> {
  const { api } = server;
  const drained = async (response: Promise<Response>) => (await response).body!.pipeTo(new WritableStream());
  const { total } = await api.listFindings({ session, limit: 1 });
  await api.upload({ session, files: uploads(...paths), run: true });
  await settled(server, session);
  const readers: Record<string, () => Promise<unknown>> = {
    'The last page of findings': () => api.listFindings({ session, offset: total - 100 }),
    'The first page of the grid': () => api.listRows({ session, folder: 'sources/orders' }),
    'The findings as CSV': () => drained(api.findingsCsv({ session })),
    'The feedback workbook': () => drained(api.feedbackWorkbook({ session })),
    'The changes since the run before': () => api.compareRuns({ session }),
  };
  const rows: string[][] = [];
  for (const [name, read] of Object.entries(readers)) rows.push([name, ...(await watched(server, read))]);
  printTable(
    `${total.toLocaleString('en')} findings: ${title}`,
    ['', 'Time (s)', 'Longest wait of the API (ms)'],
    rows,
  );
}

export async function measureFaulty(parent: string, count: number): Promise<void> {
  const data = join(parent, 'data');
  await withServer(data, async (server) => {
    const deliver = async (paths: string[]) =>
      settled(server, (await server.api.createSession({ contract: 'orders', files: uploads(...paths) })).id);
    // The pool is warm before the first delivery that is timed.
    await deliver(faultyOrders(mkdtempSync(join(parent, 'warm-')), Math.ceil(count / 2)));
    const rows: string[][] = [];
    let clean: number[] | undefined;
    for (const fault of KINDS) {
      const folder = mkdtempSync(join(parent, 'faulty-'));
      const paths = faultyOrders(folder, count, fault);
      const command = [...WAYBILL, 'check', 'examples/orders', ...paths, '--out', join(folder, 'package')];
      const local = await measure(command, { codes: [fault ? 1 : 0] });
      rmSync(join(folder, 'package'), { recursive: true });
      let session = '';
      const served = await milliseconds(async () => {
        session = await deliver(paths);
      });
      const stored = bytesOf(filesIn(data).filter((path) => path.includes(session)));
      const times = [local.seconds, served / 1000];
      clean ??= times;
      rows.push([
        fault ?? 'none',
        ...times.map((time, at) => `${time.toFixed(2)} (${(time / clean![at]!).toFixed(1)}×)`),
        local.megabytes.toFixed(0),
        `${(stored / bytesOf(paths)).toFixed(1)}×`,
      ]);
      if (fault && READ.includes(fault))
        await measureReaders(server, session, faultyOrders(folder, count + 1, fault), fault);
    }
    printTable(
      `${count.toLocaleString('en')} orders, each with a fault`,
      ['Fault', 'check --out (s)', 'Through the server (s)', 'Memory of check (MB)', 'Store, of the input'],
      rows,
    );
  });
}
