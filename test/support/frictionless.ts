import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';

const NEEDS_FRICTIONLESS = 'needs `frictionless` on PATH (conda-forge: frictionless)';

/** What `frictionless validate` finds wrong with an export. It skips the test where that is not installed. */
export async function frictionlessErrors(folder, skip) {
  if (spawnSync('sh', ['-c', 'command -v frictionless']).status !== 0) skip(NEEDS_FRICTIONLESS);
  const output = await new Promise((resolve) =>
    execFile(
      'frictionless',
      ['validate', '--json', join(folder, 'datapackage.json')],
      { maxBuffer: 1 << 28 },
      (_error, stdout, stderr) => resolve(stdout || stderr),
    ),
  );
  const { errors, tasks } = JSON.parse(output);
  if (errors.length + tasks.length === 0) throw new Error('frictionless checked nothing');
  return [...errors, ...tasks.flatMap((task) => task.errors)].map(({ message }) => message);
}
