import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { manifestOf } from '../files.ts';

/** A delivered file whose copy in a package is not the one that the manifest pinned. */
export interface ReplacedFile {
  name: string;
  path: string;
  pinned_sha256: string;
  sha256: string;
}

/** Of those paths that are packages. It is asked before the check, which may write a manifest that pins the new file. */
export async function replacedFiles(paths: string[]): Promise<ReplacedFile[]> {
  const replaced: ReplacedFile[] = [];
  for (const folder of new Set(paths)) {
    const manifest = manifestOf(folder);
    if (!manifest) continue;
    const { currentHash } = await import('../../engines/base/hash/index.ts');
    for (const raw of manifest.tasks.flatMap((task) => task.artifacts)) {
      const path = join(folder, raw.name);
      const file = manifest.files.find(({ sha256 }) => sha256 === raw.sha256);
      if (!file || !basename(path).startsWith('raw.') || !existsSync(path)) continue;
      const sha256 = await currentHash(path);
      if (sha256 !== raw.sha256) replaced.push({ name: file.name, path, pinned_sha256: raw.sha256, sha256 });
    }
  }
  return replaced;
}

export const replacedText = ({ name, path }: ReplacedFile) =>
  `warning: ${path} is not the ${name} that the package pinned. This result is for the changed file.`;
