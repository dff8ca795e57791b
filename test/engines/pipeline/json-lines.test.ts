import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonLines } from '../../../engines/pipeline/package/json-lines.ts';

const value = fc.oneof(
  fc.constantFrom(undefined, null, 'same', 'a "quote" \\', 'é\n\u007f\ud800', 7, 1.5),
  fc.string({ unit: 'binary', maxLength: 40 }),
  fc.string({ maxLength: 300, size: 'max' }),
  fc.record({ start: fc.nat() }),
);
const members = fc.uniqueArray(fc.tuple(fc.constantFrom('a', 'b', 'c', 'é"'), value), { selector: ([key]) => key });
const object = fc
  .oneof(fc.record({ a: value, b: value, c: value }), members.map(Object.fromEntries))
  .filter((each) => JSON.stringify(each) !== '{}');

test('lines are those of JSON.stringify, whatever each shares with the one before', () => {
  fc.assert(
    fc.property(fc.array(fc.array(object, { maxLength: 30, size: 'max' }), { maxLength: 3 }), (blocks) => {
      const lines = new JsonLines();
      for (const block of blocks) {
        for (const each of block) lines.add(each);
        expect(String(lines.take())).toBe(block.map((each) => `${JSON.stringify(each)}\n`).join(''));
      }
    }),
    { numRuns: 200 },
  );
});
