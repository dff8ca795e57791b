import { join } from 'node:path';
import { writeCsv } from '../workloads/workload.ts';
import { type GrowthFault, writeContract } from './fault.ts';

const SHAPES = `@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix : <http://example.org/ns#> .
:Shape sh:targetSubjectsOf :parent ;
  sh:property [ sh:path ( :parent [ sh:inversePath :parent ] ) ; sh:minCount 2 ; sh:class :Item ; sh:disjoint :parent ;
    sh:node :Shape ; sh:qualifiedValueShape [ sh:path :rank ; sh:hasValue 2 ] ; sh:qualifiedMaxCount 1 ] ,
  [ sh:path ( :parent [ sh:inversePath :parent ] :rank ) ; sh:minInclusive 0 ; sh:lessThan :ceiling ] ,
  [ sh:path [ sh:zeroOrMorePath ( :parent [ sh:inversePath :parent ] ) ] ; sh:nodeKind sh:IRI ] .
`;

/** Items under two parents, each of which is held against all its siblings. */
export const siblings: GrowthFault = {
  name: 'SHACL paths to siblings',
  size: 10_000,
  unit: 'rows',
  write(folder, count) {
    const items = join(folder, 'items.csv');
    const rows = Array.from({ length: count }, (_, row) => [
      `I${row}`,
      row < 2 ? '' : `I${row % 2}`,
      `${row}`,
      `${count + row}`,
    ]);
    writeCsv(items, ['id', 'parent', 'rank', 'ceiling'], rows);
    const fields = { id: {}, parent: { references: 'Item' }, rank: { type: 'integer' }, ceiling: { type: 'integer' } };
    const contract = {
      sources: { items: { type: 'table' } },
      entities: { Item: { key: ['id'], fields } },
      transformers: { items: { from: 'items', to: 'Item' } },
      shapes: ['shapes.ttl'],
    };
    return [writeContract(folder, contract, { 'shapes.ttl': SHAPES }), items];
  },
};
