import type { ExportInput, ExportResult } from '../../domain/export-work.ts';
import { buildExport } from '../export/index.ts';
import { sessionShelf } from '../package/index.ts';
import { openContract } from '../registry/index.ts';
import type { Means } from './means.ts';

export type ExportJob = ExportInput & { signingKey: string };

export async function exportSession(means: Means, { signingKey, ...input }: ExportJob): Promise<ExportResult> {
  const store = await means.store();
  return buildExport(sessionShelf(store, input.session), await openContract(store, input.contract), input, signingKey);
}
