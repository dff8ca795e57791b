// `history.unusual`: a delivery's counts and sums, held against those of its supplier's latest periods. Figures are
// compared as logarithms, so that twice as much and half as much are equally far, and by medians, so that one odd
// period in the history moves nothing.
import { countPeriods, type PeriodSettings, yearOf } from '../../../domain/programme/period.ts';
import type { EntityAccount } from '../../../domain/run/account.ts';
import { counted, grouped } from '../../../domain/words.ts';
import { medianOfSorted } from '../../base/values/index.ts';

export interface Figures {
  period: string;
  entities: EntityAccount[];
}

type Settings = Pick<PeriodSettings, 'every' | 'year_starts' | 'cumulative'>;

const FEWEST_PERIODS = 3;
const MOST_PERIODS = 6;
/** A file that is sent twice or cut short moves the count and the sums together, and a busy month seldom does. */
const TOGETHER = { above: Math.log(1.65), below: Math.log(2), spreads: 3 };
const ALONE = { count: Math.log(2.5), sum: Math.log(3), spreads: 4.5 };
/** A sum that varies more than this, such as a net movement, says nothing of the delivery's size. */
const STEADY = 0.35;
/** A message leaves out the figures that are closer than this to the usual. */
const NOTABLE = Math.log(1.2);

/** One figure against its history. `distance` and `spread` are logarithms of ratios. */
interface Judged {
  usual: number;
  distance: number;
  spread: number;
}

const median = (values: number[]) => medianOfSorted(values.toSorted((a, b) => a - b));

/** `history` is in the order of periods. There is at most one message for each entity. */
export function unusualFigures(own: Figures, history: Figures[], settings: Settings) {
  const periods = comparable(own.period, history, settings);
  return own.entities.flatMap((entity) => {
    const judge = (figureOf: (account: EntityAccount) => number) => {
      const series = periods.flatMap(({ period, entities }) => {
        const then = entities.find(({ name }) => name === entity.name);
        return then && Number.isFinite(figureOf(then)) ? { period, value: figureOf(then) } : [];
      });
      return judged({ period: own.period, value: figureOf(entity) }, series, settings);
    };
    // One more than the count, since an entity may have no records.
    const count = judge(({ records }) => records + 1);
    if (!count) return [];
    const sums = Object.keys(entity.records > 0 ? entity.sums : {}).flatMap((field) => {
      const sum = judge((account) => Number(account.sums[field]));
      return sum ? { ...sum, field } : [];
    });
    const message = describe(entity, count, sums, settings.cumulative !== false);
    return message ? { entity: entity.name, message } : [];
  });
}

/** A Sunday is held against Sundays, once there are enough. */
function comparable(period: string, history: Figures[], settings: Settings): Figures[] {
  const isDaily = settings.every === 'day' && !settings.cumulative;
  const sameDays = isDaily ? history.filter((each) => countPeriods(settings, each.period, period) % 7 === 1) : [];
  return (sameDays.length >= FEWEST_PERIODS ? sameDays : history).slice(-MOST_PERIODS);
}

interface Point {
  period: string;
  value: number;
}

function judged(own: Point, series: Point[], settings: Settings): Judged | undefined {
  const sign = Math.sign(series[0]?.value ?? 0);
  if (series.length < FEWEST_PERIODS || !Number.isFinite(own.value)) return undefined;
  if (!series.every(({ value }) => value * sign > 0)) return undefined;
  const sizes = series.map(({ value }) => Math.log(value * sign));
  const usual = settings.cumulative ? restated(own, series, settings) : median(series.map(({ value }) => value));
  if (usual === undefined || usual * sign <= 0) return undefined;
  const middle = median(sizes);
  const spread = settings.cumulative ? 0 : median(sizes.map((size) => Math.abs(size - middle)));
  // A sum that has changed its sign is as far off as can be, unless it has always been erratic.
  if (own.value * sign <= 0) return spread < STEADY ? { usual, distance: Number.NEGATIVE_INFINITY, spread } : undefined;
  return { usual, distance: Math.log(own.value / usual), spread };
}

/** A restatement may stay as it was, or grow as it has grown. The first of a year has nothing to go on from. */
function restated(own: Point, series: Point[], settings: Settings): number | undefined {
  const follows = (earlier: Point, later: Point) =>
    settings.cumulative !== 'year' || yearOf(settings, earlier.period) === yearOf(settings, later.period);
  const periodsFrom = (earlier: Point, later: Point) => countPeriods(settings, earlier.period, later.period) - 1;
  const steps = series.slice(1).flatMap((later, index) => {
    const earlier = series[index]!;
    return follows(earlier, later) ? (later.value - earlier.value) / periodsFrom(earlier, later) : [];
  });
  const last = series.at(-1)!;
  if (steps.length === 0 || !follows(last, own)) return undefined;
  return median([last.value, own.value, last.value + median(steps) * periodsFrom(last, own)]);
}

function describe(entity: EntityAccount, count: Judged, sums: (Judged & { field: string })[], isRestated: boolean) {
  // Few records vary by chance alone, by about the root of their number.
  const chance = 2 / Math.sqrt(count.usual);
  const beyond = (distance: number, spread: number, band: number, spreads: number) =>
    distance > Math.max(band, spread * spreads, chance);
  const isAlone = ({ distance, spread }: Judged, band: number) =>
    beyond(Math.abs(distance), spread, band, ALONE.spreads);

  const steady = sums.filter(({ distance, spread }) => Number.isFinite(distance) && spread < STEADY);
  const jointly = (part: 'distance' | 'spread') =>
    steady.length === 0 ? count[part] : (2 * count[part] + median(steady.map((sum) => sum[part]))) / 3;
  const [distance, spread] = [jointly('distance'), jointly('spread')];
  const band = distance > 0 ? TOGETHER.above : TOGETHER.below;
  const together = beyond(Math.abs(distance), spread, band, TOGETHER.spreads);

  const hasMoved = (figure: Judged) => together && Math.abs(figure.distance) > NOTABLE;
  const shown = sums.filter((sum) => isAlone(sum, ALONE.sum) || (steady.includes(sum) && hasMoved(sum)));
  const parts = shown.map(({ field, usual }) => {
    const sum = entity.sums[field]!;
    const places = Math.min(sum.split('.')[1]?.length ?? 0, 20);
    return `the sum of ${field} is ${amount(sum)}, against about ${amount(usual.toFixed(places))}`;
  });
  if (hasMoved(count) || isAlone(count, ALONE.count)) {
    parts.unshift(`it has ${counted(entity.records, 'record')}, against about ${grouped(Math.round(count.usual - 1))}`);
  }
  const basis = isRestated ? "what this supplier's last restatement leads to" : "this supplier's usual figures";
  return parts.length > 0 ? `${entity.name} is far from ${basis}: ${parts.join('; ')}` : undefined;
}

/** A sum too long to be a safe number is left as it is. */
const amount = (sum: string) => sum.replace(/(?<=^-?)\d{1,15}(?!\d)/, (whole) => grouped(Number(whole)));
