// The form of `contract.yaml`. The loader hands every scalar over as it is written, so that `0.10`, `007` and
// twenty-digit integers stay exact. Each scalar's `meta` therefore tells editors which YAML types may be written.
import * as z from 'zod';
import { EVERY } from '../../../domain/programme/period.ts';
import { DATATYPES, type FieldType } from '../../base/values/index.ts';

const text = z.string().meta({ type: ['string', 'number', 'boolean'] });
const filled = z.string().min(1, 'must not be empty');
const columnName = filled.meta({ type: ['string', 'number'] });
const flag = z
  .string()
  .regex(/^(true|false)$/i, 'must be true or false')
  .meta({ type: 'boolean', pattern: undefined })
  .transform((written) => written.toLowerCase() === 'true');
const count = z
  .string()
  .regex(/^\d{1,9}$/, 'must be a whole number, 0 or more')
  .meta({ type: 'integer', minimum: 0, pattern: undefined })
  .transform(Number);
const severity = z.enum(['error', 'warning']);

const optional = <Schema extends z.ZodType>(schema: Schema, description: string) =>
  schema.optional().describe(description);
const named = <Schema extends z.ZodType>(schema: Schema, description: string) =>
  z.record(z.string(), schema).nullish().describe(description);
/** A list, which may be written as its only item. */
const list = (item: z.ZodString) =>
  z.union([z.array(item), item]).transform((items) => (Array.isArray(items) ? items : [items]));

const source = z.strictObject({
  type: optional(z.enum(['table', 'document']), 'A table is read directly, a document by the model. Default: table.'),
  description: optional(text, 'What the source holds.'),
  required: optional(flag, 'Whether a delivery must have this source. Default: true.'),
  match: optional(filled, "A glob on file names. Default: names that start with the source's name."),
  sheet: optional(columnName, 'Tables: the sheet of a workbook to read.'),
  header_rows: optional(count, 'Tables: how many rows the header takes, or 0 if there is none. Default: 1.'),
  columns: optional(z.array(columnName), "Tables with no header: each column's name in turn. Default: the fields."),
  unpivot: optional(
    z.strictObject({
      names_to: columnName.describe("The column that takes each cell's header, such as month."),
      values_to: columnName.describe('The column that takes the cell.'),
      headers: optional(list(columnName), 'The headers in question. Default: those that name periods.'),
    }),
    'Tables: turns a column for each month into a row for each filled cell.',
  ),
  delimiter: optional(filled, 'Tables: the character between the cells of a CSV file.'),
  encoding: optional(filled, 'The encoding of text files, such as windows-1252. Default: UTF-8.'),
  decimal: optional(z.enum(['.', ',']), 'The decimal separator.'),
  date_format: optional(filled, 'How dates are written, such as DD/MM/YYYY.'),
  missing: optional(list(text), 'Tables: texts that stand for an empty cell, such as NA.'),
  min_rows: optional(count, 'Tables: the fewest rows that a file may have. Default: 1.'),
  ignore: optional(list(columnName), 'Tables: headers and sheet names that are known to go unread.'),
  instructions: optional(text, 'Documents: what the model should know about them.'),
  min_records: optional(count, 'Documents: the fewest records that a file may yield. Default: 1.'),
  max_records: optional(
    count,
    'Documents: the most records that a file may yield. With 1, all its values make one record.',
  ),
});

const catalog = z.strictObject({
  file: filled.describe("A table in the contract's folder."),
  key: columnName.describe('The column that identifies an entry.'),
  description: optional(text, 'What the catalog lists.'),
  ...source.pick({ sheet: true, delimiter: true, encoding: true, decimal: true, date_format: true }).shape,
});

const field = z.strictObject({
  type: optional(z.enum(Object.keys(DATATYPES) as FieldType[]), 'Default: string.'),
  aliases: optional(list(columnName), "Other headers of the field's column, for every supplier."),
  required: optional(flag, 'Whether the field must have a value. Default: false; key fields always must.'),
  unique: optional(flag, 'No two records may have the same value.'),
  pattern: optional(text, 'A regular expression that the whole value must match.'),
  enum: optional(z.array(text).min(1, 'must list at least one value'), 'The allowed values.'),
  min: optional(text, 'The lowest allowed value.'),
  max: optional(text, 'The highest allowed value.'),
  min_length: optional(count, 'The fewest characters.'),
  max_length: optional(count, 'The most characters.'),
  catalog: optional(filled, 'The value must be a key of this catalog.'),
  currency: optional(filled, 'For an amount: the currency that is expected, such as GBP or £.'),
  example: optional(text, 'A good value, which messages show in place of the pattern.'),
  references: optional(filled, 'The value must be the key of a record of this entity.'),
  inverse: optional(filled, 'With references: the name under which rules see the records that refer to a record.'),
  property: optional(filled, "The field's RDF property, as an IRI or a prefixed name."),
  description: optional(text, 'What the field means. Suppliers and the model both read it.'),
  severity: optional(severity, 'The severity of a breach of these constraints. Default: error.'),
  infer: optional(flag, "In a document, the value is the model's judgement and need not stand in its quote."),
});

const entity = z.strictObject({
  class: optional(filled, "The entity's RDF class, as an IRI or a prefixed name."),
  description: optional(text, 'What a record stands for.'),
  key: optional(list(columnName), 'The fields that identify a record. Without a key, each row is its own record.'),
  key_scope: optional(
    z.enum(['delivery', 'supplier', 'contract']),
    "Where a key may occur only once: in a delivery, in all of a supplier's, or in all. Default: delivery.",
  ),
  unique: optional(
    z.array(z.union([z.array(columnName), columnName])),
    'Groups of fields, such as [[a, b, c]]. No two records may agree in a whole group. Parts may be empty.',
  ),
  fields: named(field.nullable(), 'The fields, by name.'),
});

const mapping = z.strictObject({
  column: optional(columnName, 'The column to take; SOURCE.COLUMN for a joined source.'),
  lookup: optional(filled, "CATALOG.COLUMN: take that column of the entry whose key is the column's value."),
  expr: optional(text, "A CEL expression over the source's columns."),
  value: optional(text, 'The same value for every record.'),
});

const transformer = z.strictObject({
  from: filled.describe('The source whose rows become records.'),
  to: filled.describe('The entity to fill.'),
  description: optional(text, 'What the transformer is for.'),
  join: named(
    z.union([columnName, z.array(columnName), z.record(z.string(), columnName)]),
    'Other sources, each with the columns that must agree: a name, a list of names, or { own column: their column }.',
  ),
  where: optional(text, 'A CEL condition. Only rows that meet it become records.'),
  map: named(
    z.union([columnName, mapping]).nullable(),
    'By field: a column name, { expr }, { value }, { column, lookup }, or null to leave the field empty.',
  ),
});

const rule = z.strictObject({
  for: optional(filled, 'The entity whose records are checked one by one. Without it, the whole delivery is.'),
  assert: optional(text, 'A CEL condition that must hold.'),
  at: optional(columnName, 'With for: the field at whose cell a finding stands. Default: the first that is read.'),
  shapes: optional(filled, 'In place of assert: a SHACL file to run on the reasoned graph.'),
  message: optional(text, 'What a supplier reads when the rule fails. {total} shows a value.'),
  severity: optional(severity, 'An error blocks the delivery and a warning does not. Default: error.'),
  tolerance: optional(columnName, 'How many records may fail with only a warning, such as 10 or 1%.'),
  description: optional(text, 'Why the rule exists.'),
});

const period = z.strictObject({
  every: z.enum(EVERY).describe('How often each supplier delivers.'),
  due: optional(columnName, "How long after a period's end its delivery is due, such as 10d. Default: 0d."),
  zone: optional(filled, 'The time zone of periods and deadlines, such as Europe/London. Default: UTC.'),
  year_starts: optional(count, 'The month, from 1 to 12, in which the year and its first quarter begin. Default: 1.'),
  field: optional(filled, 'ENTITY.FIELD: the date that places a record in a period.'),
  cumulative: optional(
    z
      .string()
      .regex(/^(true|false|year)$/i, 'must be true, false or year')
      .meta({ type: ['boolean', 'string'], enum: [true, false, 'year'], pattern: undefined }),
    'Whether each delivery restates all before it, or with year all of that year. Default: false.',
  ),
});

export const contractSchema = z
  .strictObject({
    name: filled.describe('The name under which the contract is pushed and deliveries are submitted.'),
    title: optional(text, 'The name that people see.'),
    description: optional(text, 'What the deliveries are about.'),
    base: optional(filled, 'Starts every IRI that Waybill mints. Default: urn:waybill:NAME/'),
    prefixes: named(filled, 'Namespaces for prefixed names in class and property.'),
    sources: named(source.nullable(), 'The files of a delivery.'),
    ignore: optional(list(filled), 'Globs on the names of files that need no source.'),
    catalogs: named(catalog, 'Reference tables that come with the contract.'),
    entities: named(entity, 'The kinds of record, with their fields and constraints.'),
    transformers: named(transformer, 'How sources become records.'),
    rules: named(rule, 'Business rules.'),
    shapes: optional(list(filled), 'Turtle files with more SHACL shapes for entity validation.'),
    ontology: optional(list(filled), 'Turtle files with RDFS and OWL axioms.'),
    signoff: optional(z.enum(['manual', 'four-eyes', 'auto']), 'Who signs a delivery off. Default: manual.'),
    due: optional(filled, 'How long after submission a delivery should be exported, such as 3d, 36h or P2W.'),
    period: optional(period, 'The periods that deliveries are for. A supplier has one delivery for each.'),
    dispatch: optional(list(filled), 'The targets that get the event, by the names that the operator gave them.'),
  })
  .meta({ title: 'Waybill contract' });

export type Written = z.output<typeof contractSchema>;
export type WrittenField = z.output<typeof field>;
export type WrittenMapping = z.output<typeof mapping>;
export type WrittenSource = z.output<typeof source>;
export type WrittenTransformer = z.output<typeof transformer>;

/** For editors, as JSON text. */
export function contractJsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(contractSchema, { io: 'input', target: 'draft-7' }), null, 2)}\n`;
}
