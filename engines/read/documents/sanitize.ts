import { extname } from 'node:path';
import type { ReadOptions } from '../../../domain/files/files.ts';
import { normalized } from '../../../domain/normalize.ts';
import type { Report } from '../../../domain/run/finding.ts';
import type { Progress } from '../../../domain/run/progress.ts';
import { type ByteSource, rangeOf, sizeOf } from '../../base/bytes/index.ts';
import { decodeText, EncodingError } from '../../base/values/index.ts';
import type { DocumentSource } from '../../contract/model/index.ts';
import { omissions } from './omissions.ts';
import type { DocumentText } from './parsed.ts';
import { historyIn } from './readers/history.ts';
import { isCompound, letterText, mailText } from './readers/mail.ts';
import {
  type Extracted,
  isPicture,
  type LeaveOut,
  LIMITS,
  type OnPage,
  tooLong,
  Unreadable,
} from './readers/reading.ts';
import type { Sheet } from './readers/sheet.ts';

const PAGE_BREAK = '\n\f\n';
const FORMATS =
  'plain text, Markdown, HTML, e-mail (.eml, .msg), PDF, Word (.docx, .doc) or a picture (PNG, JPEG, TIFF)';

export type Sanitized = DocumentText & { sheets?: Sheet[] };

/** A document's text without its markup, or undefined with an error reported. */
export async function sanitizeDocument(
  content: ByteSource,
  { file, source, options }: { file: string; source: DocumentSource; options?: ReadOptions },
  report: Report,
  progress?: (progress: Progress) => void,
): Promise<Sanitized | undefined> {
  const place = { stage: 'parsed', source: source.name, file } as const;
  try {
    if (sizeOf(content) > LIMITS.bytes) {
      throw new Unreadable('too-large', `It is larger than ${LIMITS.bytes / 2 ** 20} MiB. Split it`);
    }
    const { leaveOut, warnings } = omissions(file);
    const onPage: OnPage = (done, total) =>
      progress?.({ message: `Reading the scanned pages of ${source.name}`, done, total });
    const read = await extract(rangeOf(content), file, options?.encoding ?? source.encoding, leaveOut, onPage);
    // What a document holds in place of text explains why it has none.
    for (const warning of warnings()) report({ ...place, ...warning, severity: 'warning' });
    const document = joined(read);
    for (const page of read.illegible ?? []) {
      const message = `Page ${page} is a picture of which little or nothing could be read. Check that no record is on it, or send a sharper scan.`;
      report({ ...place, rule: 'document.scanned-page', severity: 'warning', message, page });
    }
    return document;
  } catch (error) {
    if (!(error instanceof Unreadable || error instanceof EncodingError)) throw error;
    const kind = error instanceof Unreadable ? error.kind : 'encoding';
    report({ ...place, rule: `document.${kind}`, severity: 'error', message: `${file}: ${error.message}.` });
    return undefined;
  }
}

/** A signature in the bytes outranks the name. */
async function extract(
  bytes: Buffer,
  file: string,
  encoding: string | undefined,
  leaveOut: LeaveOut,
  onPage: OnPage,
): Promise<Extracted> {
  const extension = extname(file).toLowerCase();
  const head = bytes.toString('latin1', 0, 1024);
  if (bytes.length === 0) return { pages: [] };
  if (isCompound(bytes)) {
    const letter = (await import('./readers/outlook.ts')).outlookLetter(bytes);
    if (letter) return letterText(letter, leaveOut);
    const text = (await import('./readers/word/doc.ts')).docText(bytes, leaveOut);
    if (text !== undefined) return { pages: [text] };
    const what = 'It is an old Office file other than a Word document, or protected by a password';
    throw new Unreadable('unsupported', `${what}. Save it as ${FORMATS}`);
  }
  if (head.startsWith('{\\rtf')) throw new Unreadable('unsupported', `It is RTF. Save it as ${FORMATS}`);
  if (isPicture(bytes)) return (await import('./readers/ocr/pictures.ts')).picturePages(bytes, onPage);
  if (/^(?:.{4}ftyp(?:hei|hev|mif)|BM.{4}\0{4})/s.test(head)) {
    throw new Unreadable('unsupported', 'It is a picture in HEIC or BMP. Save it as JPEG or PNG');
  }
  if (head.startsWith('PK\x03\x04') || (extension === '.docx' && !head.startsWith('%PDF-'))) {
    return { pages: [await (await import('./readers/word/docx.ts')).docxText(bytes, leaveOut)] };
  }
  if (head.startsWith('%PDF-') || extension === '.pdf')
    return (await import('./readers/pdf/pdf.ts')).pdfPages(bytes, leaveOut, onPage);
  if (extension === '.eml') return mailText(bytes, leaveOut);
  const isPage = /^\.x?html?$/.test(extension) || /^(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)[\s>]/i.test(head);
  const html = isPage ? await import('./readers/html/text.ts') : undefined;
  const text = decodeText(bytes, html?.pageEncoding(bytes) ?? encoding);
  if (text.includes('\0')) {
    throw new Unreadable('unsupported', `It is not text. Send ${FORMATS}, or set \`encoding\` if it is UTF-16`);
  }
  if (html) return { pages: [html.htmlText(text, leaveOut)] };
  if (/^\.(?:md|markdown)$/.test(extension))
    return { pages: [(await import('./readers/markdown.ts')).markdownText(text, leaveOut)] };
  return { pages: [text] };
}

function joined({ pages, sheets, illegible, hasHistory }: Extracted): Sanitized {
  const texts = pages.map((page) => normalized(page.replace(/\r\n?/g, '\n').toWellFormed()));
  const text = texts.join(PAGE_BREAK);
  if (text.trim() === '' && illegible?.length) {
    throw new Unreadable(
      'no-text',
      'No text could be read in its pictures. Send a sharper scan, or the file that was printed',
    );
  }
  if (text.trim() === '') throw new Unreadable('no-text', 'It holds no text. Check that it is the right file');
  if (text.length > LIMITS.characters) throw tooLong();
  const history = hasHistory ? historyIn(text) : [];
  if (history.length > 0) return { text, history };
  if (!sheets) return { text };
  const starts = [0];
  for (const page of texts.slice(0, -1)) starts.push(starts.at(-1)! + page.length + PAGE_BREAK.length);
  const uncertain = sheets.flatMap((sheet, page) =>
    sheet.uncertain.map(({ start, end }) => ({ start: starts[page]! + start, end: starts[page]! + end })),
  );
  return { text, pages: starts, sheets, ...(uncertain.length > 0 && { uncertain }) };
}
