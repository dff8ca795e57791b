import type { Column, Evidence } from '../../base/table/index.ts';
import type { Terms } from '../../rdf/graph/index.ts';
import { segmentOf } from '../../rdf/graph/index.ts';

/** What the transformers made: every entity's records, by column, with where each value came from. */
export interface Dataset {
  terms: Terms;
  /** One for every entity of the contract, in its order. */
  entities: Records[];
}

export interface Records {
  entity: string;
  class: string;
  key: string[];
  /** Every transformer into this entity was skipped, because its optional source is absent. */
  omitted: boolean;
  /** Each record's IRI, in ascending order. A record with an empty or repeated key has an IRI of its own. */
  nodes: Int32Array;
  fields: FieldColumn[];
  /**
   * For the key and each unique field or group that some record repeats: the earlier record that has the same value.
   * These are triples too, so that plain SHACL can refuse them.
   */
  repeats: FieldColumn[];
  /** Consecutive runs of records, one for each file of each transformer. */
  parts: Part[];
}

export interface FieldColumn {
  name: string;
  property: string;
  /**
   * Each record's value: `NONE` if it is empty, a literal of the field's datatype, or an IRI. A reference is the IRI
   * of the record that it names, whether that exists or not. A value that is not of the field's type is kept as the
   * supplier wrote it, as a literal of datatype `UNREADABLE`.
   */
  values: Int32Array;
  /** For a reference, the entity that it refers to. */
  references?: string;
  /** Its values rest on a joined source that is optional and absent. */
  omitted?: boolean;
}

export const UNREADABLE = 'urn:waybill:unreadable';

/** The property that leads to an earlier record with the same key or, given a field, the same value in that field. */
export const repeatProperty = (field?: string) =>
  field === undefined ? 'urn:waybill:repeats' : `urn:waybill:repeats:${segmentOf(field)}`;

/** The property that leads to an earlier record that agrees in a whole group of fields. */
export const groupRepeatProperty = (group: string[]) => `urn:waybill:repeats-all:${group.map(segmentOf).join(',')}`;

export interface Part {
  transformer: string;
  first: number;
  count: number;
  /** The transformer's own table first, then those that it joins. */
  inputs: Inputs;
  /** The cell behind each field that is read from one. */
  cells: Record<string, CellOrigin>;
}

export type Inputs = [Input, ...(Input | SpreadInput)[]];

export interface InputTable {
  source: string;
  file: string;
  sheet?: string;
  evidence?: Record<string, (Evidence | null)[]>;
}

export interface Input extends InputTable {
  /** For each record of the part, its row in this table, or 0 where a join found none. */
  rows: Int32Array;
}

/** A joined source of several tables. It takes two numbers for a record, however many tables there are. */
export interface SpreadInput extends Pick<Input, 'rows'> {
  /** One list for all the parts of a transformer. */
  tables: (InputTable & { columns: Pick<Column, 'name' | 'header' | 'position'>[] })[];
  /** For each record, the position in `tables` of the one that has its row. */
  which: Int32Array;
}

/** The table in which an input has the row of the part's record at a position. */
export const tableAt = (input: Input | SpreadInput, at: number): InputTable =>
  'which' in input ? input.tables[input.which[at]!]! : input;

export const tableKey = ({ source, file, sheet }: InputTable) => JSON.stringify([source, file, sheet]);

export interface CellOrigin {
  /**
   * Positions in `inputs`, of which at most one has the record's row. In a `SpreadInput`, each table has its own header
   * and position for the column.
   */
  inputs: { input: number; column: string; header?: string; position?: number }[];
  /** The value is worked out from the cell, and is not the cell's own. */
  derived?: boolean;
  /** Why no cell of this column could be read, where the cause lies in the column as a whole. */
  ambiguity?: string;
  /** What is wrong with an unreadable value, by its term, where there is more to say than that it has another type. */
  reasons?: Record<number, string>;
}
