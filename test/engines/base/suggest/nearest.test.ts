import { expect, it } from 'vitest';
import { nearest, suggester } from '../../../../engines/base/suggest/index.ts';

it.each([
  ['order id', ['order_id', 'order_date'], 'order_id'],
  ['nl', ['NL', 'NO'], 'NL'],
  ['Besancon', ['Besançon'], 'Besançon'],
  ['ERU', ['EUR', 'USD'], 'EUR'],
  ['quantitee', ['quantity', 'quality'], 'quantity'],
  ['NX', ['NL', 'DE'], undefined],
  ['AUX', ['AUD', 'AUS'], undefined],
  ['ab 1', ['AB-1', 'ab_1', 'AB-1'], undefined],
  ['ab 1', ['AB-1', '', 'AB-1'], 'AB-1'],
  ['Lodź', ['Łódź', 'Lublin'], 'Łódź'],
  ['LOST', ['NEW', 'PAID'], undefined],
])('for %s among %j suggests %s', (text, candidates, meant) => {
  expect(nearest(text, candidates)).toBe(meant);
});

it('goes on finding differences of case when its budget is spent', () => {
  const suggest = suggester(['SHIPPED', 'DELIVERED'], 2);
  expect(['SHIPED', 'DELIVRED', 'delivered', 'SHIPED'].map(suggest)).toEqual([
    'SHIPPED',
    undefined,
    'DELIVERED',
    'SHIPPED',
  ]);
});
