// What the transformers ask of each source.
import {
  type ColumnRef,
  type Contract,
  FILE_COLUMN,
  type Field,
  type Source,
  type SourceColumn,
  type Transformer,
} from '../model/index.ts';
import type { Written } from './schema.ts';

const known = new WeakMap<Source, Map<string, SourceColumn>>();

/** Notes that a column is read. The first field that takes it as it is gives it its type. */
export function useColumn({ sources }: Contract, ref: ColumnRef, required: boolean, field?: Field): SourceColumn {
  const source = sources.find(({ name }) => name === ref.source)!;
  const columns = known.get(source) ?? new Map<string, SourceColumn>();
  known.set(source, columns);
  let column = columns.get(ref.column);
  if (!column) {
    column = { name: ref.column, required, type: 'string' };
    columns.set(column.name, column);
    if (source.type === 'table' || column.name !== FILE_COLUMN) source.columns.push(column);
  }
  column.required ||= required;
  if (field && !column.field) Object.assign(column, { field, type: field.type });
  return column;
}

/** Notes the columns that mappings and joins read. Those of expressions follow, since they need these types. */
export function useMappedColumns(contract: Contract, written: Written): void {
  for (const transformer of contract.transformers) {
    const entity = contract.entities.find(({ name }) => name === transformer.to)!;
    const explicit = written.transformers?.[transformer.name]?.map ?? {};
    for (const field of entity.fields) {
      const mapping = transformer.map[field.name];
      if (mapping?.kind !== 'column' && mapping?.kind !== 'lookup') continue;
      const required = field.required || Object.hasOwn(explicit, field.name);
      const column = useColumn(contract, mapping, required, mapping.kind === 'column' ? field : undefined);
      if (entity.key.includes(field.name)) column.key = true;
      if (field.aliases) column.aliases = [...new Set([...(column.aliases ?? []), ...field.aliases])];
    }
    for (const { source, on } of transformer.joins) {
      for (const { left, right } of on) {
        useColumn(contract, left, true);
        useColumn(contract, { source, column: right }, true);
      }
    }
  }
  for (const source of contract.sources) {
    if (source.type === 'document') source.key = documentKey(source, contract);
  }
}

/** A document's records have a key only if every entity that they fill agrees on it. */
function documentKey(source: Source, { transformers, entities }: Contract): string[] {
  const keyOf = ({ to, map }: Transformer) => {
    const mappings = entities.find(({ name }) => name === to)!.key.map((field) => map[field]);
    const columns = mappings.flatMap((each) =>
      each && 'column' in each && each.source === source.name ? [each.column] : [],
    );
    const whole = columns.length + mappings.filter((each) => each?.kind === 'value').length === mappings.length;
    // Within one document, the file's name tells no records apart.
    return whole ? columns.filter((column) => column !== FILE_COLUMN) : [];
  };
  const [first = [], ...others] = transformers.filter(({ from }) => from === source.name).map(keyOf);
  return others.every((key) => key.join('\n') === first.join('\n')) ? first : [];
}
