// Block files are large, and the next step works on the arrays that they are made of. So it need not wait for the disk.
import { createHash } from 'node:crypto';
import { closeSync, fstatSync, fsync, mkdirSync, openSync, rmSync, writev } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { sizeOf } from '../../base/bytes/index.ts';
import { rememberHash } from '../../base/hash/index.ts';
import type { Artifact } from './manifest.ts';

/** The files of one folder that are on their way to the disk. */
export class WriteBehind {
  private readonly underWay = new Map<string, Artifact & { chunks: Uint8Array[] }>();
  private readonly writes: Promise<void>[] = [];

  constructor(private readonly options: { isSynced: boolean }) {}

  /**
   * Starts to write a file that can be made again, and gives its hash. The file has its name from the start, since
   * this thread may stay too busy to rename it until a limit ends the process. One that is cut short fails its hash.
   */
  start(name: string, path: string, chunks: Uint8Array[]): Artifact {
    if (this.underWay.has(name)) throw new Error(`${name} is still being written`);
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { force: true });
    const writing = this.write(name, openSync(path, 'wx'), chunks);
    const hash = createHash('sha256');
    for (const chunk of chunks) hash.update(chunk);
    const artifact = { name, sha256: hash.digest('hex'), bytes: sizeOf(chunks) };
    this.underWay.set(name, { ...artifact, chunks });
    const written = writing.then(() => {
      rememberHash(path, artifact.sha256);
      this.underWay.delete(name);
    });
    // A failure is raised by `settle`; until then it must not count as unhandled.
    written.catch(() => {});
    this.writes.push(written);
    return artifact;
  }

  /** An artifact's bytes, for as long as its file cannot be relied on. */
  chunksOf({ name, sha256 }: Artifact): Uint8Array[] | undefined {
    const held = this.underWay.get(name);
    return held?.sha256 === sha256 ? held.chunks : undefined;
  }

  /** Waits for every write, and fails if one has. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.writes);
    await Promise.all(this.writes);
  }

  /** One call writes it all, because a second would have to wait until this thread is free to make it. */
  private async write(name: string, file: number, chunks: Uint8Array[]): Promise<void> {
    try {
      await promisify(writev)(file, chunks);
      if (fstatSync(file).size !== sizeOf(chunks))
        throw new Error(`${name} was written only in part. Is the disk full?`);
      if (this.options.isSynced) await promisify(fsync)(file);
    } finally {
      closeSync(file);
    }
  }
}
