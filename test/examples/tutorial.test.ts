import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { runTutorial } from '../../scripts/tutorial.ts';
import { scratch } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';

function environment(url) {
  const bin = scratch();
  symlinkSync(resolve('dist/waybill.js'), join(bin, 'waybill'));
  return { PATH: bin + delimiter + process.env.PATH, WAYBILL_URL: url };
}

it("the tutorial's commands print what it shows", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const page = readFileSync('docs/tutorial.md', 'utf8');
  expect(await runTutorial(page, scratch(), environment(server.url))).toBe(page.split('```sh\n').length - 1);
});

it('a page that shows another output fails', async () => {
  const page = '```sh\necho 2040.50\n```\n\n```text\n2040.05\n```\n';
  await expect(runTutorial(page, scratch(), process.env)).rejects.toThrow('2040.05');
});
