// An entity's `unique` groups, as SHACL and as findings.
import type { Finding } from '../../../domain/run/finding.ts';
import { shortened } from '../../../domain/words.ts';
import type { Contract, Entity } from '../../contract/model/index.ts';
import { segmentOf } from '../../rdf/graph/index.ts';
import {
  type Dataset,
  findingAt,
  groupRepeatProperty,
  locate,
  recordOf,
  relatedPlaces,
  shownValue,
} from '../records/index.ts';
import { whereFirst } from './field-words.ts';

export interface GroupShape {
  iri: string;
  entity: Entity;
  group: string[];
  statements: string[];
}

const MAX_SHOWN_LENGTH = 80;

export const groupShapes = ({ base, entities }: Contract): GroupShape[] =>
  entities.flatMap((entity) =>
    entity.unique.map((group) => ({
      iri: `${base}shapes/${segmentOf(entity.name)}/${group.map(segmentOf).join(',')}/unique-group`,
      entity,
      group,
      statements: [`sh:path <${groupRepeatProperty(group)}>`, 'sh:maxCount 0'],
    })),
  );

/** The finding for the record `node`, which agrees with an earlier one in the whole group. */
export function groupFinding(dataset: Dataset, { entity, group }: GroupShape, node: number): Finding {
  const records = dataset.entities.find((each) => each.entity === entity.name)!;
  const record = recordOf(records, node);
  const place = locate(dataset, records, record, group[0]);
  const first = whereFirst(records, record, place, groupRepeatProperty(group));
  const shown = (name: string) => {
    const value = shownValue(dataset.terms, records.fields.find((field) => field.name === name)!, record);
    return value === undefined ? '(empty)' : shortened(value, MAX_SHOWN_LENGTH);
  };
  const value = group.map(shown).join(', ');
  const cells = group.map((field) => ({ records, record, field }));
  return findingAt(place, {
    rule: `${entity.name}.${group.join('+')}.unique`,
    severity: 'error',
    message: `(${group.join(', ')}) is "${value}", as in ${first}; the combination must be unique`,
    value,
    related: relatedPlaces(place, cells),
  });
}
