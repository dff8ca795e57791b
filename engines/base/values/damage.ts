// What a spreadsheet leaves in a text file in place of a value, or around it.
import type { TextPool } from '../compact/index.ts';
import { CELL } from './cell.ts';

/** The names of errors in Excel's languages, and those of Google Sheets and Access. Each ends in `!` or `?`. */
const ERROR_NAMES = new Set(
  `REF VALUE NAME NULL NUM SPILL CALC FIELD BLOCKED CONNECT BUSY UNKNOWN ERROR PYTHON EXTERNAL TYPE SIZE
  BEZUG WERT ZAHL ÜBERLAUF KALK VALEUR NOM NOMBRE NUL EPARS PROPAGATION VALOR NULO DESBORDAMIENTO NOME NÚM DESPEJAR
  RIF VALORE NULLO ESPANSIONE VERW WAARDE NAAM GETAL LEEG OVERLOOP SAKNAS REFERENS VÄRDEFEL NAMN OGILTIGT SKÄRNING
  REFERENCE VÆRDI NAVN VERDI PUUTTUU VIITTAUS ARVO NIMI LUKU TYHJÄ ADR ARG NAZWA LICZBA ZERO ODKAZ HODNOTA NÁZEV NÁZOV
  ČÍSLO DĚLENÍ_NULOU DELENIENULOU NEPLATNÝ HIV ÉRTÉK NÉV SZÁM NULLA ZÉRÓOSZTÓ BAŞV DEĞER AD SAYI BOŞ ССЫЛКА ЗНАЧ ИМЯ
  ЧИСЛО ПУСТО ΑΝΑΦ ΤΙΜΗ ΟΝΟΜΑ ΑΡΙΘ ΚΕΝΟ`.split(/\s+/),
);
/** The errors that have no closing mark, division by zero in any language, and LibreOffice's numbered ones. */
const OTHER_ERRORS =
  /^(?:#(?:N\/[ABDV]!?|I\/T|Н\/Д|Δ\/Υ|NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|NEDOSTUPNÝ|GETTING_DATA|Error|Deleted|¡?\p{L}+\.?\/0!)|(?:Err|Fehler|Fout|Errore?) ?:5\d\d)$/u;
/** A number of 12 to 22 digits, such as a barcode or an account, after a spreadsheet has shown it with an exponent. */
const LONG_NUMBER = /^[1-9](?:[.,](\d+))?E\+(1[1-9]|2[01])$/i;

export const SPREADSHEET_ERROR = "it is a spreadsheet's error; correct the formula or type the value";
export const DIGITS_LOST =
  'a spreadsheet has shortened it and digits are lost; format the column as text and enter it again';

export function isShortened(text: string): boolean {
  const [, fraction = '', exponent] = LONG_NUMBER.exec(text) ?? [];
  return exponent !== undefined && fraction.length < Number(exponent);
}

/** Why a text stands where a value has been lost. */
export function damageIn(text: string): string | undefined {
  if (/^#{3,}$/.test(text)) {
    return 'a spreadsheet shows that for a value that does not fit its column; widen the column and save the file again';
  }
  const name = /^#[¡¿]?([\p{L}_]+)[!?]$/u.exec(text)?.[1]?.toUpperCase();
  if (ERROR_NAMES.has(name ?? '') || OTHER_ERRORS.test(text)) return SPREADSHEET_ERROR;
  return isShortened(text) ? DIGITS_LOST : undefined;
}

const [HASH, PLUS, COLON] = Buffer.from('#+:');

/** The entries of a column of strings that have lost their value. Three bytes rule out nearly all others, with no string made. */
export function damagedTexts(values: TextPool): Set<number> {
  const { bytes, offsets, size, tags } = values;
  const damaged = new Set<number>();
  for (let code = 1; code < size; code++) {
    const end = offsets[code + 1]!;
    const isSuspect = bytes[offsets[code]!] === HASH || bytes[end - 3] === PLUS || bytes[end - 4] === COLON;
    if (isSuspect && tags[code] === CELL.text && damageIn(values.text(code))) damaged.add(code);
  }
  // One long number among remarks is no reason to hold up a delivery. It gets a warning.
  if (damaged.size > 0 && isProse(values))
    for (const code of damaged) if (isShortened(values.text(code))) damaged.delete(code);
  return damaged;
}

/** Remarks often quote codes, but a column of codes has next to no phrases. */
function isProse(values: TextPool): boolean {
  let phrases = 0;
  for (let code = 1; code < values.size; code++) if (/\p{L}{2} +\p{L}/u.test(values.text(code))) phrases++;
  return phrases * 5 >= values.size;
}

const TEXT_FORMULA = /^="((?:[^"]|"")*)"$/;
/** Before a code, a number or what would start a formula. `'s-Hertogenbosch`, `'90s`, `'99` and `'A1'` are not meant. */
const GUARDING_APOSTROPHE = /^'(?=[-+=@][^']+$|(?=.*\d)[A-Z\d][-A-Z\d .,/:_]{2,}$)/;
/** Marks of direction and of no width, which come along when a number is copied from a web page or a phone. */
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060]/g;

/** Whether `unwrapped` could change any cell within a text. Three searches are far quicker than one for all three. */
export const mayBeWrapped = (text: string): boolean =>
  text.includes('="') || (text.includes("'") && /'[-+=@A-Z\d]/.test(text)) || text.search(INVISIBLE) >= 0;

/** A cell without what was put around it so that a spreadsheet would leave it alone: `="00123"` or `'00123`. */
export function unwrapped(cell: string): string {
  if (!mayBeWrapped(cell)) return cell;
  const visible = cell.replace(INVISIBLE, '');
  const text = (/^[\s -~]*$/.test(visible) ? visible : cell).trim();
  return TEXT_FORMULA.exec(text)?.[1]?.replaceAll('""', '"') ?? text.replace(GUARDING_APOSTROPHE, '');
}
