import { readFileSync } from 'node:fs';
import { Parser } from 'n3';
import { expect, test } from 'vitest';
import { recordsPage } from '../../../../engines/output/browse/index.ts';
import { artifactNamed } from '../../../../engines/pipeline/package/index.ts';
import { checkDelivery } from '../../../support/check.ts';

const fixture = (name) => readFileSync(`test/fixtures/cases/${name}`);
const one = (entity, transformer = {}, more = {}) => ({
  sources: { rows: { type: 'table' }, ...more.sources },
  entities: { Row: entity },
  transformers: { rows: { from: 'rows', to: 'Row', ...transformer }, ...more.transformers },
  catalogs: more.catalogs,
});
const valuesOf = async ({ artifactStore, manifest }) =>
  (await recordsPage(artifactStore, manifest, { entity: 'Row' })).records.map(({ values }) => values);
const triplesOf = (result) => new Parser().parse(result.read('graph.ttl'));
const brief = ({ findings }) => findings.map(({ stage, rule, cell }) => `${stage} ${rule} ${cell}`);

test('an empty cell gives no triple, and an empty key is a finding on its row', async () => {
  const result = await checkDelivery(one({ key: ['id'], fields: { id: {}, label: {}, parent: {} } }), {
    'rows.csv': fixture('20-empty-cell.csv'),
  });
  expect(
    triplesOf(result)
      .filter(({ subject }) => subject.value.endsWith('Row/1'))
      .map(({ object }) => object.value),
  ).toEqual(['http://example.org/ns#Row', '1']);
  expect(brief(result)).toEqual(['checked Row.id.required A3']);
});

test('any key gives an IRI of its own that parses back', async () => {
  const result = await checkDelivery(one({ key: ['code'], fields: { code: {} } }), {
    'rows.csv': fixture('21-iri-values.csv'),
  });
  const names = new Set(triplesOf(result).map(({ subject }) => subject.value.replace('http://example.org/Row/', '')));
  expect([...names]).toEqual(['bay%204', 'bay%25204', 'x%2Fy', 'Café']);
});

test('the parts of a key cannot run into each other, and decimal keys are equal by value', async () => {
  const entity = { key: ['a', 'b', 'n'], fields: { a: {}, b: {}, n: { type: 'decimal' } } };
  const result = await checkDelivery(one(entity), { 'rows.csv': 'a,b,n\n"x,y",z,1.5\nx,"y,z",1.5\nx,"y,z",1.50\n' });
  expect(result.findings.map(({ row, message }) => [row, message])).toEqual([
    [4, 'The key (a, b, n) is "x, y,z, 1.5", as in row 3; it must be unique'],
  ]);
});

test('maps columns, constants, lookups and exact expressions, on the rows that `where` keeps', async () => {
  const fields = {
    n: { type: 'integer' },
    price: { type: 'decimal' },
    total: { type: 'decimal' },
    kind: {},
    country: {},
  };
  const map = {
    n: 'qty',
    total: { expr: 'qty * price' },
    kind: { value: 'sale' },
    country: { column: 'code', lookup: 'countries.name' },
  };
  const contract = one(
    { fields },
    { map, where: "code != 'XX'" },
    { catalogs: { countries: { file: 'countries.csv', key: 'code' } } },
  );
  const beside = { 'countries.csv': 'code,name\nNL,Netherlands\n' };
  const result = await checkDelivery(contract, { 'rows.csv': 'qty,price,code\n3,0.10,NL\n1,9,XX\n' }, { beside });
  expect(await valuesOf(result)).toEqual([['3', '0.10', '0.3', 'sale', 'Netherlands']]);

  const unmatched = await checkDelivery(contract, { 'rows.csv': 'qty,price,code\n3,0.10,nl\n' }, { beside });
  expect(unmatched.findings).toMatchObject([
    { stage: 'transformed', cell: 'C2', catalog: 'countries', message: expect.stringContaining('Did you mean "NL"') },
  ]);
  expect([unmatched.state, unmatched.stages.transformed.transformers]).toEqual(['parsed', { rows: 'errors' }]);

  const illTyped = await checkDelivery(contract, { 'rows.csv': 'qty,price,code\nmany,0.10,NL\n' }, { beside });
  expect(brief(illTyped)).toEqual(['checked Row.n.type A2']);
});

test('no row is left out because `where` could not be worked out', async () => {
  const result = await checkDelivery(one({ fields: { id: {}, n: { type: 'integer' } } }, { where: 'n > 0' }), {
    'rows.csv': 'id,n\na,1\nb,\n',
  });
  expect(brief(result)).toEqual(['transformed rows.where B3']);
});

const joined = one(
  { fields: { id: {}, weight: { type: 'integer', max: 9 } } },
  { join: { weights: { id: 'id' } }, map: { weight: 'weights.kg' } },
  { sources: { weights: { type: 'table', required: false } } },
);

test("a join reads across files, and a finding names the joined file's cell", async () => {
  const result = await checkDelivery(joined, {
    'rows.csv': 'id\na\nb\nc\n',
    'weights-1.csv': 'id,kg\nb,2\n',
    'weights-2.csv': 'kg,id\n1,z\n12,a\n',
  });
  expect(await valuesOf(result)).toEqual([
    ['a', '12'],
    ['b', '2'],
    ['c', null],
  ]);
  expect(result.findings).toMatchObject([{ source: 'weights', file: 'weights-2.csv', cell: 'A3' }]);
});

test('a join keeps two numbers for a record, however many files its source has', async () => {
  const ids = Array.from({ length: 2000 }, (_, at) => `i${at}`);
  const snapshotWith = async (count) => {
    const files = Array.from({ length: count }, (_, file) => {
      const rows = ids.filter((_, at) => at % count === file).map((id) => `${id},${id === 'i39' ? 10 : 1}\n`);
      return [`weights-${file}.csv`, `id,kg\n${rows.join('')}`];
    });
    const result = await checkDelivery(joined, { 'rows.csv': `id\n${ids.join('\n')}\n`, ...Object.fromEntries(files) });
    const errors = result.findings.filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([{ file: `weights-${count - 1}.csv`, cell: `B${40 / count + 1}` }]);
    return artifactNamed(result.manifest, 'graph.bin').bytes;
  };
  expect(await snapshotWith(20)).toBeLessThan((await snapshotWith(2)) * 1.1);
});

test('an absent optional source in a join counts as empty, and two matches are an error', async () => {
  const absent = await checkDelivery(joined, { 'rows.csv': 'id\na\n' });
  expect([await valuesOf(absent), absent.stages.transformed.transformers]).toEqual([[['a', null]], { rows: 'passed' }]);
  const twice = await checkDelivery(joined, { 'rows.csv': 'id\na\n', 'weights.csv': 'id,kg\na,1\na,2\n' });
  expect(twice.findings[0].message).toContain('weights.csv row 2 and row 3');
});

test('several transformers fill one entity, and a key is unique across them', async () => {
  const more = {
    sources: { late: { type: 'table' } },
    transformers: { late: { from: 'late', to: 'Row', map: { id: 'ref' } } },
  };
  const result = await checkDelivery(one({ key: ['id'], fields: { id: {} } }, {}, more), {
    'rows.csv': 'id\na\n',
    'late.csv': 'ref\nb\na\n',
  });
  expect(result.findings).toMatchObject([
    { file: 'late.csv', cell: 'A3', message: 'ref is "a", as in row 2 of rows.csv; it must be unique' },
  ]);
});

test.each([
  ['datetime', '2026-01-01T10:00:00Z', '2026-01-01T11:00:00.0+01:00', '2026-01-01T10:00:00.1Z'],
  ['time', '10:00:00', '10:00:00.000', '10:00:00Z'],
  ['duration', 'PT1H', 'PT60M', 'P1M'],
  ['decimal', '1.50', '1.5', '15'],
])('two spellings of one %s are the same in a key, a unique field and a join', async (type, first, same, other) => {
  const files = { 'rows.csv': `v,w\n${[first, same, other].map((cell) => `${cell},${cell}\n`).join('')}` };
  const fields = { v: { type }, w: { type, unique: true } };
  const repeated = await checkDelivery(one({ key: ['v'], fields }), files);
  expect(brief(repeated).sort()).toEqual(['checked Row.key A3', 'checked Row.w.unique B3']);

  const contract = one(
    { fields: { v: { type }, tag: {} } },
    { join: { tags: 'v' }, map: { tag: 'tags.tag' } },
    { sources: { tags: {} } },
  );
  const tagged = await checkDelivery(contract, {
    'rows.csv': `v\n${same}\n${other}\n`,
    'tags.csv': `v,tag\n${first},x\n`,
  });
  expect((await valuesOf(tagged)).map(([, tag]) => tag)).toEqual(['x', null]);
});

test('a unique decimal keeps its scale, which its pattern sees', async () => {
  const fields = { v: { type: 'decimal', unique: true, pattern: '[0-9]+[.][0-9]{2}' } };
  const result = await checkDelivery(one({ fields }), { 'rows.csv': 'v\n1.50\n2.00\n' });
  expect([result.findings, await valuesOf(result)]).toEqual([[], [['1.50'], ['2.00']]]);
});

test('a lookup finds a number by its value', async () => {
  const contract = one(
    { fields: { bay: { type: 'integer' }, zone: {} } },
    { map: { zone: { column: 'bay', lookup: 'bays.zone' } } },
    { catalogs: { bays: { file: 'bays.csv', key: 'bay' } } },
  );
  const result = await checkDelivery(
    contract,
    { 'rows.csv': 'bay\n007\n' },
    { beside: { 'bays.csv': 'bay,zone\n7,cold\n' } },
  );
  expect(await valuesOf(result)).toEqual([['7', 'cold']]);
});

const priced = (price, map) =>
  one({ fields: { id: {}, price } }, { join: { prices: 'id' }, map }, { sources: { prices: {} } });

test('a field that only a joined table has is not left empty in silence', async () => {
  const result = await checkDelivery(priced({}), { 'rows.csv': 'id\na\n', 'prices.csv': 'id,Price\na,1\n' });
  expect(result.findings).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('price: prices.price') },
  ]);
  expect(result.stages.transformed.transformers).toEqual({ rows: 'warnings' });
});

test('a required field says when its join found no row', async () => {
  const contract = priced({ required: true }, { price: 'prices.price' });
  const { findings } = await checkDelivery(contract, { 'rows.csv': 'id\na\nb\n', 'prices.csv': 'id,price\na,\n' });
  expect(findings.map(({ file, message }) => `${file}: ${message}`)).toEqual([
    'prices.csv: price is empty; it is required',
    'rows.csv: price is empty, since no row of prices matches this one; it is required',
  ]);
});
