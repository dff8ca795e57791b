import type { Place } from '../../../domain/run/finding.ts';
import { BlockFile } from '../../base/compact/index.ts';
import { partOf, placeOf, recordsIn, type SnapshotMeta } from '../../check/records/index.ts';
import { type ArtifactStore, artifactNamed, type Manifest, openArtifact } from '../../pipeline/package/index.ts';

/** Where a record came from, and each of its fields. Undefined if the delivery has no such record. */
export async function originOf(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  { entity, record }: { entity: string; record: number },
): Promise<{ place: Place; fields: (Place & { field: string })[] } | undefined> {
  const content = await openArtifact(artifactStore, artifactNamed(manifest, 'graph.bin')!);
  return BlockFile.read(content, (file: BlockFile<SnapshotMeta>) => {
    const stored = file.meta.entities.find((each) => each.entity === entity);
    if (!stored || record >= stored.count) return undefined;
    const part = partOf(recordsIn(file, stored, record, record + 1), 0);
    return {
      place: placeOf(part, 0),
      fields: stored.fields.map(({ name }) => ({ field: name, ...placeOf(part, 0, name) })),
    };
  });
}
