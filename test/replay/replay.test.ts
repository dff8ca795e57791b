import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { expect, it } from 'vitest';

const FOLDER = 'test/replay/histories';
const names = readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith('.json'));
const code = readFileSync('dist/workflows.cjs', 'utf8');

Runtime.install({
  logger: new DefaultLogger('ERROR', () => {}),
  telemetryOptions: { logging: { filter: 'OFF', forward: {} } },
});

/** The histories that a bundle cannot replay. */
async function failures(bundle: string) {
  const histories = names.map((name) => ({
    workflowId: name,
    history: JSON.parse(readFileSync(join(FOLDER, name), 'utf8')),
  }));
  const failed = {};
  for await (const { workflowId, error } of Worker.runReplayHistories(
    { workflowBundle: { code: bundle } },
    histories,
  )) {
    if (error) failed[workflowId] = error.message;
  }
  return failed;
}

it('replays every recorded history, waiting or completed', async () => {
  expect(names.join()).toMatch(/completed.*waiting/);
  expect(await failures(code)).toEqual({});
});

it('would notice a workflow that calls another activity', async () => {
  const changed = code.replace(/(["'])translate\1/, '"validate"');
  expect(Object.keys(await failures(changed)).join()).toContain('completed-exported');
});
