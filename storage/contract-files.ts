// The files of a contract's versions. `files/HASH.gz` holds each once, and `versions/HASH.files.json` lists a version's.
import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import type { BlobRef } from '../domain/files/files.ts';
import type { ContractRef } from '../domain/run/stage-work.ts';
import { type ByteSource, chunksOf } from '../engines/base/bytes/index.ts';
import { hashFile } from '../engines/base/hash/index.ts';
import { keySegment, type Store } from './store.ts';

interface ContractFile extends BlobRef {
  name: string;
}

/** The quickest level, since a person waits for a push. */
const ZLIB = { level: 1, chunkSize: 2 ** 18 };

export const folderOf = (name: string) => `contracts/${keySegment(name)}`;
const versionKey = ({ name, version }: ContractRef) => `${folderOf(name)}/versions/${encodeURIComponent(version)}`;
const fileKey = ({ name }: ContractRef, { sha256 }: BlobRef) => `${folderOf(name)}/files/${sha256}.gz`;

/** No file is held in memory, and none is compressed on the caller's thread. */
export async function keepContractFiles(store: Store, ref: ContractRef, files: Map<string, ByteSource>) {
  const list: ContractFile[] = [];
  for (const [name, source] of files) {
    const [blob, scratch] = [await hashFile(source), await store.scratchPath()];
    await pipeline(chunksOf(source), createGzip(ZLIB), createWriteStream(scratch)).catch(async (error) => {
      await rm(scratch, { force: true });
      throw error;
    });
    await store.adopt(fileKey(ref, blob), scratch);
    list.push({ name, ...blob });
  }
  await store.write(`${versionKey(ref)}.files.json`, Buffer.from(JSON.stringify(list)));
  return list;
}

export async function contractFileList(store: Store, ref: ContractRef): Promise<ContractFile[]> {
  const list = await store.read(`${versionKey(ref)}.files.json`);
  return list ? JSON.parse(list.toString()) : keepContractFiles(store, ref, await filesOf020(store, ref));
}

/** 0.2.0 kept all of a version's files in one, which is taken apart when the version is first needed. */
async function filesOf020(store: Store, ref: ContractRef): Promise<Map<string, Uint8Array>> {
  const stored = await store.read(`${versionKey(ref)}.json`);
  if (!stored) throw new Error(`The store has no version ${ref.version} of the contract ${ref.name}`);
  const files: [string, string][] = JSON.parse(stored.toString());
  return new Map(files.map(([path, base64]) => [path, Buffer.from(base64, 'base64')]));
}

export async function streamContractFile(store: Store, ref: ContractRef, file: ContractFile): Promise<Readable> {
  const path = await store.localPath(fileKey(ref, file));
  if (!path) throw new Error(`Version ${ref.version} of the contract ${ref.name} has lost its file ${file.name}`);
  const content = createGunzip(ZLIB);
  // A failure destroys `content`, and so reaches whoever reads it.
  pipeline(createReadStream(path), content).catch(() => {});
  return content;
}

export async function contractFiles(store: Store, ref: ContractRef): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  for (const file of await contractFileList(store, ref)) {
    const chunks: Buffer[] = await (await streamContractFile(store, ref, file)).toArray();
    files.set(file.name, Buffer.concat(chunks));
  }
  return files;
}
