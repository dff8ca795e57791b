// Results of the entity shapes, in a supplier's words.
import type { Finding, Place, Report } from '../../domain/finding.ts';
import { NONE, SH } from '../graph/index.ts';
import {
  type CellOrigin,
  type Dataset,
  locate,
  partOf,
  placeOf,
  type Records,
  recordOf,
  repeatProperty,
  shownValue,
} from '../records/index.ts';
import { describeResult, type Result } from '../shacl/index.ts';
import { suggester } from '../suggest/index.ts';
import { type Checking, isUnreadable } from './checking.ts';
import type { FieldShape } from './shapes.ts';
import { clipped, stated } from './words.ts';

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

/** Beyond this many records, no near miss is looked for among their keys. */
const MOST_KEYS_SEARCHED = 2000;

export function fieldReporter({ dataset }: Checking, shapes: FieldShape[], report: Report): (result: Result) => void {
  const { terms } = dataset;
  const byNode = new Map(shapes.map((shape) => [terms.iri(shape.iri), shape]));
  const ambiguous = new Set<CellOrigin>();
  const danglingWords = danglingWording(dataset);
  return (result) => {
    const shape = byNode.get(result.shape)!;
    const { entity, field, aspect } = shape;
    const records = dataset.entities.find((each) => each.entity === entity.name)!;
    const record = recordOf(records, result.focus);
    const column = records.fields[entity.fields.indexOf(field)]!;
    const keyword = aspect === 'field' || aspect === 'value' ? KEYWORDS.get(result.component) : aspect;
    const term = column.values[record]!;
    // A value of the wrong type fails every other test too, for the same cause.
    if (isUnreadable(dataset, term) && keyword !== 'type' && keyword !== 'key') return;

    const { cells } = partOf(records, record);
    const origin = Object.hasOwn(cells, field.name) ? cells[field.name] : undefined;
    const { entity: _entity, key, node, ...place } = locate(dataset, records, record, field.name);
    const name = origin?.derived ? field.name : (place.column ?? field.name);
    const value = keyword === 'key' ? key : shownValue(terms, column, record);
    const finding = (message: string, more: Partial<Finding> = {}) =>
      report({
        stage: 'checked',
        rule: keyword === 'key' ? `${entity.name}.key` : `${entity.name}.${field.name}.${keyword ?? 'single'}`,
        severity: keyword === 'key' ? 'error' : field.severity,
        message,
        ...place,
        value: value && clipped(value),
        entity: entity.name,
        key,
        node,
        ...more,
      });
    const is = stated(name, value, field.type !== 'string' && keyword !== 'type');

    switch (keyword) {
      case 'required':
        return finding(
          `${name} ${place.row === undefined ? 'has no value that the document backs' : 'is empty'}; it is required`,
        );
      case 'key': {
        const what = entity.key.length > 1 ? stated(`The key (${entity.key.join(', ')})`, key, false) : is;
        return finding(`${what}, as ${whereFirst(records, record, repeatProperty(), place)}; it must be unique`);
      }
      case 'unique':
        return finding(
          `${is}, as ${whereFirst(records, record, repeatProperty(field.name), place)}; it must be unique`,
        );
      case 'references':
        return finding(`${is}; ${danglingWords(field.references!, value!)}`);
      case 'pattern':
        return finding(`${is}; it must match ${field.pattern}`);
      case 'catalog':
        return finding(`${is}; it must be in the catalog ${field.catalog}${result.constraint.remark?.(result) ?? ''}`, {
          catalog: field.catalog,
        });
      case 'type': {
        if (
          origin?.derived &&
          records.fields.some((other) => !cells[other.name]?.derived && other.values[record] === term)
        )
          return;
        const reason = origin?.reasons?.[term];
        if (origin?.ambiguity === undefined || reason !== undefined) {
          const wanted = field.references
            ? `must be a ${field.type} key of ${field.references}`
            : describeResult(result);
          return finding(`${is}; it ${wanted}${reason ? `, but ${reason}` : ''}`);
        }
        if (ambiguous.has(origin)) return;
        ambiguous.add(origin);
        return finding(`${name}: ${origin.ambiguity}`, { rule: `${entity.name}.${field.name}.ambiguous` });
      }
      default:
        return finding(`${is}; it ${describeResult(result)}`);
    }
  };
}

function whereFirst(records: Records, record: number, property: string, later: Place): string {
  const first = recordOf(records, records.repeats.find((each) => each.property === property)!.values[record]!);
  const { file, sheet, row } = placeOf(partOf(records, first), first);
  const within = row === undefined ? 'an earlier record' : `row ${row}`;
  return file === later.file && sheet === later.sheet ? `in ${within}` : `in ${within} of ${sheet ?? file}`;
}

function danglingWording({ terms, entities }: Dataset): (entity: string, value: string) => string {
  const suggesters = new Map<string, ReturnType<typeof suggester>>();
  return (entity, value) => {
    const { omitted, nodes, fields, key } = entities.find((each) => each.entity === entity)!;
    if (omitted) return `it must name a ${entity}, and this delivery has no file that holds any`;
    if (!suggesters.has(entity)) {
      const keys = nodes.length > MOST_KEYS_SEARCHED ? [] : [...fields.find(({ name }) => name === key[0])!.values];
      suggesters.set(
        entity,
        suggester(
          keys.filter((term) => term !== NONE).map((term) => terms.text(term)),
          200_000,
        ),
      );
    }
    const meant = suggesters.get(entity)!(value);
    return `no ${entity} in this delivery has that ${key[0]}${meant ? `; did you mean ${meant}?` : ''}`;
  };
}
