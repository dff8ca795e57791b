import { expect, it } from 'vitest';
import { runChaos } from '../../bench/chaos/run.ts';
import { scratch } from '../support/scratch.ts';

it('keeps every promise while workers, APIs and Temporal are killed and the rest fails', {
  timeout: 600_000,
}, async () => {
  const result = await runChaos({ folder: scratch(), sessions: 24, faults: 6, store: 'folder', limitSeconds: 400 });
  expect(result).toMatchObject({
    broken: [],
    sessions: 24,
    exports: 18,
    faults: { worker: 1, api: 1, temporal: 1, store: 1, model: 1, webhook: 1 },
    events: { refused: 3 },
  });
  expect(result.repeated).toBeGreaterThan(0);
});
