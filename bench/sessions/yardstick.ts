import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { connect } from '../../adapters/temporal/index.ts';

/** Gives `use` a function that takes one such workflow to its end. Its signals do not wait for it, as a person would. */
export async function withYardstick<Result>(address: string, use: (one: () => Promise<void>) => Promise<Result>) {
  Runtime.install({ logger: new DefaultLogger('ERROR') });
  const taskQueue = 'yardstick';
  const [{ client, close }, connection] = await Promise.all([
    connect({ address }),
    NativeConnection.connect({ address }),
  ]);
  const workflowsPath = fileURLToPath(new URL('yardstick-workflow.ts', import.meta.url));
  const worker = await Worker.create({ connection, taskQueue, workflowsPath, activities: { nothing: async () => {} } });
  async function one(): Promise<void> {
    const handle = await client.workflow.start('yardstick', { taskQueue, workflowId: randomUUID() });
    for (const name of ['confirm', 'approve', 'export']) await handle.signal(name);
    await handle.result();
  }
  return worker.runUntil(() => use(one)).finally(() => Promise.all([close(), connection.close()]));
}
