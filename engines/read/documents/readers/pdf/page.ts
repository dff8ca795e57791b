// A page as it is shown: turned, cropped, and measured in points from its top left.
import type { Box } from '../layout/word.ts';
import type { Pdf } from './pdfium.ts';

/** `a b c d e f`, as PDF writes it. */
export type Matrix = number[];

export interface Page extends Pdf {
  page: number;
  width: number;
  height: number;
  /** From the file's coordinates to those of the page as it is shown. */
  view: Matrix;
}

/** PDFium converts to whole pixels, so the page is taken to have this many for each point. */
const PRECISION = 100;

export function openPage(pdf: Pdf, index: number): Page {
  const { lib } = pdf;
  const page = lib.FPDF_LoadPage(pdf.document, index);
  if (!page) throw new Error(`page ${index + 1} is damaged`);
  const [width, height] = [lib.FPDF_GetPageWidthF(page), lib.FPDF_GetPageHeightF(page)];
  const shown = (x: number, y: number) =>
    pdf
      .integers(2, (left, top) =>
        lib.FPDF_PageToDevice(page, 0, 0, width * PRECISION, height * PRECISION, 0, x, y, left, top),
      )!
      .map((pixels) => pixels / PRECISION);
  const origin = shown(0, 0);
  const step = (x: number, y: number) => shown(1000 * x, 1000 * y).map((at, axis) => (at - origin[axis]!) / 1000);
  return { ...pdf, page, width, height, view: [...step(1, 0), ...step(0, 1), ...origin] };
}

export const pointIn = (m: Matrix, x: number, y: number): [number, number] => [
  m[0]! * x + m[2]! * y + m[4]!,
  m[1]! * x + m[3]! * y + m[5]!,
];

/** First `inner`, then `outer`. */
export function combined(inner: Matrix, outer: Matrix): Matrix {
  const turn = [...outer.slice(0, 4), 0, 0];
  return [
    ...pointIn(turn, inner[0]!, inner[1]!),
    ...pointIn(turn, inner[2]!, inner[3]!),
    ...pointIn(outer, inner[4]!, inner[5]!),
  ];
}

/** Of a rectangle that is given by two opposite corners. */
export function boxIn(matrix: Matrix, corners: number[] = []): Box {
  const one = pointIn(matrix, corners[0] ?? 0, corners[1] ?? 0);
  const other = pointIn(matrix, corners[2] ?? 0, corners[3] ?? 0);
  return [
    Math.min(one[0], other[0]),
    Math.min(one[1], other[1]),
    Math.max(one[0], other[0]),
    Math.max(one[1], other[1]),
  ];
}

export interface Picture {
  /** Red, green, blue and alpha for each pixel. */
  pixels: Uint8Array;
  width: number;
  height: number;
}

const [WITH_ANNOTATIONS, RED_FIRST] = [0x01, 0x10];
const MOST_PIXELS = 25_000_000;

/** `scale` is the pixels for each point. A very large page gets fewer. */
export function render({ lib, page, bytesAt, ...size }: Page, scale: number, mostPixels = MOST_PIXELS): Picture {
  const fitting = Math.min(scale, Math.sqrt(mostPixels / (size.width * size.height)));
  const [width, height] = [Math.ceil(size.width * fitting), Math.ceil(size.height * fitting)];
  const bitmap = lib.FPDFBitmap_Create(width, height, 1);
  lib.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  lib.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RED_FIRST);
  const pixels = bytesAt(lib.FPDFBitmap_GetBuffer(bitmap), 4 * width * height);
  lib.FPDFBitmap_Destroy(bitmap);
  return { pixels, width, height };
}
