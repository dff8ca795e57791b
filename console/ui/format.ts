const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const moment = (at: string) => moments.format(new Date(at));

export const shortHash = (hash: string) => hash.replace(/^sha256:/, '').slice(0, 8);

/** `in_progress` as `In progress`. */
export const sentence = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, ' ');

export function size(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  const scaled = bytes / 1000 ** power;
  return `${scaled.toFixed(power > 0 && scaled < 10 ? 1 : 0)} ${units[power]}`;
}

/** Never rounds to none or to all, since both would say something else. */
export function share(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  if (percent > 0 && percent < 1) return '<1%';
  return percent > 99 && percent < 100 ? '>99%' : `${Math.round(percent)}%`;
}

const UNITS: [name: string, milliseconds: number][] = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
  ['ms', 1],
];

/** In the largest unit that fits. */
export function duration(milliseconds: number): string {
  const [name, length] = UNITS.find(([, length]) => milliseconds >= length) ?? UNITS.at(-1)!;
  return `${Math.round(milliseconds / length)} ${name}`;
}

/** In the largest unit that needs no rounding, for a time that a contract sets. */
export function exactDuration(milliseconds: number): string {
  const [name, length] = UNITS.find(([, length]) => milliseconds % length === 0) ?? UNITS.at(-1)!;
  return `${milliseconds / length} ${name}`;
}

export function relative(at: string, now: number): string {
  const passed = now - Date.parse(at);
  if (Math.abs(passed) < 60_000) return passed < -15_000 ? 'within a minute' : 'just now';
  return passed > 0 ? `${duration(passed)} ago` : `in ${duration(-passed)}`;
}
