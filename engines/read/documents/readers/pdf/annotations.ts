// What was typed into a form or added to a page. It is no part of the page's own text.
import { normalized } from '../../../../../domain/normalize.ts';
import type { Box } from '../layout/word.ts';
import { boxIn, type Page } from './page.ts';
import { type PdfWord, placed } from './words.ts';

const [NOTE, FREE_TEXT, SQUARE, CIRCLE, POLYGON, STRIKE_OUT, STAMP, INK, WIDGET] = [1, 3, 5, 6, 7, 12, 13, 15, 20];
const [CHECK_BOX, RADIO_BUTTON, COMBO_BOX, LIST_BOX, TEXT_FIELD] = [2, 3, 4, 5, 6];
const [HIDDEN, NOT_SHOWN] = [0x02, 0x20];
const USUAL_SIZE = 10;

export interface Annotations {
  /** Each stands where it is shown, in the direction `angle`. */
  words: PdfWord[];
  /** Those that open on a click, and so have no place. */
  notes: string[];
  covers: Box[];
  /** Lines through text. */
  rules: Box[];
}

export function annotationsOn(page: Page, angle: number): Annotations {
  const { lib, floats, text } = page;
  const count = lib.FPDFPage_GetAnnotCount(page.page);
  // Until then, the form knows no box of the page as checked.
  if (count > 0) lib.FORM_OnAfterLoadPage(page.page, page.form);
  const found: Annotations = { words: [], notes: [], covers: [], rules: [] };
  for (let index = 0; index < count; index++) {
    const annotation = lib.FPDFPage_GetAnnot(page.page, index);
    const kind = lib.FPDFAnnot_GetFlags(annotation) & (HIDDEN | NOT_SHOWN) ? 0 : lib.FPDFAnnot_GetSubtype(annotation);
    const box = boxIn(
      page.view,
      floats(4, (address) => lib.FPDFAnnot_GetRect(annotation, address)),
    );
    const entry = (key: string) =>
      text((address, bytes) => lib.FPDFAnnot_GetStringValue(annotation, key, address, bytes));
    if (kind === NOTE) found.notes.push(entry('Contents'));
    if (kind === FREE_TEXT) found.words.push(...typedIn(box, entry('Contents'), angle));
    if (kind === WIDGET) found.words.push(...typedIn(box, fieldValue(page, annotation) ?? entry('V'), angle));
    if ([FREE_TEXT, SQUARE, CIRCLE, POLYGON, STAMP, INK].includes(kind)) found.covers.push(box);
    for (let part = 0; kind === STRIKE_OUT && part < lib.FPDFAnnot_CountAttachmentPoints(annotation); part++) {
      const corners = floats(8, (address) => lib.FPDFAnnot_GetAttachmentPoints(annotation, part, address)) ?? [];
      const [left, top, right, bottom] = boxIn(page.view, [...corners.slice(0, 2), ...corners.slice(6)]);
      found.rules.push([left, (top + bottom) / 2, right, (top + bottom) / 2]);
    }
    lib.FPDFPage_CloseAnnot(annotation);
  }
  if (count > 0) lib.FORM_OnBeforeClosePage(page.page, page.form);
  return found;
}

/** Nothing for a field that the document's form does not list. */
function fieldValue({ lib, form, text }: Page, annotation: number): string | undefined {
  const type = lib.FPDFAnnot_GetFormFieldType(form, annotation);
  if (type < 0) return undefined;
  if (type === CHECK_BOX || type === RADIO_BUTTON) return lib.FPDFAnnot_IsChecked(form, annotation) ? '[x]' : '[ ]';
  if (![COMBO_BOX, LIST_BOX, TEXT_FIELD].includes(type)) return '';
  // A list shows the label of its choice, and holds a code.
  const chosen = Array.from(
    { length: type === TEXT_FIELD ? 0 : lib.FPDFAnnot_GetOptionCount(form, annotation) },
    (_, index) => index,
  )
    .filter((index) => lib.FPDFAnnot_IsOptionSelected(form, annotation, index))
    .map((index) => text((address, bytes) => lib.FPDFAnnot_GetOptionLabel(form, annotation, index, address, bytes)));
  return (
    chosen.join(', ') || text((address, bytes) => lib.FPDFAnnot_GetFormFieldValue(form, annotation, address, bytes))
  );
}

/** One word for each line. A single line stands in the middle of a low box, and otherwise at its top. */
function typedIn(box: Box, value: string, angle: number): PdfWord[] {
  const centre: [number, number] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  const { left, right, baseline: middle } = placed(box, centre, angle, 0);
  const across = placed(box, centre, angle + Math.PI / 2, 0);
  const height = across.right - across.left;
  const lines = normalized(value.toWellFormed())
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const first =
    lines.length === 1 && height < 3 * USUAL_SIZE ? middle + 0.35 * USUAL_SIZE : middle - height / 2 + USUAL_SIZE;
  return lines.map((text, index) => ({
    text,
    left: left + 2,
    right: Math.min(right, left + 2 + 0.5 * USUAL_SIZE * text.length),
    baseline: first + 1.15 * USUAL_SIZE * index,
    size: USUAL_SIZE,
    box,
    followsSpace: true,
    object: 0,
    angle,
  }));
}
