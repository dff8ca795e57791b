import { readFile } from 'node:fs/promises';
import { Client, Connection, type TLSConfig } from '@temporalio/client';

export interface TemporalConfig {
  address: string;
  namespace?: string;
  taskQueue?: string;
  /** Turns TLS on, unless `tls` is false. */
  apiKey?: string;
  tls?: boolean | { caFile?: string; certFile?: string; keyFile?: string; serverName?: string };
}

export interface Temporal {
  client: Client;
  taskQueue: string;
  close(): Promise<void>;
}

export const namespaceOf = (config: TemporalConfig) => config.namespace ?? 'default';

const taskQueueOf = (config: TemporalConfig) => config.taskQueue ?? 'waybill';

/** What a client's connection and a worker's both take. */
export async function connectionOptions({ address, apiKey, tls }: TemporalConfig) {
  return { address, apiKey, tls: typeof tls === 'object' ? await readTls(tls) : (tls ?? apiKey !== undefined) };
}

async function readTls(files: Exclude<TemporalConfig['tls'], boolean | undefined>): Promise<TLSConfig> {
  const { caFile, certFile, keyFile, serverName } = files;
  if (!certFile !== !keyFile)
    throw new Error('A client certificate for Temporal needs both its certificate and its key');
  return {
    serverNameOverride: serverName,
    serverRootCACertificate: caFile ? await readFile(caFile) : undefined,
    clientCertPair: certFile && keyFile ? { crt: await readFile(certFile), key: await readFile(keyFile) } : undefined,
  };
}

export async function connect(config: TemporalConfig): Promise<Temporal> {
  const options = await connectionOptions(config);
  // gRPC's own pause between attempts grows to two minutes, which a restart of Temporal should not cost.
  const channelArgs = { 'grpc.initial_reconnect_backoff_ms': 100, 'grpc.max_reconnect_backoff_ms': 1000 };
  const connection = await Connection.connect({ ...options, channelArgs }).catch((cause) => {
    throw new Error(`Temporal does not answer at ${config.address}. Start it, or correct TEMPORAL_ADDRESS.`, { cause });
  });
  const client = new Client({ connection, namespace: namespaceOf(config) });
  return { client, taskQueue: taskQueueOf(config), close: () => connection.close() };
}
