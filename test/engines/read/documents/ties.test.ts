import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { asTyped } from '../../../../domain/run/correction.ts';
import { prepareCorrection } from '../../../../engines/read/documents/index.ts';
import { CRATES, read, sourceOf } from './support.ts';

const STALE = 'document.stale-correction';

/** Makes the changes one after another, each on what the person would see then. */
function made(text, source, claims, changes, more) {
  const stored = [];
  for (const change of changes) {
    const { parsed } = read(text, source, claims, stored, more);
    const { file, text_sha256 } = parsed;
    const account = { source: 'notes', file, text_sha256, actor: 'steward', reason: 'why', at: `T${stored.length}` };
    stored.push(JSON.parse(JSON.stringify(prepareCorrection(parsed, source, { ...change, ...account }, text))));
  }
  return stored;
}
const lapses = ({ rules }) => rules.filter((rule) => rule === STALE).length;

describe('a typed value', () => {
  const text = 'Kiste A wiegt 11,500 kg.';
  const claims = [{ id: 'A', kg: ['11.500', '11,500'] }];
  const weighed = (decimal) => sourceOf({ id: 'string', kg: 'decimal' }, { key: ['id'], decimal });
  const set = (value, source, more) =>
    made(text, source, claims, [{ action: 'set', record: 'A', column: 'kg', value }], more)[0];

  it.each([
    [',', '11,750', '11.750'],
    [',', '11.75', '11.75'],
    [',', '1.250,5', '1250.5'],
    ['.', '11.750', '11.750'],
    ['.', '11,750', '11750'],
    [undefined, '11.750', '11.750'],
  ])('under the decimal mark %s, %s is %s', (decimal, typed, value) => {
    expect(read(text, weighed(decimal), claims, [set(typed, weighed(decimal))]).rows[0].kg).toBe(value);
  });

  it('is asked about where it has two readings, also by the mark that came with the upload', () => {
    const question = 'kg: "11.750" could mean 11750 or 11,750. Give one of those.';
    expect(set('11.750', weighed(',')).problem).toBe(question);
    expect(set('11.750', weighed(), { options: { decimal: ',' } }).problem).toBe(question);
    expect(set('11,750', weighed()).problem).toMatch(/could mean 11750 or 11.750/);
  });

  it('keeps its meaning when the setting changes', () => {
    expect(read(text, weighed('.'), claims, [set('11,750', weighed(','))]).rows[0].kg).toBe('11.750');
  });

  it('lapses if 0.2.0 stored it with two readings', () => {
    const { tie: _tie, ...old } = { ...set('1', weighed(',')), value: '11.750' };
    const result = read(text, weighed(','), claims, [old]);
    expect([result.rows[0].kg, lapses(result)]).toEqual(['11.500', 1]);
  });

  it('reads back as it is shown', () => {
    const number = fc.stringMatching(/^-?[1-9]\d{0,4}(\.\d{1,4})?$/);
    fc.assert(
      fc.property(number, fc.constantFrom(',', '.', undefined), (value, decimal) => {
        expect(set(asTyped(value, 'decimal', { decimal }), weighed(decimal)).value).toBe(value);
      }),
    );
  });
});

describe('a correction', () => {
  const text = 'Dear all,\nCrate M-8 weighs eleven kg.\nCrate M-9 weighs 12 kg.\n';
  const [m8, m9] = [
    { id: 'M-8', kg: ['11', 'eleven kg'] },
    { id: 'M-9', kg: '12' },
  ];
  const set = (record, value, column = 'kg', quote = undefined) => ({ action: 'set', record, column, value, quote });

  it('follows its dropped record when another is dropped first, and lapses when it is gone', () => {
    const [k1, k7] = [{ id: 'K-1', kg: '12' }, { id: 'K-7' }];
    const stored = made(text, CRATES, [m9, k1], [set('dropped-1', 'K-2', 'id')]);
    const moved = read(text, CRATES, [k7, m9, k1], stored, { wasAskedAgain: true });
    expect(moved.rows.at(-1)).toEqual({ id: 'K-2', kg: '12' });
    expect([moved.parsed.corrections[0].record, lapses(moved)]).toEqual(['dropped-2', 0]);
    const gone = read(text, CRATES, [k7, m9], stored);
    expect([gone.rows, lapses(gone)]).toEqual([[{ id: 'M-9', kg: '12' }], 1]);
  });

  it('follows its record into a new text where its lines are the same', () => {
    const stored = made(text, CRATES, [m8, m9], [set('M-8', '11'), { action: 'remove', record: 'M-9' }]);
    const { rows, rules } = read(text.replace('all', 'colleagues'), CRATES, [m8, m9], stored);
    expect([rows, rules]).toEqual([[{ id: 'M-8', kg: '11' }], []]);
  });

  it.each([
    ['its line has changed', [m8], set('M-8', '11'), text.replace('eleven kg', 'eleven kg and a half')],
    ['nothing shows where its value came from', [{ id: 'M-8' }], set('M-8', '11'), `${text}M-8 is 14 after all.`],
    ['its quote stands elsewhere', [{ id: 'M-8' }], set('M-8', '12', 'kg', '12 kg'), `${text}Yours`],
    ['it adds a record', [m8], { action: 'add', values: { id: 'M-9' } }, `${text}Yours`],
  ])('lapses with a warning in a new text where %s', (_, claims, change, next) => {
    const result = read(next, CRATES, claims, made(text, CRATES, claims, [change]));
    expect([result.parsed.corrections, lapses(result)]).toEqual([[], 1]);
  });

  it('stays with its own file', () => {
    const other = read(text, CRATES, [m9], made(text, CRATES, [m9], [set('M-9', '13')]), { file: 'copy.txt' });
    expect([other.rows, other.rules]).toEqual([[{ id: 'M-9', kg: '12' }], []]);
  });

  it('stays with its added record when an earlier addition lapses', () => {
    const add = (id) => ({ action: 'add', values: { id } });
    const stored = made(text, CRATES, [], [add('M-9'), add('M-10'), set('added-1', '5'), set('added-2', '6')]);
    const result = read(text, CRATES, [m9], stored);
    expect(result.rows).toEqual([
      { id: 'M-9', kg: '12' },
      { id: 'M-10', kg: '6' },
    ]);
    expect(lapses(result)).toBe(2);
  });

  it('does not land on another record without a key that starts at the same place', () => {
    const source = sourceOf({ day: 'string', kg: 'integer' });
    const list = 'Monday: 10 kg and 20 kg.';
    const stored = made(list, source, [{ day: 'Monday', kg: '10' }], [set('at-0', '11')]);
    const result = read(list, source, [{ day: 'Monday', kg: '20' }], stored);
    expect([result.rows[0].kg, lapses(result)]).toEqual(['20', 1]);
  });

  it('keeps its ordinal among identical records, and lapses if their number changes', () => {
    const source = sourceOf({ kg: 'integer' });
    const lines = (count) => 'A crate of 5 kg.\n'.repeat(count);
    const claims = (count) => Array(count).fill({ kg: '5' });
    const stored = made(lines(2), source, claims(2), [set('at-28', '6')]);
    expect(read(`Hello\n${lines(2)}`, source, claims(2), stored).rows).toEqual([{ kg: '5' }, { kg: '6' }]);
    expect(lapses(read(lines(3), source, claims(3), stored))).toBe(1);
  });
});

describe('a correction that has lapsed', () => {
  const version = (n) => `Version ${n}\nCrate A weighs 10 kg (v${n}).\nCrate B weighs 20 kg (v${n}).`;
  const claims = [
    { id: 'A', kg: '10' },
    { id: 'B', kg: '20' },
  ];
  const set = (index, value) => (ids) => ({ action: 'set', record: ids[index], column: 'kg', value });
  const add = () => ({ action: 'add', values: { id: 'C', kg: '5' } });
  const remove = (ids) => ({ action: 'remove', record: ids[0] });

  it.each([CRATES, { ...CRATES, key: [] }])('is settled by making it again, and by no other (key $key)', (source) => {
    /** Each list of changes is made on a version of its own. */
    function left(...rounds) {
      const stored = rounds.flatMap((changes, n) => {
        const ids = read(version(n), source, claims).parsed.records.map(({ id }) => id);
        return made(
          version(n),
          source,
          claims,
          changes.map((change) => change(ids)),
        );
      });
      return lapses(read(version(rounds.length - 1), source, claims, stored));
    }
    const two = [set(0, '11'), set(1, '11')];
    expect([left(two, []), left(two, [set(1, '11')]), left(two, two), left(two, two, two)]).toEqual([2, 1, 0, 0]);
    expect([left([set(0, '11')], [set(0, '12')]), left([set(0, '11')], [set(1, '11')])]).toEqual([0, 1]);
    expect([left([add, remove], []), left([add, remove], [add, remove])]).toEqual([2, 0]);
  });
});
