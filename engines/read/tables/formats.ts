import { buffer } from 'node:stream/consumers';
import type { ReadOptions } from '../../../domain/files/files.ts';
import { type ByteSource, sizeOf } from '../../base/bytes/index.ts';
import { decodeChunks, encodingOf } from '../../base/values/index.ts';
import { ZipError } from '../../base/zip/index.ts';
import { headOf, shortChunksOf } from './chunks.ts';
import { readCsv } from './csv.ts';
import { expandedSize, gunzipped } from './formats/gzip.ts';
import { isRefusal, refused } from './formats/refused.ts';
import { signatureOf } from './formats/signatures.ts';
import { markupText } from './formats/text.ts';
import type { Sheet } from './grid.ts';
import type { Expectation } from './header.ts';
import { readJson } from './json.ts';
import { LIMITS } from './limits.ts';
import { type Complain, pastLimit, Unreadable } from './problem.ts';
import type { Dialect } from './summary.ts';
import { type OpenWorkbook, openWorkbook } from './workbook/open.ts';

type Read = Sheet & { dialect: Dialect };

/** Reads a file with the reader for its format. */
export async function readSheet(
  input: ByteSource,
  file: string,
  settings: ReadOptions,
  expectation: Expectation,
  complain: Complain,
  open: OpenWorkbook = openWorkbook,
): Promise<Read> {
  if (sizeOf(input) > LIMITS.fileBytes) throw pastLimit('The file', LIMITS.fileBytes, 'bytes', 'Split it');
  const head = headOf(input);
  const signature = signatureOf(head);
  if (isRefusal(signature)) throw refused(signature);
  switch (signature) {
    case 'text':
      return readText(input, head, file, settings, expectation);
    case 'gzip':
      return readSheet(await expanded(input), file.replace(/\.gz$/i, ''), settings, expectation, complain);
    case 'parquet':
      return { ...(await (await import('./parquet/read.ts')).readParquet(input)), dialect: { format: 'parquet' } };
    case 'xml': {
      const { encoding, chunks } = markupText(input, settings.encoding);
      const { readXmlRecords } = await import('./markup/records.ts');
      const sheet = await readXmlRecords(chunks, settings.sheet, expectation, complain);
      return { ...sheet, spelling: { standard: true }, dialect: { format: 'xml', encoding } };
    }
    default:
      return readWorkbook(
        () => open(input, { signature, extent: 'whole', encoding: settings.encoding }),
        settings,
        expectation,
        complain,
      );
  }
}

/** A delivery's gzip files are opened as they arrive, so this is a catalog or a sample. */
async function expanded(input: ByteSource): Promise<Buffer> {
  await expandedSize(input);
  const bytes = await buffer(gunzipped(input));
  if (signatureOf(bytes.subarray(0, 1024)) === 'gzip') throw refused('archive');
  return bytes;
}

async function readText(
  input: ByteSource,
  head: Buffer,
  file: string,
  settings: ReadOptions,
  expectation: Expectation,
): Promise<Read> {
  const encoding = encodingOf(() => shortChunksOf(input), settings.encoding);
  if (!encoding.startsWith('utf-16') && /^(?:[^\0]\0|\0[^\0]){4}|\0[^\n]*\ufffd/.test(head.toString('utf8', 0, 1024))) {
    const message = `The file is not text. If it is UTF-16 with no byte-order mark, set \`encoding: utf-16\`. Otherwise: send the table as .xlsx or CSV`;
    throw new Unreadable('table.format', message);
  }
  const text = decodeChunks(() => shortChunksOf(input), encoding);
  const isLines = /\.(?:jsonl|ndjson)$/i.test(file);
  if (isLines || /\.json$/i.test(file) || /^\s*(?:\[\s*)?\{\s*"[^"]*"\s*:/.test(head.toString('latin1', 0, 1024))) {
    if (sizeOf(input) > LIMITS.jsonBytes)
      throw pastLimit('The JSON file', LIMITS.jsonBytes, 'bytes', 'Split it, or send CSV');
    const sheet = readJson([...text].join(''), isLines, settings.sheet, expectation);
    return { ...sheet, dialect: { format: 'json', encoding } };
  }
  const { delimiter, ...sheet } = await readCsv(text, sizeOf(input), settings.delimiter, expectation);
  return { ...sheet, dialect: { format: 'csv', encoding, delimiter } };
}

async function readWorkbook(
  open: () => ReturnType<OpenWorkbook>,
  settings: ReadOptions,
  expectation: Expectation,
  complain: Complain,
): Promise<Read> {
  const { readWorksheet } = await import('./sheets/choose.ts');
  try {
    const workbook = await open();
    if (typeof workbook === 'string') throw refused(workbook);
    const { sheet, ...read } = await readWorksheet(workbook, settings.sheet, expectation, complain);
    return { ...read, dialect: { format: workbook.format, sheet } };
  } catch (error) {
    throw error instanceof ZipError
      ? new Unreadable('table.damaged', `The workbook ${error.message}. Save and send it again`)
      : error;
  }
}
