import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it } from 'vitest';
import { connect, embeddedAddress, registerSearchAttributes, startEmbedded } from '../../../adapters/temporal/index.ts';
import { scratch } from '../../support/scratch.ts';

it('ends with a killed parent, so that a restart gets its port and its data', async () => {
  const folder = scratch();
  const script = `
    const { startEmbedded, connect } = await import('./adapters/temporal/index.ts');
    const { address } = await startEmbedded({ folder: process.argv[1], port: 0, uiPort: false });
    await (await connect({ address })).client.workflow.start('kept', { workflowId: 'kept', taskQueue: 'none' });
    console.log(address);`;
  const flags = ['--import', 'tsx', '--input-type=module', '-e', script, folder];
  const parent = spawn(process.execPath, flags, { stdio: ['ignore', 'pipe', 'inherit'] });
  const address = String(await once(parent.stdout, 'data')).trim();
  expect(await embeddedAddress(folder)).toBe(address);
  await expect(startEmbedded({ folder, port: 0 })).rejects.toThrow(`Another Waybill is using ${folder}`);
  parent.kill('SIGKILL');

  const server = await startEmbedded({ folder, port: Number(address.split(':')[1]), uiPort: 0 });
  const { client, close } = await connect({ address });
  try {
    expect((await client.workflow.getHandle('kept').describe()).status.name).toBe('RUNNING');
    const { config } = await client.workflowService.describeNamespace({ namespace: 'default' });
    expect(Number(config.workflowExecutionRetentionTtl.seconds)).toBe(90 * 86_400);
    expect((await fetch(server.uiUrl)).status).toBe(200);

    const elsewhere = await connect({ address, namespace: 'absent' });
    await expect(registerSearchAttributes(elsewhere.client).finally(elsewhere.close)).rejects.toThrow(
      'no namespace absent',
    );

    process.kill(server.pid, 'SIGKILL');
    expect((await server.crashed).message).toContain('SIGKILL');
  } finally {
    await Promise.all([close(), server.stop()]);
  }
  expect(await embeddedAddress(folder)).toBeUndefined();
});

it('names a port that is taken', async () => {
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  const { port } = squatter.address();
  await expect(startEmbedded({ folder: scratch(), port })).rejects.toThrow(`Port ${port}, for Temporal, is in use`);
  squatter.close();
});
