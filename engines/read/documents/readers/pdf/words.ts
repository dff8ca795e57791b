// The words of a page's text layer.

import { normalized } from '../../../../../domain/normalize.ts';
import { union } from '../box.ts';
import type { Box, Word } from '../layout/word.ts';
import { boxIn, combined, type Page, pointIn } from './page.ts';

export interface PdfWord extends Word {
  /** The text object that draws it. */
  object: number;
  /** Its direction of writing, in radians. */
  angle: number;
  /** Its font does not say which characters its shapes are. */
  isUnmapped?: boolean;
}

export const UNNAMED = '\ufffd';
/** PDFium writes this for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
/** In font sizes. Characters that are further apart on average stand in different cells. */
const WIDEST_CHARACTER = 1.6;

const isSpace = (code: number) =>
  code <= 32 || code === 0xa0 || code === 0x202f || code === 0x3000 || (code >= 0xfffe && code <= 0xffff);

export function wordsOn(page: Page): PdfWord[] {
  const { lib, floats, doubles, view } = page;
  const layer = lib.FPDFText_LoadPage(page.page);
  const codes = new Int32Array(lib.FPDFText_CountChars(layer));
  for (let index = 0; index < codes.length; index++) codes[index] = lib.FPDFText_GetUnicode(layer, index);
  const isNameless = (index: number) => lib.FPDFText_HasUnicodeMapError(layer, index) === 1;
  // For a font that names no characters PDFium gives the numbers of its shapes, and those of the digits are below 32.
  for (let index = 0; index < codes.length; index++) {
    const isControl = codes[index]! < 32 && codes[index] !== 10 && codes[index] !== 13;
    if (isControl && isNameless(index)) codes[index] = UNNAMED.codePointAt(0)!;
  }
  const words: PdfWord[] = [];
  let style = { object: 0, angle: 0, size: 0 };

  function styleOf(object: number, index: number): typeof style {
    if (object === style.object) return style;
    const [a = 1, b = 0, c = 0, d = 1] = combined(
      floats(6, (address) => lib.FPDFText_GetMatrix(layer, index, address))!,
      view,
    );
    // The height is taken across the line, so slanted letters are no larger.
    const size = (lib.FPDFText_GetFontSize(layer, index) * Math.abs(a * d - b * c)) / Math.hypot(a, b);
    style = { object, angle: Math.atan2(b, a) + (size < 0 ? Math.PI : 0), size: Math.abs(size) };
    return style;
  }

  const boxAt = (index: number) =>
    boxIn(
      view,
      floats(4, (address) => lib.FPDFText_GetLooseCharBox(layer, index, address)),
    );

  function add(start: number, end: number): void {
    const object = lib.FPDFText_GetTextObject(layer, start);
    let own = end;
    if (end - start > 1 && lib.FPDFText_GetTextObject(layer, end - 1) !== object) {
      for (own = start + 1; lib.FPDFText_GetTextObject(layer, own) === object; ) own++;
    }
    const box = own - start > 1 ? union(boxAt(start), boxAt(own - 1)) : boxAt(start);
    const [x = 0, y = 0] = doubles(2, (left, bottom) => lib.FPDFText_GetCharOrigin(layer, start, left, bottom)) ?? [];
    const { angle, size } = styleOf(object, start);
    const place = placed(box, pointIn(view, x, y), angle, size);
    if (own - start > 1 && place.right - place.left > WIDEST_CHARACTER * size * (own - start)) {
      for (let index = start; index < own; index++) add(index, index + 1);
    } else if (size > 0) {
      let text = '';
      for (let index = start; index < own; index++)
        text += codes[index] === LINE_END_HYPHEN ? '-' : String.fromCodePoint(Math.min(codes[index]!, 0x10ffff));
      const followsSpace =
        codes[start - 1]! >= 32 && isSpace(codes[start - 1]!) && lib.FPDFText_IsGenerated(layer, start - 1) === 0;
      const isUnmapped = isNameless(start) && isNameless(own - 1);
      words.push({
        text: /[^ -~]/.test(text) ? normalized(text.toWellFormed()) : text,
        left: place.left,
        right: place.right,
        baseline: place.baseline,
        size,
        box,
        followsSpace,
        object,
        angle,
        isUnmapped,
      });
    }
    rest = own;
  }

  let rest = 0;
  while (rest < codes.length) {
    let end = rest;
    while (end < codes.length && !isSpace(codes[end]!)) end++;
    if (codes[end] === LINE_END_HYPHEN) end++;
    if (end === rest) rest++;
    while (rest < end) add(rest, end);
  }
  lib.FPDFText_ClosePage(layer);
  return words;
}

/** Where a box lies along and across a direction of writing. */
export function placed([left, top, right, bottom]: Box, [x, y]: [number, number], angle: number, size: number) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const middle = (cos * (left + right) + sin * (top + bottom)) / 2;
  // The box of a tilted word is wider than the word.
  const half = (Math.abs(cos) * (right - left) + Math.abs(sin) * (bottom - top)) / 2 - Math.abs(cos * sin) * size;
  return { left: middle - half, right: middle + half, baseline: cos * y - sin * x };
}
