// Follows the row of a finding from one run into another.

import type { Place } from '../../../domain/run/finding.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import { lowerBound } from '../../base/compact/index.ts';
import type { Table } from '../../base/table/index.ts';
import { withEdits } from '../../check/mend/index.ts';
import { type ArtifactStore, artifactNamed, type Manifest, openArtifact } from '../../pipeline/package/index.ts';
import { landingIn } from '../../pipeline/steps/index.ts';
import { loadTable } from '../../read/tables/index.ts';
import { GONE } from './alignment.ts';
import { alignRows } from './row-alignment.ts';
import { parsedSources } from './sources.ts';

/** One row of data. `index` counts through all of its source's tables. */
export interface DataRow {
  table: Table;
  at: number;
  index: number;
}

export interface FollowedRows {
  /** Undefined for a place that is no row of data, such as a file, a total or a passage of a document. */
  earlier(place: Place): DataRow | undefined;
  later(place: Place): DataRow | undefined;
  /** Undefined if the row has gone. */
  successorOf(row: DataRow): DataRow | undefined;
  /** For a row of the later run. */
  isSetAside(row: DataRow): boolean;
}

export async function followRows(
  artifactStore: ArtifactStore,
  before: Manifest,
  after: Manifest,
): Promise<FollowedRows> {
  const [earlier, later] = [await storedTables(artifactStore, before), await storedTables(artifactStore, after)];
  const alignments = new Map<string, Int32Array>();
  return {
    earlier: (place) => rowAt(place, earlier),
    later: (place) => rowAt(place, later),
    isSetAside: ({ table, at }) => later(table.source).aside.get(table)!.has(table.rows[at]!),
    successorOf({ table: { source }, index: own }) {
      if (!alignments.has(source))
        alignments.set(source, alignRows(earlier(source).delivered, later(source).delivered));
      const index = alignments.get(source)![own]!;
      if (index === GONE) return undefined;
      let at = index;
      for (const table of later(source).edited) {
        if (at < table.rows.length) return { table, at, index };
        at -= table.rows.length;
      }
      return undefined;
    },
  };
}

/** Rows are followed as they were delivered, which no edit changes. What a run tested is in the edited ones. */
interface SourceTables {
  delivered: Table[];
  edited: Table[];
  /** For each edited table, the numbers of the rows that are set aside. */
  aside: Map<Table, Set<number>>;
}

/** Gives a source's tables, which are loaded when a finding first asks for them. */
async function storedTables(artifactStore: ArtifactStore, manifest: Manifest) {
  const landing = await landingIn(artifactStore, manifest);
  const tableFiles: { source: string; folder: string; content: ByteSource }[] = [];
  for (const { source, folder } of parsedSources(manifest)) {
    const stored = artifactNamed(manifest, `${folder}/rows.bin`);
    if (stored) tableFiles.push({ source, folder, content: await openArtifact(artifactStore, stored) });
  }
  const loaded = new Map<string, SourceTables>();
  return (source: string): SourceTables => {
    if (!loaded.has(source)) {
      const own = tableFiles.filter((each) => each.source === source);
      const delivered = own.map(({ content }) => loadTable(content));
      const edited = own.map(({ folder }, at) => withEdits(delivered[at]!, landing.tables[folder]?.edits ?? []));
      const asideIn = (at: number) => new Set(landing.tables[own[at]!.folder]?.set_aside.map(({ row }) => row));
      loaded.set(source, { delivered, edited, aside: new Map(edited.map((table, at) => [table, asideIn(at)])) });
    }
    return loaded.get(source)!;
  };
}

function rowAt({ source, file, sheet, row }: Place, tablesOf: (source: string) => SourceTables): DataRow | undefined {
  if (source === undefined || row === undefined) return undefined;
  let start = 0;
  for (const table of tablesOf(source).edited) {
    if (table.file === file && table.sheet === sheet) {
      const at = lowerBound(table.rows.length, (position) => table.rows[position]!, row);
      return table.rows[at] === row ? { table, at, index: start + at } : undefined;
    }
    start += table.rows.length;
  }
  return undefined;
}

/** The column of a place, under the name that the contract knows it by. */
export const columnAt = ({ table }: DataRow, { column }: Place) =>
  table.columns.find(({ header, name }) => header === column || name === column);
