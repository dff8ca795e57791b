// `1,250.00` without quotes is two cells. In a row that leaves out its last empty cell, no length gives that away.
import { cellName } from '../../../../domain/run/finding.ts';
import type { Table } from '../../../base/table/index.ts';
import { quoted } from '../problem.ts';
import { isSplitNumber } from '../row-kinds.ts';
import { isNumber, type Profile, SAMPLE_ROWS, textAt } from './profile.ts';
import { type Verdicts, warning } from './verdicts.ts';

const NUMBER = /^\d+(?:\.\d+)?\)?$/;

/** The shift shows where it pushes a number into the first column of text behind the amounts. */
export function reportSplitNumbers(
  { rows }: Table,
  columns: Profile[],
  ragged: Map<number, number> | undefined,
  { passed, problems }: Verdicts,
): void {
  const last = columns.at(-1);
  const isLong = (index: number) =>
    ragged?.has(rows[index]!) || (last?.header === '' && !last.isUsual && last.codes[index]);
  for (const [at, amount] of columns.entries()) {
    if (amount.holds === 'words' || !amount.expected) continue;
    const next = columns[at + 1];
    if (next?.position !== amount.position + 1) continue;
    const spill = columns.slice(at + 1).find(({ holds }) => holds !== 'amount');
    if (!spill?.header || (spill.expected?.type ?? 'string') !== 'string') continue;
    // Counts stand side by side in many tables, and have no decimals to be cut off.
    const isCount = amount.expected.type === 'integer';
    if (isCount && next !== spill) continue;
    const isSplit = (index: number) =>
      NUMBER.test(textAt(spill, index)) && isSplitNumber(textAt(amount, index), textAt(next, index));
    const telling = tellingTails(amount, spill, isSplit);
    if (!telling) continue;
    const spilt = numbersIn(spill);
    if (!spilt.includes(1)) continue;
    for (let index = 0; index < rows.length; index++) {
      if (!spilt[spill.codes[index]!] || !isSplit(index)) continue;
      const [row, head, tail] = [rows[index]!, textAt(amount, index), textAt(next, index)];
      if (isCount && tail.length !== 3) continue;
      if (passed.has(index) || isLong(index) || !telling.test(tail)) continue;
      const message = `Row ${row} has ${quoted(head)} as ${quoted(amount.header)} and ${quoted(tail)} as ${quoted(next.header)}. If ${quoted(`${head},${tail}`)} is one number, write it in one cell. In a CSV file, put it in double quotes`;
      const place = { column: amount.header, cell: cellName(amount.position, row) };
      problems.push({ ...warning('table.split-number', row, message), ...place });
    }
  }
}

/** Marks the codes whose text is a number. Most are told by their first byte. */
function numbersIn({ values }: Profile): Uint8Array {
  const { bytes, offsets, size } = values;
  const numbers = new Uint8Array(size);
  for (let code = 1; code < size; code++)
    if (bytes[offsets[code]!]! <= '9'.charCodeAt(0) && NUMBER.test(values.text(code))) numbers[code] = 1;
  return numbers;
}

/** What the cell behind an amount must look like to be its tail. The less `spill` is used for numbers, the more will do. */
function tellingTails(amount: Profile, spill: Profile, isSplit: (index: number) => boolean): RegExp | undefined {
  const sample = [...amount.codes.subarray(0, SAMPLE_ROWS).keys()].filter((index) => amount.codes[index]);
  const others = sample.filter((index) => !isSplit(index));
  const texts = others.map((index) => textAt(spill, index)).filter(Boolean);
  if (others.length === 0 || texts.filter(isNumber).length * 20 > texts.length) return undefined;
  const splits = sample.length - others.length;
  const isRare = splits === 1 || splits * 3 <= sample.length;
  const haveDecimals = others.every((index) => /[.,]\d/.test(textAt(amount, index)));
  // One text over and over, such as `N/A`, stands in for a number.
  const haveWords = texts.length * 2 > others.length && new Set(texts).size > 1;
  const isStrict = haveDecimals || (amount.holds === 'amount' && haveWords);
  if (isStrict && isRare) return /^/;
  if (amount.holds !== 'amount') return undefined;
  // Where many rows have a leading zero, it is that of a code.
  if (!isRare) return isStrict && splits <= others.length ? /^(?:[1-9]\d\d?|\d{3}\.\d\d)\)?$/ : /^\d{3}\.\d\d\)?$/;
  return texts.length === 0 ? /^\d{3}(?:\.\d+)?\)?$|^0\d/ : /^\d{3}\.\d\d\)?$|^0\d/;
}
