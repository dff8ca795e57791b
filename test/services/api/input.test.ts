import { expect, it } from 'vitest';
import { routes } from '../../../protocol/index.ts';
import { validate, validateInTurns } from '../../../services/api/input.ts';

const { body } = routes.mend;
const edits = (count: number) => Array.from({ length: count }, (_, at) => ({ cell: `A${at + 1}`, value: 'x' }));

it('reads a long list in turns as it would at once, and serves others meanwhile', async () => {
  const given = { edits: edits(4500), reason: 'typo' };
  let hasServed = false;
  setImmediate(() => (hasServed = true));
  expect(await validateInTurns(body, given)).toEqual(validate(body, given));
  expect(hasServed).toBe(true);
});

it.each([
  [{ edits: [...edits(4100), { cell: 'A1' }] }, 'edits.4100.value: is required.'],
  [{ edits: edits(50_001) }, 'edits: Too big'],
  [{ edits: edits(2001), other: 1 }, 'Unrecognized key: "other"'],
])('refuses a long list with the place of its mistake: %#', async (given, message) => {
  await expect(validateInTurns(body, given)).rejects.toThrow(message);
});
