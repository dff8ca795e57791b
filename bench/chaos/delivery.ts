// One session's way through the run, as its people would take it, with a note of all that was acknowledged.
import { readFileSync } from 'node:fs';
import type { Client } from '../../protocol/index.ts';
import type { Caller } from './caller.ts';

const STORIES = ['plain', 'letter', 'fixed', 'letter', 'reopened', 'unapproved', 'plain', 'rejected'] as const;

export interface Delivery {
  session: string;
  story: (typeof STORIES)[number];
  /** The last `orders.csv` that was acknowledged. */
  orders: string;
  acknowledged: { id: string; action: string }[];
  /** When the approval that stands was first sent. */
  approvedAt?: number;
  /** Commands that were needed because a fault had outlasted its retries. */
  resumed: number;
}

const example = (name: string) => readFileSync(`examples/orders/${name}`, 'utf8');
const file = (name: string, text: string) => ({ name, content: new Blob([text]) });

const MOST_RESUMPTIONS = 10;

export async function deliver(caller: Caller, index: number): Promise<Delivery> {
  const story = STORIES[index % STORIES.length]!;
  const orders = example('orders.csv').replace('O00000001', `O1${String(index).padStart(7, '0')}`);
  const files = [
    file('customers.csv', example('customers.csv')),
    file('orders.csv', story === 'fixed' ? orders.replace(',3,', ',-3,') : orders),
    ...(story === 'letter' ? [file('notice.txt', `${example('notice.txt')}\nDelivery ${index}\n`)] : []),
  ];
  const { id: session } = await caller.ask((client) =>
    client.createSession({ contract: 'orders', files }, { idempotencyKey: `delivery-${index}` }),
  );
  const delivery: Delivery = { session, story, orders, acknowledged: [], resumed: 0 };

  async function send(action: keyof Client, fields: object = {}) {
    const id = `${action}-${delivery.acknowledged.length}`;
    await caller.command(session, id, (client) => (client[action] as Client['run'])({ session, id, ...fields }));
    delivery.acknowledged.push({ id, action });
  }

  async function resume(action: keyof Client) {
    if (++delivery.resumed > MOST_RESUMPTIONS) throw new Error(`${session} does not recover by ${action}`);
    await send(action);
  }

  if (story === 'fixed') {
    if ((await caller.settled(session)).health !== 'blocked') throw new Error(`${session} passed with a bad quantity`);
    await send('upload', { files: [file('orders.csv', orders)], run: true });
  }
  let state = await caller.settled(session);
  for (; state.health === 'blocked'; state = await caller.settled(session)) await resume('run');

  const { digest } = state;
  await send('confirm', { digest });
  if (story === 'unapproved') return delivery;
  if (story === 'reopened' || story === 'rejected') {
    await send('approve', { digest });
    await send(story === 'reopened' ? 'reopen' : 'reject', { reason: 'A second look' });
    if (story === 'rejected') return delivery;
    await send('confirm', { digest });
  }
  delivery.approvedAt = Date.now();
  await send('approve', { digest });
  await send('export', { digest });
  for (state = await caller.settled(session); !state.closed; state = await caller.settled(session)) {
    await resume(state.next_action === 'redispatch' ? 'redispatch' : 'export');
  }
  return delivery;
}
