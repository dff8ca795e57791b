import { normalized } from '../../domain/normalize.ts';

/**
 * Text as searches and sorts compare it. The databases disagree on the case of all but ASCII, so it is folded here.
 * Going through upper case joins ß with ss. A final sigma is made plain, or part of a word would not match the whole.
 */
export const fold = (text: string) =>
  normalized(text, 'NFKC')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replaceAll('i\u0307', 'i')
    .replace(/\p{Cc}/gu, ' ');
