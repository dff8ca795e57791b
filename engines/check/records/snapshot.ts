// The snapshot carries a dataset from one stage to the next, so that `graph.ttl` is never parsed back.
import type { ByteSource } from '../../base/bytes/index.ts';
import { BlockFile, type Blocks, encodeBlocks } from '../../base/compact/index.ts';
import { type Form, Terms } from '../../rdf/graph/index.ts';
import type { Dataset, FieldColumn, Input, Inputs, Part, Records, SpreadInput } from './dataset.ts';

/** A dataset with the name of a block in place of each array. */
export interface SnapshotMeta {
  forms: Form[];
  /** The `tables` of each joined source that has several. */
  spread?: SpreadInput['tables'][];
  entities: StoredRecords[];
}

export interface StoredRecords extends Omit<Records, 'nodes' | 'fields' | 'repeats' | 'parts'> {
  count: number;
  nodes: string;
  fields: StoredColumn[];
  repeats: StoredColumn[];
  parts: (Omit<Part, 'inputs'> & { inputs: StoredInput[] })[];
}

type StoredInput = (Omit<Input, 'rows'> | { tables: number; which: string }) & { rows: string };

type StoredColumn = Omit<FieldColumn, 'values'> & { values: string };

export const TERMS_BLOCK = 'terms';

export function encodeSnapshot({ terms, entities }: Dataset): Iterable<Uint8Array> {
  const blocks: Blocks = terms.pool.toBlocks(TERMS_BLOCK);
  let count = 0;
  const store = (array: Int32Array) => {
    const name = `array${count++}`;
    blocks[name] = array;
    return name;
  };
  const storeColumn = (column: FieldColumn) => ({ ...column, values: store(column.values) });
  const spread: SpreadInput['tables'][] = [];
  const storeInput = (input: Input | SpreadInput): StoredInput => {
    if (!('which' in input)) return { ...input, rows: store(input.rows) };
    if (!spread.includes(input.tables)) spread.push(input.tables);
    return { tables: spread.indexOf(input.tables), which: store(input.which), rows: store(input.rows) };
  };
  const stored = entities.map((records) => ({
    ...records,
    count: records.nodes.length,
    nodes: store(records.nodes),
    fields: records.fields.map(storeColumn),
    repeats: records.repeats.map(storeColumn),
    parts: records.parts.map((part) => ({
      ...part,
      inputs: part.inputs.map(storeInput),
    })),
  }));
  return encodeBlocks({ forms: terms.forms, entities: stored, spread } satisfies SnapshotMeta, blocks);
}

export function loadSnapshot(content: ByteSource): Dataset {
  return BlockFile.read(content, (file: BlockFile<SnapshotMeta>) => ({
    terms: new Terms(file.pool(TERMS_BLOCK), file.meta.forms),
    entities: file.meta.entities.map((records) => recordsIn(file, records, 0, records.count)),
  }));
}

/** The records from `start` up to `end`, renumbered from 0. Only their part of each array is read. */
export function recordsIn(file: BlockFile<SnapshotMeta>, stored: StoredRecords, start: number, end: number): Records {
  const { count: _count, ...records } = stored;
  const readColumn = (column: StoredColumn) => ({ ...column, values: file.ints(column.values, start, end) });
  return {
    ...records,
    nodes: file.ints(records.nodes, start, end),
    fields: records.fields.map(readColumn),
    repeats: records.repeats.map(readColumn),
    parts: records.parts
      .filter((part) => part.first < end && part.first + part.count > start)
      .map((part) => {
        const from = Math.max(start - part.first, 0);
        const to = Math.min(end - part.first, part.count);
        const inputs = part.inputs.map((input) => {
          const rows = file.ints(input.rows, from, to);
          if (!('which' in input)) return { ...input, rows };
          return { tables: file.meta.spread![input.tables]!, which: file.ints(input.which, from, to), rows };
        }) as Inputs;
        return { ...part, first: part.first + from - start, count: to - from, inputs };
      }),
  };
}
