import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import yauzl from 'yauzl';
import { openOutlets } from '../../../adapters/dispatch/index.ts';
import { openStore } from '../../../adapters/store/index.ts';
import { archiveOf } from '../../../engines/output/export/index.ts';
import { hasWeed, NEEDS_WEED, startS3 } from '../../support/s3-server.ts';
import { scratch } from '../../support/scratch.ts';
import { adopt, behavesAsAStore } from './behaviour.ts';

describe('on a real S3 server', () => {
  if (!hasWeed) return void it.skip(NEEDS_WEED);
  let s3;
  beforeAll(async () => {
    s3 = await startS3(scratch());
  });
  afterAll(() => s3?.stop());
  const fresh = () => {
    const prefix = `tests/${randomUUID()}/`;
    return () => ({ kind: 's3', ...s3.config, prefix, cache: scratch() });
  };

  behavesAsAStore(fresh);

  it('drops the copies that were used longest ago, never one in use, and fetches them again', async () => {
    const store = await openStore({ ...fresh()(), cacheBytes: 2500 });
    const paths = [];
    for (const name of ['a', 'b', 'c', 'd']) {
      await adopt(store, `blobs/${name}`, name.repeat(1000));
      paths.push(await store.localPath(`blobs/${name}`));
    }
    expect(paths.map(existsSync)).toEqual([true, true, true, true]);
    for (const [at, path] of paths.entries()) utimesSync(path, at, at);
    await store.localPath('blobs/a');
    await adopt(store, 'blobs/e', 'e'.repeat(1000));
    expect(paths.map(existsSync)).toEqual([true, false, false, true]);
    expect(readFileSync(await store.localPath('blobs/b'), 'utf8')).toBe('b'.repeat(1000));
  });

  it('says which store cannot be opened, and why', async () => {
    const credentials = { accessKeyId: 'test', secretAccessKey: 'wrong' };
    await expect(openStore({ ...fresh()(), credentials })).rejects.toThrow(/s3:\/\/waybill\/tests.*signature/i);
  });

  describe('as a dispatch target', () => {
    const targetAt = (prefix, endpoint = s3.config.endpoint) => {
      const { credentials, ...place } = { ...s3.config, endpoint };
      const keys = { access_key_id: credentials.accessKeyId, secret_access_key: credentials.secretAccessKey };
      return openOutlets({ targets: { lake: { type: 's3', ...place, ...keys, prefix } } }).targets.get('lake');
    };
    const contents = { 'datapackage.json': Buffer.from('{}'), 'data/large.csv': randomBytes(17 << 20) };
    const parcelOf = (names) => {
      const folder = scratch(contents);
      const files = names.map((name) => ({ name, content: join(folder, name) }));
      return { session: 'one', archive: () => archiveOf(files, '2026-03-01T10:00:00Z') };
    };

    it('puts the export there as one archive', async () => {
      const config = fresh()();
      const attempt = await targetAt(`${config.prefix}out`)(parcelOf(Object.keys(contents)));
      expect(attempt).toEqual({ ok: true, receipt: `s3://waybill/${config.prefix}out/one.zip` });
      const zip = await promisify(yauzl.fromBuffer)(await (await openStore(config)).read('out/one.zip'), {
        lazyEntries: true,
      });
      for (const [name, bytes] of Object.entries(contents)) {
        const entry = await new Promise((resolve) => zip.once('entry', resolve).readEntry());
        expect(entry.fileName).toBe(name);
        expect((await buffer(await promisify(zip.openReadStream).call(zip, entry))).equals(bytes)).toBe(true);
      }
    });

    it('sends with every object and part the checksum that Object Lock demands, as the store does', async () => {
      const written = [];
      const strict = createServer(async (incoming, response) => {
        const { method, headers, url } = incoming;
        const body = await buffer(incoming);
        if (method === 'PUT') written.push(headers['content-md5'] === createHash('md5').update(body).digest('base64'));
        const pass = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
        request(s3.config.endpoint + url, { method, headers }, pass).end(body);
      });
      await once(strict.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void strict.close().closeAllConnections());
      const endpoint = `http://127.0.0.1:${strict.address().port}`;
      const config = { ...fresh()(), endpoint };
      const store = await openStore(config);
      await store.write('empty', new Uint8Array());
      await adopt(store, 'blobs/a', 'a');
      await targetAt(`${config.prefix}small`, endpoint)(parcelOf(['datapackage.json']));
      await targetAt(`${config.prefix}large`, endpoint)(parcelOf(Object.keys(contents)));
      expect(written).toEqual(Array(6).fill(true));
    });

    it('leaves nothing there if it fails after the first part', async () => {
      const config = fresh()();
      const parcel = parcelOf([...Object.keys(contents), 'gone.csv']);
      await expect(targetAt(`${config.prefix}out`)(parcel)).rejects.toThrow('ENOENT');
      expect(await (await openStore(config)).list('out')).toEqual([]);
    });
  });
});
