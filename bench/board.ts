// How the board's first screen grows with the suppliers. The sessions are made up, and have rows but no files.
import { join } from 'node:path';
import { openDatabase } from '../adapters/database/index.ts';
import { addSupplier } from '../app/suppliers/change.ts';
import { periodAt, periodsBetween, shiftPeriod } from '../domain/programme/period.ts';
import { readConfig } from '../services/config.ts';
import { exclusively } from '../storage/database/index.ts';
import { writeRow } from '../storage/sessions/index.ts';
import { MONTHLY, PROGRAMME, sessionIn } from '../test/app/programme/support.ts';
import { paymentsContract } from '../test/support/payments.ts';
import { uploads } from '../test/support/server.ts';
import { printTable } from './measure.ts';
import { middle, withServer } from './sessions/timing.ts';
import { timeViews, VIEW_HEADER } from './views.ts';

const FEW = 50;
const PERIODS = 24;

/** Of a hundred slots, 94 are accepted, 2 blocked, 2 ready and 2 empty. */
export async function fillBoard(data: string, suppliers: number): Promise<void> {
  const db = await openDatabase((await readConfig({}, { data })).database);
  const present = periodAt(MONTHLY, Date.now());
  const periods = periodsBetween(MONTHLY, shiftPeriod(MONTHLY, present, 1 - PERIODS), present);
  await exclusively(db, async (transaction) => {
    for (let supplier = 0; supplier < suppliers; supplier++) {
      const name = `Supplier ${supplier}`;
      await addSupplier(
        transaction,
        { roles: ['admin'] },
        { name, contracts: [PROGRAMME], contacts: [], from: periods[0] },
      );
      for (const [index, period] of periods.entries()) {
        const lot = (supplier * 7 + index * 11) % 50;
        if (lot > 0)
          await writeRow(transaction, sessionIn(lot > 2 ? 'accepted' : lot > 1 ? 'ready' : 'blocked', name, period));
      }
    }
  });
  await db.destroy();
}

export async function compareBoards(folder: string, many: number): Promise<void> {
  const rows: string[][] = [];
  for (const suppliers of [FEW, many]) {
    await withServer(join(folder, String(suppliers)), async ({ url, api, data }) => {
      await api.pushContract({ files: uploads(paymentsContract(PROGRAMME.name)) });
      await fillBoard(data, suppliers);
      const times: number[] = [];
      while (times.length < 21) {
        const started = performance.now();
        const { total } = await api.getBoard({ contract: PROGRAMME.name, periods: PERIODS, limit: FEW });
        if (total !== suppliers) throw new Error(`The board has ${total} suppliers`);
        times.push(performance.now() - started);
      }
      const path = `/contracts/${PROGRAMME.name}/board?periods=${PERIODS}`;
      const [view] = await timeViews(url, [[`${suppliers.toLocaleString('en')} suppliers`, path, '.board .slot']]);
      rows.push([...view!, middle(times).toFixed(0)]);
    });
  }
  printTable(`The board of ${PERIODS} periods`, [...VIEW_HEADER, 'Of which the API (ms)'], rows);
}
