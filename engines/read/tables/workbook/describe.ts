// What is asked of a workbook before and after a source reads it.
import type { DeliveredFile } from '../../../../domain/files/files.ts';
import type { ByteSource } from '../../../base/bytes/index.ts';
import { headOf } from '../chunks.ts';
import type { Refusal } from '../formats/refused.ts';
import { type Signature, signatureOf } from '../formats/signatures.ts';
import { openWorkbook } from './open.ts';

/** `sheets` are the visible ones with data. Of another file it says what that is. Throws as `openWorkbook` does. */
export async function describeWorkbook(
  input: ByteSource,
  signature: Signature,
  encoding?: string,
): Promise<Pick<DeliveredFile, 'sheets' | 'feedback'> | Refusal> {
  const workbook = await openWorkbook(input, { signature, extent: 'heads', encoding });
  if (typeof workbook === 'string') return workbook;
  const [{ dataSheets }, { feedbackIn }] = await Promise.all([
    import('../sheets/preview.ts'),
    import('../sheets/origins.ts'),
  ]);
  const sheets = (await dataSheets(workbook)).flatMap(({ name, hidden }) => (hidden ? [] : name));
  const feedback = await feedbackIn(workbook);
  return { sheets, ...(feedback && { feedback }) };
}

/** Some sheets of a workbook that has been read before, as they are. */
export async function readWholeSheets(input: ByteSource, names: string[], encoding?: string) {
  const signature = signatureOf(headOf(input));
  // The lists of an XML file that were not read are no sheets.
  if (signature === 'xml') return [];
  const { wholeSheets } = await import('../sheets/choose.ts');
  const workbook = await openWorkbook(input, { signature, extent: 'whole', encoding });
  return typeof workbook === 'string' ? [] : wholeSheets(workbook, names);
}
