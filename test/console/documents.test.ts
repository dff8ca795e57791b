import fc from 'fast-check';
import { expect, it } from 'vitest';
import { passagesOf, reviewOrder } from '../../console/session/documents/model.ts';

const BY_DOUBT = ['dropped', 'inferred', 'corrected', 'quoted'];
const LENGTH = 40;

it('cuts a text into passages that cover it once, each marked by the most doubtful quote over it', () => {
  const offset = fc.integer({ min: 0, max: LENGTH });
  const value = fc
    .tuple(offset, offset, fc.constantFrom(...BY_DOUBT))
    .map(([one, other, status]) => ({ status, span: { start: Math.min(one, other), end: Math.max(one, other) } }));
  fc.assert(
    fc.property(fc.array(value, { maxLength: 8 }), (values) => {
      const marks = passagesOf(LENGTH, values).flatMap(({ start, end, status }) =>
        Array.from({ length: end - start }, (_, index) => [start + index, status]),
      );
      const statusAt = (at) =>
        BY_DOUBT.find((status) =>
          values.some((each) => each.status === status && each.span.start <= at && at < each.span.end),
        );
      expect(marks).toEqual(Array.from({ length: LENGTH }, (_, at) => [at, statusAt(at)]));
    }),
  );
});

it('puts dropped and inferred values first, removed records last, and the rest in the order of the text', () => {
  const record = (id, status, valueStatus) => ({ id, status, values: [{ status: valueStatus }] });
  const records = [
    record('removed', 'removed', 'dropped'),
    record('first', 'extracted', 'quoted'),
    record('inferred', 'extracted', 'inferred'),
    record('second', 'extracted', 'corrected'),
    record('dropped', 'extracted', 'dropped'),
  ];
  expect(reviewOrder(records).map(({ id }) => id)).toEqual(['dropped', 'inferred', 'first', 'second', 'removed']);
});
