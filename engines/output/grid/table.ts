// One table of a run's package, with what lies over it.
import { groupBy } from '../../../domain/group-by.ts';
import type { TableMends } from '../../../domain/mending/landing.ts';
import { authorOf, inForce } from '../../../domain/mending/mending.ts';
import { type ArtifactStore, artifactNamed, type Manifest, openArtifact } from '../../pipeline/package/index.ts';
import { landingIn, readingsIn, savesIn } from '../../pipeline/steps/index.ts';

const UNMENDED: TableMends = { edits: [], set_aside: [], waived: [] };

export const hasTable = (manifest: Manifest, folder: string) =>
  artifactNamed(manifest, `${folder}/rows.bin`) !== undefined;

export async function openTable(artifactStore: ArtifactStore, manifest: Manifest, folder: string) {
  const { source, file, sheet } = readingsIn(manifest).find((reading) => reading.folder === folder)!;
  const { edits, set_aside } = (await landingIn(artifactStore, manifest)).tables[folder] ?? UNMENDED;
  const saved = inForce(await savesIn(artifactStore, manifest));
  return {
    artifactStore,
    manifest,
    name: { source, file: file.name, sheet, sha256: file.sha256 },
    rows: artifactNamed(manifest, `${folder}/rows.bin`)!,
    editsByRow: groupBy(edits, ({ row }) => row),
    asideByRow: new Map(set_aside.map((each) => [each.row, each])),
    authors: new Map(saved.map((each) => [each.mending.id, authorOf(each)])),
  };
}

export type OpenTable = Awaited<ReturnType<typeof openTable>>;

export const openRows = ({ artifactStore, rows }: OpenTable) => openArtifact(artifactStore, rows);
