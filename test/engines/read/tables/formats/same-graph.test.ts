import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { sheetJs } from '../../../../../engines/read/tables/binary/library.ts';
import { readCatalog } from '../../../../../engines/read/tables/index.ts';
import { checkDelivery } from '../../../../support/check.ts';
import { fixture } from './support.ts';

const fields = { sku: {}, name: {}, qty: { type: 'integer' }, price: { type: 'decimal' }, day: { type: 'date' } };
const contract = {
  sources: { items: { type: 'table' } },
  entities: { Item: { key: ['sku'], fields } },
  transformers: { items: { from: 'items', to: 'Item' } },
};
const CSV =
  'sku,name,qty,price,day\n0042,Café ☕ & <co>,4,19.9,2026-03-01\nA2,"two\nlines",6,-1200.5,2024-02-29\nA3,,1200,1.234,1999-12-31\n';
const XML = `<?xml version="1.0"?><items>
  <item sku="0042"><name>Café ☕ &amp; <![CDATA[<co>]]></name><qty>4</qty><price>19.9</price><day>2026-03-01</day></item>
  <item sku="A2"><name>two&#10;lines</name><qty>6</qty><price>-1200.5</price><day>2024-02-29</day></item>
  <item sku="A3"><qty>1200</qty><price>1.234</price><day>1999-12-31</day></item></items>`;

const savedAs = (bookType) =>
  sheetJs().write(sheetJs().read(fixture('items.xlsx'), { cellNF: true }), { bookType, type: 'buffer' });

const FORMS = {
  ...Object.fromEntries(
    ['xlsx', 'xls', 'ods', 'fods', 'html', 'parquet'].map((extension) => [
      extension,
      () => fixture(`items.${extension}`),
    ]),
  ),
  xlsb: () => savedAs('xlsb'),
  'XML Spreadsheet': () => savedAs('xlml'),
  xml: () => XML,
  gzip: () => gzipSync(CSV),
  'xls in gzip': () => gzipSync(fixture('items.xls')),
};

const findingsOf = ({ read }) =>
  read('findings.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function graphOf(content) {
  const result = await checkDelivery(contract, { 'items.dat': content });
  expect(findingsOf(result)).toEqual([]);
  const graph = readdirSync(result.out, { recursive: true }).find(
    (name) => /^[^/]*\.(?:ttl|nt)$/.test(name) && /graph|data|translated/.test(name),
  );
  return result.read(graph);
}

describe.each(Object.keys(FORMS))('one table as %s', (form) => {
  it('gives the graph of its CSV, whatever the file is called', async () => {
    const expected = await graphOf(CSV);
    expect(expected).toContain('1999-12-31');
    expect(await graphOf(FORMS[form]())).toBe(expected);
  });

  it('is blocked or still whole, wherever it is cut off', async () => {
    const [bytes, expected] = [Buffer.from(FORMS[form]()), await graphOf(CSV)];
    for (const share of [0.3, 0.6, 0.8, 0.9, 0.99]) {
      const result = await checkDelivery(contract, { 'items.dat': bytes.subarray(0, share * bytes.length) });
      if (!findingsOf(result).some(({ severity }) => severity === 'error'))
        expect(result.read('graph.ttl')).toBe(expected);
    }
  });

  it('serves as a catalog', async () => {
    const { columns } = await readCatalog(Buffer.from(FORMS[form]()), 'items.dat', () => {}, ['sku']);
    expect(columns.find(({ name }) => name === 'sku').values.text(1)).toBe('0042');
  });
});

it.each([
  ['51-legacy-xls', []],
  ['52-html-fragment-as-xls', []],
  ['53-mhtml-as-xls', [/web archive/]],
  ['54-parquet', []],
  ['55-winmail-dat', [/winmail\.dat.*Ask the sender/]],
])('%s', async (name, messages) => {
  const folder = join('test/fixtures/cases', name);
  const file = readdirSync(folder).find((each) => each !== 'contract.yaml');
  const own = parse(readFileSync(join(folder, 'contract.yaml'), 'utf8'));
  const result = await checkDelivery(own, { [file]: readFileSync(join(folder, file)) });
  expect(findingsOf(result).map(({ message }) => message)).toEqual(messages.map((each) => expect.stringMatching(each)));
});
