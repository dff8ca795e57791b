// A workbook stores dates, times and numbers alike as doubles. The cell's format says which it is.
import { getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { CELL, readDecimal } from '../../values/index.ts';
import type { Workbook } from './workbook.ts';
import { elementsOf } from './xml.ts';

export interface NumberFormat {
  kind: 'number' | 'date' | 'time' | 'elapsed';
  /** Zeros that the format adds, as in `19.90` and `00042`. A format never rounds a value away. */
  decimals: number;
  digits: number;
}

export const GENERAL: NumberFormat = { kind: 'number', decimals: 0, digits: 0 };

const DAY = 86_400_000;
/** Excel's own bound. */
const LONGEST_FORMAT = 255;
const SIGNIFICANT_DIGITS = 15;

/** The format of each cell style. */
export async function numberFormats({ styles }: Workbook): Promise<NumberFormat[]> {
  const elements = await elementsOf(styles, ['numFmt', 'xf']);
  const under = (parent: string) => elements.filter((each) => each.parent === parent).map((each) => each.attributes);
  const custom = new Map(under('numFmts').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  const known = new Map<string, NumberFormat>();
  return under('cellXfs').map(({ numFmtId: id = '0' }) => {
    if (!known.has(id)) known.set(id, formatOf(custom.get(id) ?? getFormatFromId(Number(id)) ?? ''));
    return known.get(id)!;
  });
}

function formatOf(code: string): NumberFormat {
  if (code.length > LONGEST_FORMAT || !isValidFormat(code)) return GENERAL;
  const { type, isDate, minDecimals, scale } = getFormatInfo(code);
  if (/\[(?:h+|m+|s+)\]/i.test(code)) return { ...GENERAL, kind: 'elapsed' };
  if (isDate) return { ...GENERAL, kind: type === 'time' ? 'time' : 'date' };
  const decimals = scale === 1 && type !== 'scientific' ? minDecimals : 0;
  return { kind: 'number', decimals, digits: /^0+$/.test(code) ? code.length : 0 };
}

/** A stored number as a cell's text and tag. */
export function numberCell(stored: string, format: NumberFormat, date1904: boolean): [text: string, tag: number] {
  const moment = format.kind === 'number' ? undefined : momentText(Number(stored), format, date1904);
  if (moment !== undefined) return [moment, CELL.moment];
  const text = decimalText(stored);
  return text === undefined ? [stored, CELL.error] : [padded(text, format), CELL.number];
}

/** A spreadsheet shows 15 significant digits; the rest is binary noise. A whole number keeps all that are stored. */
function decimalText(stored: string): string | undefined {
  const isExact = (stored.length <= SIGNIFICANT_DIGITS || !stored.includes('.')) && !/[eE]|\.\d*0$/.test(stored);
  return readDecimal(isExact ? stored : String(Number(Number(stored).toPrecision(SIGNIFICANT_DIGITS))), '.');
}

function padded(text: string, { decimals, digits }: NumberFormat): string {
  if (decimals === 0) return digits > 1 && /^\d+$/.test(text) ? text.padStart(digits, '0') : text;
  const point = text.indexOf('.');
  return point < 0 ? `${text}.${'0'.repeat(decimals)}` : text.padEnd(point + 1 + decimals, '0');
}

function momentText(serial: number, { kind }: NumberFormat, date1904: boolean): string | undefined {
  const total = Math.round(serial * DAY);
  if (!Number.isSafeInteger(total)) return undefined;
  if (kind === 'elapsed') return `${total < 0 ? '-' : ''}${clock(Math.abs(total))}`;
  if (total < 0) return undefined;
  if (total < DAY && (kind === 'time' || !date1904)) return kind === 'date' && total === 0 ? undefined : clock(total);
  const days = Math.floor(total / DAY);
  // The 1900 system counts a 29 February 1900 that never was, as day 60.
  if (!date1904 && days === 60) return undefined;
  const epoch = date1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  if (epoch + total >= Date.UTC(10_000, 0, 1)) return undefined;
  const date = isoDate(epoch + days * DAY);
  return total % DAY === 0 ? date : `${date}T${clock(total % DAY)}`;
}

const two = (number: number) => String(Math.floor(number)).padStart(2, '0');

/** Several times faster than `toISOString`. */
function isoDate(milliseconds: number): string {
  const date = new Date(milliseconds);
  return `${date.getUTCFullYear()}-${two(date.getUTCMonth() + 1)}-${two(date.getUTCDate())}`;
}

function clock(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  const fraction = String((milliseconds % 1000) / 1000).slice(1);
  return `${two(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}${fraction}`;
}
