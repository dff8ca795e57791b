// Where a rule's finding stands, and which other cells the rule read.
import type { Finding, Severity } from '../../../domain/run/finding.ts';
import type { Assertion, Frame } from '../../contract/expressions/index.ts';
import type { AssertRule } from '../../contract/model/index.ts';
import { type Dataset, type FieldCell, findingAt, locate, relatedPlaces, shownValue } from '../records/index.ts';
import { columnOf, recordsOf } from './inputs.ts';

/** A sum over a long list is not marked cell by cell. */
const MOST_LINKED_CELLS = 20;

export interface Placer {
  /** The rule's readers, made to note the cells that they read in records linked to the one under judgement. */
  watch(readers: Frame['inputs']): Frame['inputs'];
  /** To be called before each record is judged. */
  reset(): void;
  /** Without a record, the finding is about the rule's entity or the delivery as a whole. */
  findingOf(severity: Severity, message: string, record?: number): Finding;
}

/** A finding stands at the field that `at` names, or else at the first that the rule reads from the record. */
export function placer(
  { name: rule, at }: AssertRule,
  { subject, ownFields, inputs }: Assertion,
  dataset: Dataset,
): Placer {
  // Most records pass, so a cell that is read is noted as two numbers, and becomes an object only for a finding.
  const notedInputs = new Int32Array(MOST_LINKED_CELLS);
  const notedRecords = new Int32Array(MOST_LINKED_CELLS);
  let noted = 0;
  const linkedFields = inputs.map((input) =>
    'linked' in input && input.linked
      ? { records: recordsOf(dataset, input.entity.name), field: input.field.name }
      : undefined,
  );
  const watch: Placer['watch'] = (readers) =>
    readers.map((read, input) => {
      if (!linkedFields[input]) return read;
      return (record) => {
        if (noted < MOST_LINKED_CELLS) {
          notedInputs[noted] = input;
          notedRecords[noted++] = record;
        }
        return read(record);
      };
    });
  const reset = () => {
    noted = 0;
  };
  const ofWhole: Placer['findingOf'] = (severity, message) => ({
    stage: 'checked',
    rule,
    severity,
    message,
    ...(subject && { entity: subject.name }),
  });
  if (!subject) return { watch, reset, findingOf: ofWhole };

  const records = recordsOf(dataset, subject.name);
  const field = subject.fields.find(({ name }) => name === at) ?? ownFields[0];
  const column = field && columnOf(records, field);
  const findingOf: Placer['findingOf'] = (severity, message, record) => {
    if (record === undefined) return ofWhole(severity, message);
    const place = locate(dataset, records, record, field?.name);
    const cells: FieldCell[] = ownFields.map(({ name }) => ({ records, record, field: name }));
    for (let cell = 0; cell < noted; cell++) {
      const linked = linkedFields[notedInputs[cell]!]!;
      cells.push({ records: linked.records, record: notedRecords[cell]!, field: linked.field });
    }
    const value = column && shownValue(dataset.terms, column, record);
    return findingAt(place, { rule, severity, message, value, related: relatedPlaces(place, cells) });
  };
  return { watch, reset, findingOf };
}
