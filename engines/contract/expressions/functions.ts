// The functions on single values. `f(a, b)` may also be written `a.f(b)`.
import { epochDay } from '../../base/values/index.ts';
import { fromSpelled } from './conversions.ts';
import { ExpressionError } from './error.ts';
import { compare, type Exact, floor, multiply, negate, round, toNumber, truncate } from './numbers.ts';
import type { Overload } from './operators.ts';
import { SCALARS } from './scalars.ts';
import { DAY, dayOf, type Moment, type Span, shift, spanIn, type WallClock, wallClock } from './time.ts';
import { listOf, type Scalar, type Value } from './types.ts';

const same = (value: Value) => value;

const conversion = (type: Scalar, ...others: Overload[]): Overload[] => [
  [['string'], type, (text: string) => fromSpelled(text, type)],
  [[type], type, same],
  ...others,
];

const textTest = (test: (text: string, part: string) => boolean): Overload[] => [
  [['string', 'string'], 'boolean', test],
];
const textChange = (change: (text: string) => string): Overload[] => [[['string'], 'string', change]];

const partOf = (types: Scalar[], read: (shown: WallClock) => number) =>
  types.map((type): Overload => [[type], 'integer', (moment: Moment) => read(wallClock(moment))]);
const datePart = (read: (shown: WallClock) => number) => partOf(['date', 'datetime'], read);
const clockPart = (read: (shown: WallClock) => number) => partOf(['datetime', 'time'], read);
const hour = clockPart(({ seconds }) => Math.floor(seconds / 3600));
const minute = clockPart(({ seconds }) => Math.floor(seconds / 60) % 60);

/** `days(3)` is a duration, and `days(duration)` is a number. */
const unit = (seconds: number): Overload[] => [
  [['decimal'], 'duration', (count: Exact): Span => ({ months: 0, seconds: multiply(count, seconds) })],
  [['duration'], 'decimal', (span: Span) => spanIn(span, seconds)],
];
const wholeUnits = (seconds: number): Overload => [
  ['duration'],
  'integer',
  (span: Span) => truncate(spanIn(span, seconds)),
];
const monthsOf = (size: number): Overload[] => [
  [['integer'], 'duration', (count: Exact): Span => ({ months: toNumber(count) * size, seconds: 0 })],
];

const absolute = (value: Exact) => (compare(value, 0) < 0 ? negate(value) : value);

/** A text as something whose positions count characters. A string's own do, unless it has a surrogate pair. */
const charactersOf = (text: string) => (/[\ud800-\udbff]/.test(text) ? [...text] : text);

/** Unlike CEL's, it cuts short an end that lies past the text, so that it can take the first characters of any text. */
function substring(text: string, from: Exact, to?: Exact): string {
  const characters = charactersOf(text);
  const [start, end] = [toNumber(from), toNumber(to ?? characters.length)];
  if (start < 0 || end < 0) throw new ExpressionError('a position in a text cannot be negative');
  if (start > characters.length) {
    throw new ExpressionError(`substring cannot start at ${start} in a text of ${characters.length} characters`);
  }
  if (end < start) throw new ExpressionError(`substring cannot end at ${end}, before its start at ${start}`);
  const part = characters.slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

function indexOf(text: string, part: string): number {
  const found = text.indexOf(part);
  return found < 0 ? found : charactersOf(text.slice(0, found)).length;
}

const decimal = conversion('decimal');
const datetime = conversion('datetime', [['date'], 'datetime', same]);

export const FUNCTIONS: Record<string, Overload[]> = {
  size: [[['string'], 'integer', (text: string) => charactersOf(text).length]],
  contains: textTest((text, part) => text.includes(part)),
  startsWith: textTest((text, part) => text.startsWith(part)),
  endsWith: textTest((text, part) => text.endsWith(part)),
  lower: textChange((text) => text.toLowerCase()),
  upper: textChange((text) => text.toUpperCase()),
  lowerAscii: textChange((text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())),
  upperAscii: textChange((text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())),
  trim: textChange((text) => text.trim()),
  indexOf: [[['string', 'string'], 'integer', indexOf]],
  substring: [
    [['string', 'integer'], 'string', substring],
    [['string', 'integer', 'integer'], 'string', substring],
  ],
  split: [[['string', 'string'], listOf('string'), (text: string, at: string) => (at ? text.split(at) : [...text])]],
  replace: [
    [
      ['string', 'string', 'string'],
      'string',
      (text: string, old: string, by: string) => text.replaceAll(old, () => by),
    ],
  ],

  string: Object.entries(SCALARS).map(([type, { format }]) => [[type as Scalar], 'string', format]),
  int: conversion('integer', [['decimal'], 'integer', truncate]),
  decimal,
  double: decimal,
  bool: conversion('boolean'),
  date: conversion('date', [['datetime'], 'date', dayOf]),
  datetime,
  timestamp: datetime,
  time: conversion('time', [['datetime'], 'time', (at: Moment) => shift(at, { months: 0, seconds: 0 }, 'time')]),
  duration: conversion('duration'),

  abs: [
    [['integer'], 'integer', absolute],
    [['decimal'], 'decimal', absolute],
  ],
  round: [
    [['decimal'], 'integer', round],
    [['decimal', 'integer'], 'decimal', round],
  ],
  floor: [[['decimal'], 'integer', floor]],
  ceil: [[['decimal'], 'integer', (value: Exact) => negate(floor(negate(value)))]],

  years: monthsOf(12),
  months: monthsOf(1),
  weeks: unit(7 * DAY),
  days: unit(DAY),
  hours: unit(3600),
  minutes: unit(60),
  seconds: unit(1),
  year: datePart(({ year }) => year),
  month: datePart(({ month }) => month),
  day: datePart(({ day }) => day),
  weekday: datePart(({ weekday }) => weekday),
  hour,
  minute,

  // CEL's own names, with CEL's numbering.
  getFullYear: datePart(({ year }) => year),
  getMonth: datePart(({ month }) => month - 1),
  getDate: datePart(({ day }) => day),
  getDayOfMonth: datePart(({ day }) => day - 1),
  getDayOfYear: datePart((date) => epochDay(date) - epochDay({ year: date.year, month: 1, day: 1 })),
  getDayOfWeek: datePart(({ weekday }) => weekday % 7),
  getHours: [...hour, wholeUnits(3600)],
  getMinutes: [...minute, wholeUnits(60)],
  getSeconds: [...clockPart(({ seconds }) => seconds % 60), wholeUnits(1)],
};
