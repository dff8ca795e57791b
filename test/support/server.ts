// The built program, as its users run it. Build it first: `npm test` does.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { type Client, createClient } from '../../protocol/index.ts';

type Env = Record<string, string | undefined>;

const BIN = fileURLToPath(new URL('../../dist/waybill.js', import.meta.url));

export const ORDERS = fileURLToPath(new URL('../../examples/orders', import.meta.url));

/** The settings of whoever runs the tests must not reach the program. */
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(WAYBILL|TEMPORAL|OPENAI)_/.test(name)),
);

/** By data folder, the settings of each server that uses the shared Temporal. Commands on that folder get them too. */
const temporalOf = new Map<string | undefined, Env>();

function launch(args: string[], env: Env, cwd?: string, bin = BIN) {
  const temporal = temporalOf.get(args.includes('--data') ? args[args.indexOf('--data') + 1] : env.WAYBILL_DATA);
  const all = { ...inherited, ...temporal, ...env };
  return spawn(process.execPath, [bin, ...args], { env: all, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
}

/** Runs one command to its end. `json` is its output, if that is JSON. */
export async function waybill(args: string[], { env = {}, cwd }: { env?: Env; cwd?: string } = {}) {
  const child = launch(args, env, cwd);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { code, stdout, stderr, json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined };
}

/** Starts `serve`, `api` or `worker` and waits until it is ready. It has the addresses that the command printed. */
export async function startService(args: string[], env: Env = {}, bin?: string) {
  const child = launch([...args, '--json'], env, undefined, bin);
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const exited = once(child, 'exit').then(([code]) => code);
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited.then(() => [])]);
  // Addresses come on one line, and a failure on several.
  if (!line?.endsWith('}')) throw new Error(`waybill ${args[0]} ended with ${await exited}:\n${log}`);
  /** Resolves with the exit code. */
  const signal = (name: NodeJS.Signals) => {
    child.kill(name);
    return exited;
  };
  const addresses: { url: string; temporal: string } = JSON.parse(line);
  return { ...addresses, pid: child.pid!, log: () => log, signal, kill: () => signal('SIGKILL') };
}

interface ServerOptions {
  env?: Env;
  args?: string[];
  /** A data folder, which is kept. It may hold a Temporal database, so it turns `embedded` on. */
  data?: string;
  /** Whether it has a Temporal of its own, which ends with it, in place of a task queue on the shared one. */
  embedded?: boolean;
  /** The program of another build. */
  bin?: string;
}

/**
 * `waybill serve` on free ports and a scratch data folder.
 *
 * - `url`, `temporal` (an address), `data`, `log()`
 * - `api`: the typed client; `client(token)` gives one that is signed in
 * - `cli(...args)`: runs a command against it; `cliWith(env, ...args)` adds variables such as WAYBILL_TOKEN
 * - `kill()`: `kill -9`; `restart(env?)`: starts it again on the same data and ports, killing it first if need be
 * - `stop()`: ends it and removes the data
 */
export async function startServer({
  env = {},
  args = [],
  data,
  bin,
  embedded = data !== undefined,
}: ServerOptions = {}) {
  const folder = data ?? mkdtempSync(join(tmpdir(), 'waybill-server-'));
  const shared = embedded || env.TEMPORAL_ADDRESS ? undefined : process.env.WAYBILL_TEST_TEMPORAL;
  if (shared) temporalOf.set(folder, { TEMPORAL_ADDRESS: shared, WAYBILL_TASK_QUEUE: `test-${randomUUID()}` });
  const start = (port: string, temporalPort: string, more: Env = {}) =>
    startService(
      ['serve', '--data', folder, '--port', port, '--temporal-port', temporalPort, ...args],
      {
        ...env,
        ...more,
      },
      bin,
    );
  let running = await start(env.WAYBILL_PORT ?? '0', '0');
  const { url, temporal } = running;
  const cliWith = (more: Env, ...words: string[]) => waybill(words, { env: { WAYBILL_URL: url, ...more } });
  return {
    url,
    temporal,
    data: folder,
    api: createClient({ baseUrl: url }),
    client: (token: string) => createClient({ baseUrl: url, token }),
    cli: (...words: string[]) => cliWith({}, ...words),
    cliWith,
    pid: () => running.pid,
    log: () => running.log(),
    signal: (name: NodeJS.Signals) => running.signal(name),
    kill: () => running.kill(),
    async restart(more: Env = {}) {
      await running.kill();
      running = await start(new URL(url).port, temporal.split(':')[1]!, more);
    },
    async stop() {
      await running.kill();
      if (data === undefined) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

type Contents = Record<string, string | Buffer<ArrayBuffer>>;

/** Files for the client, from paths or from `{ name: content }`. */
export const uploads = (...given: (string | Contents)[]) =>
  given
    .flatMap((each) => Object.entries(typeof each === 'string' ? { [basename(each)]: readFileSync(each) } : each))
    .map(([name, content]) => ({ name, content: new Blob([content]) }));

/** The files of a contract's folder, with some of them replaced. */
export const contractUploads = (folder: string, replaced: Contents = {}) =>
  uploads({
    ...Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))])),
    ...replaced,
  });

type Submission = Parameters<Client['createSession']>[0];

/** Submits a delivery and waits for the end of its run. */
export async function deliver(
  api: Client,
  files: Submission['files'],
  { contract = 'orders', ...fields }: Partial<Submission> = {},
) {
  const { id } = await api.createSession({ contract, files, ...fields });
  return api.getSession({ session: id, wait: 60 });
}
