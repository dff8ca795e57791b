// `npm run bench -- [SUITE…] [--rows N,…] [--peers NAME,…] [--against CHECKOUT]`.
// Without arguments: orders, 100,000 rows, shacl-engine.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compareCheck, VALIDATORS } from './check.ts';
import { compareWorkbook } from './files.ts';
import { ordersWorkload } from './workloads/orders.ts';
import { textWorkload, wideWorkload } from './workloads/shaped.ts';
import type { Workload } from './workloads/workload.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rows: { type: 'string' },
    against: { type: 'string' },
    peers: { type: 'string', default: 'shacl-engine' },
  },
});
const peers = values.peers === 'all' ? Object.keys(VALIDATORS) : values.peers.split(',');

const against = (make: (folder: string, rows: number) => Workload) => (folder: string, rows: number) =>
  compareCheck(make(folder, rows), rows, folder, peers);

const onServer = (name: keyof typeof import('./sessions/index.ts')) => async (folder: string, rows: number) =>
  (await import('./sessions/index.ts'))[name](folder, rows, values.against);

const SUITES: Record<string, { rows: number; run(folder: string, rows: number): Promise<void> }> = {
  orders: { rows: 100_000, run: against(ordersWorkload) },
  wide: { rows: 10_000, run: against(wideWorkload) },
  text: { rows: 100_000, run: against(textWorkload) },
  xlsx: { rows: 100_000, run: compareWorkbook },
  throughput: { rows: 200, run: onServer('compareThroughput') },
  waiting: { rows: 10_000, run: onServer('compareWaiting') },
  served: { rows: 100_000, run: onServer('compareServed') },
  crowded: { rows: 1_000_000, run: onServer('compareCrowded') },
  triage: {
    rows: 200,
    run: async (folder, rows) => (await import('./sessions/triage.ts')).measureTriage(folder, rows),
  },
  lists: { rows: 100_000, run: async (folder, rows) => (await import('./lists.ts')).compareLists(folder, rows) },
  faulty: { rows: 100_000, run: async (folder, rows) => (await import('./faulty.ts')).measureFaulty(folder, rows) },
  grid: { rows: 1_000_000, run: async (folder, rows) => (await import('./grid.ts')).measureGrid(folder, rows) },
  list: { rows: 5000, run: async (folder, rows) => (await import('./console.ts')).measureList(folder, rows) },
  pages: { rows: 1_000_000, run: async (folder, rows) => (await import('./console.ts')).measurePages(folder, rows) },
  changes: {
    rows: 1_000_000,
    run: async (folder, rows) => (await import('./changes.ts')).measureChanges(folder, rows),
  },
  acceptance: {
    rows: 1000,
    run: async (folder, rows) => (await import('./sessions/acceptance.ts')).compareAcceptance(folder, rows),
  },
  catalog: { rows: 200_000, run: async (folder, rows) => (await import('./catalogs.ts')).measureCatalog(folder, rows) },
  blocking: {
    rows: 100_000,
    run: async (folder, rows) => (await import('./blocking/index.ts')).watchDelivery(folder, rows),
  },
  'blocking-programme': {
    rows: 1000,
    run: async (folder, rows) => (await import('./blocking/index.ts')).watchProgramme(folder, rows),
  },
  mending: {
    rows: 100_000,
    run: async (folder, rows) => (await import('./sessions/mending.ts')).measureMending(folder, rows),
  },
  keys: { rows: 10_000_000, run: async (folder, rows) => (await import('./across/keys.ts')).compareKeys(folder, rows) },
  board: { rows: 1000, run: async (folder, rows) => (await import('./board.ts')).compareBoards(folder, rows) },
  dataset: {
    rows: 10_000_000,
    run: async (folder, rows) => (await import('./dataset.ts')).compareDataset(folder, rows),
  },
  growth: { rows: 1, run: async (folder, scale) => (await import('./growth/index.ts')).measureGrowth(folder, scale) },
  disk: { rows: 1_000_000, run: async (folder, rows) => (await import('./disk.ts')).measureDisk(folder, rows) },
  unusual: { rows: 0, run: async () => (await import('./across/history.ts')).measureUnusual() },
  scans: { rows: 6, run: async (folder, rows) => (await import('./scans.ts')).measureScans(folder, rows) },
  mail: { rows: 1000, run: async (folder, rows) => (await import('./mail.ts')).timeReminders(folder, rows) },
  pdf: {
    rows: 200,
    run: async (folder, rows) => (await import('./documents/long-pdf.ts')).timeLongPdf(folder, rows, values.against),
  },
  documents: { rows: 0, run: async () => (await import('./documents/index.ts')).measureDocuments() },
};

console.log(`${cpus().length} cores of ${cpus()[0]!.model}, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : ['orders']) {
  const suite = SUITES[name];
  if (!suite) throw new Error(`There is no suite ${name}. Choose from ${Object.keys(SUITES).join(', ')}`);
  for (const rows of values.rows?.split(',').map(Number) ?? [suite.rows]) {
    const folder = mkdtempSync(join(tmpdir(), 'waybill-bench-'));
    await suite.run(folder, rows).finally(() => rmSync(folder, { recursive: true }));
  }
}
