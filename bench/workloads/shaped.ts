// Two workloads of another shape than orders: very wide, and long unique text with many references.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { padded, peerColumns, seeded, type Workload, writeCsv } from './workload.ts';

interface Column {
  name: string;
  type: 'string' | 'integer' | 'decimal' | 'date';
  /** More of the field in the contract, and the same as SHACL. */
  field?: object;
  shacl?: string;
  references?: string;
  cell(row: number): string;
  /** A value that breaks it. */
  bad?: string;
}

/** One table of `Item`s, keyed by `id`, in which one row in a hundred has one bad cell. */
function itemsWorkload(name: string, folder: string, count: number, others: Column[]): Workload {
  const columns: Column[] = [{ name: 'id', type: 'string', cell: (row) => `I${padded(row, 8)}` }, ...others];
  const breakable = columns.filter(({ bad }) => bad !== undefined);
  const broken: number[] = [];
  function* rows() {
    for (let row = 0; row < count; row++) {
      const faulty = row % 100 === 57 ? breakable[broken.push(row + 2) % breakable.length] : undefined;
      yield columns.map((column) => (column === faulty ? column.bad! : column.cell(row)));
    }
  }
  const [path, contract, shapes] = ['items.csv', 'contract', 'shapes.ttl'].map((each) => join(folder, each)) as [
    string,
    string,
    string,
  ];
  const header = columns.map((column) => column.name);
  writeCsv(path, header, rows());

  const fields = columns.map(({ name, type, field, references }) => [
    name,
    { required: true, ...(references ? { references } : { type }), ...field },
  ]);
  mkdirSync(contract);
  writeFileSync(
    join(contract, 'contract.yaml'),
    stringify(
      {
        name: 'items',
        base: 'http://example.org/',
        sources: { items: { type: 'table' } },
        entities: { Item: { key: ['id'], fields: Object.fromEntries(fields) } },
        transformers: { items: { from: 'items', to: 'Item' } },
      },
      { aliasDuplicateObjects: false },
    ),
  );
  const properties = columns.map(({ name, type, shacl = '', references }) => {
    return `[ sh:path ex:${name} ; sh:minCount 1 ; sh:maxCount 1 ; ${references ? `sh:class ex:${references}` : `sh:datatype xsd:${type}`} ; ${shacl} ]`;
  });
  writeFileSync(
    shapes,
    `@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
    @prefix ex: <http://example.org/ns#> . ex:Shape a sh:NodeShape ; sh:targetClass ex:Item ; sh:property ${properties.join(',\n')} .\n`,
  );

  const special = columns.map(({ name, type, references }) => [
    name,
    { references, datatype: type === 'string' ? undefined : type },
  ]);
  const table = { path, class: 'Item', key: 'id', columns: peerColumns(header, Object.fromEntries(special)) };
  return {
    name: `${name}, ${count.toLocaleString('en')} rows`,
    contract,
    tables: [table],
    shapes,
    broken: { 'items.csv': broken },
  };
}

export function wideWorkload(folder: string, count: number): Workload {
  const random = seeded(2);
  const kinds: Omit<Column, 'name'>[] = [
    { type: 'integer', field: { min: 0 }, shacl: 'sh:minInclusive 0', cell: () => String(random(10_000)), bad: '-1' },
    { type: 'decimal', cell: () => `${random(1000)}.${padded(random(100), 2)}`, bad: 'none' },
    { type: 'date', cell: () => `20${10 + random(17)}-${padded(1 + random(12), 2)}-${padded(1 + random(28), 2)}` },
    {
      type: 'string',
      field: { enum: ['low', 'mid', 'high'] },
      shacl: 'sh:in ( "low" "mid" "high" )',
      cell: () => ['low', 'mid', 'high'][random(3)]!,
      bad: 'top',
    },
  ];
  return itemsWorkload(
    '200 columns',
    folder,
    count,
    Array.from({ length: 199 }, (_, index) => ({ name: `c${index}`, ...kinds[index % 4]! })),
  );
}

export function textWorkload(folder: string, count: number): Workload {
  const random = seeded(3);
  const words =
    'pallet crate, "fragile" Besançon customs weighed delayed sealed dock manifest Łódź carrier the of and'.split(' ');
  const prose = () => Array.from({ length: 40 + random(120) }, () => words[random(words.length)]).join(' ');
  const link = (name: string): Column => ({
    name,
    type: 'string',
    references: 'Item',
    cell: () => `I${padded(random(count), 8)}`,
    bad: 'nowhere',
  });
  const text: Column = {
    name: 'text',
    type: 'string',
    field: { max_length: 5000 },
    shacl: 'sh:maxLength 5000',
    cell: prose,
    bad: 'long '.repeat(2000),
  };
  return itemsWorkload('long text and references', folder, count, [
    text,
    ...['parent', 'after', 'cites', 'answers', 'replaces'].map(link),
  ]);
}
