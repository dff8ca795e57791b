// A contract after loading: checked whole, with defaults filled in and prefixed names expanded.
import type { ReadOptions, SourceSlot } from '../../../domain/files/files.ts';
import type { Unpivot } from '../../../domain/profile/profile.ts';
import type { PeriodSettings } from '../../../domain/programme/period.ts';
import type { Severity } from '../../../domain/run/finding.ts';
import type { ScopedKey } from '../../../domain/run/stage-work.ts';
import type { Table } from '../../base/table/index.ts';
import type { FieldType } from '../../base/values/index.ts';

export interface Contract {
  name: string;
  title?: string;
  description?: string;
  /** The SHA-256 of `contract.yaml` and the files that it names. */
  version: string;
  /** Starts every IRI that Waybill mints. */
  base: string;
  prefixes: Record<string, string>;
  sources: Source[];
  /** Globs on the names of files that need no source. */
  ignore: string[];
  catalogs: Catalog[];
  entities: Entity[];
  transformers: Transformer[];
  rules: Rule[];
  shapes: TurtleFile[];
  ontology: TurtleFile[];
  signoff: 'manual' | 'four-eyes' | 'auto';
  /** Milliseconds from submission. */
  due?: number;
  period?: PeriodSettings;
  /** The keys that reach beyond one delivery, if any do. */
  scoped_keys?: ScopedKey[];
  dispatch: string[];
}

/** What a process that reads no catalog may know of a contract. */
export type ContractOutline = Omit<Contract, 'catalogs'>;

export type Source = TableSource | DocumentSource;

export interface TableSource extends SourceSlot, ReadOptions {
  type: 'table';
  description?: string;
  header_rows: number;
  /** With no header: the name of each column in turn. Without it, `columns` gives their order. */
  positions?: string[];
  unpivot?: Unpivot;
  missing: string[];
  min_rows: number;
  /** Headers and sheet names that are known to go unread. */
  ignore: string[];
  /** The columns that transformers read. */
  columns: SourceColumn[];
}

export interface DocumentSource extends SourceSlot, Pick<ReadOptions, 'encoding' | 'decimal' | 'date_format'> {
  type: 'document';
  description?: string;
  instructions?: string;
  min_records: number;
  /** With 1, all that a document gives is one record. */
  max_records?: number;
  /** What the model extracts for each record. */
  columns: SourceColumn[];
  /** The columns that identify a record, or none. */
  key: string[];
}

/** A column that every document source has without the model: the name of the file that a record was read from. */
export const FILE_COLUMN = '_file';

export interface SourceColumn {
  name: string;
  /** Its other headers: those of the fields that take it. */
  aliases?: string[];
  /** A table without this column cannot be read. */
  required: boolean;
  /** The type of the field that takes this column as it is; otherwise `string`. Expressions see this type. */
  type: FieldType;
  /** The field that takes this column as it is. */
  field?: Field;
  /** A field of an entity's key takes it. */
  key?: boolean;
}

export interface Catalog {
  name: string;
  file: string;
  /** Of the file, and of the settings that it is read with if it has any. */
  sha256: string;
  /** The column that identifies an entry. */
  key: string;
  description?: string;
  /** The settings that its file is read with. */
  options: ReadOptions;
  table: Table;
}

export interface Entity {
  name: string;
  /** An absolute IRI. */
  class: string;
  key: string[];
  /** Among which deliveries a key is accepted only once. Absent where that holds within each delivery alone. */
  key_scope?: 'supplier' | 'contract';
  /** Groups of fields in which no two records may agree throughout. Empty agrees with empty. */
  unique: string[][];
  fields: Field[];
  description?: string;
}

export interface Field {
  name: string;
  /** Other headers of its column. */
  aliases?: string[];
  /** For a reference, the type of the key that it refers to. */
  type: FieldType;
  /** An absolute IRI. */
  property: string;
  required: boolean;
  unique: boolean;
  severity: Severity;
  /** Must match the whole value. */
  pattern?: string;
  /** `enum`, `min` and `max` are XSD lexical forms of the field's type, exact to the digit. */
  enum?: string[];
  min?: string;
  max?: string;
  min_length?: number;
  max_length?: number;
  catalog?: string;
  /** Of an integer or a decimal, as the contract writes it: a code such as `GBP` or a sign such as `£`. */
  currency?: string;
  /** A good value, as a supplier would write it. */
  example?: string;
  /** An entity whose key is one field. */
  references?: string;
  inverse?: string;
  description?: string;
  /** In a document, the value is the model's judgement and need not be readable from its quote. */
  infer?: boolean;
}

export interface Transformer {
  name: string;
  from: string;
  to: string;
  joins: Join[];
  where?: string;
  /** Where each field's value comes from. A field that is not listed stays empty. */
  map: Record<string, Mapping>;
}

/** Gives each row the one row of another source that agrees on the `on` columns, or empty cells. */
export interface Join {
  source: string;
  on: { left: ColumnRef; right: string }[];
}

export interface ColumnRef {
  source: string;
  column: string;
}

export type Mapping =
  | ({ kind: 'column' } & ColumnRef)
  | ({ kind: 'lookup'; catalog: string; result: string } & ColumnRef)
  /** An XSD lexical form of the field's type. */
  | { kind: 'value'; value: string }
  | { kind: 'expr'; expr: string };

export type Rule = AssertRule | ShapesRule;

export interface AssertRule {
  kind: 'assert';
  name: string;
  severity: Severity;
  assert: string;
  for?: string;
  /** The field of `for` at whose cell a finding stands. */
  at?: string;
  /** What its condition or its message reads from beyond the delivery, if anything. */
  reads?: Surrounding[];
  message?: string;
  tolerance?: Tolerance;
  description?: string;
}

export type Surrounding = 'supplier' | 'period' | 'previous';

export interface ShapesRule {
  kind: 'shapes';
  name: string;
  /** Where it is given, it overrides the shapes' own severities. */
  severity?: Severity;
  shapes: TurtleFile;
  message?: string;
  tolerance?: Tolerance;
  description?: string;
}

/** How many records may fail a rule: a number, or a share of those checked as an exact decimal from 0 to 100. */
export type Tolerance = { count: number } | { percent: string };

export interface TurtleFile {
  path: string;
  text: string;
}
