import { isShortened } from './damage.ts';

export type DecimalMark = '.' | ',';

/** Beyond this, a short cell would expand to a huge number. A double ends at 324. */
const MAX_EXPONENT = 400;

const CANONICAL_INTEGER = /^(?:0|-?[1-9]\d*)$/;
const CANONICAL_DECIMAL = /^(?:0|-?[1-9]\d*)(?:\.\d+)?$/;
const PARTS = {
  '.': /^([-+−]?)([\d,'’ \u00a0\u2009\u202f]*)(?:\.(\d*))?(?:[eE]([-+]?\d{1,3}))?$/,
  ',': /^([-+−]?)([\d.'’ \u00a0\u2009\u202f]*)(?:,(\d*))?(?:[eE]([-+]?\d{1,3}))?$/,
};
/** Groups of three, or the Indian lakh and crore. */
const GROUPED = /^(?:\d*|[1-9]\d{0,2}(\D)\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})$/;

/** The exact `xsd:decimal` form of a number, with the scale that it was written with. */
export function readDecimal(text: string, mark: DecimalMark): string | undefined {
  if (mark === '.' && CANONICAL_DECIMAL.test(text)) return text;
  const parts = PARTS[mark].exec(text);
  if (!parts) return undefined;
  const [, sign, grouped, fraction = '', exponent = '0'] = parts;
  if (grouped === undefined || !GROUPED.test(grouped) || Math.abs(Number(exponent)) > MAX_EXPONENT) return undefined;
  const digits = grouped.replace(/\D/g, '') + fraction;
  if (digits === '') return undefined;
  const point = digits.length - fraction.length + Number(exponent);
  const whole = point <= 0 ? '0' : digits.slice(0, point).padEnd(point, '0');
  const rest = point < 0 ? '0'.repeat(-point) + digits : digits.slice(point);
  const negative = sign !== '' && sign !== '+' && /[1-9]/.test(digits);
  return `${negative ? '-' : ''}${whole.replace(/^0+(?=\d)/, '')}${rest && `.${rest}`}`;
}

/** The canonical `xsd:integer` form of a number that has no fraction. */
export function readInteger(text: string, mark: DecimalMark): string | undefined {
  if (CANONICAL_INTEGER.test(text)) return text;
  if (isShortened(text) && /[.,]/.test(text)) return undefined;
  const [whole, fraction = ''] = readDecimal(text, mark)?.split('.') ?? [];
  return /[1-9]/.test(fraction) ? undefined : whole;
}

/** What keeps a text from being a number, where a reader might not see it. */
export function numberProblem(text: string, mark: DecimalMark): string | undefined {
  if (readDecimal(text, mark) !== undefined) return 'it has a fraction';
  if (/^[-–—]$/.test(text)) return 'a dash may mean zero or no value; write 0, or leave the cell empty';
  if (/^[-+]?[\d.,]+\s?%$/.test(text))
    return 'it has "%" beside it, so it may be meant as it stands or as a fraction; write the number alone';
  if (/\d[⁰¹²³⁴-⁹₀-₉]/.test(text))
    return 'it has a raised or lowered digit, which may be a footnote or a power; write the number alone';
  if (/[０-９]/.test(text)) return 'it has full-width digits; write it with the digits 0 to 9';
  const [, before, after] = /^([^\d.,+-]{0,12})[-+]?\d[\d.,]*(\D{0,12})$/.exec(text) ?? [];
  const extra = before?.trim() || after?.trim();
  return extra ? `it has "${extra}" beside it; write the number alone` : undefined;
}
