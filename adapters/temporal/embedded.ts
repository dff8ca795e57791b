// A Temporal server on loopback, with its database in a folder, that lives no longer than this process.

import { type ChildProcess, spawn } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { msToTs } from '@temporalio/common/lib/time';
import { UsageError } from '../../domain/errors.ts';
import { temporalBinary } from './binary.ts';
import { type Claim, claimFolder } from './claim.ts';
import { connect } from './connection.ts';
import { GO_SETTINGS, HOST, serverFlags } from './flags.ts';
import { freePort, isListening } from './ports.ts';
import { registerSearchAttributes } from './search-attributes.ts';

export { embeddedAddress } from './claim.ts';

interface EmbeddedOptions {
  folder: string;
  /** 0 picks a free one. */
  port: number;
  /** 1000 above `port` by default, or a free one if that is taken. `false` turns the web UI off. */
  uiPort?: number | false;
  /** Starts on an empty database, whatever the folder held. */
  fresh?: boolean;
  /** Told of a download, which takes a while. */
  log?(message: string): void;
}

export interface EmbeddedTemporal {
  address: string;
  uiUrl?: string;
  pid: number;
  /** Resolves with the reason if the server ends without having been stopped. */
  crashed: Promise<Error>;
  stop(): Promise<void>;
}

const DATABASE = 'temporal.db';
const START_MS = 60_000;
const START_TRIES = 3;
const RETENTION_DAYS = 90;

/** Its input closes when this process ends, even by `kill -9`, and it then ends the server. */
const REAPER = `process.stdin.on('close', () => { try { process.kill(+process.argv[1], 'SIGKILL') } catch {} }).resume()`;

class Ended extends Error {}

export async function startEmbedded(options: EmbeddedOptions): Promise<EmbeddedTemporal> {
  const binary = await temporalBinary(options.log);
  const claim = await claimFolder(options.folder);
  try {
    for (const suffix of options.fresh ? ['-wal', '-shm', ''] : []) {
      await rm(join(options.folder, DATABASE + suffix), { force: true });
    }
    const server = await launchWithRetries(() => launch(binary, claim, options));
    let stopped: Promise<void> | undefined;
    return { ...server, stop: () => (stopped ??= server.stop().finally(claim.release)) };
  } catch (error) {
    await claim.release();
    throw error;
  }
}

/** A port that was free when it was chosen may be taken before the server binds it, so an early end is tried again. */
async function launchWithRetries(attempt: () => Promise<EmbeddedTemporal>): Promise<EmbeddedTemporal> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Ended) || tries === START_TRIES) throw error;
    }
  }
}

async function launch(binary: string, claim: Claim, options: EmbeddedOptions): Promise<EmbeddedTemporal> {
  const { port, uiPort } = await choosePorts(options);

  // In a process group of its own, the server is spared Ctrl-C and stays up while the worker drains.
  const apart = { detached: true, windowsHide: true };
  const flags = serverFlags(join(options.folder, DATABASE), port, uiPort);
  const server = spawn(binary, flags, {
    ...apart,
    env: { ...GO_SETTINGS, ...process.env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const reaper = spawn(process.execPath, ['-e', REAPER, String(server.pid)], {
    ...apart,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = endOf(server).finally(() => reaper.kill('SIGKILL'));
  let stopping = false;
  const crashed = new Promise<Error>((resolve) => ended.then((why) => stopping || resolve(why)));

  async function stop(): Promise<void> {
    stopping = true;
    // Every write is already on disk, and an orderly shutdown only waits for long polls to time out.
    server.kill('SIGKILL');
    await ended;
  }

  const address = `${HOST}:${port}`;
  try {
    await claim.announce({ pid: server.pid!, port });
    const failure = await Promise.race([crashed, prepare(port, server)]);
    if (failure) throw failure;
  } catch (error) {
    await stop();
    throw error;
  }
  return { address, uiUrl: uiPort ? `http://${HOST}:${uiPort}` : undefined, pid: server.pid!, crashed, stop };
}

function endOf(server: ChildProcess): Promise<Error> {
  let said = '';
  server.stderr!.on('data', (chunk) => {
    said = (said + chunk).slice(-1000);
  });
  return new Promise((resolve) => {
    server.on('error', resolve);
    server.on('close', (code, signal) => {
      resolve(new Ended(`The embedded Temporal ended (${signal ?? `exit code ${code}`}). ${said}`.trim()));
    });
  });
}

async function choosePorts(asked: EmbeddedOptions): Promise<{ port: number; uiPort: number | false }> {
  const take = async (wanted: number, what: string, fix: string) => {
    const port = await freePort(HOST, wanted);
    if (port === undefined) throw new UsageError(`Port ${wanted}, for ${what}, is in use. ${fix}`);
    return port;
  };
  const port = await take(asked.port, 'Temporal', 'Choose another with --temporal-port, or set TEMPORAL_ADDRESS.');
  if (asked.uiPort === false) return { port, uiPort: false };
  const usual = asked.uiPort === undefined && asked.port !== 0 ? await freePort(HOST, port + 1000) : undefined;
  return { port, uiPort: usual ?? (await take(asked.uiPort ?? 0, "Temporal's web UI", 'Choose another.')) };
}

async function prepare(port: number, server: ChildProcess): Promise<void> {
  const deadline = Date.now() + START_MS;
  for (;;) {
    try {
      if (!(await isListening(HOST, port))) throw new Error('It is not listening');
      return await prepareNamespace(`${HOST}:${port}`);
    } catch (cause) {
      if (server.killed || Date.now() > deadline) throw new Error('The embedded Temporal did not start', { cause });
      await sleep(50);
    }
  }
}

async function prepareNamespace(address: string): Promise<void> {
  const { client, close } = await connect({ address });
  try {
    const { namespace } = client.options;
    const { config } = await client.workflowService.describeNamespace({ namespace });

    // The default is a day. A longer time that an operator has set is kept.
    if (Number(config?.workflowExecutionRetentionTtl?.seconds) <= 86_400) {
      const workflowExecutionRetentionTtl = msToTs(`${RETENTION_DAYS} days`);
      await client.workflowService.updateNamespace({ namespace, config: { workflowExecutionRetentionTtl } });
    }
    await registerSearchAttributes(client);
  } finally {
    await close();
  }
}
