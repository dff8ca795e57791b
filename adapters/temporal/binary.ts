// Finds or fetches the Temporal CLI, which holds the embedded server.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Pinned, since the embedded database has no schema migration. */
const VERSION = '1.7.0';

const EXECUTABLE = process.platform === 'win32' ? 'temporal.exe' : 'temporal';

const execute = promisify(execFile);

const isOnPath = (program: string) =>
  execute(program, ['--version']).then(
    () => true,
    () => false,
  );

/** A way to get the program into an empty folder. It gives the program's path. */
type Fetch = (folder: string) => Promise<string>;

/** The command that runs Temporal: the cached copy, else the one on PATH, else one that is fetched into the cache. */
export async function temporalBinary(say: (message: string) => void = () => {}): Promise<string> {
  const cache = join(homedir(), '.cache', 'waybill', `temporal-${VERSION}`);
  const cached = join(cache, EXECUTABLE);
  if (existsSync(cached)) return cached;
  if (await isOnPath('temporal')) return 'temporal';

  say(`Getting Temporal ${VERSION}, once, into ${cache}`);
  await mkdir(cache, { recursive: true });
  const ways: Fetch[] = [];
  for (const installer of ['micromamba', 'conda']) if (await isOnPath(installer)) ways.push(fromCondaForge(installer));
  let cause: unknown;
  for (const fetch of [...ways, fromTemporal]) {
    const folder = await mkdtemp(join(cache, 'fetch-'));
    try {
      await rename(await fetch(folder), cached);
      return cached;
    } catch (error) {
      cause = error;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
  throw new Error(
    `Temporal could not be downloaded. Put the Temporal CLI ${VERSION} on PATH, or set TEMPORAL_ADDRESS to a running server.`,
    { cause },
  );
}

const fromCondaForge =
  (installer: string): Fetch =>
  async (folder) => {
    const prefix = join(folder, 'env');
    const channel = ['--override-channels', '-c', 'conda-forge'];
    await execute(installer, ['create', '-y', '-q', '-p', prefix, ...channel, `temporalio-cli=${VERSION}`]);
    const paths = ['bin', join('Library', 'bin')].map((bin) => join(prefix, bin, EXECUTABLE));
    return paths.find((path) => existsSync(path)) ?? paths[0]!;
  };

/** The SDK downloads the program only in order to start it. */
const fromTemporal: Fetch = async (folder) => {
  const { TestWorkflowEnvironment } = await import('@temporalio/testing');
  const executable = { type: 'cached-download', downloadDir: folder, version: `v${VERSION}` } as const;
  await (await TestWorkflowEnvironment.createLocal({ server: { executable } })).teardown();
  const [name] = await readdir(folder);
  return join(folder, name!);
};
