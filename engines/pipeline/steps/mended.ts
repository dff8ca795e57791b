// What a package says of its mendings: what people asked for, and where that came to lie.
import type { BlobRef } from '../../../domain/files/files.ts';
import type { AsideRow, Landing } from '../../../domain/mending/landing.ts';
import type { Save } from '../../../domain/mending/mending.ts';
import type { Table } from '../../base/table/index.ts';
import type { Delivered, Waived } from '../../check/mend/index.ts';
import { loadTable } from '../../read/tables/index.ts';
import { type ArtifactStore, type Manifest, openArtifact, readBlob } from '../package/index.ts';
import { readingsIn } from './readings.ts';

export const MENDINGS = 'mendings';
export const WAIVERS = 'waivers';
export const LAND = 'land';
export const SET_ASIDE = 'set-aside';

export interface LandSummary {
  /** A hash of the edits that apply, if any do. */
  edits?: string;
  /** The same for the rows that were named to be set aside. */
  set_aside?: string;
  has_waivers?: true;
}

export interface SetAsideSummary {
  hash?: string;
  /** How many, by folder. */
  rows: Record<string, number>;
}

type Work = Pick<Manifest, 'tasks'>;

const taskIn = ({ tasks }: Work, wanted: string) => tasks.find(({ id }) => id === wanted);

export const mendingsIn = (work: Work) => taskIn(work, MENDINGS)?.artifacts ?? [];

/** The standing waivers that the run was given. */
export const waiversIn = (work: Work) => (taskIn(work, WAIVERS)?.summary ?? []) as Save[];

export const landedIn = (work: Work) => taskIn(work, LAND)?.summary as LandSummary | undefined;

export const setAsideIn = (work: Work) => taskIn(work, SET_ASIDE)?.summary as SetAsideSummary | undefined;

/** Stands in a fingerprint for all that the mendings do to the tables. */
export const changesIn = (work: Work) => [landedIn(work)?.edits, setAsideIn(work)?.hash].filter(Boolean);

/** How many errors each waiver has covered. */
export const waivedIn = ({ tasks }: Work): Waived[] =>
  tasks.flatMap(({ stage, summary }) => (stage === 'checked' && (summary as { waived?: Waived[] })?.waived) || []);

const jsonAt = async (artifactStore: ArtifactStore, blob: BlobRef & { name?: string }) =>
  JSON.parse((await readBlob(artifactStore, blob, blob.name ?? 'A mending')).toString());

export const loadSaves = async (artifactStore: ArtifactStore, mendings: BlobRef[]): Promise<Save[]> =>
  (await Promise.all(mendings.map((blob) => jsonAt(artifactStore, blob)))).flat();

/** The session's own saves, and then its supplier's standing waivers. */
export const savesIn = async (artifactStore: ArtifactStore, work: Work): Promise<Save[]> => [
  ...(await loadSaves(artifactStore, mendingsIn(work))),
  ...waiversIn(work),
];

export async function landingIn(artifactStore: ArtifactStore, work: Work): Promise<Landing> {
  const [landed, aside] = [LAND, SET_ASIDE].map((id) => taskIn(work, id)?.artifacts[0]);
  const landing: Landing = landed ? await jsonAt(artifactStore, landed) : { tables: {}, lapsed: {} };
  const rows: Record<string, AsideRow[]> = aside ? await jsonAt(artifactStore, aside) : {};
  for (const [folder, set_aside] of Object.entries(rows))
    landing.tables[folder] = { edits: [], waived: [], ...landing.tables[folder], set_aside };
  return landing;
}

export const storedTablesIn = (work: Pick<Manifest, 'files' | 'tasks'>) =>
  readingsIn(work).flatMap((reading) => {
    const stored = reading.parse?.artifacts.find(({ name }) => name.endsWith('/rows.bin'));
    return stored ? { ...reading, stored } : [];
  });

/** The tables that a run could read. */
export const deliveredIn = (artifactStore: ArtifactStore, work: Pick<Manifest, 'files' | 'tasks'>) =>
  Promise.all(
    storedTablesIn(work).map(async ({ source, file, sheet, folder, stored, summary }): Promise<Delivered> => {
      const content = await openArtifact(artifactStore, stored);
      let loaded: Table | undefined;
      const table = () => {
        loaded ??= loadTable(content);
        return loaded;
      };
      const { name, sha256, added_at } = file;
      return { source, file: name, sheet, sha256, added_at, folder, hasRefs: summary?.has_refs, table };
    }),
  );
