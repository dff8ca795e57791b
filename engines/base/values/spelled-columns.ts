// Columns of numbers and of dates, whose cells are read in the convention that is set or that the column shows.
import type { TextPool } from '../compact/index.ts';
import { amountIn } from './amounts.ts';
import { CELL, type Spelling } from './cell.ts';
import { type Convention, type Conventions, dateConventions, numberConventions } from './conventions.ts';
import { fittingOrders, patternsFor } from './date-advice.ts';
import { monthShown, numberShown, percentShown } from './formatted.ts';
import { placesOf } from './plain-numbers.ts';
import { negativeSide, UNCLEAR_SIDE } from './sides.ts';
import { surveyDates, surveyNumbers, surveySetting, type Verdict } from './survey.ts';
import { leftBySwap, SWAPPED } from './swapped-dates.ts';

export interface ColumnReading {
  /** A cell's XSD lexical form, or undefined if it is empty or unreadable. Even a string can be unreadable: `#N/A`. */
  read(code: number): string | undefined;
  /** For an unreadable cell, a clause that says why, where there is more to say than that it has another type. */
  reason(code: number): string | undefined;
  /** Set when two readings fit the column. The cells that depend on it read as undefined. */
  ambiguity?: string;
  /** True only for a cell that reads as its own text, which can then be copied as bytes. */
  isVerbatim?(code: number): boolean;
}

/** The value behind what a workbook's format shows. */
export function heldBy(text: string, tag: number): string {
  if (tag === CELL.text) return text;
  if (tag === CELL.shown) return numberShown(text) ?? text;
  if (tag === CELL.month) return monthShown(text) ?? text;
  return tag === CELL.number && text.endsWith('%') ? (percentShown(text) ?? text) : text;
}

function lazily<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

function describeDoubt(
  text: string,
  [first, second]: Conventions['rivals'],
  fitting: Convention | undefined,
  advice: string,
) {
  const meanings = `"${text}" can mean ${first.meaning(text)} or ${second.meaning(text)}`;
  return fitting
    ? `${meanings}. The setting says the first, but other cells have ${fitting.name}. ${advice}, or send the file with ${fitting.setting}`
    : `${meanings}, and the column does not show which. ${advice}, or send the file with ${first.setting} for the first or ${second.setting} for the second`;
}

function spelledColumn(values: TextPool, { exact, rivals, stated }: Conventions, verdict: Verdict, advice: string) {
  const { chosen, doubtful, fitting } = verdict;
  const pair: Conventions['rivals'] = fitting ? [chosen, fitting] : rivals;
  const textAt = (code: number) => heldBy(values.text(code), values.tag(code));
  const conventionAt = (code: number) => (values.tag(code) === CELL.text ? chosen : exact);
  const isInDoubt = (code: number) => {
    if (doubtful === undefined || values.tag(code) !== CELL.text) return false;
    const [one, other] = pair.map((rival) => rival.meaning(values.text(code)));
    return one !== undefined && other !== undefined && one !== other;
  };
  return {
    isInDoubt,
    ambiguity: doubtful && describeDoubt(doubtful, pair, fitting, advice),
    read: (code: number, text = textAt(code)) => (isInDoubt(code) ? undefined : conventionAt(code).read(text)),
    reason(code: number) {
      if (isInDoubt(code)) return undefined;
      const text = textAt(code);
      const own = conventionAt(code);
      const other = own.meaning(text) === undefined && rivals.find((rival) => rival.meaning(text) !== undefined);
      if (!other) return own.problem(text);
      const against = stated ? `the setting is ${stated.setting}` : `other cells of the column have ${own.name}`;
      return `it is written with ${other.name}, but ${against}`;
    },
  };
}

export function numberColumn(values: TextPool, type: 'integer' | 'decimal', spelling: Spelling): ColumnReading {
  const conventions = numberConventions(type, spelling);
  const { stated, rivals } = conventions;
  const verdict = stated
    ? surveySetting(values, stated, rivals)
    : surveyNumbers(values, type === 'integer', spelling, rivals);
  const column = spelledColumn(values, conventions, verdict, 'Write the numbers without separators of thousands');
  const negative = lazily(() => negativeSide(values));
  const sided = (code: number) => {
    const amount = amountIn(values.text(code));
    return amount?.side && amount;
  };
  const takesPoint = type === 'decimal' && verdict.chosen === conventions.exact && verdict.doubtful === undefined;
  return {
    ambiguity: column.ambiguity,
    isVerbatim(code) {
      const tag = values.tag(code);
      if (tag !== CELL.text && tag !== CELL.exact && tag !== CELL.number) return false;
      return takesPoint ? placesOf(values, code) >= 0 : placesOf(values, code) === 0;
    },
    read(code) {
      const value = column.read(code);
      const amount = value === undefined && sided(code);
      return amount && amount.side === negative() ? column.read(code, `-${amount.number}`) : value;
    },
    reason: (code) => (sided(code) && !negative() ? UNCLEAR_SIDE : column.reason(code)),
  };
}

export function dateColumn(values: TextPool, type: 'date' | 'datetime', spelling: Spelling): ColumnReading {
  const conventions = dateConventions(type, spelling);
  const { stated, rivals } = conventions;
  const verdict = stated ? surveySetting(values, stated, rivals) : surveyDates(values, rivals);
  const column = spelledColumn(values, conventions, verdict, 'Write the dates like 2026-03-31');
  const left = leftBySwap(values, rivals);
  const orders = lazily(() => fittingOrders(values));
  return {
    ambiguity: column.ambiguity,
    read(code) {
      if (left.has(code)) return undefined;
      if (type === 'date' || values.tag(code) === CELL.text) return column.read(code);
      // A spreadsheet does not tell a date from its midnight.
      const text = heldBy(values.text(code), values.tag(code));
      return column.read(code, text.length === 10 && values.tag(code) !== CELL.exact ? `${text}T00:00:00` : text);
    },
    reason(code) {
      if (left.has(code)) return SWAPPED;
      const reason = column.reason(code);
      const text = values.text(code);
      if (!reason || values.tag(code) !== CELL.text || verdict.chosen.meaning(text) !== undefined) return reason;
      const settings = patternsFor(text, orders()).map((pattern) => `\`date_format: ${pattern}\``);
      if (settings.length === 0) return `${reason}${/^its year|^it is written/.test(reason) ? WRITE_ISO : ''}`;
      const cause = stated
        ? "it does not fit the date format that is set for this file, by its upload, its mapping, the supplier's profile or the contract"
        : reason;
      return `${cause}${WRITE_ISO}, or send the file with ${settings.join(' or ')}, which the whole column fits`;
    },
  };
}

const WRITE_ISO = '; write the dates like 2026-03-31';
