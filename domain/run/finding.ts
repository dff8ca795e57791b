export const AUTOMATIC_STAGES = ['parsed', 'transformed', 'checked'] as const;

export type AutomaticStage = (typeof AUTOMATIC_STAGES)[number];

export type Severity = 'error' | 'warning';

/** UTF-16 offsets into a document's `sanitized.txt`. */
export interface Span {
  start: number;
  end: number;
}

/** Where in a delivery something stands: a cell of a table or a quote in a document. */
export interface Place {
  source?: string;
  file?: string;
  sheet?: string;
  /** The row that a spreadsheet shows. */
  row?: number;
  column?: string;
  /** In A1 notation. */
  cell?: string;
  span?: Span;
  quote?: string;
  page?: number;
}

/** Bad data. A finding is returned, never thrown. */
export interface Finding extends Place {
  stage: AutomaticStage;
  /** Findings of one cause share a rule, such as `Order.quantity.min` or `table.missing-column`. */
  rule: string;
  severity: Severity;
  message: string;
  value?: string;
  /** The allowed value that may have been meant. */
  suggestion?: string;
  /** The catalog that lacks the value. */
  catalog?: string;
  entity?: string;
  /** The record's key, which names it across runs even when its row moves. */
  key?: string;
  /** The record's IRI in the graph. */
  node?: string;
  /** The other cells that a rule read, in this row or another, this file or another. */
  related?: Place[];
  /** The id of the waiver that has made a warning of this error. */
  waived?: string;
}

/** Takes findings one at a time, so that no stage has to hold millions of them as objects. */
export type Report = (finding: Finding) => void;

export interface RuleResult {
  status: 'passed' | 'failed' | 'skipped' | 'crashed';
  severity: Severity;
  checked: number;
  failed: number;
  /** Records with a null or ill-typed operand. */
  not_evaluated: number;
}

export type TransformerResult = 'passed' | 'warnings' | 'errors' | 'skipped';

/** The A1 name of a cell, from its zero-based column and the row that a spreadsheet shows. */
export function cellName(column: number, row: number): string {
  let letters = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return `${letters}${row}`;
}

/** The other way round. Undefined for a text that is no such name. */
export function cellPosition(name: string): { column: number; row: number } | undefined {
  const parts = /^([A-Z]{1,4})([1-9]\d{0,8})$/.exec(name.trim().toUpperCase());
  if (!parts) return undefined;
  const letters = parts[1]!;
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - 64;
  return { column: column - 1, row: Number(parts[2]) };
}
