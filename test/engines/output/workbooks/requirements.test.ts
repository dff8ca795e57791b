import { buffer } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { membersOf } from '../../../../engines/base/zip/index.ts';
import { contractJsonSchema } from '../../../../engines/contract/load/index.ts';
import { templateWorkbook } from '../../../../engines/output/workbooks/index.ts';
import { requirementsOf } from '../../../../engines/output/workbooks/requirements.ts';
import { load } from '../../../support/contracts.ts';

const SHAPE = '[] a <http://www.w3.org/ns/shacl#NodeShape> ; <http://www.w3.org/ns/shacl#message> "Only on weekdays" .';
const FILES = { 'lands.csv': 'code,name\nNO,Norway\n', 'own.ttl': SHAPE };

const plain = () => ({
  name: 'a',
  sources: { rows: {}, prices: {}, letter: { type: 'document' } },
  catalogs: { lands: { file: 'lands.csv', key: 'code' } },
  entities: {
    Row: { key: 'id', fields: { id: {}, n: { type: 'decimal' }, day: { type: 'date' }, text: {} } },
    Price: { key: 'sku', fields: { sku: { pattern: 'P[0-9]{4}' } } },
    Letter: { fields: { sender: {} } },
  },
  transformers: {
    rows: { from: 'rows', to: 'Row' },
    prices: { from: 'prices', to: 'Price' },
    letter: { from: 'letter', to: 'Letter' },
  },
  rules: { sane: { for: 'Row', assert: 'n < 500' } },
});

const source = (settings) => (contract) => Object.assign(contract.sources.rows, settings);
const field = (name, settings) => (contract) => Object.assign(contract.entities.Row.fields[name], settings);
const entity = (settings) => (contract) => Object.assign(contract.entities.Row, settings);
const transformer = (settings) => (contract) => Object.assign(contract.transformers.rows, settings);
const rule = (settings) => (contract) => Object.assign(contract.rules.sane, settings);
const top = (settings) => (contract) => Object.assign(contract, settings);
const period = (settings) => top({ period: { every: 'month', ...settings } });

/** For each key of contract.yaml: a use of it, and what a sender is then told. */
const TOLD = {
  description: [top({ description: 'What we buy' }), 'What we buy'],
  ignore: [top({ ignore: 'readme.*' }), 'readme.*'],
  shapes: [top({ shapes: 'own.ttl' }), 'Only on weekdays'],
  'period.every': [period({ every: 'week' }), 'for each week'],
  'period.due': [period({ due: '10d' }), '10 days after the month ends'],
  'period.zone': [period({ zone: 'Europe/Oslo' }), 'Europe/Oslo'],
  'period.year_starts': [period({ every: 'quarter', year_starts: 4 }), 'begin in April'],
  'period.field': [period({ field: 'Row.day' }), 'Row.day must lie in that month'],
  'period.cumulative': [period({ cumulative: 'year' }), 'earlier periods of its year'],
  'sources.description': [source({ description: 'All invoices' }), 'All invoices'],
  'sources.required': [source({ required: false }), 'may leave out this table'],
  'sources.match': [source({ match: 'inv-*.csv' }), 'inv-*.csv'],
  'sources.sheet': [source({ sheet: 'Ledger' }), 'Ledger'],
  'sources.header_rows': [source({ header_rows: 2 }), 'takes 2 rows'],
  'sources.columns': [source({ header_rows: 0, columns: ['n', 'id'] }), 'this order: n, id'],
  'sources.unpivot': [source({ unpivot: { names_to: 'text', values_to: 'n' } }), 'a column for each period'],
  'sources.delimiter': [source({ delimiter: ';' }), 'by semicolons'],
  'sources.encoding': [source({ encoding: 'windows-1252' }), 'windows-1252'],
  'sources.decimal': [source({ decimal: ',' }), 'mark is a comma'],
  'sources.date_format': [source({ date_format: 'DD.MM.YYYY' }), 'DD.MM.YYYY'],
  'sources.missing': [source({ missing: 'n/a' }), 'n/a'],
  'sources.min_rows': [source({ min_rows: 25 }), 'at least 25 rows'],
  'sources.ignore': [source({ ignore: 'Remarks' }), 'Remarks'],
  'sources.instructions': [({ sources }) => Object.assign(sources.letter, { instructions: 'Signed' }), 'Signed'],
  'sources.min_records': [({ sources }) => Object.assign(sources.letter, { min_records: 3 }), 'at least 3 records'],
  'sources.max_records': [({ sources }) => Object.assign(sources.letter, { max_records: 1 }), 'at most 1 record'],
  'entities.description': [entity({ description: 'A line of an invoice' }), 'A line of an invoice'],
  'entities.key': [entity({ key: ['id', 'day'] }), 'the same id and day'],
  'entities.key_scope': [entity({ key_scope: 'supplier' }), 'across all your deliveries'],
  'entities.unique': [entity({ unique: [['n', 'text']] }), 'the same n and text'],
  'entities.fields.type': [field('text', { type: 'year' }), 'A year'],
  'entities.fields.aliases': [field('text', { aliases: 'Memo' }), 'may also be Memo'],
  'entities.fields.required': [
    (contract) =>
      [field('n', { required: true }), transformer({ map: { n: { expr: 'a * 2' } } })].map((change) =>
        change(contract),
      ),
    'worked out as a * 2. It needs a value',
  ],
  'entities.fields.unique': [field('text', { unique: true }), 'No two rows have the same'],
  'entities.fields.pattern': [field('text', { pattern: 'x+y?z*', example: 'xy' }), 'x+y?z*'],
  'entities.fields.enum': [field('text', { enum: [...'abcdefghij'] }), 'a, b, c, d, e, f, g, h, i, j'],
  'entities.fields.min': [field('n', { min: 3 }), 'At least 3'],
  'entities.fields.max': [field('day', { max: '2030-01-01' }), 'Not after 2030-01-01'],
  'entities.fields.min_length': [field('text', { min_length: 2 }), 'At least 2 characters'],
  'entities.fields.max_length': [field('text', { max_length: 7 }), 'At most 7 characters'],
  'entities.fields.catalog': [field('text', { catalog: 'lands' }), 'in the list lands'],
  'entities.fields.currency': [field('n', { currency: 'GBP' }), 'In GBP'],
  'entities.fields.example': [field('text', { example: 'AB-1' }), 'AB-1'],
  'entities.fields.references': [field('text', { references: 'Price' }), 'digits. Names an existing Price'],
  'entities.fields.description': [field('text', { description: 'Why it was paid' }), 'Why it was paid'],
  'entities.fields.severity': [field('text', { severity: 'warning' }), 'only a warning'],
  'transformers.join': [transformer({ join: { prices: { text: 'sku' } } }), 'the same sku, by which rows finds'],
  'transformers.where': [transformer({ where: 'n != 17' }), 'n != 17'],
  'transformers.map': [transformer({ map: { text: { column: 'land', lookup: 'lands.name' } } }), 'in the list lands'],
  'rules.for': [rule({ for: 'Price', assert: 'true' }), 'for each Price'],
  'rules.assert': [rule({ assert: 'n != 42' }), 'n != 42'],
  'rules.shapes': [top({ rules: { own: { shapes: 'own.ttl' } } }), 'Only on weekdays'],
  'rules.message': [rule({ message: 'Too much' }), 'Too much'],
  'rules.severity': [rule({ severity: 'warning' }), 'only a warning'],
  'rules.tolerance': [rule({ tolerance: '1%' }), 'Up to 1% of the records'],
  'rules.description': [rule({ description: 'The audit asks' }), 'The audit asks'],
};

/** Names, and settings that change nothing about what a sender may send. */
const NO_DEMAND =
  `name title base prefixes catalogs ontology signoff due dispatch sources.type entities.class entities.fields.inverse
  entities.fields.property entities.fields.infer transformers.from transformers.to transformers.description rules.at`.split(
    /\s+/,
  );

function keysOf(schema, path = '') {
  if (path in TOLD || NO_DEMAND.includes(path)) return [path];
  if (schema.anyOf) return keysOf(schema.anyOf[0], path);
  if (schema.additionalProperties) return keysOf(schema.additionalProperties, path);
  if (!schema.properties) return [path];
  return Object.entries(schema.properties).flatMap(([key, each]) => keysOf(each, path ? `${path}.${key}` : key));
}

async function shown(change = (_contract) => {}) {
  const written = plain();
  change(written);
  const { contract } = await load(stringify(written), FILES);
  const guide = await membersOf(await buffer(templateWorkbook(contract))).then(async (members) =>
    String(await buffer(members.find(({ name }) => name.endsWith('/sharedStrings.xml')).chunks())),
  );
  return { page: JSON.stringify(requirementsOf(contract)), guide };
}

it('has decided for every key of contract.yaml whether a sender must know it', () => {
  expect(keysOf(JSON.parse(contractJsonSchema())).sort()).toEqual([...Object.keys(TOLD), ...NO_DEMAND].sort());
});

const unchanged = await shown();

it.each(Object.entries(TOLD))('tells of %s on the page and in the template', async (_, [change, words]) => {
  expect(unchanged.page).not.toContain(words);
  const { page, guide } = await shown(change);
  expect(page).toContain(words);
  expect(guide).toContain(words);
});

it("lists a catalog's keys in the template, and none of its other columns", async () => {
  const { guide } = await shown(field('text', { catalog: 'lands' }));
  expect(guide).toContain('>NO<');
  expect(guide).not.toContain('Norway');
});

it('tells apart a column that must be there from one that must be filled, and knows all fields of a column', async () => {
  const { page } = await shown((contract) => {
    transformer({ map: { text: 'n', day: 'when' } })(contract);
    field('text', { required: true, max_length: 4 })(contract);
  });
  expect(JSON.parse(page).sources[0].columns).toMatchObject([
    { name: 'id', need: 'value' },
    { name: 'n', need: 'value', value: expect.stringMatching(/A number.*At most 4 characters/) },
    { name: 'when', need: 'column' },
  ]);
});
