import { isAscii } from 'node:buffer';
import { shortened } from '../../../domain/words.ts';
import type { TextPool } from '../compact/index.ts';
import { CELL } from './cell.ts';
import { damagedTexts, isShortened } from './damage.ts';
import { allBytes, codesWhere, type Doubt, type Found, type UsedCells } from './doubt.ts';
import { hasLostCharacters, mayBeGarbled, ungarbled } from './garbled.ts';

const RETYPE = 'If it was something else, format the column as text and enter it again';
const altered = (cause: string): Doubt => ({ kind: 'altered-text', clause: `${cause}. ${RETYPE}` });

const LOST: Doubt = {
  kind: 'garbled-text',
  clause: 'in which a wrong encoding has destroyed a character. Export the data again as UTF-8, or type the value',
};
const EXPONENT = altered('which is how a spreadsheet rewrites a code such as 12E3, or a long number');
const CUT = altered('a number of more than 15 digits, where a spreadsheet turns all after the 15th into zeros');
const DATED = altered('a date among codes, which is what a spreadsheet makes of 3-4 or MARCH1');
const ERROR: Doubt = {
  kind: 'altered-text',
  clause: "which looks like a spreadsheet's error. If it is one, correct the formula or type the value",
};

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const MADE_DATE = new RegExp(`^(?:\\d\\d?-${MONTH}|${MONTH}-\\d\\d)$`);
const MONTH_NAME = new RegExp(MONTH);
/** One word with a digit in it. Among other texts, such as remarks, a date is likely to be meant. */
const CODE = /^(?=.*\d)\S+$/;

/** Whether any cell could be what a spreadsheet has rewritten. It looks at no single cell, so most columns cost little. */
function mayBeAltered(values: TextPool): boolean {
  for (let code = 1; code < values.size; code++) if (values.tags[code] !== CELL.text) return true;
  const bytes = values.bytes.subarray(0, values.offsets[values.size]);
  return bytes.includes('+') || bytes.includes('#') || (bytes.includes('-') && MONTH_NAME.test(allBytes(values)));
}

export function* textDoubts(cells: UsedCells): Found {
  const { values } = cells;
  if (!isAscii(values.bytes.subarray(0, values.offsets[values.size]))) yield* garbled(cells);
  if (!mayBeAltered(values)) return;
  const all = (doubt: Doubt, codes: number[]) => codes.map((code): [number, Doubt] => [code, doubt]);
  const damaged = damagedTexts(values);
  const readable = (pattern: RegExp) =>
    codesWhere(cells, (text, tag) => tag === CELL.text && pattern.test(text)).filter((code) => !damaged.has(code));

  yield* all(ERROR, readable(/^#[¡¿]?\p{Lu}[\p{Lu}_/]+[!?]$/u));
  yield* all(
    CUT,
    codesWhere(cells, (text, tag) => tag === CELL.number && /^[1-9]\d{14}0+$/.test(text)),
  );
  yield* all(
    EXPONENT,
    readable(/E\+\d\d$/i).filter((code) => isShortened(values.text(code))),
  );
  // In a column of measurements, exponents are what the sender wrote.
  const exponents = readable(/^[1-9][.,]\d{2,5}E\+\d\d+$/);
  if (
    exponents.length > 0 &&
    exponents.length <= codesWhere(cells, (text) => /^[\w-]+$/.test(text) && !/E-/.test(text)).length
  ) {
    yield* all(EXPONENT, exponents);
  }
  const isDate = (text: string, tag: number) =>
    tag === CELL.month || (tag === CELL.moment ? text.length === 10 : MADE_DATE.test(text));
  const dates = codesWhere(cells, isDate);
  if (dates.length === 0) return;
  const others = codesWhere(cells, (text, tag) => !isDate(text, tag));
  const codes = others.filter(
    (code) => CODE.test(values.text(code)) && !/^\d+([-/.])\w+\1\d+$/.test(values.text(code)),
  );
  if (codes.length > dates.length && codes.length * 2 > others.length) yield* all(DATED, dates);
}

function* garbled(cells: UsedCells): Found {
  for (const code of codesWhere(cells, mayBeGarbled)) {
    const text = cells.values.text(code);
    const meant = ungarbled(text);
    if (hasLostCharacters(meant ?? text)) yield [code, LOST];
    else if (meant !== undefined) {
      const clause = `which looks like "${shortened(meant, 60)}" after a wrong encoding has garbled it. Export the data again as UTF-8, or type the value`;
      yield [code, { kind: 'garbled-text', clause }];
    }
  }
}
