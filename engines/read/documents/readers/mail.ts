import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { SplitterChunk } from '@zone-eu/mailsplit';
import type { Attachment, ParsedMail, StructuredHeader } from 'mailparser';
import { type ByteSource, rangeOf } from '../../../base/bytes/index.ts';
import { withHistoryMarked } from './history.ts';
import { damaged, type Extracted, type LeaveOut, Unreadable } from './reading.ts';

const [CR, LF] = [13, 10];

async function parse(bytes: Buffer): Promise<ParsedMail> {
  const [{ simpleParser }, { Joiner, Splitter }] = await Promise.all([
    import('mailparser'),
    import('@zone-eu/mailsplit'),
  ]);
  const message = await pipeline(
    // The parser ends no line at a lone CR, and would take the whole message for its first header.
    [bytes.includes('\n') ? bytes : bytes.map((byte) => (byte === CR ? LF : byte))],
    new Splitter({ ignoreEmbedded: true }),
    namedPartsAsFiles,
    new Joiner(),
    buffer,
  );
  const mail = await simpleParser(message, { skipHtmlToText: true, skipTextLinks: true, keepCidLinks: true });
  // The parser would give what there is of the last attachment.
  const { value = '', params } = (mail.headers.get('content-type') ?? {}) as Partial<StructuredHeader>;
  if (/^multipart\//i.test(value) && params?.boundary && !bytes.includes(`--${params.boundary}--`))
    throw new Error('it is cut short');
  return mail;
}

/** Some programs attach `orders.csv` as inline text, which the parser would take for a part of the body. */
async function* namedPartsAsFiles(chunks: AsyncIterable<SplitterChunk>) {
  for await (const chunk of chunks) {
    if (chunk.type === 'node' && chunk.filename && chunk.headers && String(chunk.contentType).startsWith('text/')) {
      const parameters = chunk.headers.getFirst('content-disposition').replace(/^[^;]*/, '');
      if (chunk.disposition !== 'attachment') chunk.headers.update('Content-Disposition', `attachment${parameters}`);
    }
    yield chunk;
  }
}

/** An e-mail, whether it was saved as `.eml` or by Outlook. */
export interface Letter {
  headers: Record<'From' | 'To' | 'Cc' | 'Date' | 'Subject', string | undefined>;
  html?: string;
  text?: string;
}

export interface Attached {
  name: string;
  bytes: Uint8Array;
}

export const isCompound = (bytes: Buffer): boolean => bytes.toString('hex', 0, 4) === 'd0cf11e0';

/** Who wrote to whom, when and on what, then the body. Attachments are files of their own. */
export async function letterText({ headers, html, text }: Letter, leaveOut: LeaveOut): Promise<Extracted> {
  // Mail hides its preview line, and a second layout for phones, as a matter of course.
  const unlessHidden: LeaveOut = (kind, what) => kind === 'hidden-text' || leaveOut(kind, what);
  // Of two alternatives the HTML is what people see, and it keeps the cells of a table apart.
  const shown = html ? (await import('./html/text.ts')).htmlText(html, unlessHidden) : '';
  const lines = Object.entries(headers).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  const whole = `${lines.join('\n')}\n\n${withHistoryMarked(shown || text || '')}`;
  if (whole.includes('\ufffd')) {
    throw new Unreadable('encoding', 'Its text is not in the character set that it declares. Send it again as UTF-8');
  }
  return { pages: [whole], hasHistory: true };
}

export async function mailText(bytes: Buffer, leaveOut: LeaveOut): Promise<Extracted> {
  const mail = await parse(bytes).catch((error) => Promise.reject(damaged('e-mail', error)));
  if (!['from', 'to', 'subject', 'content-type'].some((header) => mail.headers.has(header))) {
    throw new Unreadable('unreadable', 'It has no e-mail headers. Save the message as .eml again, or name it .txt');
  }
  const addresses = (field: ParsedMail['to']) =>
    [field ?? []]
      .flat()
      .map(({ text }) => text)
      .join(', ');
  const headers = {
    From: addresses(mail.from),
    To: addresses(mail.to),
    Cc: addresses(mail.cc),
    // As it was written: the parsed date has lost the sender's time zone.
    Date: mail.headerLines
      .find(({ key }) => key === 'date')
      ?.line.slice('date:'.length)
      .trim(),
    Subject: mail.subject,
  };
  return letterText({ headers, html: mail.html || undefined, text: mail.text }, leaveOut);
}

/** The files that were attached to an e-mail. Pictures in its body and its digital signature are not among them. */
export async function attachmentsOf(content: ByteSource): Promise<Attached[]> {
  const bytes = rangeOf(content);
  if (isCompound(bytes)) return (await import('./outlook.ts')).outlookAttachments(bytes);
  const { attachments } = await parse(bytes);
  return attachments
    .filter((attachment) => !isPartOfMessage(attachment))
    .map(({ filename, contentType, content }, index) => ({
      name: filename || `attachment-${index + 1}${EXTENSIONS.get(contentType) ?? ''}`,
      bytes: content,
    }));
}

const EXTENSIONS = new Map([
  ['message/rfc822', '.eml'],
  ['application/pdf', '.pdf'],
  ['text/csv', '.csv'],
  ['text/html', '.html'],
  ['text/plain', '.txt'],
]);

function isPartOfMessage({ contentType, related, contentDisposition, cid }: Attachment): boolean {
  if (/(?:pkcs7|pgp)-signature$/.test(contentType)) return true;
  return contentType.startsWith('image/') && cid !== undefined && (related || contentDisposition === 'inline');
}
