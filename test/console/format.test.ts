import { expect, it } from 'vitest';
import { relative, share, size } from '../../console/ui/format.ts';

it('never rounds a share to none or to all', () => {
  expect([0, 1, 500, 9999, 10_000].map((part) => share(part, 10_000))).toEqual(['0%', '<1%', '5%', '>99%', '100%']);
});

it('gives sizes in the unit that fits', () => {
  expect([0, 999, 1500, 25_000_000].map(size)).toEqual(['0 B', '999 B', '1.5 kB', '25 MB']);
});

it('tells past from future, and allows for a clock that is a little off', () => {
  const now = Date.parse('2026-11-10T12:00:00Z');
  const times = ['2026-11-10T12:00:05Z', '2026-11-10T11:55:00Z', '2026-11-13T11:59:00Z'];
  expect(times.map((at) => relative(at, now))).toEqual(['just now', '5 min ago', 'in 3 d']);
});
