// The two kinds of store, each with a way to make it fail for a while.
import { once } from 'node:events';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import type { StoreConfig } from '../../adapters/store/index.ts';
import { startS3 } from '../../test/support/s3-server.ts';

export interface FallibleStore {
  config: StoreConfig;
  env: Record<string, string>;
  fail(): void;
  mend(): void;
  stop(): Promise<void>;
}

/** One shared folder. While a file stands in place of its scratch folder, every write fails. */
export async function folderStore(folder: string): Promise<FallibleStore> {
  const path = join(folder, 'store');
  const scratch = join(path, '.scratch');
  return {
    config: { kind: 'folder', path },
    env: { WAYBILL_DATA: folder },
    fail() {
      renameSync(scratch, `${scratch}-away`);
      writeFileSync(scratch, '');
    },
    mend() {
      rmSync(scratch);
      mkdirSync(scratch, { recursive: true });
      rmSync(`${scratch}-away`, { recursive: true, force: true });
    },
    async stop() {},
  };
}

/** A real S3 server behind a relay that cuts every connection, so reads fail too, and writes whose answer is lost. */
export async function s3Store(folder: string): Promise<FallibleStore> {
  mkdirSync(folder, { recursive: true });
  const s3 = await startS3(folder);
  const sockets = new Set<Socket>();
  let isFailing = false;
  const relay = createServer({ noDelay: true }, (near) => {
    if (isFailing) return void near.destroy();
    const far = connect({ port: Number(new URL(s3.config.endpoint).port), host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(from);
      from
        .on('error', () => {})
        .on('close', () => sockets.delete(from) && to.destroy())
        .pipe(to);
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const fail = () => {
    isFailing = true;
    for (const socket of sockets) socket.destroy();
  };
  return {
    config: { kind: 's3', ...s3.config, cache: join(folder, 'cache') },
    env: { ...s3.env, WAYBILL_S3_ENDPOINT: `http://127.0.0.1:${(relay.address() as AddressInfo).port}` },
    fail,
    mend() {
      isFailing = false;
    },
    async stop() {
      fail();
      relay.close();
      await s3.stop();
    },
  };
}
