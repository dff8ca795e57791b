// DuckDB cuts the median of decimals to their places, so that of 0.01 and 0.02 is 0.01. Given floating-point numbers it
// answers as it does for integers, and as `avg` does. So the query's syntax tree is changed to pass it those.
import { type Connection, literal, rowsOf } from './database.ts';
import { nodesOf, type Syntax } from './guard.ts';

/** The aggregates whose answer may lie between two values. `percentile_cont` is parsed as `quantile_cont`. */
export const INTERPOLATING = ['median', 'quantile_cont', 'mad'];

const FLOATING = 'floating_if_number';

/** The parser knows no types, so it is the choice between these two forms that leaves a date as it is. */
export const FLOATING_MACRO = `CREATE MACRO ${FLOATING}(value) AS value, (value DOUBLE) AS value`;

const FLOATING_CALL = {
  class: 'FUNCTION',
  type: 'FUNCTION',
  function_name: FLOATING,
  qualified_name: { path: [FLOATING] },
  order_bys: { type: 'ORDER_MODIFIER', orders: [] },
};

/** The query with such aggregates changed, or undefined if it has none. It changes `statement`. */
export async function withFloatingMedians(connection: Connection, statement: Syntax): Promise<string | undefined> {
  const operands = nodesOf(statement).flatMap((call) => {
    if (!INTERPOLATING.includes(call.function_name?.toLowerCase() ?? '')) return [];
    // WITHIN GROUP has the values in its ORDER BY.
    const isWithinGroup = call.function_name!.toLowerCase() === 'quantile_cont' && call.arguments?.length === 1;
    return (isWithinGroup ? call.order_bys?.orders : call.arguments)?.[0] ?? [];
  });
  if (operands.length === 0) return undefined;
  for (const operand of operands) {
    operand.expression = { ...FLOATING_CALL, arguments: [{ expression: operand.expression }] };
  }
  const tree = JSON.stringify({ statements: [statement] });
  return String((await rowsOf(connection, `SELECT json_deserialize_sql(${literal(tree)})`))[0]![0]);
}
