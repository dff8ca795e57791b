import { expect, it } from 'vitest';
import { LoadingCache } from '../../domain/sized-cache.ts';

function counting(mostBytes: number) {
  const [cache, made] = [new LoadingCache<string>(mostBytes, 2), [] as string[]];
  const get = (key: string, bytes: number) =>
    cache.get(key, async () => {
      made.push(key);
      if (bytes < 0) throw new Error('failed');
      return { value: key, bytes };
    });
  return { get, made };
}

it('gives up what was used longest ago, and keeps the newest however large it is', async () => {
  const { get, made } = counting(10);
  for (const key of 'abacab') await get(key, 4);
  for (const key of 'zzb') await get(key, 50);
  expect(made.join('')).toBe('abcbzb');
});

it('makes a value once for all who wait, and does not keep a failure', async () => {
  const { get, made } = counting(10);
  await expect(get('a', -1)).rejects.toThrow('failed');
  expect(await Promise.all([get('a', 1), get('a', 1)])).toEqual(['a', 'a']);
  expect(made).toEqual(['a', 'a']);
});

it('bounds the number of entries that weigh nothing', async () => {
  const { get, made } = counting(4);
  for (const key of 'abca') await get(key, 0);
  expect(made.join('')).toBe('abca');
});
