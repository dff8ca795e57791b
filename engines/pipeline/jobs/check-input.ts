// What `waybill check` works on: local files, or all that a package has pinned.

import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { CodedError } from '../../../domain/errors.ts';
import { withoutFiles } from '../../../domain/files/file-list.ts';
import type { DeliveredFile } from '../../../domain/files/files.ts';
import { NO_PROFILE } from '../../../domain/profile/merge.ts';
import type { Layout, Profile } from '../../../domain/profile/profile.ts';
import { chunksOf, sizeOf } from '../../base/bytes/index.ts';
import { currentHash, writeHashed } from '../../base/hash/index.ts';
import type { JobContext } from '../../base/job/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { unpack } from '../../read/intake/index.ts';
import {
  type ArtifactStore,
  artifactsOf,
  artifactsToCopy,
  folderArtifacts,
  type Manifest,
  manifestIn,
} from '../package/index.ts';
import { CORRECTIONS, type Delivery, mappingsIn, readingsIn } from '../steps/index.ts';

export type LocalFile = Pick<DeliveredFile, 'name' | 'source' | 'options'> & { path: string };

type Inputs = Pick<
  Delivery,
  'files' | 'original' | 'corrections' | 'mappings' | 'mendings' | 'waivers' | 'profile' | 'round' | 'precedent'
>;

/** Opens local files, and knows afterwards where each of them and of their members lies. */
function intake(scratch: string, { limited }: JobContext) {
  const paths = new Map<string, string>();
  async function open(labels: Omit<DeliveredFile, 'sha256' | 'bytes'>, path: string): Promise<DeliveredFile[]> {
    const file = { ...labels, sha256: await currentHash(path), bytes: sizeOf(path) };
    paths.set(file.sha256, path);
    return limited(`Opening the file ${file.name}`, () =>
      unpack(file, path, async (_name, bytes) => {
        const member = join(scratch, randomUUID());
        const blob = await writeHashed(member, bytes);
        paths.set(blob.sha256, member);
        return { ...blob, content: member };
      }),
    );
  }
  return { paths, open, original: (file: DeliveredFile) => paths.get(file.sha256) };
}

/** Files that are named are a delivery of their own, which owes nothing to what the folder held before. */
export async function givenInputs(given: LocalFile[], scratch: string, context: JobContext): Promise<Inputs> {
  const { open, original } = intake(scratch, context);
  const files: DeliveredFile[][] = [];
  for (const { path, ...labels } of given) files.push(await open(labels, path));
  return {
    files: files.flat(),
    original,
    corrections: [],
    mendings: [],
    waivers: [],
    profile: NO_PROFILE,
    round: 0,
    precedent: { given: [], delivered_before: {} },
  };
}

/** A file whose copy in the package has been edited is taken as it is now. */
export async function pinnedInputs(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  scratch: string,
  context: JobContext,
): Promise<Inputs> {
  const { paths, open, original } = intake(scratch, context);
  const raws = artifactsOf(manifest).filter(({ name }) => basename(name).startsWith('raw.'));
  const folders = new Map(
    readingsIn(manifest)
      .reverse()
      .map(({ file, folder }) => [file, `${folder}/raw.`]),
  );
  let { files } = manifest;
  for (const file of manifest.files) {
    const raw = raws.find(({ name, sha256 }) => sha256 === file.sha256 && name.startsWith(folders.get(file) ?? ''));
    const pinned = raw && (await artifactStore.find(raw));
    if (!pinned || !files.includes(file)) continue;
    // The run may give the folders to other files, so it reads from copies.
    const copy = join(scratch, randomUUID());
    if ((await writeHashed(copy, chunksOf(pinned))).sha256 === file.sha256) {
      paths.set(file.sha256, copy);
      continue;
    }
    const { name, source, options, from, except } = file;
    const edited = await open({ name, source, options, from, except }, copy);
    const members = files.filter((each) => each.from === name);
    const kept = new Set(withoutFiles(files, members));
    files = files.flatMap((each) => (each === file ? edited : kept.has(each) ? each : []));
  }
  const corrections = manifest.tasks.find(({ id }) => id === CORRECTIONS)?.artifacts ?? [];
  return { files, original, corrections, mappings: mappingsIn(manifest), round: manifest.round ?? 0 };
}

/** What `--column` says, as a mapping of any table that has the header. A column may be named as `SOURCE.COLUMN`. */
export function triedMapping({ sources }: Contract, tried: [column: string, header: string][]): Profile {
  const tables = sources.filter(({ type }) => type === 'table');
  const layouts = tried.flatMap(([given, header]): Layout[] => {
    const fitting = tables.flatMap(({ name: source, columns }) =>
      columns
        .filter(({ name }) => given === name || given === `${source}.${name}`)
        .map(({ name: column }) => ({ source, header: [], columns: [{ column, header }] })),
    );
    if (fitting.length > 0) return fitting;
    const names = [...new Set(tables.flatMap(({ columns }) => columns.map(({ name }) => name)))];
    throw new CodedError('usage', `The contract has no column "${given}". It has ${names.join(', ')}`);
  });
  return { layouts, codes: [] };
}

/** Lets a package be checked without being changed. */
export async function copyPackage(folder: string, target: ArtifactStore): Promise<void> {
  const source = folderArtifacts(folder);
  const manifest = (await manifestIn(folder))!;
  await target.saveManifest(manifest);
  for (const artifact of artifactsToCopy(manifest)) {
    const content = await source.find(artifact);
    if (content !== undefined) await target.put(artifact.name, chunksOf(content));
  }
}
