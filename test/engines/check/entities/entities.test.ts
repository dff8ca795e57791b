import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkDelivery } from '../../../support/check.ts';

const PREFIXES = `@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix : <http://example.org/ns#> .
  @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .`;

const parcels = (fields, more = {}) => ({
  sources: { parcels: { type: 'table' }, depots: { type: 'table', required: false } },
  entities: {
    Parcel: { key: ['id'], fields: { id: {}, ...fields } },
    Depot: { key: ['code'], fields: { code: {}, town: {} } },
  },
  transformers: { parcels: { from: 'parcels', to: 'Parcel' }, depots: { from: 'depots', to: 'Depot' } },
  ...more,
});
const column = (...cells) => ({ 'parcels.csv': `id,v\n${cells.map((cell, index) => `p${index},${cell}\n`).join('')}` });
const said = ({ findings }) => findings.map(({ cell, message }) => `${cell}: ${message}`);

describe('fields', () => {
  test.each([
    [{ type: 'integer', min: 1 }, ['1', '-3'], 'min', 'v is -3; it must be at least 1'],
    [{ type: 'integer', min: 1, enum: [1, 2] }, ['1', 'n/a'], 'type', 'v is "n/a"; it must be a whole number'],
    [{ required: true }, ['x', ''], 'required', 'v is empty; it is required'],
    [{ pattern: 'AB|CD' }, ['CD', 'ABX'], 'pattern', 'v is "ABX"; it must be one of "AB", "CD"'],
    [{ enum: ['OPEN', 'SHUT'] }, ['OPEN', 'opne'], 'enum', 'v is "opne"; it must be OPEN or SHUT; did you mean OPEN?'],
    [{ type: 'decimal', enum: [1.5] }, ['1.50', '70.25'], 'enum', 'v is 70.25; it must be 1.5'],
    [{ max_length: 2 }, ['𝒜é', 'abc'], 'max_length', 'v is "abc"; it must be at most 2 characters long'],
    [{ unique: true }, ['x', 'x'], 'unique', 'v is "x", as in row 2; it must be unique'],
    [
      { references: 'Parcel' },
      ['p1', 'P0'],
      'references',
      'v is "P0"; no Parcel in this delivery has that id; did you mean p0?',
    ],
  ])('%j gives one finding for one cause', async (field, cells, keyword, message) => {
    const result = await checkDelivery(parcels({ v: field }), column(...cells));
    expect(result.findings).toMatchObject([
      { rule: `Parcel.v.${keyword}`, source: 'parcels', row: 3, cell: 'B3', key: 'p1', message },
    ]);
    expect(result.state).toBe('translated');
    expect(result.read('report.ttl')).toContain('sh:conforms false');
  });

  test('a near miss on a catalog gets a suggestion', async () => {
    const contract = parcels({ v: { catalog: 'ports' } }, { catalogs: { ports: { file: 'ports.csv', key: 'code' } } });
    const result = await checkDelivery(contract, column('NLRTM', 'NLRMT'), {
      beside: { 'ports.csv': 'code\nNLRTM\nBEANR\n' },
    });
    expect(said(result)).toEqual(['B3: v is "NLRMT"; it must be in the catalog ports; did you mean NLRTM?']);
    expect(result.stages.checked.causes).toEqual([{ rule: 'Parcel.v.catalog', count: 1, catalog: 'ports' }]);
  });

  test.each([3, 300])('a catalog of %i entries, fewer or more than the terms, is compared by value', async (count) => {
    const field = { type: 'decimal', catalog: 'rates' };
    const contract = parcels({ v: field }, { catalogs: { rates: { file: 'rates.csv', key: 'rate' } } });
    const rates = Array.from({ length: count }, (_, at) => `${at + 1}.50\n`).join('');
    const result = await checkDelivery(contract, column('1.5', '3.5000', '7777.25'), {
      beside: { 'rates.csv': `rate\n${rates}` },
    });
    expect(said(result)).toEqual(['B4: v is 7777.25; it must be in the catalog rates']);
  });

  test('a bound quotes the value as it was given', async () => {
    const files = { 'parcels.csv': readFileSync('test/fixtures/cases/09-out-of-range.csv') };
    const contract = parcels(
      {},
      { entities: { Parcel: { fields: { percent: { type: 'integer', max: 100 } } }, Depot: { fields: { code: {} } } } },
    );
    expect(said(await checkDelivery(contract, files))).toEqual(['A2: percent is 260; it must be at most 100']);
  });

  test('a warning passes the gate', async () => {
    const result = await checkDelivery(parcels({ v: { type: 'integer', max: 5, severity: 'warning' } }), column('6'));
    expect(result).toMatchObject({ state: 'reasoned', stages: { checked: { error_count: 0, warning_count: 1 } } });
  });

  test('a column that can be read in two ways gets one finding', async () => {
    const { findings } = await checkDelivery(parcels({ v: { type: 'date' } }), column('03/04/2026', '05/06/2026'));
    expect(findings).toMatchObject([{ rule: 'Parcel.v.ambiguous', message: expect.stringContaining('date_format') }]);
  });
});

describe("a steward's shapes", () => {
  const withShapes = (shapes, fields, files) =>
    checkDelivery(parcels(fields, { shapes: ['own.ttl'] }), files, { beside: { 'own.ttl': PREFIXES + shapes } });

  test('trace along a path to the cell, once, and leave a broken reference to its field', async () => {
    const shapes =
      ':S sh:targetClass :Parcel ; sh:property [ sh:path ( :v :town ) ; sh:in ( "Gent" ) ; sh:minCount 1 ] .';
    const result = await withShapes(
      shapes,
      { v: { references: 'Depot' } },
      { ...column('D1', 'D1', 'X9999'), 'depots.csv': 'code,town\nD1,Gnet\n' },
    );
    expect(said(result)).toEqual([
      'B4: v is "X9999"; no Depot in this delivery has that code',
      'B2: town is "Gnet"; it must be Gent; did you mean Gent?',
    ]);
    expect(result.findings[1].file).toBe('depots.csv');
  });

  test('trace each of the many results of one record to its own cell', async () => {
    const shapes =
      ':S sh:targetClass :Depot ; sh:property [ sh:path ( [ sh:inversePath :v ] :id ) ; sh:maxLength 1 ] .';
    const cells = Array.from({ length: 20_000 }, (_, index) => `D${index % 2}`);
    const files = {
      'parcels.csv': `id,v\n${cells.map((cell, index) => `p${index},${cell}\n`).join('')}`,
      'depots.csv': 'code\nD0\nD1\n',
    };
    const { findings, stages } = await withShapes(shapes, { v: { references: 'Depot' } }, files);
    expect(stages.checked.error_count).toBe(cells.length);
    expect(findings.filter(({ row, value }) => value !== `p${row - 2}`)).toEqual([]);
  });

  test('look into a record once, however many refer to it', async () => {
    const shapes = `:S sh:targetClass :Parcel ; sh:property [ sh:path :v ; sh:node :Quiet ] .
      :Quiet sh:property [ sh:path [ sh:inversePath :v ] ; sh:maxCount 5 ] .`;
    const files = {
      'parcels.csv': `id,v\n${Array.from({ length: 20_000 }, (_, id) => `${id},D${id % 2}\n`).join('')}`,
      'depots.csv': 'code\nD0\nD1\n',
    };
    const { findings } = await withShapes(shapes, { v: { references: 'Depot' } }, files);
    expect(findings.map(({ key }) => key)).toEqual(['D0', 'D1']);
  });

  test('say nothing more of a cell whose field has said the same', async () => {
    const shapes = ':S sh:targetClass :Parcel ; sh:property [ sh:path :v ; sh:minInclusive 0 ; sh:maxInclusive 9 ] .';
    const result = await withShapes(shapes, { v: { type: 'integer', min: 1 } }, column('-1', 'x', '10'));
    expect(result.findings.map(({ rule, cell }) => `${cell} ${rule}`).sort()).toEqual([
      'B2 Parcel.v.min',
      'B3 Parcel.v.type',
      'B4 own.Parcel.v.MaxInclusive',
    ]);
  });

  test("are an error where only the field's warning would be left", async () => {
    const shapes = ':S sh:targetClass :Parcel ; sh:property [ sh:path :v ; sh:minInclusive 0 ] .';
    const result = await withShapes(shapes, { v: { type: 'integer', min: 1, severity: 'warning' } }, column('-1', 'x'));
    expect(result.stages.checked).toMatchObject({ error_count: 2, entities_valid: false });
  });

  test('call every field by its name in the contract', async () => {
    const shapes = `:S sh:targetClass :Parcel ; sh:property [ sh:path :sentOn ; sh:lessThan :dueOn ; sh:equals :dueOn ] ;
      sh:not [ sh:path :dueOn ; sh:minCount 1 ] .`;
    const fields = { sent_on: { type: 'date' }, 'Due on': { type: 'date' } };
    const result = await withShapes(shapes, fields, { 'parcels.csv': 'id,sent_on,Due on\np,2026-02-01,2026-01-01\n' });
    expect(result.findings).toHaveLength(3);
    for (const { message } of result.findings) expect(message).toContain('Due on');
  });

  test('on values find every cell that holds one', async () => {
    const result = await withShapes(':S sh:targetObjectsOf :v ; sh:minLength 2 .', { v: {} }, column('x', 'ok', 'x'));
    expect(result.findings.map(({ cell }) => cell)).toEqual(['B2', 'B4']);
  });

  test('that select nothing are an error, unless their source was omitted', async () => {
    const needsWeight = (target) => `:S sh:targetClass ${target} ; sh:property [ sh:path :weight ; sh:minCount 1 ] .`;
    const misspelt = await withShapes(needsWeight('<https://example.org/ns#Parcel>'), { v: {} }, column('x'));
    expect(misspelt.findings).toMatchObject([{ rule: 'own.no-target', severity: 'error' }]);
    expect((await withShapes(needsWeight(':Depot'), { v: {} }, column('x'))).findings).toEqual([]);
  });

  test('as a business rule see what was inferred', async () => {
    const beside = {
      'ontology.ttl': `${PREFIXES} :v rdfs:subPropertyOf :measure ; rdfs:domain :Measured . :town rdfs:domain :Place .`,
      'light.ttl': `${PREFIXES} :S sh:targetClass :Measured ; sh:property [ sh:path :measure ; sh:maxInclusive 5 ] .`,
      'placed.ttl': `${PREFIXES} :S sh:targetClass :Place ; sh:property [ sh:path :code ; sh:minLength 9 ] .`,
    };
    const more = {
      ontology: ['ontology.ttl'],
      rules: { light: { shapes: 'light.ttl' }, placed: { shapes: 'placed.ttl' } },
    };
    const result = await checkDelivery(parcels({ v: { type: 'integer' } }, more), column('1', '6'), { beside });
    expect(said(result)).toEqual(['B3: v is 6; it must be at most 5']);
    expect(result.stages.checked).toMatchObject({
      entities_valid: true,
      rules: { light: { status: 'failed', checked: 2, failed: 1 }, placed: { status: 'skipped' } },
    });
  });
});
