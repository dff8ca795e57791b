// Installs Waybill outside the checkout, and runs the tutorial with it. It installs from a git URL, for which npm builds
// and packs it, or with `--packed` from `npm pack`. Other arguments are folders with another `node` to run it on.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { runTutorial } from './tutorial.ts';

const root = mkdtempSync(join(tmpdir(), 'waybill-package-'));

// The settings of whoever runs this must not point it at their own installation.
const cleanEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(WAYBILL|TEMPORAL)_/.test(name)));

const run = (cwd: string, program: string, args: string[], env = cleanEnv) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], timeout: 900_000 });

/** The working tree as a repository of its own, with nothing installed or built. */
function freshSource(): string {
  const source = join(root, 'source');
  const left = ['.git', 'node_modules', 'dist', '.waybill', '.cache'];
  cpSync('.', source, { recursive: true, filter: (path) => !left.includes(basename(path)) });
  run(source, 'git', ['init', '-q']);
  run(source, 'git', ['add', '-A']);
  run(source, 'git', ['-c', 'user.name=check', '-c', 'user.email=check@example.org', 'commit', '-qm', 'Check']);
  return source;
}

function packed(source: string): string {
  run(source, 'npm', ['pack', '--loglevel=error', '--pack-destination', root]);
  return join(root, readdirSync(root).find((name) => name.endsWith('.tgz'))!);
}

function install(name: string, specifier: string): string {
  const project = join(root, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private":true}');
  run(project, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', specifier]);
  return project;
}

async function followTutorial(project: string, nodeFolder?: string): Promise<void> {
  const cwd = mkdtempSync(join(root, 'run-'));
  const folders = [join(project, 'node_modules/.bin'), nodeFolder && resolve(nodeFolder), cleanEnv.PATH];
  const env = { ...cleanEnv, NO_COLOR: '1', PATH: folders.filter(Boolean).join(delimiter) };
  const flags = ['--port', '0', '--temporal-port', '0', '--json'];
  const server = spawn('waybill', ['serve', ...flags], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 600_000,
  });
  const ended = once(server, 'exit');
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    assert(line, 'waybill serve ended before it was ready');
    const { url } = JSON.parse(line);
    const page = readFileSync(join(project, 'node_modules/waybill/docs/tutorial.md'), 'utf8');
    const steps = await runTutorial(page, cwd, { ...env, WAYBILL_URL: url });
    assert.match(
      await (await fetch(url, { headers: { accept: 'text/html' } })).text(),
      /<script/,
      'The console is missing',
    );
    console.log(`${basename(project)}, Node ${run(cwd, 'node', ['--version'], env).trim()}: ${steps} steps`);
  } finally {
    server.kill();
    await ended;
  }
}

try {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { packed: { type: 'boolean' } } });
  const source = freshSource();
  const project = values.packed
    ? install('packed', packed(source))
    : install('from-git', `git+${pathToFileURL(source)}`);
  for (const node of [undefined, ...positionals]) await followTutorial(project, node);
} finally {
  rmSync(root, { recursive: true, force: true });
}
