// The files of a contract's versions. `files/HASH.frames` holds each once, and `versions/HASH.files.json` lists a version's.
import type { BlobRef } from '../domain/files/files.ts';
import type { ContractRef } from '../domain/run/stage-work.ts';
import { type ByteSource, chunksOf, DamagedArtifact, framesIn, rangeOf } from '../engines/base/bytes/index.ts';
import { writeHashed } from '../engines/base/hash/index.ts';
import { FRAMED } from './sessions/artifacts.ts';
import { keySegment, type Store } from './store.ts';

interface ContractFile extends BlobRef {
  name: string;
}

const FRAME_BYTES = 1 << 20;

export const folderOf = (name: string) => `contracts/${keySegment(name)}`;
const versionKey = ({ name, version }: ContractRef) => `${folderOf(name)}/versions/${encodeURIComponent(version)}`;
const fileKey = ({ name }: ContractRef, { sha256 }: BlobRef) => `${folderOf(name)}/files/${sha256}${FRAMED}`;

export async function keepContractFiles(store: Store, ref: ContractRef, files: Map<string, ByteSource>) {
  const list: ContractFile[] = [];
  for (const [name, source] of files) {
    const path = await store.scratchPath();
    const blob = await writeHashed({ path, frameBytes: FRAME_BYTES }, chunksOf(source));
    await store.adopt(fileKey(ref, blob), path);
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

export async function openContractFile(store: Store, ref: ContractRef, file: ContractFile): Promise<ByteSource> {
  const name = `${file.name} of the contract ${ref.name}`;
  const path = await store.localPath(fileKey(ref, file));
  const frames = path && framesIn(name, path);
  if (!frames) throw new DamagedArtifact(name);
  return frames;
}

/** It blocks while it reads them, so it is for the pool's processes. */
export async function contractFiles(store: Store, ref: ContractRef): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  for (const file of await contractFileList(store, ref))
    files.set(file.name, rangeOf(await openContractFile(store, ref, file)));
  return files;
}
