// `waybill check --out` and `waybill shacl` beside their peers, on one workload.
import { deepStrictEqual } from 'node:assert';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Measured, measure, median, printTable, WAYBILL } from './measure.ts';
import { jenaPeer, nodePeer, pythonPeer } from './peers/install.ts';
import type { Workload } from './workloads/workload.ts';

const MAPPERS = {
  turtle: { name: 'papaparse + N3', command: () => nodePeer('papaparse + N3'), file: 'data.ttl' },
  ntriples: { name: 'papaparse + N3', command: () => nodePeer('papaparse + N3'), file: 'data.nt' },
  maplib: { name: 'maplib', command: () => pythonPeer('maplib'), file: 'maplib.nt' },
};

/** `mostTriples` keeps a peer from a size at which it would take many minutes or run out of memory. */
export const VALIDATORS = {
  'shacl-engine': { command: () => nodePeer('shacl-engine'), mapper: 'turtle', mostTriples: 3e6 },
  purrdf: { command: () => nodePeer('purrdf'), mapper: 'ntriples', mostTriples: Infinity },
  Jena: { command: jenaPeer, mapper: 'turtle', mostTriples: Infinity },
  pyshifty: { command: () => pythonPeer('pyshifty'), mapper: 'maplib', mostTriples: 3e6 },
  pyrudof: { command: () => pythonPeer('pyrudof'), mapper: 'maplib', mostTriples: 1.5e6 },
  pySHACL: { command: () => pythonPeer('pySHACL'), mapper: 'maplib', mostTriples: 2e5 },
} as const;

/** A timed run counts only if it finds exactly the broken rows. */
function assertFinds(workload: Workload, findingsFile: string): void {
  const findings = readFileSync(findingsFile, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const broken = Object.entries(workload.broken).flatMap(([file, rows]) =>
    rows.map((row) => `${basename(file, '.csv')} ${row}`),
  );
  deepStrictEqual(new Set(findings.map(({ source, row }) => `${source} ${row}`)), new Set(broken));
}

export function timeCheck(
  workload: Workload,
  folder: string,
  files = workload.tables.map(({ path }) => path),
): Promise<Measured> {
  const out = join(folder, 'package');
  return median(async () => {
    rmSync(out, { recursive: true, force: true });
    const measured = await measure([...WAYBILL, 'check', workload.contract, ...files, '--out', out], { codes: [0, 1] });
    assertFinds(workload, join(out, 'findings.jsonl'));
    return measured;
  });
}

/** The same checks as hand-written SQL, which makes no graph and says less of each fault. */
function timeSql(workload: Workload, script: string, folder: string): Promise<Measured> {
  return median(async () => {
    const measured = await measure([process.execPath, script, folder, workload.contract, folder]);
    assertFinds(workload, join(folder, 'findings.json'));
    return measured;
  });
}

export async function compareCheck(workload: Workload, rows: number, folder: string, peers: string[]): Promise<void> {
  const triples = rows * (Object.keys(workload.tables.at(-1)!.columns).length + 1);
  writeFileSync(join(folder, 'tables.json'), JSON.stringify(workload.tables));
  const mapped: Record<string, Promise<Measured>> = {};
  const mapping = (kind: keyof typeof MAPPERS) => {
    const { command, file } = MAPPERS[kind];
    mapped[kind] ??= median(() => measure([...command(), join(folder, 'tables.json'), join(folder, file)]));
    return mapped[kind];
  };
  const check = await timeCheck(workload, folder);
  const sql = workload.sql === undefined ? undefined : await timeSql(workload, workload.sql, folder);
  await mapping('turtle');
  const shacl = await median(() =>
    measure([...WAYBILL, 'shacl', join(folder, 'data.ttl'), '--shapes', workload.shapes], { codes: [1] }),
  );

  const seconds = (value: number) => value.toFixed(2);
  const memory = (...runs: Measured[]) => Math.max(...runs.map(({ megabytes }) => megabytes)).toFixed(0);
  const results = shacl.stdout.match(/a sh:ValidationResult/g)!.length;
  const table = [
    ['**Waybill**', seconds(check.seconds), '', memory(check), seconds(shacl.seconds), '', String(results)],
  ];
  for (const [name, { command, mapper, mostTriples }] of Object.entries(VALIDATORS)) {
    if (!peers.includes(name) || triples > mostTriples) continue;
    const stack = `${MAPPERS[mapper].name}, ${name}`;
    try {
      const map = await mapping(mapper);
      // maplib cannot write decimals or ill-typed values. Its time counts, and the validator gets the exact triples.
      const exact = mapper === 'maplib' ? 'ntriples' : mapper;
      await mapping(exact);
      const validation = await median(() =>
        measure([...command(), join(folder, MAPPERS[exact].file), workload.shapes]),
      );
      const total = map.seconds + validation.seconds;
      const times = (theirs: number, ours: Measured) => `${(theirs / ours.seconds).toFixed(1)}×`;
      table.push([
        stack,
        seconds(total),
        times(total, check),
        memory(map, validation),
        seconds(validation.seconds),
        times(validation.seconds, shacl),
        validation.stdout.trim(),
      ]);
    } catch (error) {
      table.push([stack, (error as Error).message.split('\n')[0]!]);
    }
  }
  printTable(
    workload.name,
    ['Stack', 'From CSV (s)', 'Ratio', 'Memory (MB)', 'From RDF (s)', 'Ratio', 'SHACL results'],
    table,
  );
  if (!sql) return;
  printTable(
    `${workload.name}, beside hand-written SQL`,
    ['Stack', 'From CSV (s)', 'Ratio', 'Memory (MB)'],
    [
      ['DuckDB', seconds(sql.seconds), '', memory(sql)],
      ['**Waybill**', seconds(check.seconds), `${(check.seconds / sql.seconds).toFixed(2)}×`, memory(check)],
    ],
  );
}
