// Numbers as finance writes them: with a currency, and with the sign in brackets, behind, or as CR and DR.
import { canBeSameCurrency, isCurrency } from './currencies.ts';

export interface Amount {
  /** The number alone, in the file's spelling, with a minus in front if it is negative. */
  number: string;
  currency?: string;
  /** Which side of an account it is on. That alone does not tell its sign. */
  side?: 'CR' | 'DR';
}

const LONGEST = 80;
/** The digits, and what stands before and behind them. A point before a space belongs to a sign such as `kr.`. */
const PARTS = /^((?:[^\d.,]|(?<=\p{L})\.)*)([.,]?\d(?:[\d.,'’\s]*\d)?)(\D*)$/u;
const MINUS = /[-−–‒‐‑﹣－]/g;
const SIDE = /(?<!\p{L})([CD])R\.?$/iu;
/** `450,-` and `450.–` are whole amounts, and not negative. */
const NO_CENTS = /^[.,][-–—]{1,2}/;
/** Codes of currencies that, behind a number, far more often mean kilograms, cups and rolls. */
const UNITS = ['KGS', 'CUP', 'ROL'];
/** How an accounting format shows zero. */
const ZERO = /^(?:([^\d\s-]{1,4})\s*-|-\s*([^\d\s-]{1,4}))$/;

const isDigit = (character = '') => character >= '0' && character <= '9';

/** A cell is asked about several times in a row: by each convention, and for its currency. */
let last: { text: string; amount?: Readonly<Amount> } | undefined;

/** The parts of an amount. A bare number is none. */
export function amountIn(text: string): Readonly<Amount> | undefined {
  if (text.length > LONGEST || (isDigit(text[0]) && isDigit(text.at(-1)))) return undefined;
  if (last?.text !== text) last = { text, amount: partsOf(text) };
  return last.amount;
}

function partsOf(text: string): Amount | undefined {
  const [, before = '', digits, behind = ''] = PARTS.exec(text) ?? [];
  if (digits === undefined) {
    const currency = ZERO.exec(text)?.slice(1).join('');
    return currency && /\p{Sc}/u.test(currency) && isCurrency(currency) ? { number: '0', currency } : undefined;
  }
  if (before === '' && behind === '') return undefined;
  const letter = SIDE.exec(behind)?.[1]?.toUpperCase();
  const side = letter === undefined ? undefined : letter === 'C' ? 'CR' : 'DR';
  const after = behind.replace(SIDE, '').replace(NO_CENTS, '');
  const signs = `${before}0${after}`.replace(MINUS, '-').replace(/[^-+()0]/g, '');
  if (!(side ? ['0'] : ['0', '+0', '0+', '-0', '0-', '(0)']).includes(signs)) return undefined;

  const [first, second] = [before, after].map((part) => part.replace(MINUS, '').replace(/[+()]/g, '').trim());
  const currency = (first && second ? codeBesideSign(first, second) : first || second) || undefined;
  if ((first || second) && !(currency && isCurrency(currency))) return undefined;
  // `R5`, `PEN123` and `USD-5` are codes of things, so letters must stand apart from a number without separators.
  if (/[A-Za-z][-–]?$/.test(before) && (!/[.,]/.test(digits) || first!.length === 1)) return undefined;
  if ((/^[A-Za-z]/.test(after) && second!.length === 1) || UNITS.includes(second!)) return undefined;
  const number = NO_CENTS.test(behind) ? digits + behind[0] : digits;
  return { number: /[-(]/.test(signs) ? `-${number}` : number, currency, side };
}

/** In `$5.00 CAD` the code says which dollar is meant. */
const codeBesideSign = (sign: string, code: string) => (canBeSameCurrency(sign, code) ? code : undefined);
