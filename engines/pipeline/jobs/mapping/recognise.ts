// Knows an upload's source by its header.

import type { DeliveredFile } from '../../../../domain/files/files.ts';
import { placeFiles } from '../../../../domain/files/placement.ts';
import { NO_PROFILE } from '../../../../domain/profile/merge.ts';
import type { RunInput } from '../../../../domain/run/stage-work.ts';
import type { ByteSource } from '../../../base/bytes/index.ts';
import type { JobContext } from '../../../base/job/index.ts';
import type { TableSource } from '../../../contract/model/index.ts';
import { bindColumns, fittingLayouts, headerOf, type KnownLayout, peekHeading } from '../../../read/tables/index.ts';
import { openArtifact } from '../../package/index.ts';
import { knownOf, limitedReading, loadMappings, settledIn } from '../../steps/index.ts';
import type { Dependencies } from '../dependencies.ts';

export interface RecognitionJob extends Pick<RunInput, 'session' | 'contract' | 'mappings' | 'profile'> {
  /** Stored and unpacked. */
  files: DeliveredFile[];
}

/** By file name, the source of each file whose header says more than its name. */
export async function sourcesByLayout(
  { storage }: Dependencies,
  job: RecognitionJob,
  context: JobContext,
): Promise<Record<string, string>> {
  const opened = await storage();
  const artifactStore = opened.artifactsOf(job.session);
  const contract = await opened.openContract(job.contract);
  const { layouts } = knownOf(job.profile ?? NO_PROFILE, await loadMappings(artifactStore, job.mappings ?? []));
  const sources = contract.sources
    .filter((each) => each.type === 'table')
    .filter(({ name }) => layouts.some(({ source }) => source === name));
  const { placements, ignored } = placeFiles(job.files, contract.sources, contract.ignore);
  const found: [string, string][] = [];
  for (const file of job.files) {
    const own = placements.filter((placement) => placement.file === file);
    const isSettled = file.source ?? file.feedback ?? file.envelope ?? file.problem ?? own.find(({ sheet }) => sheet);
    const named = sources.find(({ name }) => name === own[0]?.source);
    const others = sources.filter((source) => source !== named);
    // A first file of returns may well have the header of the orders, so a source with no layout keeps its file.
    if (isSettled || ignored.includes(file) || others.length === 0 || (own.length > 0 && !named)) continue;
    const content = await openArtifact(artifactStore, file);
    const fitTo = (source: TableSource) =>
      limitedReading(context, file.name, () => fitOf(content, file, source, layouts));
    if (named && (await fitTo(named))) continue;
    const fits: { name: string; fit: Fit }[] = [];
    for (const source of others) fits.push({ name: source.name, fit: await fitTo(source) });
    const ranks: Fit[] = named ? ['exact'] : ['exact', 'width', 'near', 'part'];
    const best = ranks.map((rank) => fits.filter(({ fit }) => fit === rank)).find((some) => some.length > 0);
    if (best?.length === 1) found.push([file.name, best[0]!.name]);
  }
  return Object.fromEntries(found);
}

/** `width` is all that a layout with no header has to go by. With `columns`, the source finds all that it needs. `part` is near a layout, but lacks a needed column. */
type Fit = 'exact' | 'width' | 'near' | 'part' | 'columns' | undefined;

async function fitOf(
  content: ByteSource,
  file: DeliveredFile,
  source: TableSource,
  layouts: KnownLayout[],
): Promise<Fit> {
  const heading = await peekHeading(content, { file: file.name, source, layouts, options: file.options ?? {} });
  if (!heading) return undefined;
  const fitting = fittingLayouts(headerOf(heading), source, layouts);
  if (fitting.some(({ fit }) => fit === 'exact')) return heading.hasHeader ? 'exact' : 'width';
  const bound = bindColumns(heading, source, fitting);
  const fed = new Set([...bound.columns.keys(), ...settledIn(bound).keys()]);
  const isWhole = fed.size > 0 && source.columns.every(({ name, required }) => !required || fed.has(name));
  if (fitting.some(({ fit }) => fit === 'near')) return isWhole ? 'near' : 'part';
  return isWhole ? 'columns' : undefined;
}
