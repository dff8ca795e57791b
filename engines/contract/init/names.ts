import { normalized } from '../../../domain/normalize.ts';

const PLURALS: [RegExp, string][] = [
  [/(series|species|news|ss|us|is)$/, '$1'],
  [/ies$/, 'y'],
  [/(ss|sh|ch|x|tus)es$/, '$1'],
  [/(..)s$/, '$1'],
];

/** The lower-case words of a name, however they are parted: `OrderID` and `order_id` have the same. */
export function wordsOf(name: string): string[] {
  const parted = normalized(name).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return parted.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
}

/** The words for one row of a table: `order line` for `order_lines`. */
export function singularWords(table: string): string[] {
  const words = wordsOf(table);
  const last = words.pop() ?? 'record';
  const rule = PLURALS.find(([ending]) => ending.test(last));
  return [...words, rule ? last.replace(...rule) : last];
}

const cut = (name: string) => [...name].slice(0, 60).join('');

export const entityName = (table: string) =>
  cut(
    singularWords(table)
      .map((word) => word.replace(/^./u, (first) => first.toUpperCase()))
      .join(''),
  );

export function sourceName(table: string): string {
  const parts = normalized(table).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*/gu);
  return cut(parts?.join('_') ?? 'table');
}

export function contractName(text: string): string {
  const plain = normalized(text, 'NFD').replace(/\p{M}/gu, '').slice(0, 64);
  return plain.match(/[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?/g)?.join('-') ?? 'contract';
}

export function fieldName(column: string): string {
  const name = normalized(column)
    .replace(/[\p{Cc}\s`]+/gu, ' ')
    .slice(0, 190)
    .toWellFormed()
    .trim();
  return name === '' || name === '__proto__' ? 'field' : name;
}

/** Hands out each name once, whatever its case, by numbering repeats. */
export function uniqueNames(separator: string, taken: string[] = []): (wanted: string) => string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  return (wanted) => {
    let name = wanted;
    for (let count = 2; used.has(name.toLowerCase()); count++) name = `${wanted}${separator}${count}`;
    used.add(name.toLowerCase());
    return name;
  };
}

/** A file's name without its folder and extension. */
export const stemOf = (file: string) => file.slice(file.lastIndexOf('/') + 1).replace(/(?<=.)\.\w+$/, '');

/** A glob that fits a file's name, in whatever folder. */
export const globFor = (path: string) =>
  path
    .split('/')
    .at(-1)!
    .replace(/[*?[\]{}\\]/g, '?');
