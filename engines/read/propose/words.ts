// Takes a header, a name or a description apart into words.

import { normalized } from '../../../domain/normalize.ts';
import {
  FILLERS,
  MEASURE_OF,
  OPPOSITES,
  PHRASES,
  ROLE_ENDING,
  ROLES,
  type Role,
  STANCES,
  SYNONYMS,
  UNITS,
} from './vocabulary.ts';

export interface Word {
  /** Lower case, without accents. A unit or a synonym is in its usual form. */
  text: string;
  role?: Role;
  /** The `VAT` of "excluding VAT" is not the `VAT` of "VAT rate". */
  stance?: string;
  /** How much it says of what the column holds, up to 1. */
  weight: number;
}

const LONGEST = 240;
/** In `orderDate`, `tempC` and `VATRate`, but not in `DoB`. */
const CASE_CHANGE = /(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Ll})(?=\p{Lu}\p{L})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const WEIGHTS = { role: 0.4, qualifier: 0.5, aside: 0.4, letter: 0.4 };
const SIGNS: Record<string, string> = {
  '#': 'no',
  '№': 'no',
  '%': 'percent',
  '£': 'gbp',
  '€': 'eur',
  $: 'usd',
  ß: 'ss',
};

/** Every word, in order. Brackets are words too. */
export function spelledOut(text: string): string[] {
  const parted = normalized(
    text
      .slice(0, LONGEST)
      .replace(/[°º] ?([CF])\b/gi, ' deg$1 ')
      .replace(/\b(?:km\/h|e-mail|[kM]Wh)\b/gi, (word) => word.replace(/\W/, '').toLowerCase())
      .replace(/[#№%£€$ß]/g, (sign) => (sign === 'ß' ? SIGNS[sign]! : ` ${SIGNS[sign]} `)),
    'NFKD',
  )
    .replace(/\p{M}|['’]s\b|(?<=\b\p{L})\.(?=\p{L}\b)/gu, '')
    .replace(CASE_CHANGE, ' ')
    .replaceAll('_', ' ')
    .toLowerCase();
  const phrased = PHRASES.reduce((rest, [phrase, usual]) => rest.replace(phrase, usual), parted);
  return phrased.replace(ROLE_ENDING, ' ').match(/\p{L}+|\d+|[()[\]]/gu) ?? [];
}

export const wordsOf = (text: string): Word[] => meaningful(spelledOut(text));

/** In prose "from" and "to" are fillers, and in a header they say which end of a range it is. */
export function meaningful(all: string[], isProse = false): Word[] {
  const words: Word[] = [];
  let stance: string | undefined;
  let isAside = false;
  for (const [at, word] of all.entries()) {
    if ('()[]'.includes(word)) {
      [isAside, stance] = ['(['.includes(word) && words.length > 0, undefined];
    } else if (STANCES.has(word) && at < all.length - 1) stance = STANCES.get(word);
    else if (word === 'by' && !isProse && at > 0 && at === all.length - 1) {
      words.push({ text: 'name', role: 'name', weight: WEIGHTS.role });
    } else if (!FILLERS.has(word) || all.length === 1 || (!isProse && SYNONYMS.has(word))) {
      const isCount = ROLES.get(word) === 'id' && /^n/.test(word) && all[at + 1] === 'of';
      const role = isCount ? 'count' : ROLES.get(word);
      const usual = usualForm(word);
      words.push({
        text: usual,
        role,
        stance,
        weight: weightOf(usual, role) * (isAside || stance ? WEIGHTS.aside : 1),
      });
      stance = word === 'net' && all[at + 1] === 'of' ? 'without' : undefined;
    }
  }
  return words;
}

export const usualForm = (word: string) => UNITS.get(word) ?? SYNONYMS.get(word) ?? word.replace(/^0+(?=\d)/, '');

function weightOf(text: string, role: Role | undefined): number {
  if (role) return WEIGHTS.role;
  if (MEASURE_OF.has(text) || OPPOSITES.get(text) === 'minimum') return WEIGHTS.qualifier;
  return /^[a-z]$/.test(text) ? WEIGHTS.letter : 1;
}

/** Numbers and the signs of units are like nothing but themselves. */
export const isInflected = (text: string) => text[0]! > '9' && (text.length > 3 || !MEASURE_OF.has(text));
