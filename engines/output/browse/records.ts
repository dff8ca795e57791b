import type { EntityView, RecordsPage } from '../../../domain/run/views.ts';
import { BlockFile } from '../../base/compact/index.ts';
import {
  type FieldColumn,
  partOf,
  placeOf,
  recordsIn,
  type SnapshotMeta,
  TERMS_BLOCK,
} from '../../check/records/index.ts';
import { type ArtifactStore, artifactNamed, type Manifest, openArtifact } from '../../pipeline/package/index.ts';
import { IRI_FORM, keyIn, NONE } from '../../rdf/graph/index.ts';

export type Snapshot = BlockFile<SnapshotMeta>;

/** Undefined if the run made no graph. */
export async function withSnapshot<Result>(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  use: (file: Snapshot) => Result,
): Promise<Result | undefined> {
  const artifact = artifactNamed(manifest, 'graph.bin');
  return artifact && BlockFile.read(await openArtifact(artifactStore, artifact), use);
}

export const textOf = (file: Snapshot, term: number) => file.poolText(TERMS_BLOCK, term);
export const isIri = (file: Snapshot, term: number) => file.int(`${TERMS_BLOCK}.tags`, term) === IRI_FORM;

/** A value as people read it: a literal's text, or the key that a reference names. */
export function valueIn(file: Snapshot, { values, references }: FieldColumn, record: number): string | null {
  const term = values[record]!;
  if (term === NONE) return null;
  return references && isIri(file, term) ? keyIn(textOf(file, term)) : textOf(file, term);
}

export async function entitySummaries(artifactStore: ArtifactStore, manifest: Manifest): Promise<EntityView[]> {
  const summaries = await withSnapshot(artifactStore, manifest, ({ meta }) =>
    meta.entities.map(({ entity, class: iri, count, omitted, key, fields }) => {
      const described = fields.map(({ name, property, references }) => ({ name, property, references }));
      return { name: entity, class: iri, count, omitted, key, fields: described };
    }),
  );
  return summaries ?? [];
}

/** Undefined if the run has no such entity. */
export function recordsPage(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  { entity, offset = 0, limit = 100 }: { entity: string; offset?: number; limit?: number },
): Promise<RecordsPage | undefined> {
  return withSnapshot(artifactStore, manifest, (file) => {
    const stored = file.meta.entities.find((each) => each.entity === entity);
    if (!stored) return undefined;
    const start = Math.min(offset, stored.count);
    const page = recordsIn(file, stored, start, Math.min(start + limit, stored.count));
    const records = Array.from(page.nodes, (node, record) => {
      const { source, file: name, row } = placeOf(partOf(page, record), record);
      const values = page.fields.map((field) => valueIn(file, field, record));
      return { node: textOf(file, node), source, file: name, row, values };
    });
    return { entity, total: stored.count, offset, fields: stored.fields.map(({ name }) => name), records };
  });
}
