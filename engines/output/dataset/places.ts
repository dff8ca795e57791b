// Where CASE, coalesce, UNION or a list sets a DECIMAL(38, …) beside a number with more places, no type holds both, and
// DuckDB rounds the second without a word. Every sum is that wide. The rounding is a cast in the query's plan.
import { UsageError } from '../../../domain/errors.ts';
import { type Connection, literal, rowsOf } from './database.ts';
import { nodesOf, type Syntax } from './guard.ts';
import { INTERPOLATING } from './medians.ts';
import { type OpenTable, viewOf } from './scan.ts';

const WIDEST = 38;

interface Type {
  id: string;
  type_info?: { width: number; scale: number };
}

interface Step {
  type?: unknown;
  query_location?: number;
  qname?: { path: string[] };
  return_type?: Type;
  arguments?: Type[];
  children?: Step[];
  value?: { value?: unknown };
}

/** DuckDB cannot write out a plan that reads files, so empty tables of the same types stand in for the dataset's. */
async function planOf(connection: Connection, sql: string, tables: OpenTable[]): Promise<Step> {
  await connection.run(['BEGIN', ...tables.map((table) => viewOf({ ...table, paths: [] }))].join(';\n'));
  try {
    return JSON.parse(String((await rowsOf(connection, `SELECT json_serialize_plan(${literal(sql)})`))[0]![0]));
  } finally {
    await connection.run('ROLLBACK');
  }
}

/** `statement` is the query as it was parsed, in which the casts that its writer asked for are. */
export async function checkPlaces(connection: Connection, sql: string, tables: OpenTable[], statement: Syntax) {
  const casts = nodesOf(statement).filter(({ type }) => type === 'OPERATOR_CAST');
  const asked = new Set(casts.map((cast) => cast.query_location));
  for (const step of nodesOf(await planOf(connection, sql, tables))) {
    // The usual ways to ask for a median have been given floating-point numbers. This finds others, like `list_median`.
    const called = step.qname?.path.at(-1) ?? '';
    if (INTERPOLATING.includes(called) && step.arguments?.[0]?.id === 'DECIMAL')
      throw new UsageError(`Written this way, ${called} would drop decimal places. Cast its values to DOUBLE first.`);
    const [operand] = step.children ?? [];
    // A cast that DuckDB adds has the location of its operand, which may be one that was asked for.
    const isAsked = asked.has(step.query_location) && operand?.query_location !== step.query_location;
    if (step.type !== 'OPERATOR_CAST' || isAsked) continue;
    const [from, to] = [step.arguments?.[0], step.return_type].map((type) => type?.id === 'DECIMAL' && type.type_info);
    if (!from || !to || to.width < WIDEST || to.scale >= from.scale) continue;
    const constant = operand?.value?.value;
    if (Number.isSafeInteger(constant) && (constant as number) % 10 ** (from.scale - to.scale) === 0) continue;
    throw new UsageError(
      `This query would round a number with ${from.scale} decimal places to ${to.scale}, those of the sum or other wide number that it is set beside. Cast that one first, as in sum(amount)::DECIMAL(${WIDEST}, ${from.scale}).`,
    );
  }
}
