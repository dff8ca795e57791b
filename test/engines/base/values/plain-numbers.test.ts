import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextPool } from '../../../../engines/base/compact/index.ts';
import { readColumn, roughValueOf } from '../../../../engines/base/values/index.ts';

const text = fc.string({ unit: fc.constantFrom(...'00123456789..-,+e'), minLength: 1, maxLength: 17 });

test('a number that is read from its bytes is what its text reads as', () => {
  let verbatim = 0;
  const settings = fc.constantFrom({}, { standard: true }, { decimal: ',' }, { decimal: '.' });
  const agreement = fc.property(
    fc.array(text),
    fc.constantFrom('integer', 'decimal'),
    settings,
    (texts, type, spelling) => {
      const pool = new TextPool();
      const codes = texts.map((each) => pool.add(each));
      const reading = readColumn(pool, type, spelling);
      for (const code of codes) {
        expect([Number.NaN, Number(pool.text(code))]).toContainEqual(roughValueOf(pool, code));
        if (!reading.isVerbatim(code)) continue;
        expect(reading.read(code)).toBe(pool.text(code));
        verbatim++;
      }
    },
  );
  fc.assert(agreement, { numRuns: 1000 });
  expect(verbatim).toBeGreaterThan(100);
});
