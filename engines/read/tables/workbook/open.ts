// Opens a workbook with the reader for its format. Each reader is loaded when it is first needed.

import { totalBytes } from '../../../../domain/files/files.ts';
import type { ByteSource } from '../../../base/bytes/index.ts';
import { decodeStream } from '../../../base/values/index.ts';
import { type Member, membersOf } from '../../../base/zip/index.ts';
import { headOf } from '../chunks.ts';
import type { Refusal } from '../formats/refused.ts';
import type { Signature } from '../formats/signatures.ts';
import { markupText } from '../formats/text.ts';
import { LIMITS } from '../limits.ts';
import { pastLimit } from '../problem.ts';
import type { Extent, Workbook } from './model.ts';

interface Opening {
  signature: Signature;
  extent: Extent;
  encoding?: string;
}

/** The workbook, or what else the file has turned out to be. Throws `Unreadable` or `ZipError`. */
export async function openWorkbook(input: ByteSource, opening: Opening): Promise<Workbook | Refusal> {
  return opening.signature === 'zip' ? openArchive(await membersOf(input), opening.extent) : openFile(input, opening);
}

export type OpenWorkbook = typeof openWorkbook;

/**
 * Gives an `openWorkbook` for the file with a given hash. A workbook is opened once for all the sheets that are read
 * from it in a row, and is let go when the next is opened.
 */
export function sharedWorkbooks(): (sha256: string) => OpenWorkbook {
  let latest: { key: string; opened: ReturnType<OpenWorkbook> } | undefined;
  return (sha256) => (input, opening) => {
    const key = JSON.stringify([sha256, opening]);
    if (latest?.key !== key) latest = { key, opened: openWorkbook(input, opening) };
    return latest.opened;
  };
}

async function openFile(input: ByteSource, { signature, extent, encoding }: Opening): Promise<Workbook | Refusal> {
  if (signature === 'compound' || signature === 'biff') {
    const { openCompound, wholeFile } = await import('../formats/compound.ts');
    const records = signature === 'biff' ? wholeFile(input) : openCompound(input);
    return typeof records === 'string' ? records : (await import('../binary/xls.ts')).openXls(records, extent);
  }
  const { chunks } = markupText(input, encoding);
  if (signature === 'flat-ods') return (await import('../ods/workbook.ts')).openOds([chunks], extent);
  if (signature === 'spreadsheet-ml')
    return (await import('../markup/spreadsheet-ml.ts')).openSpreadsheetMl(chunks, extent);
  const page = (await import('../markup/html.ts')).openHtml(chunks, extent);
  return page.sheets.length > 0
    ? page
    : /<frameset|Workbook Frameset/i.test(headOf(input).toString('latin1'))
      ? 'frames'
      : 'page';
}

async function openArchive(members: Member[], extent: Extent): Promise<Workbook | Refusal> {
  const named = (name: string) => members.find((member) => member.name === name);
  const [mimetype, content, styles] = ['mimetype', 'content.xml', 'styles.xml'].map(named);
  if (mimetype) {
    // The name of its type is shorter than one chunk.
    const { value: type = '' } = await mimetype.chunks().next();
    if (!String(type).includes('opendocument.spreadsheet')) return 'document';
    checkExpanded(members);
    const { damagedWorkbook, elementsOf } = await import('../xlsx/xml.ts');
    if ((await elementsOf(named('META-INF/manifest.xml'), ['encryption-data'])).length > 0) return 'password';
    if (!content) throw damagedWorkbook('its sheets are missing');
    const parts = [styles, content].flatMap((part) => (part ? decodeStream(part.chunks()) : []));
    return (await import('../ods/workbook.ts')).openOds(parts, extent);
  }
  if (members.some(({ name }) => /^(?:[^/]+\/)?Index(?:\/Document\.iwa|\.zip)$/.test(name))) return 'numbers';
  const parts = await (await import('../xlsx/parts.ts')).partsOf(members);
  const extension = /workbook\d*\.(xml|bin)$/i.exec(parts?.main.name ?? '')?.[1];
  if (!parts || !extension) return parts ? 'document' : named('[Content_Types].xml') ? 'office' : 'archive';
  checkExpanded(members);
  if (extension.toLowerCase() === 'bin') return (await import('../binary/xlsb.ts')).openXlsb(parts, extent);
  return (await import('../xlsx/workbook.ts')).openXlsx(parts);
}

function checkExpanded(members: Member[]): void {
  if (totalBytes(members) > LIMITS.expandedBytes) {
    throw pastLimit('Expanded, the workbook', LIMITS.expandedBytes, 'bytes', 'Split it, or send CSV');
  }
}
