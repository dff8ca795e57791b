// Proposes the code that a value stands for. Where two codes fit alike, it proposes neither.

import { groupBy } from '../../../domain/group-by.ts';
import { normalized } from '../../../domain/normalize.ts';
import type { CodeProposal } from '../../../domain/profile/proposal.ts';
import { slipsBetween, suggester } from '../../base/suggest/index.ts';
import type { Catalog, Field } from '../../contract/model/index.ts';
import { FILLERS } from './vocabulary.ts';
import { catalogOf, keyColumnOf, keysOf } from './wanted.ts';

type Listed = Pick<Field, 'enum' | 'catalog'>;
type Found = Omit<CodeProposal, 'value'>;
/** A code, and a text that stands for it. */
type Entry = [code: string, text: string];
type Way = [confidence: number, search: (value: string) => string[]];

/** In a longer list, some code starts with any few letters. */
const SHORT_LIST = 30;
/** A catalog with more cells is searched by its key alone. */
const MOST_CELLS = 200_000;
/** In a catalog with more entries, only another case is tried. */
const MOST_CODES = 50_000;
const MOST_SEARCHED = 5000;
const LONGEST = 80;
/** Up to this confidence a code is a guess, which another value with the same guess undoes. */
const GUESS = 0.6;
/** Enough to tell which column holds a field's codes, and too little to say which code a value is. */
const HINT = 0.5;

const wordsIn = (text: string) =>
  normalized(text, 'NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replaceAll('&', ' and ')
    .match(/[\p{L}\d]+(?:(?<=\d)[.,]\d+)?|[+<>%\p{Sc}]|-(?=\s*$)|^-/gu) ?? [];
const plain = (text: string) =>
  wordsIn(text)
    .join('')
    .replace(/^0+(?=\d+$)/, '');

/** One proposal at most for each value that is not on the field's `enum` or in its catalog. */
export function proposeCodes(values: Iterable<string>, field: Listed, catalogs: Catalog[] = []): CodeProposal[] {
  const find = codeFinder(field, catalogs);
  const proposals = [...new Set(values)].flatMap((value) => {
    const found = find?.(value);
    return found && found.code !== value && found.confidence > HINT ? { value, ...found } : [];
  });
  const byCode = groupBy(proposals, ({ code }) => code);
  const isOneWord = (one: string, other: string) => one.startsWith(other) || other.startsWith(one);
  const isContested = ({ code, value }: CodeProposal) =>
    byCode.get(code)!.some((each) => each.confidence <= GUESS && !isOneWord(plain(value), plain(each.value)));
  return proposals.filter((each) => each.confidence > GUESS || !isContested(each));
}

/** Nothing for a field with no list. In a long list, a search that `isQuick` tries no slips and no initials. */
export function codeFinder(field: Listed, catalogs: Catalog[], isQuick = false) {
  const catalog = catalogOf(field, catalogs);
  const keys = catalog && keyColumnOf(catalog).values;
  const { enum: listed } = field;
  if (!listed && !keys) return undefined;
  const isCode = (text: string) => listed?.includes(text) ?? keys!.find(text) !== 0;
  let ways: ReturnType<typeof waysTo> | undefined;
  return (value: string): Found | undefined => {
    if (isCode(value)) return { code: value, confidence: 1 };
    if (value.length > LONGEST || plain(value) === '') return undefined;
    if (!listed && keys!.size > MOST_CODES) {
      const code = [value.toUpperCase(), value.toLowerCase()].find(isCode);
      return code === undefined ? undefined : { code, confidence: 0.9 };
    }
    if (!ways) {
      const codes = new Set(listed ?? keysOf(catalog!));
      ways = waysTo([...codes], catalog ? namesIn(catalog).filter(([code]) => codes.has(code)) : [], isQuick);
    }
    for (const [confidence, search] of ways) {
      const found = search(value);
      if (found.length > 0) return commonest(found, confidence);
    }
    return undefined;
  };
}

/** The cells of the columns that tell a catalog's entries apart: names and other codes, but no region or count. */
function namesIn(catalog: Catalog): Entry[] {
  const keys = keyColumnOf(catalog);
  const { columns, rows } = catalog.table;
  if (columns.length * rows.length > MOST_CELLS) return [];
  return columns.flatMap(({ values, codes }) => {
    const entries = Array.from(codes, (code, row): Entry => [keys.values.text(keys.codes[row]!), values.text(code)]);
    const filled = entries.filter(([, text]) => text !== '' && text.length <= LONGEST);
    const isQuantity = filled.some(([, text]) => /^-?\d+[.,]\d+$/.test(text));
    return values !== keys.values && values.size > filled.length * 0.9 && !isQuantity ? filled : [];
  });
}

/** From the surest to the least sure. Each gives a code once for every entry that speaks for it. */
function waysTo(codes: string[], names: Entry[], isQuick: boolean): Way[] {
  const own = codes.map((code): Entry => [code, code]);
  const all = [...own, ...names];
  const spelled = indexOf(all, (text) => [plain(text)]);
  const byCode = indexOf(own, (text) => [plain(text)]);
  const sure: Way[] = [
    [0.95, (value) => byCode.get(plain(value))],
    [0.9, (value) => spelled.get(plain(value))],
  ];
  const short = codes.length <= SHORT_LIST ? all : [];
  if (isQuick && short.length === 0) return sure;
  const nearest = suggester(spelled.keys.slice(0, MOST_SEARCHED));
  const byInitials = indexOf(all, initialsOf);
  const byWords = indexOf(all, (text) => [sortedWords(text), sortedWords(text.replace(/\s*[(,].*/, ''))]);
  return [
    ...sure,
    [0.8, (value) => byWords.get(sortedWords(value))],
    [0.7, (value) => byInitials.get(plain(value))],
    [0.65, (value) => misspelled(plain(value), nearest, spelled.keys).flatMap(spelled.get)],
    [0.6, (value) => (short.length > 0 ? initialsOf(value).flatMap(byCode.get) : [])],
    [0.55, (value) => short.filter((entry) => shortens(value, entry)).map(([code]) => code)],
    [0.55, (value) => (short.length > 0 ? spelledOutBy(value, codes) : [])],
    [HINT, (value) => short.filter(([, text]) => begins(value, text)).map(([code]) => code)],
  ];
}

function indexOf(entries: Entry[], formsOf: (text: string) => string[]) {
  const index = new Map<string, string[]>();
  for (const [code, text] of entries) {
    for (const key of new Set(formsOf(text))) if (key !== '') index.get(key)?.push(code) ?? index.set(key, [code]);
  }
  return { keys: [...index.keys()], get: (key: string) => index.get(key) ?? [] };
}

function commonest(found: string[], confidence: number): Found | undefined {
  const votes = new Map<string, number>();
  for (const code of found) votes.set(code, (votes.get(code) ?? 0) + 1);
  const [first, second] = [...votes].sort((a, b) => b[1] - a[1]);
  if (!second) return { code: first![0], confidence };
  return first![1] >= second[1] * 3 ? { code: first![0], confidence: 0.6 } : undefined;
}

const sortedWords = (text: string) =>
  wordsIn(text)
    .filter((word, _, all) => all.length === 1 || word.length === 1 || !FILLERS.has(word))
    .sort()
    .join(' ');

/** `usa` and `us` for "United States of America": of all its words, and of those before the first filler. */
function initialsOf(text: string): string[] {
  const words = wordsIn(text.replace(/\s*\(.*/, '').replace(/^the /i, ''));
  if (words.some((word) => !/^\p{L}+$/u.test(word))) return [];
  const end = words.findIndex((word) => FILLERS.has(word));
  return [words, words.filter((word) => !FILLERS.has(word)), words.slice(0, Math.max(end, 0))]
    .filter((some) => some.length > 1)
    .map((some) => some.map((word) => word[0]).join(''));
}

/** A slip in a digit, in a short code or at the start of a word makes another code: `A12`, `AUS`, `inactive`. */
function misspelled(value: string, nearest: (text: string) => string | undefined, all: string[]): string[] {
  const near = nearest(value);
  if (near === undefined || near[0] !== value[0] || near.replace(/\D/g, '') !== value.replace(/\D/g, '')) return [];
  const isSwap = [...near].sort().join() === [...value].sort().join();
  const allowed = value.length >= 10 ? 2 : value.length >= 5 || isSwap ? 1 : 0;
  const slips = slipsBetween(value, near);
  if (slips > allowed) return [];
  const isAsNear = (text: string) =>
    text[0] === value[0] && Math.abs(text.length - value.length) <= slips && slipsBetween(value, text) <= slips;
  return all.filter(isAsNear);
}

/** `F` for `female`, or `Ger` for the name Germany. But `AU` is no Austria, and Niger no Nigeria. */
function shortens(value: string, [code, text]: Entry): boolean {
  const [own, other] = [plain(value), plain(text)];
  if (!other.startsWith(own) || /\d/.test(other)) return false;
  if (text !== code && wordsIn(value).length === 1 && (own.length < 3 || own.length > 4)) return false;
  return other.length > own.length + 1 || /\p{Ll}/u.test(text);
}

/** `Libraries` begins with `LIB`. But `AUX` is another code than `AU`, and "Not known" is no `N`. */
function begins(value: string, text: string): boolean {
  const [own, other] = [plain(value), plain(text)];
  const isWord = /^\p{L}+$/u.test(value) && (/\p{Ll}/u.test(value) || own.length > other.length + 1);
  return isWord && other !== '' && other.length <= 4 && own.startsWith(other);
}

/** Any word begins with some two letters, as Denmark does with `DE`. And Austria has those of `AUT` beside `AUS`. */
function spelledOutBy(value: string, codes: string[]): string[] {
  const own = plain(value);
  const isDrawnFrom = (code: string) =>
    code[0] === own[0] && [...own].reduce((at, letter) => at + Number(letter === code[at]), 0) >= code.length;
  const isBegun = codes.some((code) => plain(code).length > 2 && begins(value, code));
  return isBegun ? codes.filter((code) => isDrawnFrom(plain(code))) : [];
}
