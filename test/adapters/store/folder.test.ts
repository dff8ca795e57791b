import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openStore } from '../../../adapters/store/index.ts';
import { scratch } from '../../support/scratch.ts';
import { behavesAsAStore } from './behaviour.ts';

behavesAsAStore(() => {
  const path = join(scratch(), 'new', 'store');
  return () => ({ kind: 'folder', path });
});

it('clears scratch files that a crash left, and keeps those being written', async () => {
  const config = { kind: 'folder', path: scratch() };
  const store = await openStore(config);
  const [old, recent] = [await store.scratchPath(), await store.scratchPath()];
  for (const path of [old, recent]) writeFileSync(path, 'half');
  utimesSync(old, new Date(0), new Date(0));
  await openStore(config);
  expect([existsSync(old), existsSync(recent)]).toEqual([false, true]);
});

it('clears at once what a process of this machine left when it was killed, but not what another machine writes', async () => {
  const path = scratch();
  const program = `
    const { openStore } = await import(${JSON.stringify(join(import.meta.dirname, '../../../adapters/store/index.ts'))});
    const store = await openStore({ kind: 'folder', path: process.argv[1] });
    fs.writeFileSync(await store.scratchPath(), 'half');
    process.kill(process.pid, 'SIGKILL');`;
  spawnSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', program, path]);
  const folder = join(path, '.scratch');
  const elsewhere = readdirSync(folder)[0].replace(/^\w+/, 'elsewhere');
  writeFileSync(join(folder, elsewhere), 'half');
  await openStore({ kind: 'folder', path });
  expect(readdirSync(folder)).toEqual([elsewhere]);
});

it('leaves no scratch file behind, and keeps secrets from other users', async () => {
  const path = scratch();
  const store = await openStore({ kind: 'folder', path });
  for (const value of ['won', 'lost']) await store.create('keys/secret', Buffer.from(value));
  expect(readdirSync(join(path, '.scratch'))).toEqual([]);
  expect(statSync(join(path, 'keys/secret')).mode & 0o077).toBe(0);
});

it('answers a full disk with an error, damages nothing and works again with room', ({ skip }) => {
  const onSmallDisk = (folder, ...command) =>
    spawnSync('unshare', ['-Urm', 'sh', '-c', 'mount -t tmpfs -o size=1m tmpfs "$0" && "$@"', folder, ...command], {
      encoding: 'utf8',
    });
  if (onSmallDisk(scratch(), 'true').status !== 0) skip('needs `unshare` and user namespaces, to mount a small disk');
  const folder = scratch();
  const child = onSmallDisk(folder, process.execPath, '--import=tsx', join(import.meta.dirname, 'fill.ts'), folder);
  expect(child.stderr).toBe('');
  expect(JSON.parse(child.stdout)).toEqual({
    failures: ['ENOSPC', 'ENOSPC', 'ENOSPC'],
    record: 'before',
    names: ['blobs', 'record'],
    blobs: 1,
    scratch: [],
  });
});

it("closes the folders that it makes to the machine's other users", async () => {
  const data = join(scratch(), 'data');
  await openStore({ kind: 'folder', path: join(data, 'store') });
  expect(statSync(data).mode & 0o077).toBe(0);
});
