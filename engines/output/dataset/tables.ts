// The dataset's tables: the deliveries' parts, joined by the names of their entities and fields.
import type { BlobRef } from '../../../domain/files/files.ts';
import { groupBy } from '../../../domain/group-by.ts';
import type { ContractOutline, Entity } from '../../contract/model/index.ts';
import { resourceNames } from '../export/index.ts';
import { type ColumnType, declaredType, fieldType, joinTypes, TEXT } from './column-type.ts';
import { FILE_KEY, keyOf, type Part, type PartTable, ROW_KEY, SHEET_KEY } from './part.ts';

export interface Placed {
  session: string;
  supplier: string;
  period: string | null;
}

export interface DatasetTable {
  /** In SQL. It is the entity's name, unless another's differs from that only in case. */
  name: string;
  entity: string;
  /** In a file's name. */
  resource: string;
  description?: string;
  columns: DatasetColumn[];
  sources: (Placed & { file: BlobRef; rows: number })[];
}

export interface DatasetColumn {
  /** It is the field's name, unless that is taken. */
  name: string;
  /** Undefined for the columns that say where a row came from. */
  field?: string;
  key: string;
  type: ColumnType;
  description?: string;
}

export const [SUPPLIER_KEY, PERIOD_KEY, SESSION_KEY] = [':supplier', ':period', ':session'];

const ORIGIN_COLUMNS: DatasetColumn[] = [
  { name: '_supplier', key: SUPPLIER_KEY, type: TEXT, description: 'Who delivered it.' },
  { name: '_period', key: PERIOD_KEY, type: TEXT, description: 'The period of its delivery, if that has one.' },
  { name: '_session', key: SESSION_KEY, type: TEXT, description: 'Its delivery.' },
  { name: '_file', key: FILE_KEY, type: TEXT, description: 'The delivered file that it was read from.' },
  { name: '_sheet', key: SHEET_KEY, type: TEXT, description: 'Its sheet in that file, if that has sheets.' },
  {
    name: '_row',
    key: ROW_KEY,
    type: { kind: 'integer' },
    description: 'Its row in that file or sheet, if that is a table.',
  },
];

export const rowCount = ({ sources }: DatasetTable) => sources.reduce((sum, { rows }) => sum + rows, 0);

/** The contract's own entities and fields come first, and then those that only its older versions had. */
export function datasetTables(contract: ContractOutline, deliveries: (Placed & { part: Part })[]): DatasetTable[] {
  const delivered = groupBy(
    deliveries.flatMap(({ part, ...placed }) => part.map((table) => ({ placed, table }))),
    ({ table }) => table.entity,
  );
  const own = contract.entities.map(({ name }) => name);
  const entities = [...new Set([...own, ...[...delivered.keys()].sort()])];
  const names = distinctNames(entities);
  const resources = resourceNames(entities);
  return entities.map((entity, at) => {
    const declared = contract.entities[at];
    const parts = delivered.get(entity) ?? [];
    return {
      name: names[at]!,
      entity,
      resource: resources.get(entity)!,
      description: declared?.description,
      columns: [
        ...fieldColumns(
          declared,
          parts.map(({ table }) => table),
        ),
        ...ORIGIN_COLUMNS,
      ],
      sources: parts.flatMap(({ placed, table: { file, rows } }) => (file ? { ...placed, file, rows } : [])),
    };
  });
}

function fieldColumns(entity: Entity | undefined, tables: PartTable[]): DatasetColumn[] {
  const delivered = groupBy(
    tables.flatMap(({ fields }) => fields),
    ({ name }) => name,
  );
  const fields = [...new Set([...(entity?.fields.map(({ name }) => name) ?? []), ...delivered.keys()])];
  const names = distinctNames(
    fields,
    ORIGIN_COLUMNS.map(({ name }) => name),
  );
  return fields.map((field, at) => {
    const own = entity?.fields[at];
    const each = delivered.get(field) ?? [];
    const types = each.flatMap(({ found }) => found ?? []);
    const found = types.length > 0 ? types.reduce(joinTypes) : undefined;
    const type = own ? fieldType(declaredType(own.type), found) : (found ?? declaredType(each[0]!.declared));
    return { name: names[at]!, field, key: keyOf(field), type, description: own?.description };
  });
}

/**
 * Names that differ whatever their case. One that is taken gets a number, and never the name that another has by right.
 * `fit` makes a name with its number short enough.
 */
export function distinctNames(
  wanted: string[],
  reserved: string[] = [],
  fit = (stem: string, suffix: string) => stem + suffix,
): string[] {
  const taken = new Set(reserved);
  const take = (name: string) => (taken.has(name.toLowerCase()) ? undefined : taken.add(name.toLowerCase()) && name);
  return wanted
    .map((name) => take(fit(name, '')))
    .map((given, at) => {
      let name = given;
      for (let number = 2; name === undefined; number++) name = take(fit(wanted[at]!, `_${number}`));
      return name;
    });
}
