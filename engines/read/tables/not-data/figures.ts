// A table's figures as plain numbers. They are quick and near enough to raise a doubt; sums.ts has the exact ones.
import type { Table } from '../../../base/table/index.ts';
import { medianOfSorted, numberIn, readColumn } from '../../../base/values/index.ts';
import type { Profile } from './profile.ts';

export interface Figures {
  column: Profile;
  /** NaN where the cell is empty or no number. */
  at(index: number): number;
}

export function figuresOf({ spelling }: Table, column: Profile): Figures {
  const { values, codes } = column;
  const known = new Map<number, number>([[0, Number.NaN]]);
  let whole: ReturnType<typeof readColumn> | undefined;
  function read(code: number): number {
    const text = values.text(code);
    if (/^\d+$/.test(text)) return Number(text);
    const readings = numberIn(text, values.tag(code), spelling);
    if (readings.length < 2) return Number(readings[0]);
    whole ??= readColumn(values, 'decimal', spelling);
    return Number(whole.read(code));
  }
  return {
    column,
    at(index) {
      const code = codes[index]!;
      if (!known.has(code)) known.set(code, read(code));
      return known.get(code)!;
    },
  };
}

export const sumOf = (numbers: number[]): number => numbers.reduce((sum, each) => sum + (each || 0), 0);

export const isEqual = (a: number, b: number): boolean => Math.abs(a - b) <= Math.abs(a) * 1e-12;

/** How unlikely a figure is to be hit by chance. A zero at its end counts half, since round numbers are common. */
export function digitsOf(figure: number): number {
  const digits = String(Math.abs(figure)).replace('.', '').replace(/^0+/, '');
  return (digits.length + digits.replace(/0+$/, '').length) / 2;
}

/** Whether a figure is a value rounded to the figure's last digit. */
export const isRounded = (figure: number, value: number): boolean =>
  Math.abs(figure - value) <= 0.501 * 10 ** -Math.min(String(figure).split('.')[1]?.length ?? 0, 8);

export function statisticsOf(all: number[]) {
  const numbers = Float64Array.from(all.filter(Number.isFinite)).sort();
  const count = numbers.length;
  const mean = sumOf(all) / count;
  const deviation = Math.sqrt(numbers.reduce((sum, each) => sum + (each - mean) ** 2, 0) / (count - 1));
  return { count, mean, median: medianOfSorted(numbers), deviation, least: numbers[0]!, most: numbers[count - 1]! };
}

/**
 * A figure beside a sum that is no sum itself is `shown` to be right as a mean that another column weighs, or as the
 * 100 that rounded shares come to. One that lies among its column's values is `possible` as an overall rate.
 */
function asRate(own: Figures, others: Figures[], index: number, records: number[]) {
  const [figure, values] = [own.at(index), records.map(own.at)];
  const { least, most, count } = statisticsOf(values);
  const isShown = others.some((other) => {
    const weights = records.map(other.at);
    const whole = sumOf(weights);
    if (figure === 100 && values.every((value, at) => isRounded(value, (100 * weights[at]!) / whole))) return true;
    return isRounded(figure, sumOf(values.map((value, at) => value * weights[at]!)) / whole);
  });
  return isShown ? 'shown' : count > 1 && least <= figure && figure < most ? 'possible' : undefined;
}

/** `asRate` for the records from one index up to another. */
export function ratesIn(table: Table, columns: Profile[], passed: Map<number, unknown>) {
  const all = columns.map((column) => figuresOf(table, column));
  return (column: Profile, index: number, from: number, to: number) => {
    const own = all[columns.indexOf(column)]!;
    return asRate(
      own,
      all.filter((each) => each !== own),
      index,
      indexesBetween(from, to, passed),
    );
  };
}

export const indexesBetween = (from: number, to: number, passed: Map<number, unknown>): number[] =>
  Array.from({ length: to - from }, (_, at) => from + at).filter((index) => !passed.has(index));
