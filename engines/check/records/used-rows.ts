import { memoized } from '../../../domain/memoized.ts';
import { IntList } from '../../base/compact/index.ts';
import { type InputTable, type Part, tableAt, tableKey } from './dataset.ts';

/** Tells whether a row of a table went into any of these parts' records. */
export function rowsUsedIn(parts: Part[]): (table: InputTable, row: number) => boolean {
  const listByKey = memoized((_key: string) => new IntList());
  const listOf = memoized((table: InputTable) => listByKey(tableKey(table)));
  for (const input of parts.flatMap(({ inputs }) => inputs)) {
    for (let at = 0; at < input.rows.length; at++) listOf(tableAt(input, at)).push(input.rows[at]!);
  }
  const setByKey = memoized((key: string) => new Set(listByKey(key).toArray()));
  return (table, row) => setByKey(tableKey(table)).has(row);
}
