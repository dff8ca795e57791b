import type { TextPool } from '../../base/compact/index.ts';
import type { Column, Table } from '../../base/table/index.ts';
import { DATATYPES, type FieldType, readColumn } from '../../base/values/index.ts';
import type { Contract, Field } from '../../contract/model/index.ts';
import { isPlainSegment } from '../../rdf/graph/index.ts';
import { valueKey } from '../../rdf/xsd/index.ts';
import type { CellOrigin } from '../records/index.ts';

/** One value for each row of a frame, coded, so that work on a value is done once however often it occurs. */
export interface Cells {
  /** 0 is the empty cell. */
  codes: Int32Array;
  /** One more than the highest code. */
  size: number;
  /** The value as the supplier wrote it. */
  raw(code: number): string;
  /** Its XSD lexical form, or undefined if it is not of the type. */
  read(code: number): string | undefined;
  reason(code: number): string | undefined;
  origin?: CellOrigin;
  /** Set where the codes are entries of a pool. */
  values?: TextPool;
  /** True only for a cell that reads as its entry of `values`. */
  isVerbatim?(code: number): boolean;
}

export const noCells = (count: number): Cells => ({
  codes: new Int32Array(count),
  size: 1,
  raw: () => '',
  read: () => undefined,
  reason: () => undefined,
});

export function columnCells(
  { codes, values }: Pick<Column, 'codes' | 'values'>,
  type: FieldType,
  spelling: Table['spelling'],
): Cells & { ambiguity?: string } {
  const reading = readColumn(values, type, spelling);
  return {
    codes,
    size: values.size,
    raw: (code) => values.text(code),
    read: (code) => reading.read(code),
    reason: (code) => reading.reason(code),
    ambiguity: reading.ambiguity,
    values,
    isVerbatim: reading.isVerbatim,
  };
}

export function catalogCells(contract: Contract, name: string, column: string | undefined, type: FieldType): Cells {
  const { table, key } = contract.catalogs.find((catalog) => catalog.name === name)!;
  return columnCells(table.columns.find((each) => each.name === (column ?? key))!, type, table.spelling);
}

const SPELLED_MANY_WAYS = new Set<FieldType>(['decimal', 'datetime', 'time', 'duration']);

export const hasSpellings = (type: FieldType) => SPELLED_MANY_WAYS.has(type);

/** What equal values share however they are spelled, such as one instant in two zones. */
export const valueIdentity = (lexical: string, type: FieldType) =>
  hasSpellings(type) ? valueKey(lexical, DATATYPES[type]!) : lexical;

export function cellIdentity(cells: Cells, code: number, type: FieldType): string {
  const lexical = cells.read(code);
  return lexical === undefined ? cells.raw(code) : valueIdentity(lexical, type);
}

/** The one spelling of a decimal, under which equal values are equal terms. A time keeps the zone that it was given in. */
export function canonical(lexical: string, type: FieldType): string {
  if (type !== 'decimal' || !lexical.includes('.')) return lexical;
  let end = lexical.length;
  while (lexical[end - 1] === '0') end--;
  const shortest = lexical.slice(0, lexical[end - 1] === '.' ? end - 1 : end);
  return shortest === '-0' ? '0' : shortest;
}

/** Whether a cell's own bytes are the segment of an IRI that names it. */
export const isOwnSegment = (cells: Cells, code: number, type: FieldType) =>
  type !== 'decimal' && cells.isVerbatim?.(code) === true && isPlainSegment(cells.values!, code);

/** Whether a field's values are compared as terms. Other decimals keep the scale that they were given in. */
export const isCompared = (field: Field, key: string[]) =>
  key.includes(field.name) || [field.enum, field.catalog, field.references].some(Boolean);
