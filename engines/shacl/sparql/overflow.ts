// oxigraph gives an error for arithmetic that overflows, which a FILTER reads as false, and it has no way to raise one.
// So a query that computes is run again with stand-ins for such results. Its verdict holds only if they change nothing.
import type { AggregateExpression, Expression, OperationExpression, SelectQuery } from 'sparqljs';
import { double, operation } from './exact.ts';

export const OVERFLOW =
  'a sum or product has more digits than SPARQL can compute with, so the query gives no verdict. An assert rule is exact at any size';

const isArithmetic = (part: object): part is OperationExpression | AggregateExpression =>
  ('operator' in part && /^([-+*/]|uminus)$/i.test(String(part.operator))) ||
  ('aggregation' in part && /^(sum|avg)$/.test(String(part.aggregation)));

/** Stand-ins are computed in floating point. Nudging the operands each way shows a verdict that hangs on rounding. */
const NUDGES = [0, 1e-12, -1e-12];

/** A number if it is finite, or else an error. */
const finite = (number: Expression) =>
  operation('if', operation('<', operation('abs', number), double('INF')), number, operation('abs', double('none')));

/** The query with each kind of stand-in, or nothing if it does no arithmetic. */
export function withStandIns(query: SelectQuery): SelectQuery[] {
  let computes = false;
  const queries = NUDGES.map((nudge) => {
    let operands = 0;
    const approximate = (part: Expression): Expression => {
      if (!isArithmetic(part)) return operation('*', double(String(1 + nudge * Math.sqrt(++operands))), replaced(part));
      if (part.type === 'aggregate') return { ...part, expression: approximate(part.expression as Expression) };
      return { ...part, args: (part.args as Expression[]).map(approximate) };
    };
    const replaced = <Part>(part: Part): Part => {
      if (typeof part !== 'object' || part === null || 'termType' in part) return part;
      if (Array.isArray(part)) return part.map(replaced) as Part;
      if (!isArithmetic(part))
        return Object.fromEntries(Object.entries(part).map(([key, child]) => [key, replaced(child)])) as Part;
      computes = true;
      // A division by zero is infinite in floating point, and stays the error that it is.
      return operation('coalesce', part, finite(approximate(part))) as Part;
    };
    return replaced(query);
  });
  return computes ? queries : [];
}
