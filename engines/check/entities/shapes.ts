// Entity fields as plain SHACL Core. Any validator gives the same verdict with them on `graph.ttl`.

import { DATATYPES, type FieldType } from '../../base/values/index.ts';
import type { Contract, Entity, Field } from '../../contract/model/index.ts';
import { IRI_FORM, SH, segmentOf, type Terms, XSD } from '../../rdf/graph/index.ts';
import { fieldPattern } from '../../rdf/xsd/index.ts';
import { repeatProperty } from '../records/index.ts';
import { canonical, catalogKeys } from '../transform/index.ts';
import { groupShapes } from './unique-groups.ts';

/** A property shape, and what it stands for in the contract. */
export interface FieldShape {
  iri: string;
  entity: Entity;
  field: Field;
  aspect: 'field' | 'value' | 'catalog' | 'unique' | 'key';
  statements: string[];
}

/** Every escape of JSON is also one of Turtle. */
const text = (value: string) => JSON.stringify(value);

function term(lexical: string, type: FieldType): string {
  const datatype = DATATYPES[type];
  if (datatype === undefined) return `<${lexical}>`;
  return type === 'string' ? text(lexical) : `${text(lexical)}^^xsd:${datatype.slice(XSD.length)}`;
}

const oneOf = (lexicals: string[], type: FieldType) =>
  `sh:in ( ${lexicals.map((lexical) => term(canonical(lexical, type), type)).join(' ')} )`;

const shapeIri = (contract: Contract, ...names: string[]) => `${contract.base}shapes/${names.map(segmentOf).join('/')}`;

/** Shapes for one graph, whose `terms` are given, list only those keys of a catalog that the graph could hold. */
export function fieldShapes(contract: Contract, terms?: Terms): FieldShape[] {
  return contract.entities.flatMap((entity) =>
    entity.fields.flatMap((field) =>
      Object.entries(aspectsOf(contract, entity, field, terms)).flatMap(([name, statements]) => {
        const aspect = name as FieldShape['aspect'];
        const iri = shapeIri(contract, entity.name, field.name, ...(aspect === 'field' ? [] : [aspect]));
        return statements ? [{ iri, entity, field, aspect, statements }] : [];
      }),
    ),
  );
}

function aspectsOf(
  contract: Contract,
  entity: Entity,
  field: Field,
  terms: Terms | undefined,
): Record<FieldShape['aspect'], string[] | undefined> {
  const target = contract.entities.find(({ name }) => name === field.references);
  const severity = field.severity === 'warning' ? ['sh:severity sh:Warning'] : [];
  // A reference is an IRI. The value that the supplier wrote is the key of the record that it leads to.
  const keyProperty = target?.fields.find(({ name }) => name === target.key[0])?.property;
  const valuePath = target ? `sh:path ( <${field.property}> <${keyProperty}> )` : `sh:path <${field.property}>`;
  const limits = limitsOf(field);
  const datatype = target ? undefined : DATATYPES[field.type];
  const own = [
    `sh:path <${field.property}>`,
    `sh:name ${text(field.name)}`,
    ...(field.description ? [`sh:description ${text(field.description)}`] : []),
    ...(field.required ? ['sh:minCount 1'] : []),
    'sh:maxCount 1',
    datatype ? `sh:datatype xsd:${datatype.slice(XSD.length)}` : 'sh:nodeKind sh:IRI',
    ...(target ? [`sh:class <${target.class}>`] : limits),
  ];
  const isOnlyKey = entity.key.length === 1 && entity.key[0] === field.name;
  const repeatsNone = (name?: string) => [`sh:path <${repeatProperty(name)}>`, 'sh:maxCount 0'];
  return {
    field: [...own, ...severity],
    value: target && limits.length > 0 ? [valuePath, ...limits, ...severity] : undefined,
    catalog: field.catalog === undefined ? undefined : [valuePath, ...catalogTest(contract, field, terms), ...severity],
    unique: field.unique && !isOnlyKey ? [...repeatsNone(field.name), ...severity] : undefined,
    key: entity.key[0] === field.name ? repeatsNone() : undefined,
  };
}

function limitsOf({ type, pattern, min, max, min_length, max_length, enum: allowed }: Field): string[] {
  return [
    pattern !== undefined && `sh:pattern ${text(fieldPattern(pattern))}`,
    allowed !== undefined && oneOf(allowed, type),
    min !== undefined && `sh:minInclusive ${term(min, type)}`,
    max !== undefined && `sh:maxInclusive ${term(max, type)}`,
    min_length !== undefined && `sh:minLength ${min_length}`,
    max_length !== undefined && `sh:maxLength ${max_length}`,
  ].filter((statement) => statement !== false);
}

function catalogTest(contract: Contract, { catalog, type }: Field, terms: Terms | undefined): string[] {
  const keys = catalogKeys(contract, catalog!, type, 'term');
  const listed = terms ? keysAmong(terms, keys, type) : [...keys];
  return [oneOf(listed, type), `sh:message ${text(`must be in the catalog ${catalog}`)}`];
}

/** It goes through the shorter of the two. */
function keysAmong(terms: Terms, keys: ReturnType<typeof catalogKeys>, type: FieldType): string[] {
  const datatype = DATATYPES[type];
  const form = datatype === undefined ? IRI_FORM : terms.literalForm(datatype);
  if (keys.size < terms.size) return [...keys].filter((key) => terms.pool.find(key, form) !== 0);
  const found: string[] = [];
  for (let term = 1; term < terms.size; term++)
    if (terms.pool.tag(term) === form && keys.has(terms.text(term))) found.push(terms.text(term));
  return found;
}

export function entityShapes(contract: Contract, shapes = fieldShapes(contract)): string {
  const described = (iri: string, statements: string[]) => `<${iri}>\n  ${statements.join(' ;\n  ')} .\n`;
  const entities = contract.entities.flatMap((entity) => {
    const own = [...shapes, ...groupShapes(contract)].filter((shape) => shape.entity === entity);
    const head = [
      'a sh:NodeShape',
      `sh:targetClass <${entity.class}>`,
      ...own.map(({ iri }) => `sh:property <${iri}>`),
    ];
    return [
      described(shapeIri(contract, entity.name), head),
      ...own.map(({ iri, statements }) => described(iri, statements)),
    ];
  });
  return [`@prefix sh: <${SH}> .\n@prefix xsd: <${XSD}> .\n`, ...entities].join('\n');
}
