// Dates, times and durations as values of expressions.
import {
  type CalendarDate,
  DATATYPES,
  dateOfEpochDay,
  epochDay,
  isoClock,
  isoDate,
  plusMonths,
  SECONDS_IN_DAY,
  zoneOffset,
} from '../../base/values/index.ts';
import { compareLiterals, orderedValue } from '../../rdf/xsd/index.ts';
import { ExpressionError } from './error.ts';
import {
  add,
  compare,
  divide,
  type Exact,
  floor,
  formatNumber,
  multiply,
  negate,
  parseNumber,
  remainder,
  subtract,
  toNumber,
} from './numbers.ts';

export type MomentType = 'date' | 'datetime' | 'time';

/** What a clock on the wall shows, in seconds since 1970, and how far that clock is ahead of UTC, if that is known. */
export interface Moment {
  local: Exact;
  offset: number | undefined;
}

export interface Span {
  months: number;
  seconds: Exact;
}

export const DAY = SECONDS_IN_DAY;
/** A time with no zone may lie in any zone, up to 14 hours from UTC. */
const WIDEST_ZONE = 14 * 3600;
const MOMENT = /^(?:(-?\d+)-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d):(\d\d)(\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/;

/** The lexical form must be well formed. A date's zone is left out: a day is a day on the calendar. */
export function parseMoment(lexical: string, type: MomentType): Moment {
  const [, year = 1970, month = 1, day = 1, hour = 0, minute = 0, second = 0, fraction, zone] = MOMENT.exec(lexical)!;
  const midnight = checked(epochDay({ year: +year, month: +month, day: +day }) * DAY);
  const whole = midnight + (type === 'time' ? +hour % 24 : +hour) * 3600 + +minute * 60 + +second;
  const local = fraction ? add(whole, parseNumber(`0${fraction}`)) : whole;
  if (!zone || type === 'date') return { local, offset: undefined };
  return { local, offset: zoneOffset(zone) };
}

function checked(seconds: number): number {
  if (Math.abs(seconds) <= 8.64e12) return seconds;
  throw new ExpressionError('a date lies more than 270,000 years away');
}

export interface WallClock extends CalendarDate {
  /** From 1 for Monday to 7 for Sunday. */
  weekday: number;
  /** Whole seconds since midnight. */
  seconds: number;
}

export function wallClock({ local }: Moment): WallClock {
  const whole = checked(toNumber(floor(local)));
  const days = Math.floor(whole / DAY);
  const { year, month, day } = dateOfEpochDay(days);
  // 1 January 1970 was a Thursday.
  return { year, month, day, weekday: (((days % 7) + 10) % 7) + 1, seconds: whole - days * DAY };
}

export function formatMoment(moment: Moment, type: MomentType): string {
  const shown = wallClock(moment);
  const day = isoDate(shown);
  if (type === 'date') return day;
  const { local, offset } = moment;
  const fraction = formatNumber(subtract(local, floor(local))).slice(1);
  const ahead = offset && (offset < 0 ? '-' : '+') + isoClock(Math.abs(offset)).slice(0, 5);
  return `${type === 'time' ? '' : `${day}T`}${isoClock(shown.seconds)}${fraction}${ahead === 0 ? 'Z' : (ahead ?? '')}`;
}

export function dayOf({ local }: Moment): Moment {
  return { local: Math.floor(toNumber(floor(local)) / DAY) * DAY, offset: undefined };
}

export const instant = ({ local, offset }: Moment) => (offset ? subtract(local, offset) : local);

/** Null where the order depends on the zone that one of them lacks. */
export function compareMoments(a: Moment, b: Moment): number | null {
  if (a.offset === b.offset) return compare(a.local, b.local);
  const gap = subtract(instant(a), instant(b));
  const bothZoned = a.offset !== undefined && b.offset !== undefined;
  return bothZoned || Math.abs(toNumber(gap)) > WIDEST_ZONE ? compare(gap, 0) : null;
}

export function between(later: Moment, earlier: Moment): Span | null {
  if ((later.offset === undefined) !== (earlier.offset === undefined)) return null;
  return { months: 0, seconds: subtract(instant(later), instant(earlier)) };
}

/** Months are added first, and a day past the end of the month becomes its last day, as XSD has it. */
export function shift(moment: Moment, { months, seconds }: Span, type: MomentType): Moment {
  if (type === 'date' && compare(remainder(seconds, DAY), 0) !== 0) {
    throw new ExpressionError('only whole days can be added to a date; use datetime(…) first');
  }
  let local = add(moment.local, seconds);
  if (months !== 0) {
    const start = wallClock(moment);
    local = add(local, checked(epochDay(plusMonths(start, months)) * DAY) - epochDay(start) * DAY);
  }
  if (type === 'time') local = remainder(add(remainder(local, DAY), DAY), DAY);
  return { local, offset: moment.offset };
}

export function parseSpan(lexical: string): Span {
  const value = orderedValue(lexical, DATATYPES.duration);
  if (value?.kind !== 'duration') throw new ExpressionError(`"${lexical}" is not a duration`);
  return { months: Number(value.months), seconds: parseNumber(value.seconds.toFixed()) };
}

export const scaleSpan = ({ months, seconds }: Span, factor: Exact): Span => ({
  months: months * toNumber(factor) + 0,
  seconds: multiply(seconds, factor),
});

export const addSpans = (a: Span, b: Span): Span => ({
  months: a.months + b.months,
  seconds: add(a.seconds, b.seconds),
});

export function formatSpan(span: Span): string {
  const sign = span.months === 0 ? compare(span.seconds, 0) : span.months;
  if (sign * compare(span.seconds, 0) < 0) throw new ExpressionError('a duration cannot mix plus and minus');
  const months = Math.abs(span.months);
  const seconds = sign < 0 ? negate(span.seconds) : span.seconds;
  const count = (size: number, within: number) => floor(divide(remainder(seconds, within), size));
  const part = (amount: Exact, unit: string) => (compare(amount, 0) === 0 ? '' : formatNumber(amount) + unit);
  const date = part(Math.floor(months / 12), 'Y') + part(months % 12, 'M') + part(floor(divide(seconds, DAY)), 'D');
  const clock = part(count(3600, DAY), 'H') + part(count(60, 3600), 'M') + part(remainder(seconds, 60), 'S');
  return `${sign < 0 ? '-' : ''}P${date || (clock ? '' : '0D')}${clock && `T${clock}`}`;
}

/** Null where the order depends on the length of a month. */
export function compareSpans(a: Span, b: Span): number | null {
  if (a.months === b.months) return compare(a.seconds, b.seconds);
  return compareLiterals(formatSpan(a), DATATYPES.duration, formatSpan(b), DATATYPES.duration) ?? null;
}

export function spanIn({ months, seconds }: Span, unit: number): Exact {
  if (months !== 0) throw new ExpressionError('a duration of months or years has no fixed length');
  return divide(seconds, unit);
}
