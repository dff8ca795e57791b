// What a run's package has to say to the supplier's profile.
import { labelKey } from '../../../domain/profile/merge.ts';
import type { Label, Lesson } from '../../../domain/profile/profile.ts';
import { type ArtifactStore, artifactNamed, type Manifest, readBlob } from '../../pipeline/package/index.ts';
import { readingsIn, replacedCodes, type StoredLesson } from '../../pipeline/steps/index.ts';
import type { ParsedDocument } from '../../read/documents/index.ts';

/** For `confirmedProfile`. A package of 0.2.0 has nothing to teach. */
export async function lessonIn(artifactStore: ArtifactStore, manifest: Manifest): Promise<Lesson> {
  const lessons: StoredLesson[] = [];
  const documents: ParsedDocument[] = [];
  for (const { folder, type } of readingsIn(manifest)) {
    const stored = artifactNamed(manifest, `${folder}/parsed.json`);
    if (!stored) continue;
    const parsed = JSON.parse((await readBlob(artifactStore, stored, stored.name)).toString());
    if (type === 'table') lessons.push(parsed);
    if (type === 'document') documents.push(parsed);
  }
  const codes = replacedCodes(manifest.tasks).filter(({ by }) => by === 'session');
  return {
    seen: lessons.flatMap(({ layout }) => layout ?? []),
    labels: documents.flatMap(labelsIn),
    settled: {
      layouts: lessons.flatMap(({ mapping }) => mapping ?? []),
      codes: codes.map(({ entity, field, value, code }) => ({ entity, field, value, code })),
    },
  };
}

function labelsIn({ source, records }: ParsedDocument): Label[] {
  const values = records.flatMap(({ row, values }) => (row === undefined ? [] : values));
  const labels = values.flatMap(({ column, value, label }) =>
    label && value !== null ? { source, column, label } : [],
  );
  return [...new Map(labels.map((label) => [labelKey(label), label])).values()];
}
