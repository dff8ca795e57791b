// A grouped sum through the API, beside DuckDB alone on the same files. Some deliveries are really made, and the rest
// are copies of them in other slots, since a thousand would take far longer than what is measured.

import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { openDatabase } from '../adapters/database/index.ts';
import { shiftPeriod } from '../domain/programme/period.ts';
import type { Part } from '../engines/output/dataset/index.ts';
import { readConfig } from '../services/config.ts';
import type { Database } from '../storage/database/index.ts';
import { blobKeys } from '../storage/sessions/artifacts.ts';
import { deliver, startServer, uploads } from '../test/support/server.ts';
import { measure, printTable, WAYBILL } from './measure.ts';
import { middle } from './sessions/timing.ts';

const [DELIVERIES, SUPPLIERS] = [1000, 10];
const REPEATS = 7;

const CONTRACT = `
name: spend
period: { every: month }
signoff: auto
sources: { pay: { type: table } }
entities:
  Payment:
    fields: { id: {}, payee: {}, category: {}, paid: { type: date }, amount: { type: decimal } }
transformers: { pay: { from: pay, to: Payment } }
`;

function payments(supplier: number, rows: number): string {
  const lines = Array.from({ length: rows }, (_, at) => {
    const mixed = (at * 7919 + supplier * 104_729) % 1_000_003;
    return `P${supplier}-${at},Firm ${mixed % 900},Kind ${mixed % 20},1920-01-${10 + (at % 19)},${(mixed / 100).toFixed(2)}\n`;
  });
  return `id,payee,category,paid,amount\n${lines.join('')}`;
}

/** Gives the path of every Parquet file. */
async function multiply(db: Database, store: string): Promise<string[]> {
  const paths: string[] = [];
  await db.transaction().execute(async (transaction) => {
    for (const part of await transaction.selectFrom('dataset_parts').selectAll().execute()) {
      const { session_id: id } = part;
      const session = await transaction
        .selectFrom('sessions')
        .selectAll()
        .where('id', '=', id)
        .executeTakeFirstOrThrow();
      const delivery = await transaction
        .selectFrom('deliveries')
        .selectAll()
        .where('session_id', '=', id)
        .executeTakeFirstOrThrow();
      const pathIn = (owner: string) => join(store, blobKeys(owner, (JSON.parse(part.json) as Part)[0]!.file!).plain);
      paths.push(pathIn(id));
      for (let month = 1; month < DELIVERIES / SUPPLIERS; month++) {
        const session_id = `${id}-${month}`;
        const period = shiftPeriod({ every: 'month', year_starts: 1 }, delivery.period, month);
        await transaction
          .insertInto('sessions')
          .values({ ...session, id: session_id })
          .execute();
        await transaction
          .insertInto('deliveries')
          .values({ ...delivery, session_id, period })
          .execute();
        await transaction
          .insertInto('dataset_parts')
          .values({ ...part, session_id })
          .execute();
        mkdirSync(dirname(pathIn(session_id)), { recursive: true });
        copyFileSync(pathIn(id), pathIn(session_id));
        paths.push(pathIn(session_id));
      }
    }
  });
  return paths;
}

async function alone(sql: string) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  const rows = (await connection.runAndReadAll(sql)).getRowsJson();
  connection.closeSync();
  instance.closeSync();
  return rows;
}

async function timed<Result>(work: () => Promise<Result>): Promise<[number, Result]> {
  const started = performance.now();
  const result = await work();
  return [performance.now() - started, result];
}

export async function compareDataset(_folder: string, rows: number): Promise<void> {
  const server = await startServer();
  const db = await openDatabase((await readConfig({}, { data: server.data })).database);
  try {
    const { api } = server;
    const contract = 'spend';
    await api.pushContract({ files: uploads({ 'contract.yaml': CONTRACT }) });
    for (let number = 0; number < SUPPLIERS; number++) {
      const { name: supplier } = await api.addSupplier({
        name: `Supplier ${number}`,
        contracts: [contract],
        from: '1920-01',
      });
      await deliver(api, uploads({ 'pay.csv': payments(number, rows / DELIVERIES) }), {
        contract,
        supplier,
        period: '1920-01',
      });
    }
    const [making, { deliveries }] = await timed(() => api.getDataset({ contract }));
    if (deliveries !== SUPPLIERS) throw new Error(`Only ${deliveries} deliveries were accepted`);
    const files = `read_parquet([${(await multiply(db, join(server.data, 'store'))).map((path) => `'${path}'`).join()}], filename = true)`;

    const lines: string[][] = [];
    for (const [group, theirGroup] of [
      ['category', '"text:category"'],
      ['_supplier, _period', 'filename'],
    ]) {
      const sql = `select sum(amount), ${group} from Payment group by all order by 1`;
      const times: [number[], number[]] = [[], []];
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        const [ours, answer] = await timed(() => api.queryDataset({ contract, sql }));
        const [theirs, expected] = await timed(() =>
          alone(`select sum("value:amount"), ${theirGroup} from ${files} group by all order by 1`),
        );
        if (String(answer.rows.map(([sum]) => sum)) !== String(expected.map(([sum]) => sum)))
          throw new Error('The sums differ');
        times[0].push(ours);
        times[1].push(theirs);
      }
      const first = times[0][0]!;
      const [ours, theirs] = times.map(middle) as [number, number];
      const command = await measure(['env', `WAYBILL_URL=${server.url}`, ...WAYBILL, 'query', contract, sql]);
      lines.push([
        group!,
        ...[theirs, first, ours].map((ms) => ms.toFixed(0)),
        (ours / theirs).toFixed(2),
        (command.seconds * 1000).toFixed(0),
      ]);
    }
    printTable(
      `A sum over ${rows} rows in ${DELIVERIES} deliveries`,
      ['Grouped by', 'DuckDB (ms)', 'API, first (ms)', 'API, median (ms)', 'Ratio', 'CLI (ms)'],
      lines,
    );
    console.log(`\nMaking the Parquet of one delivery, at its first use: ${(making / SUPPLIERS).toFixed(0)} ms`);
  } finally {
    await db.destroy();
    await server.stop();
  }
}
