import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { DeleteObjectCommand, GetObjectCommand, HeadObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { openBucket, statusOf } from './bucket.ts';
import { openCache } from './cache.ts';
import type { S3StoreConfig } from './config.ts';
import { checkedKey } from './key.ts';
import type { WholeStore } from './whole.ts';

const CACHE_BYTES = 10 * 2 ** 30;
const PARALLEL_DELETES = 16;

/** It lies in a folder while that is being removed, which S3 cannot do in one step. */
const REMOVING = '.removing';

const isKey = (name: string) => !name.split('/').some((part) => part === '' || part.startsWith('.'));

/** Only adopted keys are cached. They are addressed by content, so a copy cannot be out of date. */
export async function s3Store(config: S3StoreConfig): Promise<WholeStore> {
  const bucket = openBucket(config);
  const { client } = bucket;
  const at = (key: string) => bucket.at(checkedKey(key));
  const cache = await openCache(config.cache, `${config.endpoint} ${bucket.url('')}`, config.cacheBytes ?? CACHE_BYTES);

  async function bodyOf(key: string): Promise<Readable | undefined> {
    try {
      return (await client.send(new GetObjectCommand(at(key)))).Body as Readable;
    } catch (error) {
      if ((error as Error).name === 'NoSuchKey') return undefined;
      throw error;
    }
  }

  async function read(key: string): Promise<Buffer | undefined> {
    const body = await bodyOf(key);
    return body && buffer(body);
  }

  const exists = (key: string) =>
    client.send(new HeadObjectCommand(bucket.at(key))).then(
      () => true,
      (error) => (statusOf(error) === 404 ? false : Promise.reject(error)),
    );

  async function download(key: string): Promise<string | undefined> {
    const scratch = await cache.scratchPath();
    const body = await bodyOf(key);
    if (!body) return undefined;
    try {
      await pipeline(body, createWriteStream(scratch));
      return await cache.keep(key, scratch);
    } finally {
      await rm(scratch, { force: true });
    }
  }

  const downloads = new Map<string, Promise<string | undefined>>();
  function downloadOnce(key: string): Promise<string | undefined> {
    const going = downloads.get(key) ?? download(key).finally(() => downloads.delete(key));
    downloads.set(key, going);
    return going;
  }

  return {
    read,
    scratchPath: cache.scratchPath,
    write: async (key, bytes) => void (await client.send(new PutObjectCommand({ ...at(key), Body: bytes }))),
    async create(key, bytes) {
      try {
        await client.send(new PutObjectCommand({ ...at(key), Body: bytes, IfNoneMatch: '*' }));
        return true;
      } catch (error) {
        // 409 says that another conditional write was under way. It has won only if its object is there.
        if (statusOf(error) === 412 || (statusOf(error) === 409 && (await read(key)))) return false;
        throw error;
      }
    },
    async adopt(key, scratch) {
      try {
        await bucket.upload(checkedKey(key), scratch);
        await cache.keep(key, scratch);
      } finally {
        await rm(scratch, { force: true });
      }
    },
    // An upload that has been answered needs nothing more.
    settle: async () => {},
    async localPath(...keys) {
      let path: string | undefined;
      for (const key of keys) path ??= await cache.find(checkedKey(key));
      for (const key of keys) path ??= await downloadOnce(key);
      return path;
    },
    list: async (folder) => (await bucket.list(checkedKey(folder))).filter(isKey),
    roots: async () => (await bucket.list('')).filter(isKey),
    async keys(key) {
      const names = (await bucket.list(checkedKey(key), true)).filter(isKey);
      return names.length === 0 && (await exists(key)) ? [key] : names.map((name) => `${key}/${name}`);
    },
    stream: bodyOf,
    isPartlyRemoved: (key) => exists(`${checkedKey(key)}/${REMOVING}`),
    async remove(key) {
      const found = await bucket.list(checkedKey(key), true);
      const names = found.filter((name) => name !== REMOVING);
      const mark = `${key}/${REMOVING}`;
      const erase = (each: string) => client.send(new DeleteObjectCommand(bucket.at(each)));
      if (found.length > 0) await client.send(new PutObjectCommand({ ...bucket.at(mark), Body: new Uint8Array() }));
      // The records at the top of a folder go last, so that a removal that was cut short can be found and repeated.
      for (const isDeep of [true, false]) {
        const round = names.filter((name) => name.includes('/') === isDeep);
        await pLimit(PARALLEL_DELETES).map(round, (name) => erase(`${key}/${name}`));
      }
      if (found.length > 0) await erase(mark);
      await erase(key);
      await cache.remove(key);
    },
  };
}
