import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { open, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { rememberHash, writeHashed } from '../../base/hash/index.ts';
import { type ArtifactStore, manifestText } from './artifact-store.ts';
import { type Manifest, parseManifest } from './manifest.ts';
import { WriteBehind } from './write-behind.ts';

const MANIFEST = 'manifest.json';

interface FolderStore extends ArtifactStore {
  /** Waits until all that has been put is on the disk. */
  settle(): Promise<void>;
}

/**
 * A package laid out under its artifacts' names. One that is `throwaway` ends with the command, so it is not synced.
 * With `writesBehind`, block files are written while the work goes on, and the caller must `settle` before it answers.
 */
export function folderArtifacts(folder: string, { throwaway = false, writesBehind = false } = {}): FolderStore {
  const behind = new WriteBehind({ isSynced: !throwaway });
  const pathIn = (name: string) => {
    // Names come from a manifest, which is a file that anyone may have edited.
    if (!name.split('/').every((part) => /^[^.\\:][^\\:]*$/.test(part))) throw new Error(`Bad artifact name: ${name}`);
    return join(folder, name);
  };
  const put: ArtifactStore['put'] = async (name, content, { remakeable = false } = {}) => {
    const path = pathIn(name);
    if (writesBehind && remakeable && Array.isArray(content)) return behind.start(name, path, content);
    mkdirSync(dirname(path), { recursive: true });
    const scratch = join(dirname(path), `.${randomUUID()}.tmp`);
    const blob = await writeHashed(scratch, content);
    if (!throwaway) await sync(scratch);
    renameSync(scratch, path);
    rememberHash(path, blob.sha256);
    return { name, ...blob };
  };
  return {
    async find(artifact) {
      const path = pathIn(artifact.name);
      return behind.chunksOf(artifact) ?? (existsSync(path) ? path : undefined);
    },
    isUnderWay: (artifact) => behind.chunksOf(artifact) !== undefined,
    put,
    settle: () => behind.settle(),
    async saveManifest(manifest) {
      const kept = namesIn(manifest);
      const before = await manifestIn(folder);
      for (const name of before ? namesIn(before) : []) if (!kept.has(name)) await remove(folder, pathIn(name));
      return put(MANIFEST, manifestText(manifest));
    },
    memo: {
      get: (key) => readIfThere(pathIn(`work/replies/${key}`)),
      set: async (key, bytes) => void (await put(`work/replies/${key}`, [bytes])),
    },
  };
}

export async function manifestIn(folder: string): Promise<Manifest | undefined> {
  const bytes = await readIfThere(join(folder, MANIFEST));
  try {
    return bytes && parseManifest(bytes.toString());
  } catch (error) {
    // A manifest that was cut short vouches for nothing, like any other damaged artifact.
    if (error instanceof SyntaxError) return undefined;
    throw new Error(`${join(folder, MANIFEST)}: ${(error as Error).message}`);
  }
}

const readIfThere = async (path: string) => (existsSync(path) ? readFileSync(path) : undefined);

const namesIn = ({ tasks, earlier = [] }: Manifest) =>
  new Set([...tasks, ...earlier].flatMap((task) => task.artifacts.map(({ name }) => name)));

async function remove(root: string, path: string): Promise<void> {
  await rm(path, { force: true });
  // Fails, as it should, while the folder holds anything else.
  if (dirname(path) !== join(root, '.')) await rmdir(dirname(path)).catch(() => {});
}

async function sync(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}
