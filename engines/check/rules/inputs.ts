// Serves what a rule asks of the delivery, straight from the dataset's columns.

import { DELIVERY_FIELDS, type Input, type List, parserFor } from '../../contract/expressions/index.ts';
import type { Field } from '../../contract/model/index.ts';
import { NONE } from '../../rdf/graph/index.ts';
import { type Dataset, type FieldColumn, type Records, shownValue } from '../records/index.ts';
import { type Reader, referenceReader, referrers, valueReader } from './readers.ts';

export const recordsOf = ({ entities }: Dataset, name: string): Records =>
  entities.find(({ entity }) => entity === name)!;

export const columnOf = ({ fields }: Records, field: Field): FieldColumn =>
  fields.find(({ name }) => name === field.name)!;

/** What rules may read from beyond the delivery. Each part is absent where it is not known. */
export interface Surroundings {
  delivery?: Partial<Record<keyof typeof DELIVERY_FIELDS, string>>;
  /** In the present contract's types, and with only those of its entities and fields that the delivery had. */
  previous?: Dataset;
}

export function isAvailable(input: Input, { delivery, previous }: Surroundings): boolean {
  if (input.kind === 'delivery') return delivery?.[input.name] !== undefined;
  if (!input.entity.isPrevious) return true;
  const delivered = (name: string) => previous?.entities.find(({ entity, omitted }) => entity === name && !omitted);
  const records = delivered(input.entity.name);
  if (!records || !('field' in input)) return records !== undefined;
  const column = records.fields.find(({ name, omitted }) => name === input.field.name && !omitted);
  const follows = input.kind === 'value' || input.kind === 'inverse' ? input.field.references : undefined;
  return column !== undefined && (follows === undefined || delivered(follows) !== undefined);
}

export function readerFor(input: Input, own: Dataset, surroundings: Surroundings): Reader {
  if (!isAvailable(input, surroundings)) return () => undefined;
  if (input.kind === 'delivery') {
    const value = parserFor(DELIVERY_FIELDS[input.name])(surroundings.delivery![input.name]!);
    return () => value;
  }
  const dataset = input.entity.isPrevious ? surroundings.previous! : own;
  const records = recordsOf(dataset, input.entity.name);
  if (!('field' in input)) {
    const list: List = { length: records.nodes.length, at: (record) => record };
    return input.kind === 'records' ? () => list : () => !records.omitted;
  }
  const { field } = input;
  const column = columnOf(records, field);
  const { values } = column;
  if (input.kind === 'filled') return (record) => values[record] !== NONE;
  if (input.kind === 'text') return (record) => shownValue(dataset.terms, column, record) ?? null;
  const target = field.references ? recordsOf(dataset, field.references) : undefined;
  if (input.kind === 'inverse') return referrers(column, target!);
  // Validation reports a required value that is missing, and one cause gives one finding.
  const empty = field.required && field.severity === 'error' ? undefined : null;
  return target ? referenceReader(column, target, empty) : valueReader(column, dataset.terms, field.type, empty);
}
