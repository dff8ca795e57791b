// Runs the conformance cases of CEL's specification, which come as protobuf's JSON, through Waybill's evaluator.
import { tests } from '@bufbuild/cel-spec/testdata/conformance.js';
import Big from 'big.js';
import { newFrame } from '../../engines/contract/expressions/code.ts';
import { compileSyntax, filled } from '../../engines/contract/expressions/compile.ts';
import { ExpressionError } from '../../engines/contract/expressions/error.ts';
import { SCALARS } from '../../engines/contract/expressions/scalars.ts';
import { parseExpression } from '../../engines/contract/expressions/syntax.ts';

/** Each has its `name` as `file/section/case`. */
export const CASES = tests.suites.flatMap((file) =>
  (file.suites ?? []).flatMap((section) =>
    (section.tests ?? []).map(({ original }) => ({
      ...original,
      file: file.name,
      name: `${file.name}/${section.name}/${original.name}`,
    })),
  ),
);

/** A value of the specification, written as an expression. Equal values are written alike. */
function written(value) {
  const [[kind, content]] = Object.entries(value);
  if (kind === 'nullValue') return 'null';
  if (kind === 'boolValue' || kind === 'stringValue') return JSON.stringify(content);
  if (kind === 'int64Value' || (kind === 'doubleValue' && typeof content === 'number')) return Big(content).toFixed();
  if (kind === 'listValue') return `[${(content.values ?? []).map(written)}]`;
  if (kind !== 'mapValue') return `unknown(${JSON.stringify(kind)})`;
  return `{${(content.entries ?? []).map(({ key, value }) => `${written(key)}:${written(value)}`).sort()}}`;
}

function shown(value, type) {
  if (value === null || value === undefined) return String(value);
  if (type.kind === 'list') return `[${Array.from({ length: value.length }, (_, at) => shown(value.at(at), type.of))}]`;
  if (type.kind === 'map')
    return `{${[...value].map(([key, item]) => `${JSON.stringify(key)}:${shown(item, type.of)}`).sort()}}`;
  return type === 'string' ? JSON.stringify(value) : SCALARS[type].format(value);
}

function compiled(text, bindings = {}) {
  const resolve = (path, reading) => {
    const bound = bindings[path.join('.')];
    if (!bound && path.length === 1) throw new ExpressionError(`There is no variable ${path[0]}`);
    const code = bound && compiled(written(bound.value));
    return code && reading === 'filled' ? filled(code) : code;
  };
  return compileSyntax(parseExpression(text), { resolve, plainEquality: true });
}

/**
 * What the specification expects, and what Waybill gives. A contract that is refused and a rule with no result are
 * both an `error`, and `refused` has its words.
 */
export function outcomeOf({ expr, bindings, value = { boolValue: true }, evalError }) {
  const expected = evalError ? 'error' : written(value);
  try {
    const { run, type } = compiled(expr, bindings);
    return { expected, given: shown(run(newFrame(1e6)), type) };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return { expected, given: 'error', refused: error.message };
  }
}
