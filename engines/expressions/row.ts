// The expressions of transformers, whose variables are the columns of a row.
import type { ColumnRef, Contract, Transformer } from '../contract/index.ts';
import type { FieldType } from '../values/index.ts';
import { bitOf, type Code, newFrame, type Scope } from './code.ts';
import { compileSyntax } from './compile.ts';
import { ExpressionError, LimitError } from './error.ts';
import { isScalar, parserFor, SCALARS } from './scalars.ts';
import { parseExpression } from './syntax.ts';
import { nameOf, type Scalar, scalarOf } from './types.ts';

export interface RowExpression {
  /** Each is to be read as its `type`. A column may be listed twice, with two types. */
  columns: (ColumnRef & { type: FieldType })[];
  type: Scalar | 'null';
  /**
   * Takes a lexical form or null for each of `columns`. Gives a lexical form, a boolean, or null where the result is
   * empty or rests on an empty operand. Throws an `ExpressionError` where there is no result.
   */
  evaluate(lexicals: (string | null)[]): string | boolean | null;
}

const STEPS_PER_ROW = 1e6;

export function compileRowExpression(text: string, contract: Contract, transformer: Transformer): RowExpression {
  const columns: RowExpression['columns'] = [];
  let row: (string | null)[] = [];
  const scope: Scope = {
    plainEquality: true,
    resolve(path, reading, asType): Code {
      const ref = columnRef(path.join('.'), transformer);
      const source = contract.sources.find(({ name }) => name === ref.source)!;
      const declared = source.columns.find(({ name }) => name === ref.column)?.type ?? 'string';
      // `decimal(price)` reads the cell as a decimal field would, with the file's own spelling of numbers.
      const converted = declared === 'string' && asType && isScalar(asType) ? asType : declared;
      const type = reading === 'filled' ? 'string' : converted;
      let at = columns.findIndex(
        (each) => each.source === ref.source && each.column === ref.column && each.type === type,
      );
      if (at < 0) at = columns.push({ ...ref, type }) - 1;
      const parse = parserFor(type);
      const run = reading === 'filled' ? () => row[at] !== null : () => (row[at] === null ? null : parse(row[at]!));
      return { type: reading === 'filled' ? 'boolean' : scalarOf(type), needs: bitOf(0), run, parts: [], stored: true };
    },
  };
  const { type, run } = compileSyntax(parseExpression(text), scope);
  if (typeof type !== 'string')
    throw new ExpressionError(`The result must be one value, and this is a ${nameOf(type)}`);
  const frame = newFrame(0);
  return {
    columns,
    type,
    evaluate(lexicals) {
      row = lexicals;
      frame.steps = STEPS_PER_ROW;
      try {
        const value = run(frame) ?? null;
        return value === null || typeof value === 'boolean' ? value : SCALARS[type as Scalar].format(value);
      } catch (error) {
        throw error instanceof LimitError || error instanceof RangeError ? new ExpressionError(error.message) : error;
      }
    },
  };
}

/** `SOURCE.column` names a column of a source in the join. Any other dot is part of the name, as in a JSON path. */
export function columnRef(name: string, { from, joins }: Transformer): ColumnRef {
  const sources = joins.length > 0 ? [from, ...joins.map((join) => join.source)] : [];
  const source = sources.find((each) => name.startsWith(`${each}.`));
  return source ? { source, column: name.slice(source.length + 1) } : { source: from, column: name };
}
