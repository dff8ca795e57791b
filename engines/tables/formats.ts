import type { ReadOptions } from '../../domain/files.ts';
import { decodeChunks, encodingOf } from '../values/index.ts';
import { readCsv } from './csv.ts';
import type { Layout, Sheet } from './grid.ts';
import { chunksOf, headOf, type Input, sizeOf } from './input.ts';
import { LIMITS } from './limits.ts';
import { type Complain, pastLimit } from './problem.ts';
import type { Dialect } from './table.ts';

/** Reads a file with the reader for its format. */
export async function readSheet(
  input: Input,
  _file: string,
  settings: ReadOptions,
  layout: Layout,
  complain: Complain,
): Promise<Sheet & { dialect: Dialect }> {
  if (sizeOf(input) > LIMITS.fileBytes) throw pastLimit('The file', LIMITS.fileBytes, 'bytes', 'Split it');
  const encoding = encodingOf(headOf(input), settings.encoding);
  const text = decodeChunks(() => chunksOf(input), encoding);
  const { delimiter, ...sheet } = readCsv(text, settings.delimiter, layout, complain);
  return { ...sheet, dialect: { format: 'csv', encoding, delimiter } };
}
