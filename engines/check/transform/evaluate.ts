// `where` and `{ expr }`: expressions over a frame's rows.

import { normalized } from '../../../domain/normalize.ts';
import { IntList, TextPool } from '../../base/compact/index.ts';
import { CELL } from '../../base/values/index.ts';
import { compileRowExpression, ExpressionError } from '../../contract/expressions/index.ts';
import type { Field } from '../../contract/model/index.ts';
import { type Cells, columnCells, noCells } from './cells.ts';
import { type Frame, isTaken, keepRows, reporter } from './frame.ts';
import { type OperandCells, RowCursor } from './operands.ts';

type Outcome =
  | { kind: 'value'; value: string | boolean | null }
  /** An operand is not of its type. The field that takes that cell says so at `checked`, with all other cell faults. */
  | { kind: 'deferred'; raw: string }
  | { kind: 'failed' };

/** A word such as `Write-In` is plainly no number or date. A text with a digit or a spreadsheet's error may be one. */
const MAY_BE_A_VALUE = /\p{Nd}|^[#=]/u;

const rawAt = ({ cells }: OperandCells, row: number) => cells.raw(cells.codes[row]!);

/** Gives nothing for an expression that an older Waybill stored and this one would refuse. */
function rowEvaluator(frame: Frame, text: string, field?: Field) {
  const rule = field ? `${field.name}.expr` : 'where';
  const expression = compileRowExpression(text, frame.contract, frame.transformer, field?.type);
  if (expression.misuse) {
    const { source, file, sheet } = frame.sides[0]!.table;
    const message = `The contract is at fault, and its steward must push a new version. In ${text}, ${expression.misuse.message}`;
    const name = `${frame.transformer.name}.${rule}`;
    frame.report({ stage: 'transformed', rule: name, severity: 'error', message, source, file, sheet });
    return undefined;
  }
  const cursor = new RowCursor(frame, expression, field === undefined);
  const reporters = new Map(cursor.operands.map((each) => [each, reporter(frame, rule, each.cells.origin)]));
  const [first] = cursor.operands;
  const fail = first ? reporters.get(first)! : reporter(frame, rule);

  function unreadable(row: number): Outcome {
    const faulty = cursor.unreadable();
    const untaken = faulty.find((operand) => !isTaken(frame, operand, operand.type));
    if (!untaken) return { kind: 'deferred', raw: rawAt(faulty[0]!, row) };
    const { column, type, cells } = untaken;
    const raw = rawAt(untaken, row);
    const why = cells.reason(cells.codes[row]!) ?? cells.origin?.ambiguity;
    const message = `${column} is "${raw}", which ${text} cannot use as a value of type ${type}${why ? `: ${why}` : ''}`;
    reporters.get(untaken)!(row, message, raw);
    return { kind: 'failed' };
  }

  function evaluate(row: number): Outcome {
    try {
      const value = expression.evaluate(cursor.moveTo(row));
      if (value !== undefined) return { kind: 'value', value };
      return cursor.unreadable().length > 0 ? unreadable(row) : { kind: 'value', value: null };
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      fail(row, `${text} could not be worked out: ${error.message}`, (first && rawAt(first, row)) || undefined);
      return { kind: 'failed' };
    }
  }
  return { expression, cursor, evaluate, fail, reporters };
}

/** A row is left out only when the condition is plainly false. */
export function filterRows(frame: Frame, where: string): { frame: Frame; filtered: Int32Array } {
  const evaluator = rowEvaluator(frame, where);
  if (!evaluator) return { frame: keepRows(frame, new Int32Array()), filtered: new Int32Array() };
  const { cursor, evaluate, fail, reporters } = evaluator;
  const hasFallback = cursor.operands.some(({ reading }) => reading === 'fallback');
  const warnOfFallback = (row: number, isKept: boolean) => {
    for (const operand of cursor.unreadable()) {
      const { column, type, reading } = operand;
      const raw = rawAt(operand, row);
      if (reading !== 'fallback' || !MAY_BE_A_VALUE.test(raw) || (isKept && isTaken(frame, operand, type))) continue;
      const message = `${column} is "${raw}", which is no ${type}, so the row was ${isKept ? 'kept' : 'left out'} by its text alone`;
      reporters.get(operand)!(row, message, raw, 'warning');
    }
  };
  const [kept, filtered] = [new IntList(), new IntList()];
  for (let row = 0; row < frame.count; row++) {
    const outcome = evaluate(row);
    if (outcome.kind === 'deferred') kept.push(row);
    if (outcome.kind !== 'value') continue;
    if (outcome.value === null) {
      const advice = 'Fill it, or test for null';
      fail(row, `A cell that ${where} needs is empty, so it is unclear whether this row counts. ${advice}`);
      continue;
    }
    (outcome.value ? kept : filtered).push(row);
    if (hasFallback) warnOfFallback(row, outcome.value === true);
  }
  return { frame: keepRows(frame, kept.toArray()), filtered: filtered.toArray() };
}

export function computedCells(frame: Frame, text: string, field: Field): Cells {
  const evaluator = rowEvaluator(frame, text, field);
  if (!evaluator) return noCells(frame.count);
  const { expression, cursor, evaluate } = evaluator;
  const values = new TextPool();
  const codes = new Int32Array(frame.count).map((_, row) => {
    const outcome = evaluate(row);
    if (outcome.kind === 'deferred') return values.add(outcome.raw, CELL.error);
    if (outcome.kind === 'failed' || outcome.value === null) return 0;
    const result = normalized(String(outcome.value).trim());
    if (result === '') return 0;
    // Text that an expression passes on is still spelled as the supplier spells numbers and dates.
    const isText = expression.type === 'string';
    return values.add(result, isText ? cursor.tagOf(expression.origin, result, field.type) : CELL.exact);
  });
  const cells = columnCells({ codes, values }, field.type, cursor.spellingOf(expression.origin));
  const inputs = cursor.operands[0]?.cells.origin?.inputs ?? [];
  return { ...cells, origin: { inputs, derived: true, ambiguity: cells.ambiguity } };
}
