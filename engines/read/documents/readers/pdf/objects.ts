// What is drawn on a page, in the order of drawing.

import { sharedArea, union } from '../box.ts';
import type { Box } from '../layout/word.ts';
import { boxIn, combined, type Matrix, type Page } from './page.ts';

export interface Drawn {
  kind: 'text' | 'fill' | 'rule' | 'image';
  /** PDFium's handle. */
  object: number;
  box: Box;
  /** From 0 for black to 1 for white. */
  lightness: number;
  /** For text: its own state, a clip or a layer may hide it. */
  mayBeHidden?: boolean;
}

const [TEXT, PATH, IMAGE, FORM] = [1, 2, 3, 5];
const INVISIBLE_MODES = [3, 7];
/** In points. What is thinner covers no letter. */
const THICKEST_RULE = 2.5;
const LAYER_MARK = Buffer.from('OC\0', 'utf16le');
const MOST_DEPTH = 32;

export function drawnOn(page: Page): Drawn[] {
  const { lib, floats, integers } = page;
  const drawn: Drawn[] = [];

  function visit(object: number, matrix: Matrix, isDoubtful: boolean, depth: number): void {
    const type = lib.FPDFPageObj_GetType(object);
    const box = boxIn(
      matrix,
      floats(4, (left, bottom, right, top) => lib.FPDFPageObj_GetBounds(object, left, bottom, right, top)),
    );
    const mayBeHidden =
      (type === TEXT || type === FORM) &&
      (isDoubtful || isInLayer(page, object) || isClipped(page, object, matrix, box));
    if (type === FORM) {
      const inner = combined(floats(6, (address) => lib.FPDFPageObj_GetMatrix(object, address))!, matrix);
      const count = depth < MOST_DEPTH ? lib.FPDFFormObj_CountObjects(object) : 0;
      for (let index = 0; index < count; index++)
        visit(lib.FPDFFormObj_GetObject(object, index), inner, mayBeHidden, depth + 1);
      return;
    }
    const [red = 0, green = 0, blue = 0, alpha = 255] =
      integers(4, (r, g, b, a) => lib.FPDFPageObj_GetFillColor(object, r, g, b, a)) ?? [];
    const lightness = (0.3 * red + 0.6 * green + 0.1 * blue) / 255;
    if (type === TEXT) {
      const isUnpainted = alpha < 16 || INVISIBLE_MODES.includes(lib.FPDFTextObj_GetTextRenderMode(object));
      drawn.push({ kind: 'text', object, box, lightness, mayBeHidden: mayBeHidden || isUnpainted });
    } else if (type === IMAGE) drawn.push({ kind: 'image', object, box, lightness });
    else if (Math.min(box[2] - box[0], box[3] - box[1]) <= THICKEST_RULE)
      drawn.push({ kind: 'rule', object, box, lightness });
    else if (type !== PATH || integers(1, (fill, stroke) => lib.FPDFPath_GetDrawMode(object, fill, stroke))?.[0]) {
      if (alpha > 200) drawn.push({ kind: 'fill', object, box, lightness });
    }
  }

  const count = lib.FPDFPage_CountObjects(page.page);
  for (let index = 0; index < count; index++) visit(lib.FPDFPage_GetObject(page.page, index), page.view, false, 0);
  return drawn;
}

function isInLayer({ lib, integers }: Page, object: number): boolean {
  for (let index = lib.FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
    const mark = lib.FPDFPageObj_GetMark(object, index);
    const [bytes, start] = integers(2, (length, name) => lib.FPDFPageObjMark_GetName(mark, name, 8, length)) ?? [];
    if (bytes === LAYER_MARK.length && start === LAYER_MARK.readInt32LE()) return true;
  }
  return false;
}

function isClipped({ lib, floats }: Page, object: number, matrix: Matrix, box: Box): boolean {
  const clip = lib.FPDFPageObj_GetClipPath(object);
  for (let path = lib.FPDFClipPath_CountPaths(clip) - 1; path >= 0; path--) {
    let bounds: Box | undefined;
    for (let index = lib.FPDFClipPath_CountPathSegments(clip, path) - 1; index >= 0; index--) {
      const segment = lib.FPDFClipPath_GetPathSegment(clip, path, index);
      const point = floats(2, (x, y) => lib.FPDFPathSegment_GetPoint(segment, x, y)) ?? [];
      const corner = boxIn(matrix, [...point, ...point]);
      bounds = union(bounds ?? corner, corner);
    }
    if (bounds && sharedArea(bounds, box) < 0.8 * sharedArea(box, box)) return true;
  }
  return false;
}
