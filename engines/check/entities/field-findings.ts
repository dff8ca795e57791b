// Results of the entity shapes as findings, one for each cause.

import { memoized } from '../../../domain/memoized.ts';
import type { Report } from '../../../domain/run/finding.ts';
import { SH } from '../../rdf/graph/index.ts';
import type { Result } from '../../rdf/shacl/index.ts';
import {
  type CellOrigin,
  type FieldColumn,
  findingAt,
  locate,
  partOf,
  recordOf,
  shownValue,
} from '../records/index.ts';
import { type Checking, isUnreadable } from './checking.ts';
import { fieldSuggester, fieldWording } from './field-words.ts';
import type { FieldShape } from './shapes.ts';
import { clipped } from './words.ts';

/** The contract's word for each constraint that a field compiles to. */
const KEYWORDS = new Map(
  Object.entries({
    MinCount: 'required',
    Datatype: 'type',
    NodeKind: 'type',
    Class: 'references',
    Pattern: 'pattern',
    In: 'enum',
    MinInclusive: 'min',
    MaxInclusive: 'max',
    MinLength: 'min_length',
    MaxLength: 'max_length',
  }).map(([component, keyword]) => [`${SH}${component}ConstraintComponent`, keyword]),
);

export function fieldReporter(checking: Checking, shapes: FieldShape[], report: Report): (result: Result) => void {
  const ambiguous = new Set<CellOrigin>();
  const byNode = new Map(
    shapes.map((shape) => [
      checking.dataset.terms.iri(shape.iri),
      memoized((component: string) => constraintReporter(checking, shape, component, ambiguous, report)),
    ]),
  );
  return (result) => byNode.get(result.shape)!(result.component)(result);
}

/** Reports the results of one constraint of one field, and works out beforehand what they all share. */
function constraintReporter(
  checking: Checking,
  { entity, field, aspect }: FieldShape,
  component: string,
  ambiguous: Set<CellOrigin>,
  report: Report,
): (result: Result) => void {
  const { dataset } = checking;
  const records = dataset.entities.find((each) => each.entity === entity.name)!;
  const column = records.fields[entity.fields.indexOf(field)]!;
  const keyword = aspect === 'field' || aspect === 'value' ? (KEYWORDS.get(component) ?? 'single') : aspect;
  const rule = keyword === 'key' ? `${entity.name}.key` : `${entity.name}.${field.name}.${keyword}`;
  const severity = keyword === 'key' ? 'error' : field.severity;
  const catalog = keyword === 'catalog' ? field.catalog : undefined;
  const [messageOf, suggest] = [
    fieldWording(checking, records, field, keyword),
    fieldSuggester(checking, field, keyword),
  ];
  return (result) => {
    const record = recordOf(records, result.focus);
    const term = column.values[record]!;
    // A value of the wrong type fails every other test too, and so does whatever is worked out from it.
    const hasWrongType = keyword !== 'key' && isUnreadable(dataset, term);
    if (hasWrongType && keyword !== 'type') return;
    const { cells } = partOf(records, record);
    const origin = Object.hasOwn(cells, field.name) ? cells[field.name] : undefined;
    const isOwnCell = (other: FieldColumn) => !cells[other.name]?.derived && other.values[record] === term;
    if (hasWrongType && origin?.derived && records.fields.some(isOwnCell)) return;
    const isAmbiguous = hasWrongType && origin?.ambiguity !== undefined && origin.reasons?.[term] === undefined;
    if (isAmbiguous && ambiguous.has(origin)) return;
    if (isAmbiguous) ambiguous.add(origin);

    const place = locate(dataset, records, record, field.name);
    const value = keyword === 'key' ? place.key : shownValue(dataset.terms, column, record);
    const name = origin?.derived ? field.name : (place.column ?? field.name);
    const suggestion = value === undefined ? undefined : suggest?.(value);
    report(
      findingAt(place, {
        rule: isAmbiguous ? `${entity.name}.${field.name}.ambiguous` : rule,
        severity,
        message: isAmbiguous
          ? `${name}: ${origin.ambiguity}`
          : messageOf({ result, record, origin, place, name, value, suggestion }),
        value: value && clipped(value),
        suggestion,
        catalog,
      }),
    );
  };
}
