// The server under load, through HTTP.
import { openAsBlob, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { connect } from '../../adapters/temporal/index.ts';
import { contractUploads, deliver, ORDERS } from '../../test/support/server.ts';
import { timeCheck } from '../check.ts';
import { printTable } from '../measure.ts';
import { ordersWorkload } from '../workloads/orders.ts';
import type { Workload } from '../workloads/workload.ts';
import {
  compared,
  medianMs,
  middle,
  milliseconds,
  repeated,
  type Server,
  smallDelivery,
  withServer,
} from './timing.ts';
import { withYardstick } from './yardstick.ts';

const AT_ONCE = 50;
const ROUNDS = 3;

/** Something that deliveries go through: one to its end, and one to where it waits for a person. */
interface Contender {
  name: string;
  completed(): Promise<unknown>;
  ready(): Promise<unknown>;
}

const contenderOf = (name: string, server: Server): Contender => ({
  name,
  ready: () => smallDelivery(server),
  async completed() {
    const session = await smallDelivery(server);
    for (const action of ['confirm', 'approve', 'export'] as const) await server.api[action]({ session });
    const { health } = await server.api.getSession({ session, wait: 60 });
    if (health !== 'completed') throw new Error(`A small delivery ended ${health}`);
  },
});

/** `against` is the folder of another built checkout. Without one, the yardstick is a workflow that does nothing. */
export const compareThroughput = (folder: string, count: number, against?: string) =>
  withServer(join(folder, 'ours'), (server) => {
    const compare = (other: Contender) => race(count, contenderOf('Waybill', server), other);
    const name = 'Seven no-op activities and three signals';
    if (against === undefined)
      return withYardstick(server.temporal, (one) => compare({ name, completed: one, ready: one }));
    const bin = resolve(against, 'dist/waybill.js');
    return withServer(join(folder, 'other'), (other) => compare(contenderOf(against, other)), bin);
  });

async function race(count: number, ours: Contender, other: Contender): Promise<void> {
  const rate = async ({ completed }: Contender) =>
    (1000 * count) / (await milliseconds(() => repeated(count, AT_ONCE, completed)));
  for (const { completed } of [ours, other]) await repeated(AT_ONCE, AT_ONCE, completed);
  // They take turns, so that both meet the same machine.
  const rounds = await repeated(ROUNDS, 1, async () => [
    await rate(ours),
    await rate(other),
    await medianMs(9, ours.ready),
    await medianMs(9, other.ready),
  ]);
  const of = (column: number) => middle(rounds.map((round) => round[column]!));
  printTable(
    `${count} small deliveries`,
    ['', ours.name, other.name, 'Ratio'],
    [
      compared(`To \`completed\`, ${AT_ONCE} at once (per second)`, of(0), of(1), 1),
      compared('One alone, to `ready` (ms)', of(2), of(3)),
    ],
  );
}

export const compareWaiting = (folder: string, count: number) =>
  withServer(folder, async (server) => {
    const { api } = server;
    async function after(more: number): Promise<number[]> {
      await repeated(more, AT_ONCE, () => smallDelivery(server));
      const list = () => api.listSessions({ queue: 'ready_to_sign' });
      const resident = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid()}/status`, 'utf8'))![1];
      return [await medianMs(21, list), await medianMs(21, () => api.countSessions({})), Number(resident) / 1024];
    }
    const few = await after(count / 10);
    const many = await after(count - count / 10);
    const lines = ['A page of the list (ms)', 'Its counts (ms)', 'Memory of API and worker (MB)'];
    const rows = lines.map((line, index) => compared(line, many[index]!, few[index]!));
    printTable('Waiting sessions', ['', String(count), String(count / 10), 'Ratio'], rows);
  });

const filesOf = ({ tables }: Workload) =>
  Promise.all(tables.map(async ({ path }) => ({ name: basename(path), content: await openAsBlob(path) })));

export const compareServed = (folder: string, rows: number) =>
  withServer(join(folder, 'data'), async ({ api }) => {
    const workload = ordersWorkload(folder, rows);
    const contract = readFileSync(join(ORDERS, 'contract.yaml'), 'utf8');
    let changes = 0;
    const rounds = await repeated(5, 1, async () => {
      let session = '';
      const first = await milliseconds(async () => {
        session = (await deliver(api, await filesOf(workload))).id;
      });
      const changed = contract.replace('<= credit_limit', `<= credit_limit + ${++changes}`);
      await api.pushContract({ files: contractUploads(ORDERS, { 'contract.yaml': changed }) });
      const again = await milliseconds(() => api.check({ session }).then(() => api.getSession({ session, wait: 60 })));
      return { first, again };
    });
    const [first, again] = [middle(rounds.map((round) => round.first)), middle(rounds.map((round) => round.again))];
    const offline = await timeCheck(workload, folder);
    printTable(
      `${workload.name}, through the server`,
      ['', 'Milliseconds', 'Against', 'Ratio'],
      [
        compared('Submit to the end of the run, against `waybill check --out`', first, offline.seconds * 1000),
        compared('`recheck` after a change of a rule, against that first run', again, first),
      ],
    );
  });

export const compareCrowded = (folder: string, rows: number) =>
  withServer(join(folder, 'data'), async (server) => {
    const files = await filesOf(ordersWorkload(folder, rows));
    const { client, close } = await connect({ address: server.temporal });
    const probe = async (id: string) => ({
      health: await medianMs(3, () => client.workflow.getHandle(id).query('health')),
      small: await milliseconds(() => smallDelivery(server)),
    });
    const [waiting] = await repeated(20, 4, () => smallDelivery(server));
    const idle = await repeated(21, 1, () => probe(waiting!));
    const { id: session } = await server.api.createSession({ contract: 'orders', files });
    const crowded: typeof idle = [];
    while ((await server.api.getSession({ session })).busy) crowded.push(await probe(session));
    await close();
    const line = (what: string, kind: 'health' | 'small') =>
      compared(what, middle(crowded.map((each) => each[kind])), middle(idle.map((each) => each[kind])), 1);
    printTable(
      `Beside a delivery of ${rows} rows`,
      ['Median (ms)', 'While it runs', 'Idle', 'Ratio'],
      [line('A `health` query', 'health'), line('A small delivery, to `ready`', 'small')],
    );
  });
