// Which lines of a table are worked out from its records: totals, subtotals and taxes.
import type { Span } from '../../../../domain/run/finding.ts';
import type { Spelling } from '../../../base/values/index.ts';
import { labelIn } from '../../tables/index.ts';
import { readPointed } from '../value.ts';
import { type Grid, isFilled, isTotalLine, textOf, usualSlots } from './grid.ts';

const TAX = '(?:(?:sales )?tax|vat|[ghp]st|mwst|ust|(?:mehrwert|umsatz)steuer|btw|tva|iva|moms|mva|alv|dph)';
const RATE = String.raw`\d[\d.,]* ?%`;
const NAMES_TAX = new RegExp(
  String.raw`^(?:(?:zzgl\.?|plus|\+) )?(?:${RATE} ${TAX}\b|${TAX}\b(?:\W*$|.{0,16}${RATE}))`,
  'iu',
);

/** The figures of some lines, added up in each slot. */
interface Run {
  lines: number;
  sums: number[];
}

type Figures = [slot: number, figure: number][];

const emptyRun = (): Run => ({ lines: 0, sums: [] });

function add(run: Run, figures: Figures): void {
  if (figures.length > 0) run.lines++;
  for (const [slot, figure] of figures) run.sums[slot] = (run.sums[slot] ?? 0) + figure;
}

const isSumOf = ({ sums }: Run, figures: Figures) =>
  figures.some(([, figure]) => figure !== 0) &&
  figures.every(([slot, figure]) => Math.abs((sums[slot] ?? 0) - figure) < 0.005);

/** Small and round figures add up by chance. */
const isStriking = (figures: Figures) =>
  figures.flatMap(([, figure]) => [...String(figure).replace(/\D|0+$/g, '')]).length > 3;

/** For each such line, what shows it. A firm may be called `Total Gas`, so a word counts only with gaps or a sum. */
export function totalLines(text: string, { lines, members }: Grid, spelling: Spelling): Map<number, string> {
  const hasWord = (cells: Span[]) => cells.some((cell) => labelIn(textOf(text, cell)));
  const usual = usualSlots({ lines, members: members.filter(({ home }) => !hasWord(lines[home]!)) });
  const hasHeader = members.every(({ home }) => home > 0);
  const totals = new Map<number, string>();
  const all = emptyRun();
  let section = emptyRun();
  for (const [line, cells] of lines.entries()) {
    if (line === 0 && hasHeader) continue;
    const figures = figuresIn(text, cells, spelling);
    const [isNamed, hasGaps] = [hasWord(cells), usual.some((slot) => !isFilled(cells[slot]!))];
    const least = isNamed ? 1 : hasGaps ? 2 : isStriking(figures) ? 3 : Infinity;
    const run = [section, all].find((each) => each.lines >= least && isSumOf(each, figures));
    if (isTotalLine(text, cells) || (isNamed && hasGaps) || run) {
      totals.set(line, run && !isNamed ? 'its row holds the sum of the rows above it' : 'it stands in a row of totals');
      section = emptyRun();
      continue;
    }
    const isTax = (hasGaps || figures.length < 2) && cells.some((cell) => NAMES_TAX.test(textOf(text, cell)));
    if (isTax) totals.set(line, 'it stands in a row that gives a tax');
    for (const each of [section, all]) add(each, figures);
  }
  return totals;
}

/** A cell that starts with a word is a name, whatever number is in it. */
function figuresIn(text: string, cells: Span[], spelling: Spelling): Figures {
  return cells.flatMap((cell, slot): Figures => {
    const isFigure = /^(?:[A-Z]{3} )?[^\p{L}\d]*\d[^%]*$/u.test(textOf(text, cell));
    const read = isFigure && readPointed(text, cell, { type: 'decimal' }, spelling);
    return read ? [[slot, Number(read.value)]] : [];
  });
}
