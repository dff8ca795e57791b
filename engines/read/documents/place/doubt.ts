import { shortened } from '../../../../domain/words.ts';
import type { ParsedRecord, ParsedValue, Problem } from '../parsed.ts';

export const isPlaced = ({ span, value }: ParsedValue) => span !== undefined && value !== null;

export const startOf = ({ at, span }: ParsedValue) => at ?? span!.start;

/** What a warning calls a record: its key, or else its first values. */
export function nameOf({ id, values }: ParsedRecord, key: string[]): string {
  const words = values.flatMap(({ value }) => value ?? []).join(', ');
  return `"${shortened(key.length > 0 ? id : words, 60)}"`;
}

/** The first doubt about a value stands. */
export function doubt(value: ParsedValue, rule: Problem['rule'], message: string): void {
  if (value.status === 'quoted') Object.assign(value, { status: 'inferred', problem: { rule, message } });
}
