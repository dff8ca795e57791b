import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { loadSnapshot } from '../../../../engines/check/records/index.ts';
import { compareData, recordChangesPage } from '../../../../engines/output/changes/index.ts';
import { artifactNamed, openArtifact } from '../../../../engines/pipeline/package/index.ts';
import { checkDelivery } from '../../../support/check.ts';
import { load } from '../../../support/contracts.ts';

const FIELDS = { id: {}, payee: {}, day: { type: 'date' }, amount: { type: 'decimal' } };

const contractOf = (key, fields = FIELDS, entity = 'Payment') => ({
  sources: { pay: { type: 'table' } },
  entities: { [entity]: { key, fields } },
  transformers: { pay: { from: 'pay', to: entity } },
});

const [KEYED, KEYLESS] = [contractOf(['id']), contractOf(undefined)];

async function versionOf(definition, rows) {
  const header = Object.keys(Object.values(definition.entities)[0].fields).join();
  const files = { 'pay.csv': `${header}\n${rows.replaceAll(' ', '\n')}\n` };
  const { artifactStore, manifest } = await checkDelivery(definition, files);
  const { contract } = await load(stringify({ name: 'test', base: 'http://example.org/', ...definition }));
  const path = await openArtifact(artifactStore, artifactNamed(manifest, 'graph.bin'));
  return { path, contract, dataset: loadSnapshot(path) };
}

async function compare(contract, before, after, later = contract) {
  const versions = [await versionOf(contract, before), await versionOf(later, after)];
  const comparison = compareData(...versions);
  const [entity] = comparison.summary;
  const page = (filter) =>
    recordChangesPage(
      versions.map(({ path }) => path),
      comparison,
      entity,
      { offset: 0, limit: 1000, ...filter },
    );
  return { entity, entities: comparison.summary, page };
}

/** `-2` for the row that was removed, `+2` for one that was added, and `2 amount 1>10` for a changed one. */
const inBrief = ({ records }) =>
  records.map(({ kind, before, after, fields }) => {
    if (kind !== 'changed') return kind === 'added' ? `+${after.row}` : `-${before.row}`;
    const changed = fields.filter((field) => field.changed);
    return `${after.row} ${changed.map((field) => `${field.name} ${field.before}>${field.after}`).join(' ')}`;
  });

const [A, B, C] = ['1,ann,2026-01-01,1.50', '2,bob,2026-01-02,20', '3,cy,2026-01-03,300'];

it.each([
  ['rows are reordered', `${A} ${B} ${C}`, `${C} ${A} ${B}`, []],
  ['a number is spelled otherwise', `${A} ${B}`, '1,ann,2026-01-01,1.5 2,bob,2026-01-02,20.00', []],
  ['an amount is multiplied by ten', `${A} ${B} ${C}`, `${A} ${B}0 ${C}`, ['3 amount 20>200']],
  ['a changed row has moved', `${A} ${B} ${C}`, `${B}0 ${C} ${A}`, ['2 amount 20>200']],
  [
    'two amounts are swapped',
    `${A} ${B}`,
    '1,ann,2026-01-01,20 2,bob,2026-01-02,1.50',
    ['2 amount 1.50>20', '3 amount 20>1.50'],
  ],
  ['a value is emptied', `${A} ${B}`, `${A} 2,,2026-01-02,20`, ['3 payee bob>null']],
  ['an unreadable value is mended', `${A} 2,bob,2026-01-02,tbc`, `${A} ${B}`, ['3 amount tbc>20']],
  ['a row takes the place of another', `${A} ${B}`, `${A} ${C}`, ['-3', '+3']],
  ['one of three equal rows goes', `${A} ${A} ${A} ${B}`, `${A} ${B} ${A}`, ['-4']],
  ['one of three equal rows changes', `${B} ${B} ${B} ${A}`, `${B} ${B}0 ${B} ${A}`, ['3 amount 20>200']],
  ['a repeated id is mended', `${A} 1,bob,2026-01-02,20`, `${A} ${B}`, ['3 id 1>2']],
  ['an empty id is filled', `${A} ,bob,2026-01-02,20`, `${B} ${A}`, ['2 id null>2']],
])('with a key and without, sees it when %s', async (_, before, after, expected) => {
  for (const contract of [KEYED, KEYLESS])
    expect(inBrief((await compare(contract, before, after)).page())).toEqual(expected);
});

it('takes a record with another key for another record', async () => {
  const after = `${A} 9,bob,2026-01-02,20`;
  expect(inBrief((await compare(KEYED, `${A} ${B}`, after)).page())).toEqual(['-3', '+3']);
  expect(inBrief((await compare(KEYLESS, `${A} ${B}`, after)).page())).toEqual(['3 id 2>9']);
});

it('does not take rows for one because they share what every row has', async () => {
  const rows = (...own) => own.map((each) => `x,council,${each}`).join(' ');
  const [before, after] = [
    rows('2026-01-01,1', '2026-01-02,2', '2026-01-03,3'),
    rows('2026-01-01,1', '2026-02-09,9', '2026-01-03,3'),
  ];
  expect(inBrief((await compare(KEYLESS, before, after)).page())).toEqual(['-3', '+3']);
});

it('gives exact sums, and their difference', async () => {
  const { entity } = await compare(KEYED, `${A} 2,bob,2026-01-02,9007199254740993.01`, `${A} 2,bob,2026-01-02,0.001`);
  expect(entity.sums).toEqual([
    { field: 'amount', before: '9007199254740994.51', after: '1.501', difference: '-9007199254740993.009' },
  ]);
});

it('takes one instant in two zones for one value', async () => {
  const contract = contractOf(['id'], { id: {}, at: { type: 'datetime' } });
  const { page } = await compare(
    contract,
    '1,2026-01-01T10:00:00Z 2,2026-01-01T10:00:00Z',
    '1,2026-01-01T11:00:00+01:00 2,2026-01-01T10:00:00+01:00',
  );
  expect(page().records.map(({ key }) => key)).toEqual(['2']);
});

it('compares across versions of the contract by the names of fields and entities', async () => {
  const later = contractOf(['id'], { id: { type: 'integer' }, payee: {}, amount: {}, memo: {} });
  const { entity, page } = await compare(KEYLESS, `${A} ${B}`, '2,bob,200, 1,ann,1.50,new', later);
  expect(entity.fields.filter(({ only }) => only)).toEqual([
    { name: 'memo', only: 'after', changed: 1 },
    { name: 'day', only: 'before', changed: 2 },
  ]);
  expect(inBrief(page({ field: 'amount' }))).toEqual(['2 amount 20>200 day 2026-01-02>null']);
  expect(entity.sums).toEqual([{ field: 'amount', before: '21.50', after: null, difference: '-21.50' }]);

  const { entities } = await compare(KEYED, `${A} ${B}`, A, contractOf(['id'], FIELDS, 'Invoice'));
  expect(entities).toMatchObject([
    { name: 'Invoice', added: 1, removed: 0 },
    { name: 'Payment', added: 0, removed: 2 },
  ]);
});

it('lists changes that turn the earlier records into the later ones, whatever the pages', async () => {
  const row = fc.tuple(
    fc.constantFrom('', '1', '2', '3', '4'),
    fc.constantFrom('', 'ann', 'bob'),
    fc.constantFrom('2026-01-01', '2026-01-02'),
    fc.constantFrom('1', '2', '3'),
  );
  const rows = fc.array(row, { minLength: 1, maxLength: 12 }).map((all) => all.map((cells) => cells.join()));
  const property = fc.asyncProperty(fc.constantFrom(KEYED, KEYLESS), rows, rows, async (contract, before, after) => {
    const { entity, page } = await compare(contract, before.join(' '), after.join(' '));
    const records = Array.from({ length: 8 }, (_, number) => page({ offset: number * 3, limit: 3 }).records).flat();
    const sideOf = (side) =>
      records
        .filter((record) => record[side])
        .map(({ fields }) =>
          Object.keys(FIELDS)
            .map((name) => fields.find((each) => each.name === name)?.[side] ?? '')
            .join(),
        );
    expect([...before, ...sideOf('after')].sort()).toEqual([...after, ...sideOf('before')].sort());
    // No row is both taken away and brought back.
    expect(sideOf('before').filter((each) => sideOf('after').includes(each))).toEqual([]);
    expect(records.length).toBe(entity.added + entity.changed + entity.removed);
    expect(entity.unchanged + entity.changed + entity.removed).toBe(before.length);
  });
  await fc.assert(property, { numRuns: 25 });
});
