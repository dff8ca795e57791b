// The few rows that differ from a table's records, and how each differs.
import { CELL } from '../../../base/values/index.ts';
import { COMMON_LABELS, isTotalPhrase, type Label, labelIn } from './labels.ts';
import { isNumber, type Profile, rowsHolding, textAt } from './profile.ts';

export interface Look {
  index: number;
  /** The columns in which the row has a number that could be a sum. */
  figures: Profile[];
  /** Those in which it has anything else. */
  words: Profile[];
  /** The usual columns that it leaves empty. */
  empty: Profile[];
  /** How many of these would say what a record is about. */
  gaps: number;
  /** As a record, it would lack a required value. */
  isLacking: boolean;
  /** It has a code of its own, as records do. */
  isIdentified: boolean;
  /** One of its words is like the codes or dates of its column. */
  isAlike: boolean;
  /** One of its words stands where records have a code or a date. */
  isOdd: boolean;
  /** Its first word stands in a key, or where the contract has another type than text. */
  isInCode: boolean;
  label?: Label;
  /** Where records say what they are about, it has a label that can be no name. */
  isPhrase: boolean;
  /** The workbook says that it holds totals. */
  isMarked: boolean;
}

const LABELS: Label[] = ['alone', 'last', 'within'];

export function lookAt(columns: Profile[], index: number, isMarked: boolean): Look {
  const filled = columns.filter(({ codes }) => codes[index]);
  const holdsFigure = (column: Profile) =>
    column.holds !== 'words' &&
    (isNumber(textAt(column, index)) || (isMarked && column.values.tag(column.codes[index]!) === CELL.error));
  const figures = filled.filter(holdsFigure);
  // A dash stands for nothing.
  const words = filled.filter((column) => !figures.includes(column) && !/^\p{Pd}+$/u.test(textAt(column, index)));
  const empty = columns.filter(({ codes, isUsual }) => isUsual && !codes[index]);
  const fits = words.map((column) => column.fits(textAt(column, index)));
  const labels = words.map((column, at) =>
    fits[at] && column.expected?.field?.enum ? undefined : labelIn(textAt(column, index)),
  );
  const first = words[0]?.expected;
  const subject = words.find((_, at) => !fits[at]);
  const isAlike = (at: number) => fits[at] === true && labels[at] !== 'alone';
  return {
    index,
    figures,
    words,
    empty,
    gaps: empty.filter(({ holds }) => holds === 'words').length,
    isLacking: empty.some(({ expected }) => expected?.field?.required),
    isIdentified: words.some(({ identifies }, at) => identifies && isAlike(at)),
    isAlike: words.some((_, at) => isAlike(at)),
    isOdd: words.some(({ holds }, at) => fits[at] === false && (holds === 'words' || labels[at] || words.length === 1)),
    isInCode: Boolean(first && (first.key || first.type !== 'string')),
    label: LABELS.find((label) => labels.includes(label)),
    isPhrase: subject !== undefined && isTotalPhrase(textAt(subject, index)),
    isMarked,
  };
}

/**
 * The rows that deserve a look, in order. A row that is filled like a record is passed by with no look at its text,
 * so a large clean table costs one sweep over its codes.
 */
export function unusualRows(columns: Profile[], count: number, marked: Iterable<number>): number[] {
  const worded = columns.filter(({ holds }) => holds === 'words');
  const usual = worded.filter(({ isUsual }) => isUsual);
  const chosen = new Set([...marked, ...worded.flatMap((column) => rowsHolding(column, COMMON_LABELS))]);
  const gaps = new Uint16Array(count);
  for (const { codes } of usual) for (let index = 0; index < count; index++) if (codes[index] === 0) gaps[index]!++;
  const coded = worded.find(({ identifies }) => identifies);
  const hasOwnCode = (index: number) => coded !== undefined && coded.fits(textAt(coded, index)) === true;
  const least = Math.max(Math.min(usual.length - 2, Math.ceil(usual.length / 2)), 1);
  for (let index = 0; index < count; index++) if (gaps[index]! >= least && !hasOwnCode(index)) chosen.add(index);
  if (usual.length === 1) addOutliers(usual[0]!, columns, chosen);
  return [...Int32Array.from(chosen).sort()];
}

/** With one column of words there are no gaps to go by, so its text is all that tells a total or a note. */
function addOutliers(column: Profile, columns: Profile[], chosen: Set<number>): void {
  const { values, codes, fits } = column;
  if (columns.length === 1) return;
  const standsOut = new Uint8Array(values.size);
  for (let code = 1; code < values.size; code++) {
    const text = values.text(code);
    const fit = fits(text);
    if (fit === false || (fit === undefined && labelIn(text))) standsOut[code] = 1;
  }
  const figures = columns.filter(({ holds, isUsual }) => holds !== 'words' && isUsual);
  const lacksFigures = (index: number) =>
    figures.length > 0 && !column.identifies && figures.every((each) => each.codes[index] === 0);
  for (let index = 0; index < codes.length; index++)
    if (standsOut[codes[index]!] || lacksFigures(index)) chosen.add(index);
}
