// In running text, a sentence that is about one record is to it what a row is in a table.
import { groupBy } from '../../../../domain/group-by.ts';
import type { Span } from '../../../../domain/run/finding.ts';
import { lowerBound } from '../../../base/compact/index.ts';
import { isNumeric } from '../../../base/values/index.ts';
import type { DocumentSource } from '../../../contract/model/index.ts';
import type { ParsedRecord, ParsedValue } from '../parsed.ts';
import { numbersIn } from '../tokens.ts';
import { doubt, isPlaced, nameOf, startOf } from './doubt.ts';
import type { Holds } from './grid.ts';

/** A sentence goes on after an abbreviation, and where its line is only wrapped. */
const END = /[.!?](?=\s+[^\s\p{Ll}\d])|[;。！？]|(?<![\p{Ll},])\n|\n(?![\p{Ll}\d])/gu;

/** Doubts a value that was taken from the sentence of another record. */
export function checkSentences(text: string, records: ParsedRecord[], source: DocumentSource, holds: Holds): void {
  if (records.length < 2) return;
  const { key, columns } = source;
  const ends = [...Array.from(text.matchAll(END), ({ index }) => index), text.length];
  const sentenceOf = (value: ParsedValue) => lowerBound(ends.length, (index) => ends[index]!, startOf(value));
  const spanOf = (sentence: number): Span => ({ start: ends[sentence - 1] ?? 0, end: ends[sentence]! });
  const homed = records.flatMap((record) => {
    const values = record.values.filter(isPlaced);
    const naming = key.length > 0 ? values.filter(({ column }) => key.includes(column)) : values;
    const most = [...groupBy(naming, sentenceOf)].find(([, own]) => own.length * 2 > naming.length);
    return most ? [{ record, values, naming, home: most[0] }] : [];
  });
  const owners = groupBy(homed, ({ home }) => home);
  const figures = new Set(columns.filter(({ type }) => isNumeric(type)).map(({ name }) => name));

  for (const { record, values, naming, home } of homed) {
    const hasSpareFigure = () =>
      owners.get(home)!.length === 1 &&
      numbersIn(text, spanOf(home)).some(
        ({ start, end }) => !values.some(({ span }) => span!.start < end && start < span!.end),
      );
    for (const value of values) {
      const sentence = sentenceOf(value);
      const [owner] = owners.get(sentence) ?? [];
      if (!owner || sentence === home || holds(spanOf(home), value)) continue;
      if (key.length > 0 && naming.every((each) => holds(spanOf(sentence), each))) continue;
      // What is said once may hold for the next record too, unless that has a figure of its own which nothing took.
      const isShared = owner.values.some((each) => each.column === value.column && each.value === value.value);
      if (isShared && !(figures.has(value.column) && hasSpareFigure())) continue;
      const [other, own] = [nameOf(owner.record, key), nameOf(record, key)];
      doubt(value, 'document.other-row', `it stands in the sentence about ${other}, and not in that about ${own}`);
    }
  }
}
