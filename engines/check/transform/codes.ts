// A supplier's own codes. They are replaced before any transformer sees a table, so keys, joins and references agree.

import { groupBy } from '../../../domain/group-by.ts';
import { normalized } from '../../../domain/normalize.ts';
import type { Code } from '../../../domain/profile/profile.ts';
import type { Column, Table } from '../../base/table/index.ts';
import { CELL, type FieldType, readingsOf } from '../../base/values/index.ts';
import type { ColumnRef, Contract, ContractOutline, Entity, Field } from '../../contract/model/index.ts';
import { type CatalogKeys, catalogKeys } from './catalog-keys.ts';
import { canonical } from './cells.ts';

/** The list that a column's values must be on, and the field under which a profile keeps its codes. */
export interface CodeList extends Pick<Code, 'entity' | 'field'> {
  of: Pick<Field, 'enum' | 'catalog' | 'type'>;
}

export interface Replacement extends Code {
  column: string;
  count: number;
}

/** By column. A reference has the list of the key that it names, and the two sides of a join have each other's. */
export function codeListsOf({ transformers, entities }: ContractOutline, source: string): Map<string, CodeList[]> {
  const entityNamed = (name: string) => entities.find((each) => each.name === name)!;
  function listsOf(entity: Entity, field: Field, seen: Field[] = []): CodeList[] {
    const target = field.references === undefined ? undefined : entityNamed(field.references);
    const key = target?.fields.find(({ name }) => name === target.key[0]);
    const inherited = key && !seen.includes(key) ? listsOf(target!, key, [...seen, field]) : [];
    const names = { entity: entity.name, field: field.name };
    if (field.enum || field.catalog) return [{ ...names, of: field }, ...inherited];
    return [...inherited, ...inherited.slice(0, 1).map(({ of }) => ({ ...names, of }))];
  }
  const direct = transformers.flatMap(({ to, map }) =>
    entityNamed(to).fields.flatMap((field): (ColumnRef & { list: CodeList })[] => {
      const mapping = Object.hasOwn(map, field.name) ? map[field.name] : undefined;
      if (mapping?.kind === 'column') return listsOf(entityNamed(to), field).map((list) => ({ ...mapping, list }));
      if (mapping?.kind !== 'lookup') return [];
      return [
        { ...mapping, list: { entity: to, field: field.name, of: { catalog: mapping.catalog, type: 'string' } } },
      ];
    }),
  );
  const across = (from: ColumnRef, to: ColumnRef) =>
    direct
      .filter((each) => each.source === from.source && each.column === from.column)
      .map(({ list }) => ({ ...to, list }));
  const joined = transformers
    .flatMap(({ joins }) => joins)
    .flatMap((join) =>
      join.on.flatMap(({ left, right: column }) => {
        const right = { source: join.source, column };
        return [...across(left, right), ...across(right, left)];
      }),
    );
  const own = [...direct, ...joined].filter((each) => each.source === source);
  return new Map(
    [...groupBy(own, ({ column }) => column)].map(([column, all]) => [column, all.map(({ list }) => list)]),
  );
}

const listsByField = new WeakMap<CodeList['of'], Set<string>>();

/** The list's codes, in their standard form. */
export function allowedCodes(contract: Contract, { of }: CodeList): Omit<CatalogKeys, 'entryOf'> {
  if (!of.enum) return catalogKeys(contract, of.catalog!, of.type, 'term');
  if (!listsByField.has(of)) listsByField.set(of, new Set(of.enum.map((code) => canonical(code, of.type))));
  return listsByField.get(of)!;
}

export const isOnList = (contract: Contract, list: CodeList, text: string): boolean =>
  readingsOf(text, list.of.type, {}).some((form) => allowedCodes(contract, list).has(canonical(form, list.of.type)));

/** By value, the codes that apply to a column. One that is itself on the list, or leads off it, never does. */
export function codesFor<Own extends Code>(contract: Contract, lists: CodeList[], codes: Own[]): Map<string, Own> {
  const applying = lists
    .toReversed()
    .flatMap((list) =>
      codes.filter(
        ({ entity, field, value, code }) =>
          entity === list.entity &&
          field === list.field &&
          isOnList(contract, list, code) &&
          !lists.some((each) => isOnList(contract, each, value)),
      ),
    );
  return new Map(applying.map((code) => [normalized(code.value.trim()), code]));
}

/** `tables` are the pieces of one file. Their pools gain the codes, and keep what they had. */
export function withCodesReplaced(contract: Contract, tables: Table[], codes: Code[]) {
  const replacements = new Map<string, Replacement>();
  if (codes.length === 0) return { tables, replacements: [] };
  const lists = [...codeListsOf(contract, tables[0]!.source)];
  const applying = new Map(lists.map(([column, own]) => [column, { own, byValue: codesFor(contract, own, codes) }]));
  const recode = (column: Column): Column => {
    const { own, byValue } = applying.get(column.name) ?? {};
    if (!own || !byValue?.size) return column;
    return replacedIn(column, byValue, own[0]!.of.type, (code, count) => {
      const key = JSON.stringify([column.name, code.value]);
      replacements.set(key, { ...code, column: column.name, count: count + (replacements.get(key)?.count ?? 0) });
    });
  };
  return {
    tables: tables.map((table) => ({ ...table, columns: table.columns.map(recode) })),
    replacements: [...replacements.values()],
  };
}

/** A struck cell or a spreadsheet's error is no code, whatever it shows. */
const TAGS = Object.values(CELL).filter((tag) => tag !== CELL.struck && tag !== CELL.error && tag !== CELL.nested);

function replacedIn(
  column: Column,
  byValue: Map<string, Code>,
  type: FieldType,
  note: (code: Code, count: number) => void,
): Column {
  const { values } = column;
  const found = [...byValue].flatMap(([value, code]) =>
    TAGS.flatMap((tag) => values.find(value, tag) || []).map((entry) => ({ entry, code })),
  );
  if (found.length === 0) return column;
  const [targets, counts] = [new Int32Array(values.size), new Int32Array(values.size)];
  for (const { entry, code } of found)
    targets[entry] = values.add(code.code, type === 'string' ? CELL.text : CELL.exact);
  const codes = column.codes.map((entry) => {
    counts[entry]!++;
    return targets[entry] || entry;
  });
  for (const { entry, code } of found) if (counts[entry]! > 0) note(code, counts[entry]!);
  return { ...column, codes };
}
