import pLimit from 'p-limit';
import { contractUploads, deliver, ORDERS, startServer, uploads } from '../../test/support/server.ts';

export type Server = Awaited<ReturnType<typeof startServer>>;

export async function withServer(data: string, use: (server: Server) => Promise<void>, bin?: string): Promise<void> {
  const server = await startServer({ data, bin });
  try {
    await server.api.pushContract({ files: contractUploads(ORDERS) });
    await use(server);
  } finally {
    await server.stop();
  }
}

let deliveries = 0;

/** The small example up to `ready`. No two are the same bytes. */
export async function smallDelivery({ api }: Server): Promise<string> {
  const [customers, orders] = uploads(`${ORDERS}/customers.csv`, `${ORDERS}/orders.csv`);
  const content = (await orders!.content.text()).replace(/O\d{8}/, `O9${String(deliveries++).padStart(7, '0')}`);
  const { id, health } = await deliver(api, [customers!, ...uploads({ 'orders.csv': content })]);
  if (health !== 'ready') throw new Error(`A small delivery ended ${health}`);
  return id;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export const middle = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1]!;

export const repeated = <Result>(times: number, atOnce: number, work: () => Promise<Result>) =>
  pLimit(atOnce).map(Array.from({ length: times }), work);

export const medianMs = async (times: number, work: () => Promise<unknown>) =>
  middle(await repeated(times, 1, () => milliseconds(work)));

/** A line of a table that compares two figures. */
export const compared = (what: string, ours: number, other: number, digits = 0) => [
  what,
  ours.toFixed(digits),
  other.toFixed(digits),
  `${(ours / other).toFixed(2)}×`,
];
