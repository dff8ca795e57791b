import type { Contract, Mapping, Rule } from '../../../contract/model/index.ts';
import { requirementsOf } from '../../../output/workbooks/index.ts';

/** A contract for people to read, without the content of its catalogs. */
export function describeContract(contract: Contract) {
  const { description, sources, catalogs, entities, transformers, rules, shapes, ontology } = contract;
  return {
    description,
    requirements: requirementsOf(contract),
    sources: sources.map((source) => ({
      name: source.name,
      type: source.type,
      required: source.required,
      match: source.match,
      sheet: source.sheet,
      description: source.description,
      encoding: source.encoding,
      delimiter: source.type === 'table' ? source.delimiter : undefined,
      decimal: source.decimal,
      date_format: source.date_format,
      min_rows: source.type === 'table' ? source.min_rows : undefined,
      instructions: source.type === 'document' ? source.instructions : undefined,
      columns: source.columns.map(({ name, type, required }) => ({ name, type, required })),
    })),
    catalogs: catalogs.map(({ name, file, key, description, table }) => ({
      name,
      file,
      key,
      description,
      entries: table.rows.length,
    })),
    entities,
    transformers: transformers.map(({ name, from, to, joins, where, map }) => ({
      name,
      from,
      to,
      where,
      joins: joins.map(({ source }) => source),
      map: Object.entries(map).map(([field, mapping]) => ({ field, from: inWords(mapping, from) })),
    })),
    rules: rules.map(describeRule),
    shapes: shapes.map(({ path }) => path),
    ontology: ontology.map(({ path }) => path),
  };
}

function describeRule(rule: Rule) {
  const { name, severity, message } = rule;
  const test = rule.kind === 'assert' ? { for: rule.for, assert: rule.assert } : { shapes: rule.shapes.path };
  return { name, severity, message, ...test };
}

function inWords(mapping: Mapping, ownSource: string): string {
  if (mapping.kind === 'value') return `always ${mapping.value}`;
  if (mapping.kind === 'expr') return mapping.expr;
  const column = mapping.source === ownSource ? mapping.column : `${mapping.source}.${mapping.column}`;
  return mapping.kind === 'column' ? column : `${mapping.catalog}.${mapping.result}, looked up by ${column}`;
}
