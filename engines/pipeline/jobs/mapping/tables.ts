// A run's tables, opened for a person who maps them. They come from the package, so no file is read again unless a
// choice changes how it is framed.

import { CodedError } from '../../../../domain/errors.ts';
import type { BlobRef, DeliveredFile } from '../../../../domain/files/files.ts';
import type { LayoutSettings } from '../../../../domain/profile/mapping-view.ts';
import { defined, NO_PROFILE } from '../../../../domain/profile/merge.ts';
import type { Layout, Profile } from '../../../../domain/profile/profile.ts';
import type { RunInput } from '../../../../domain/run/stage-work.ts';
import { sha256 } from '../../../base/hash/index.ts';
import type { JobContext } from '../../../base/job/index.ts';
import type { Table } from '../../../base/table/index.ts';
import type { Contract, TableSource } from '../../../contract/model/index.ts';
import { findingsPage } from '../../../output/browse/index.ts';
import { type Framing, framingOf, type Heading, loadTable, readWithAccount } from '../../../read/tables/index.ts';
import {
  type ArtifactStore,
  artifactsOf,
  loadManifest,
  type Manifest,
  openArtifact,
  type TaskRecord,
} from '../../package/index.ts';
import {
  limitedReading,
  loadMappings,
  mappingsIn,
  type ParseSummary,
  readingsIn,
  type StraySummary,
  UNMAPPED,
} from '../../steps/index.ts';
import type { Dependencies } from '../dependencies.ts';

export interface MappingJob extends Pick<RunInput, 'session' | 'contract' | 'mappings' | 'profile'> {
  manifest: BlobRef;
  /** The confirmed layouts of other suppliers. Only for staff. */
  others?: Layout[];
}

export interface MappedRun {
  artifactStore: ArtifactStore;
  manifest: Manifest;
  contract: Contract;
  profile: Profile;
  mappings: Profile[];
  others: Layout[];
  context: JobContext;
}

export async function openRun({ storage }: Dependencies, job: MappingJob, context: JobContext): Promise<MappedRun> {
  const opened = await storage();
  const artifactStore = opened.artifactsOf(job.session);
  const manifest = await loadManifest(artifactStore, job.manifest);
  return {
    artifactStore,
    manifest,
    contract: await opened.openContract(job.contract),
    profile: job.profile ?? manifest.profile ?? NO_PROFILE,
    mappings: await loadMappings(artifactStore, job.mappings ?? mappingsIn(manifest)),
    others: job.others ?? [],
    context,
  };
}

export interface RunTable {
  id: string;
  file: DeliveredFile;
  sheet?: string;
  /** Absent for a file that fits no source. */
  source?: string;
  task?: TaskRecord;
}

export function tablesOf({ manifest }: MappedRun): RunTable[] {
  const placed = readingsIn(manifest).flatMap(({ type, file, sheet, source, parse }) =>
    type === 'table' ? { file, sheet, source, task: parse } : [],
  );
  const strays = manifest.tasks
    .filter(({ id }) => id.endsWith('/look'))
    .map((task) => ({ file: manifest.files.find(({ name }) => name === (task.summary as StraySummary).file)!, task }));
  const seen = new Set<string>();
  return [...placed, ...strays].map((table: Omit<RunTable, 'id'>) => {
    // It stays the same when the file is given to a source, or turns out to be readable.
    const isAlone = placed.filter(({ file }) => file === table.file).length < 2;
    const name = JSON.stringify([table.file.name, isAlone ? null : table.sheet]);
    const id = sha256(seen.has(name) ? name + table.source : name).slice(0, 16);
    seen.add(name);
    return { ...table, id };
  });
}

export function tableNamed(run: MappedRun, id: string): RunTable {
  const table = tablesOf(run).find((each) => each.id === id);
  if (!table) throw new CodedError('not-found', 'The latest run has no such table');
  return table;
}

export function sourceNamed({ contract }: MappedRun, name: string): TableSource {
  const source = contract.sources.find((each) => each.name === name);
  if (source?.type !== 'table') throw new CodedError('not-found', `The contract has no table source "${name}"`);
  return source;
}

export interface Opened {
  table: Table;
  heading: Heading;
  framing: Framing;
}

/** The table, or why there is none. `wanted` is the framing that a person is trying. */
export async function openTable(
  run: MappedRun,
  of: RunTable,
  source: TableSource | undefined,
  wanted: Partial<LayoutSettings>,
): Promise<Opened | { problem: string }> {
  const { heading, settings = {}, problem } = (of.task?.summary ?? {}) as ParseSummary & StraySummary;
  const framing = { ...framingOf(settings), ...defined(framingOf(wanted)) };
  if (JSON.stringify(framing) !== JSON.stringify(framingOf(settings))) return readAgain(run, of, source, framing);
  const stored = of.task?.artifacts.find(({ name }) => name.endsWith('/rows.bin') || name.endsWith(UNMAPPED));
  if (stored && heading) return { table: loadTable(await openArtifact(run.artifactStore, stored)), heading, framing };
  // A package of 0.2.0 does not say what its headers were.
  if (stored) return readAgain(run, of, source, framing);
  const [first] = await findingsOf(run, of, 1);
  return { problem: problem ?? first?.message ?? of.file.problem ?? 'The run ended before the file was read' };
}

/** The findings of reading a table, errors first. */
export async function findingsOf({ artifactStore, manifest }: MappedRun, { task }: RunTable, limit: number) {
  return (await findingsPage(artifactStore, { ...manifest, tasks: task ? [task] : [] }, { limit })).findings;
}

/** The choices that follow a change of framing are on the same table. */
let latest: { key: string; opened: WeakRef<Opened> } | undefined;

async function readAgain(run: MappedRun, { file, sheet }: RunTable, given: TableSource | undefined, framing: Framing) {
  const key = JSON.stringify([file.sha256, file.name, sheet, run.contract.version, given?.name, framing]);
  const kept = latest?.key === key ? latest.opened.deref() : undefined;
  if (kept) return kept;
  const { header_rows, ...options } = framing;
  const base = given ?? run.contract.sources.find((each) => each.type === 'table')!;
  const source = { ...base, header_rows: header_rows ?? base.header_rows };
  const raw = artifactsOf(run.manifest).find((artifact) => artifact.sha256 === file.sha256)!;
  const errors: string[] = [];
  const from = { file: file.name, source, options: { sheet, ...defined(file.options ?? {}), ...defined(options) } };
  const content = await openArtifact(run.artifactStore, raw);
  const reading = await limitedReading(run.context, file.name, () =>
    readWithAccount(content, from, ({ severity, message }) => {
      if (severity === 'error') errors[0] = message;
    }),
  );
  if (!reading) return { problem: errors[0]! };
  const opened = { table: reading.table, heading: reading.heading, framing };
  latest = { key, opened: new WeakRef(opened) };
  return opened;
}
