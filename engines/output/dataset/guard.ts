// What users' SQL may say. DuckDB's own settings keep it from every other file, but would let it overwrite the
// dataset's: by a COPY, which can hide in a WITH, or by a table function such as `enable_logging`. So the syntax tree
// that DuckDB's parser makes of it is held to lists.
import { UsageError } from '../../../domain/errors.ts';
import type { Connection } from './database.ts';

const READING_NODES = ['SELECT_NODE', 'SET_OPERATION_NODE', 'RECURSIVE_CTE_NODE', 'CTE_NODE'];
const TABLE_FUNCTIONS = ['range', 'generate_series', 'unnest', 'json_each', 'json_tree'];
const CATALOG_TABLES = ['information_schema.tables', 'information_schema.columns'];

/** These tell of the server, or take further SQL. */
const REFUSED_FUNCTIONS = ['current_setting', 'getenv', 'json_serialize_plan', 'pg_get_viewdef', 'write_log'];

const ONLY_SELECT = 'Only a SELECT can be run: the dataset is read-only.';

export interface Syntax {
  type?: unknown;
  query_location?: number;
  function_name?: string;
  function?: Syntax;
  arguments?: { expression: Syntax }[];
  order_bys?: { orders?: { expression: Syntax }[] };
  table_name?: string;
  qualified_name?: { path: string[] };
  cte_map?: { map?: { key: string }[] };
}

/** Gives its syntax tree. */
export async function checkQuery(connection: Connection, sql: string, tables: string[]): Promise<Syntax> {
  if (sql.includes('\0')) throw new UsageError('The SQL holds a NUL character.');
  const parse = 'SELECT json_serialize_sql($1::VARCHAR, skip_default := true, skip_empty := true, skip_null := true)';
  const parsed = JSON.parse(String((await connection.runAndReadAll(parse, [sql])).getRows()[0]![0]));
  if (parsed.error_type === 'parser') throw new UsageError(`The SQL cannot be read: ${parsed.error_message}.`);
  if (parsed.error) {
    throw new UsageError(
      /\bpivot\b/i.test(sql) ? `${ONLY_SELECT} A PIVOT must list its columns with IN.` : ONLY_SELECT,
    );
  }
  if (parsed.statements.length !== 1) throw new UsageError('Give exactly one SELECT.');

  const nodes = nodesOf<Syntax>(parsed.statements);
  const defined = nodes.flatMap(({ cte_map }) => cte_map?.map?.map(({ key }) => key) ?? []);
  const known = new Set([...tables, ...defined, ...CATALOG_TABLES].map((name) => name.toLowerCase()));
  for (const node of nodes) {
    const { type, function_name: called } = node;
    if (typeof type === 'string' && type.endsWith('_NODE') && !READING_NODES.includes(type)) {
      throw new UsageError(ONLY_SELECT);
    }
    if (called !== undefined && REFUSED_FUNCTIONS.includes(called.toLowerCase())) throw refusedFunction(called);
    if (type === 'TABLE_FUNCTION') {
      const name = node.function?.function_name ?? '';
      if (!TABLE_FUNCTIONS.includes(name.toLowerCase())) throw refusedFunction(name);
    }
    if (type === 'BASE_TABLE') {
      const name = node.qualified_name!.path.join('.');
      if (known.has(name.toLowerCase().replace(/^(memory\.)?(main\.)?/, ''))) continue;
      throw new UsageError(`There is no table ${name}. The dataset has ${tables.join(', ')}.`);
    }
  }
  return parsed.statements[0];
}

const refusedFunction = (name: string) =>
  new UsageError(`The function ${name} cannot be used. A query reads the dataset's tables and nothing else.`);

export function nodesOf<Node extends object>(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    for (const child of Object.values(node)) if (typeof child === 'object' && child !== null) nodes.push(child);
  }
  return nodes;
}
