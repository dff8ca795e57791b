import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalized } from '../../domain/normalize.ts';

const FORMS = ['NFC', 'NFD', 'NFKC', 'NFKD'] as const;
const MARKS = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter((character) =>
  /[\p{M}\uff9e\uff9f]/u.test(character),
);

test('long runs of marks come out as the platform has them', () => {
  const run = fc
    .array(fc.constantFrom(...MARKS, '\u0301', '\u0323', '\u0f73', '\u0344'), { minLength: 1, maxLength: 12 })
    .map((marks) => marks.join('').repeat(Math.ceil(1000 / marks.length)));
  fc.assert(
    fc.property(fc.constantFrom('', 'a', 'ế', 'ｶ', '가'), run, fc.constantFrom(...FORMS), (letter, marks, form) => {
      expect(normalized(`${letter}${marks} e\u0301`, form)).toBe(`${letter}${marks} e\u0301`.normalize(form));
    }),
  );
  const all = `o${MARKS.toReversed().join('')}`;
  for (const form of FORMS) expect(normalized(all, form)).toBe(all.normalize(form));
});

test('400,000 marks are put in order', () => {
  const expected = `\u1ea1${'\u0323'.repeat(199_999)}${'\u0301'.repeat(200_000)}`;
  expect(normalized(`a${'\u0301\u0323'.repeat(200_000)}`) === expected).toBe(true);
});

test('no other code normalizes text by itself', () => {
  const folders = 'activities adapters app cli console domain engines protocol services storage workflows'.split(' ');
  const calls = execFileSync('grep', ['-rF', '.normalize(', ...folders], { encoding: 'utf8' })
    .trim()
    .split('\n');
  expect(calls.filter((call) => !/^domain\/normalize\.ts:|posix\.normalize/.test(call))).toEqual([]);
});
