// Which of two conventions a column is written in, by the evidence of its own cells.
import type { TextPool } from '../compact/index.ts';
import { amountIn } from './amounts.ts';
import { CELL, type Spelling } from './cell.ts';
import type { Convention, Conventions } from './conventions.ts';
import { allBytes } from './doubt.ts';
import { readInteger } from './numbers.ts';
import { placesOf } from './plain-numbers.ts';

export interface Verdict {
  chosen: Convention;
  /** A cell that has two meanings, if no cell decides between them. */
  doubtful?: string;
  /** The convention that the cells speak for, against the setting. */
  fitting?: Convention;
}

type Rivals = Conventions['rivals'];

const HYPHEN = 0x2d;
/** Those who put these signs in front write a decimal point, or else have no use for three decimals. */
const WRITTEN_WITH_POINT = /[£¥₹]\s*-?\d|\$\s*-?\d+,/;

/** Counts the cells that only one convention fits, and collects those that the two read differently. */
function evidence(values: TextPool, [first, second]: Rivals, isDecided: (code: number) => boolean) {
  const found = { forFirst: 0, forSecond: 0, twoWay: [] as number[] };
  for (let code = 1; code < values.size; code++) {
    if (values.tag(code) !== CELL.text || isDecided(code)) continue;
    const text = values.text(code);
    const one = first.meaning(text);
    const other = second.meaning(text);
    if (one === other) continue;
    if (other === undefined) found.forFirst++;
    else if (one === undefined) found.forSecond++;
    else found.twoWay.push(code);
  }
  return found;
}

/**
 * A setting decides, unless some cells rule it out and none bears it out. The rest are then in doubt too: with only the
 * former mended, they would be misread with no finding.
 */
export function surveySetting(values: TextPool, stated: Convention, rivals: Rivals): Verdict {
  const fitting = rivals.find(({ name }) => name !== stated.name)!;
  let isRuledOut = false;
  let doubtful: string | undefined;
  for (let code = 1; code < values.size; code++) {
    if (values.tag(code) !== CELL.text) continue;
    const text = values.text(code);
    const [own, other] = [stated.meaning(text), fitting.meaning(text)];
    if (own === other) continue;
    if (other === undefined) return { chosen: stated };
    if (own === undefined) isRuledOut = true;
    else doubtful ??= text;
  }
  return isRuledOut ? { chosen: stated, doubtful, fitting } : { chosen: stated };
}

export function surveyDates(values: TextPool, rivals: Rivals): Verdict {
  const { bytes, offsets } = values;
  const isIso = (code: number) => bytes[offsets[code]! + 4] === HYPHEN && bytes[offsets[code]! + 7] === HYPHEN;
  const { forFirst, forSecond, twoWay } = evidence(values, rivals, isIso);
  const doubtful = forFirst + forSecond === 0 && twoWay.length > 0 ? values.text(twoWay[0]!) : undefined;
  return { chosen: rivals[forSecond > forFirst ? 1 : 0], doubtful };
}

export function surveyNumbers(values: TextPool, isInteger: boolean, { standard }: Spelling, rivals: Rivals): Verdict {
  const [point, comma] = rivals;
  if (standard && isPlainNumbers(values))
    return { chosen: point, doubtful: isInteger ? dottedThousands(values) : undefined };
  // A plain integer fits both conventions alike. A plain fraction fits only the point, unless it has three places.
  let plainFractions = 0;
  const found = evidence(values, rivals, (code) => {
    const places = placesOf(values, code);
    if (places > 0 && places !== 3) plainFractions++;
    return places >= 0 && places !== 3;
  });
  found.forFirst += plainFractions;
  const twoWay = found.twoWay.map((code) => values.text(code));
  if (found.forSecond > found.forFirst) {
    // In a file whose standard is the point, one mistyped `12,5` must not make thousands of every `1.250`.
    const isThin = standard && found.forSecond === 1 && !isInteger;
    const dotted = isThin ? twoWay.filter((text) => /^-?\d+\.\d+$/.test(text)) : [];
    return { chosen: comma, doubtful: dotted.length > 1 ? dotted[0] : undefined };
  }
  const isThousands = (text: string) =>
    WRITTEN_WITH_POINT.test(text) ||
    (standard && isInteger && readInteger(amountIn(text)?.number ?? text, ',') === undefined);
  if (found.forFirst > 0 || twoWay.some(isThousands)) return { chosen: point };
  // A program's standard form has no currency: `€1.250` is a person's, and may be thousands.
  return {
    chosen: point,
    doubtful: twoWay.find((text) => !standard || text.includes(',') || amountIn(text)?.currency),
  };
}

/**
 * A program that writes a count as `12.000` writes every count so. Beside a bare `980` the point is more likely a
 * person's mark of thousands, unless some cell has one where no such mark can stand.
 */
function dottedThousands(values: TextPool): string | undefined {
  if (!allBytes(values).includes('.000')) return undefined;
  const texts: string[] = [];
  for (let code = 1; code < values.size; code++) if (values.tag(code) === CELL.text) texts.push(values.text(code));
  const dotted = texts.filter((text) => /^-?\d*\.\d+$/.test(text));
  const isMixed = texts.some((text) => /^-?[1-9]\d{0,2}$/.test(text));
  return isMixed && dotted.every((text) => /^-?[1-9]\d{0,2}\.\d{3}$/.test(text)) ? dotted[0] : undefined;
}

/** No comma, and nothing like a currency. */
const isPlainNumbers = (values: TextPool) => !/[,$R\x80-\xff]|[A-Za-z]{2}/.test(allBytes(values));
