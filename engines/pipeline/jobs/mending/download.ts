// The rows that are set aside, for their supplier to mend and send again.

import { CodedError } from '../../../../domain/errors.ts';
import type { BlobRef } from '../../../../domain/files/files.ts';
import type { Finding } from '../../../../domain/run/finding.ts';
import { awaitedRows, rowKey } from '../../../check/mend/index.ts';
import { allFindings } from '../../../output/browse/index.ts';
import { feedbackWorkbook } from '../../../output/workbooks/index.ts';
import { loadManifest } from '../../package/index.ts';
import { deliveredIn, landingIn } from '../../steps/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { scratchFile } from '../scratch-file.ts';

export interface PackageJob {
  session: string;
  manifest: BlobRef;
}

/** Gives the path of a scratch file, which the caller removes. */
export async function setAsideWorkbook(dependencies: Dependencies, input: PackageJob): Promise<string> {
  const storage = await dependencies.storage();
  const artifactStore = storage.artifactsOf(input.session);
  const manifest = await loadManifest(artifactStore, input.manifest);
  const landing = await landingIn(artifactStore, manifest);
  const moved = new Map<string, number>();
  const tables = (await deliveredIn(artifactStore, manifest)).flatMap((delivered) => {
    const { table, had } = awaitedRows(delivered, landing) ?? {};
    had?.forEach((row, at) => void moved.set(rowKey({ ...delivered, row }), table!.rows[at]!));
    return table ?? [];
  });
  if (tables.length === 0) throw new CodedError('not-found', 'No row is set aside that has not come back.');
  async function* notes(): AsyncGenerator<Finding> {
    for await (const finding of allFindings(artifactStore, manifest, { rule: 'mending.set-aside' }))
      yield { ...finding, row: moved.get(rowKey(finding)) };
  }
  return scratchFile(
    storage,
    feedbackWorkbook(await storage.openContract(manifest.contract), tables, notes(), { isPart: true }),
  );
}
