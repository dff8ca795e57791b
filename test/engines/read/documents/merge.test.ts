import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chunksOf, halvesOf } from '../../../../engines/read/documents/chunks.ts';
import { CRATES, chunk, read, readChunks, sourceOf } from './support.ts';

describe('chunks', () => {
  const piece = fc.tuple(
    fc.constantFrom('a', '📦', 'word ', 'One. ', 'line\n', '\n\n', ' '),
    fc.integer({ min: 1, max: 2500 }),
  );
  const texts = fc
    .array(piece, { maxLength: 8 })
    .map((pieces) => pieces.map(([unit, count]) => unit.repeat(count)).join(''));

  it('cover any text with overlap, and so do their halves', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const chunks = chunksOf(text);
        expect([chunks[0].start, chunks.at(-1).end]).toEqual([0, text.length]);
        for (const [index, { start, end }] of chunks.entries()) {
          expect(end - start).toBeLessThanOrEqual(6000);
          expect(text.slice(start, end).isWellFormed()).toBe(true);
          if (index > 0) expect(chunks[index - 1].end - start).toBeGreaterThanOrEqual(300);
          const [first, second] = halvesOf(text, { start, end }) ?? [];
          if (!first) continue;
          expect([first.start, second.end]).toEqual([start, end]);
          expect(start < second.start && second.start <= first.end && first.end < end).toBe(true);
        }
      }),
    );
  });

  it('end with a paragraph where there is one', () => {
    const text = `${'A line of the text.\n'.repeat(9)}\n`.repeat(100);
    for (const { end } of chunksOf(text)) expect(text.slice(end - 3, end)).toBe('.\n\n');
  });
});

describe('records of two chunks', () => {
  const text = 'Crate M-8 is red. It weighs 11 kg. Later M-8 weighs 12 kg.';
  const both = (source, first, second) =>
    readChunks({ text }, source, [chunk(0, 34, first), chunk(18, text.length, second)]);

  it('are merged by key', () => {
    expect(both(CRATES, [{ id: 'M-8' }], [{ id: 'M-8', kg: '12' }])).toMatchObject({
      rows: [{ id: 'M-8', kg: '12' }],
      rules: [],
    });
  });

  it('are merged by their place when one lacks the key', () => {
    expect(both(CRATES, [{ id: 'M-8', kg: '11' }], [{ kg: '11' }]).rows).toEqual([{ id: 'M-8', kg: '11' }]);
  });

  it('give a finding and no value when they conflict', () => {
    const { rows, findings, parsed } = both(CRATES, [{ id: 'M-8', kg: '11' }], [{ id: 'M-8', kg: '12' }]);
    expect(rows).toEqual([{ id: 'M-8', kg: null }]);
    expect(findings).toMatchObject([
      { rule: 'document.conflict', key: 'M-8', value: '11', message: expect.stringContaining('12') },
    ]);
    expect(parsed.records[0].values[1].others).toMatchObject([{ value: '12', span: { start: 52 } }]);
  });

  it('keep the backed value and report the other', () => {
    const { rows, rules } = both(CRATES, [{ id: 'M-8', kg: '99' }], [{ id: 'M-8', kg: '12' }]);
    expect([rows, rules]).toEqual([[{ id: 'M-8', kg: '12' }], ['document.quote-not-found']]);
  });

  it('stay apart when they share only a heading', () => {
    const list = 'Site North: bolt, nut';
    const source = sourceOf({ site: 'string', part: 'string' });
    const [bolt, nut] = ['bolt', 'nut'].map((part) => ({ site: 'North', part }));
    const { rows } = readChunks({ text: list }, source, [chunk(0, 16, [bolt]), chunk(5, 21, [bolt, nut])]);
    expect(rows).toEqual([bolt, nut]);
  });
});

it('a record that the model repeats counts once', () => {
  const record = { id: 'M-8', kg: '11' };
  expect(read('M-8 weighs 11 kg', { ...CRATES, key: [] }, [record, record]).rows).toEqual([record]);
});

it('records that differ only in a judgement on one quote are both kept', () => {
  const source = sourceOf({ id: 'string', hazard: { enum: ['FIRE', 'POISON'] } });
  const records = ['FIRE', 'POISON'].map((hazard) => ({ id: 'M-8', hazard: [hazard, 'burns and is toxic'] }));
  expect(read('M-8 burns and is toxic', source, records).rows.map(({ hazard }) => hazard)).toEqual(['FIRE', 'POISON']);
});

describe('values that stand further apart than a chunk is long', () => {
  const text = 'Invoice N-1\nbolt 10\nnut 20\nwasher 30\npin 40\nTotal 100';
  const head = (more) => sourceOf({ number: 'string', total: 'integer' }, more);
  const both = (source, first, second) =>
    readChunks({ text }, source, [chunk(0, 26, first), chunk(20, text.length, second)]);

  it.each([[[]], [['number']]])('are one record under max_records: 1, with the key %j', (key) => {
    expect(both(head({ max_records: 1, key }), [{ number: 'N-1' }], [{ total: '100' }])).toMatchObject({
      rows: [{ number: 'N-1', total: '100' }],
      rules: [],
    });
  });

  it('conflict there if both are backed, and outweigh a key that is made up', () => {
    const one = head({ max_records: 1, key: ['number'] });
    expect(both(one, [{ number: 'N-1', total: '10' }], [{ total: '100' }])).toMatchObject({
      rows: [{ number: 'N-1', total: null }],
      rules: ['document.conflict'],
    });
    expect(both(one, [{ number: 'N-1' }], [{ number: 'N-9', total: '100' }])).toMatchObject({
      rows: [{ number: 'N-1', total: '100' }],
      rules: ['document.quote-not-found'],
    });
  });

  it('are otherwise a warning', () => {
    for (const first of [{ number: 'N-1' }, { number: 'N-1', total: '10' }])
      expect(both(head(), [first], [{ total: '100' }]).rules).toEqual(['document.partial-record']);
    expect(both(head(), [{ total: '10' }], [{ total: '100' }]).rules).toEqual([]);
  });

  it('are a warning where later records lack the heading that earlier ones share', () => {
    const lines = sourceOf({ number: 'string', item: 'string' });
    const first = ['bolt', 'nut'].map((item) => ({ number: 'N-1', item }));
    expect(both(lines, first, [{ item: 'nut' }, { item: 'washer' }, { item: 'pin' }]).findings).toMatchObject([
      { rule: 'document.partial-record', message: expect.stringContaining('number is missing from 2 records') },
    ]);
  });

  it('may not make more records than max_records', () => {
    const totals = ['30', '40', '100'].map((total) => ({ total }));
    expect(both(head({ max_records: 2 }), [], totals).rules).toEqual(['document.too-many-records']);
  });
});
