import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';

// Every client is given its keys, region and endpoint. This keeps the SDK from asking anywhere else, in children too.
process.env.AWS_EC2_METADATA_DISABLED = 'true';
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

export const hasWeed = spawnSync('weed', ['version']).status === 0;
export const NEEDS_WEED = "needs SeaweedFS's `weed` on PATH (conda-forge: seaweedfs)";

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A real S3 server on loopback, with one bucket. It binds its ports one by one, and ends if another has taken one since. */
export const startS3 = (parent: string) =>
  startIn(mkdtempSync(join(parent, 's3-'))).catch(() => startIn(mkdtempSync(join(parent, 's3-'))));

async function startIn(folder: string) {
  const credentials = { accessKeyId: 'test', secretAccessKey: 'test-secret' };
  const identity = { name: 'test', credentials: [{ accessKey: 'test', secretKey: 'test-secret' }], actions: ['Admin'] };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const ports = await freePorts(8);
  const parts = ['s3', 'master', 'volume', 'filer'];
  const server = spawn(
    'weed',
    [
      'server',
      `-dir=${folder}`,
      '-ip=127.0.0.1',
      '-ip.bind=127.0.0.1',
      '-master.telemetry=false',
      '-master.volumeSizeLimitMB=256',
      '-master.raftHashicorp',
      '-master.electionTimeout=500ms',
      '-volume.max=30',
      '-s3',
      `-s3.config=${join(folder, 's3.json')}`,
      '-s3.port.iceberg=0',
      `-s3.localSocket=${join(folder, 's3.sock')}`,
      `-filer.localSocket=${join(folder, 'filer.sock')}`,
      ...parts.flatMap((part, at) => [`-${part}.port=${ports[at]}`, `-${part}.port.grpc=${ports[at + 4]}`]),
    ],
    { cwd: folder, stdio: 'ignore' },
  );
  const ended = once(server, 'exit');
  const config = { bucket: 'waybill', endpoint: `http://127.0.0.1:${ports[0]}`, region: 'us-east-1', credentials };
  /** For a `waybill` process. */
  const env = {
    AWS_EC2_METADATA_DISABLED: 'true',
    WAYBILL_S3_ENDPOINT: config.endpoint,
    WAYBILL_S3_BUCKET: config.bucket,
    WAYBILL_S3_REGION: config.region,
    WAYBILL_S3_ACCESS_KEY_ID: credentials.accessKeyId,
    WAYBILL_S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  };
  const client = new S3Client({ ...config, forcePathStyle: true, maxAttempts: 1 });
  const stop = async () => {
    client.destroy();
    server.kill('SIGKILL');
    await ended;
  };
  for (let tries = 0; ; tries++) {
    try {
      await client.send(new CreateBucketCommand({ Bucket: config.bucket })).catch(() => {});
      await client.send(new PutObjectCommand({ Bucket: config.bucket, Key: 'ready', Body: Buffer.alloc(4096) }));
      return { config, env, stop };
    } catch (error) {
      if (tries > 400 || server.exitCode !== null) {
        await stop();
        throw error;
      }
      await sleep(150);
    }
  }
}
