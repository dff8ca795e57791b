import { IntList } from '../../base/compact/index.ts';
import { type InputTable, type Part, tableAt, tableKey } from './dataset.ts';

/** Tells whether a row of a table went into any of these parts' records. */
export function rowsUsedIn(parts: Part[]): (table: InputTable, row: number) => boolean {
  const lists = new Map<string, IntList>();
  const listByTable = new Map<InputTable, IntList>();
  function listOf(table: InputTable): IntList {
    if (!listByTable.has(table)) {
      const key = tableKey(table);
      if (!lists.has(key)) lists.set(key, new IntList());
      listByTable.set(table, lists.get(key)!);
    }
    return listByTable.get(table)!;
  }
  for (const input of parts.flatMap(({ inputs }) => inputs)) {
    for (let at = 0; at < input.rows.length; at++) listOf(tableAt(input, at)).push(input.rows[at]!);
  }
  const sets = new Map<string, Set<number>>();
  return (table, row) => {
    const key = tableKey(table);
    if (!sets.has(key)) sets.set(key, new Set(lists.get(key)?.toArray()));
    return sets.get(key)!.has(row);
  };
}
