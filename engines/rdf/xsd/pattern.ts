import { RE2JS, RE2JSException } from 're2js';
import { PatternError, type Token, tokensOf } from './pattern-syntax.ts';

const LEADING_FLAGS = /^\(\?([imsx]+)\)/;

/** What `\d` and `\w` mean to people who write a field's pattern. XPath's `\w` refuses `_` and takes `$` and `+`. */
const EVERYDAY_ESCAPES = new Map([
  ['\\d', '0-9'],
  ['\\w', '\\p{L}\\p{M}\\p{N}_'],
]);

/** The XPath pattern, as `sh:pattern` takes it, that holds a whole value to a field's pattern. */
export function fieldPattern(pattern: string): string {
  const flags = LEADING_FLAGS.exec(pattern)?.[0] ?? '';
  if (flags.includes('m')) throw new PatternError('it is about the whole value, so it cannot have the flag m');
  // A pattern such as `a)|(b` must not pair up with the brackets that are put around it.
  checkBrackets(tokensOf(pattern.slice(flags.length), ''));
  return `${flags}^(${withEverydayEscapes(pattern.slice(flags.length))})$`;
}

function withEverydayEscapes(pattern: string): string {
  let depth = 0;
  return pattern.replace(/\\.|-\[(?!\])|[[\]]/gs, (piece) => {
    if (piece === ']') depth = Math.max(depth - 1, 0);
    else if (piece === '-[' || (piece === '[' && depth === 0)) depth++;
    const set = EVERYDAY_ESCAPES.get(piece.toLowerCase());
    if (set === undefined) return piece;
    if (EVERYDAY_ESCAPES.has(piece)) return depth > 0 ? set : `[${set}]`;
    return depth > 0 ? piece : `[^${set}]`;
  });
}

/**
 * Compiles an XPath pattern to a test that takes time linear in the text. It looks for a match anywhere, unless
 * `whole` makes it the pattern of a field. `everyday` gives `\d` and `\w` the meaning that they have there.
 */
export function compilePattern(
  pattern: string,
  options: { flags?: string; whole?: boolean; everyday?: boolean } = {},
): (text: string) => boolean {
  const given = options.flags ?? '';
  if (/[^imsxq]/.test(given)) throw new PatternError(`its flags "${given}" may hold only i, m, s, x and q`);
  const source = options.whole ? fieldPattern(pattern) : options.everyday ? withEverydayEscapes(pattern) : pattern;
  const leading = given.includes('q') ? null : LEADING_FLAGS.exec(source);
  const flags = given + (leading?.[1] ?? '');
  const tokens = tokensOf(source.slice(leading?.[0].length), flags);
  checkBrackets(tokens);
  const nativeBelow = /[im]/.test(flags) ? 0 : safeLength(tokens);
  if (nativeBelow === 0) return compileLinear(tokens, flags);
  // RE2 is slow to compile, so that waits for the first long text, unless RE2 may refuse the pattern.
  let linear = isModest(tokens) ? undefined : compileLinear(tokens, flags);
  const native = new RegExp(tokens.map((token) => token.source).join(''), 'v');
  return (text) => {
    if (text.length < nativeBelow) return native.test(text);
    linear ??= compileLinear(tokens, flags);
    return linear(text);
  };
}

const isModest = (tokens: Token[]) =>
  tokens.length < 100 &&
  tokens.every((token) =>
    token.kind === 'repeat'
      ? token.min <= token.max && (token.max === Infinity ? token.min : token.max) < 100
      : !/\\p/i.test(token.source),
  );

function checkBrackets(tokens: Token[]): void {
  let depth = 0;
  tokens.forEach(({ kind, source }, index) => {
    depth += Number(kind === 'open') - Number(kind === 'close');
    if (depth < 0) throw new PatternError('a ) has no ( before it');
    const before = tokens[index - 1]?.kind;
    if (kind === 'repeat' && before !== 'set' && before !== 'close') {
      throw new PatternError(`${source} follows nothing that can be repeated`);
    }
  });
  if (depth > 0) throw new PatternError('a ( is never closed');
}

/** The native engine keeps a stack of the places that it could go back to, which a very long text overflows. */
const LONGEST_NATIVE = 10_000;
const MOST_TRIES = 100_000;

/**
 * The length below which the native engine cannot take long. It is 0 unless the pattern is tried at the start only and is
 * a plain sequence. Then each repeat of variable length multiplies the tries by at most the length of the text.
 */
function safeLength(tokens: Token[]): number {
  const isPlain =
    tokens[0]?.kind === 'start' &&
    tokens.every(({ kind }, index) => kind !== 'or' && (kind !== 'repeat' || tokens[index - 1]!.kind === 'set'));
  const variable = tokens.filter((token) => token.kind === 'repeat' && token.min !== token.max).length;
  return isPlain && variable <= 4 ? Math.min(Math.floor(MOST_TRIES ** (1 / variable)), LONGEST_NATIVE) : 0;
}

function compileLinear(tokens: Token[], flags: string): (text: string) => boolean {
  const source = tokens.map((token) => (token.kind === 'set' ? re2Class(token.source) : token.source)).join('');
  const options = (flags.includes('i') ? RE2JS.CASE_INSENSITIVE : 0) | (flags.includes('m') ? RE2JS.MULTILINE : 0);
  try {
    const compiled = RE2JS.compile(source, options);
    return (text) => compiled.test(text);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const isCount = error.message.includes('repeat count');
    throw new PatternError(isCount ? 'its counts { } must be in order and multiply to at most 1,000' : error.message);
  }
}

const spelledOut = new Map<string, string>();

/** RE2 has no nested classes and no subtraction, so a class that has them is spelled out as ranges. */
function re2Class(source: string): string {
  const single = /^\[(\[\^[^[]*\])\]$/.exec(source)?.[1] ?? source;
  if (!single.includes('[', 1)) return single.replaceAll('\\u', '\\x').replaceAll('Script=', '');
  if (!spelledOut.has(source)) spelledOut.set(source, rangesOf(source));
  return spelledOut.get(source)!;
}

function rangesOf(source: string): string {
  const member = new RegExp(source, 'v');
  let ranges = '';
  let inside = false;
  for (let code = 0; code <= 0x110000; code++) {
    if (inside === (code <= 0x10ffff && member.test(String.fromCodePoint(code)))) continue;
    ranges += inside ? `-\\x{${(code - 1).toString(16)}}` : `\\x{${code.toString(16)}}`;
    inside = !inside;
  }
  return ranges === '' ? '[^\\x{0}-\\x{10ffff}]' : `[${ranges}]`;
}
