import { expect, it } from 'vitest';
import { lineDifference } from '../../../../engines/pipeline/jobs/authoring/line-difference.ts';

it.each([
  ['a\nb\nc\n', 'a\nb\nc\n', [], []],
  ['a\nbcd\ne\n', 'a\nbxd\ne\n', ['bcd'], ['bxd']],
  ['a\nb', 'a\nbc', ['b'], ['bc']],
  ['ab\nc\n', 'b\nc\n', ['ab'], ['b']],
  ['a\na\n', 'a\na\na\n', [], ['a']],
  ['a\r\né\r\nz', 'z\n è \na', ['é'], ['è']],
])('finds the lines that %j and %j do not share', (one, other, lost, gained) => {
  expect(lineDifference(Buffer.from(one), Buffer.from(other))).toEqual([lost, gained]);
});
