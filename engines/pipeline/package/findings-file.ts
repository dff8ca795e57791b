// A task's findings are stored as JSON Lines, grouped by rule, in blocks that are each packed with Brotli. An index
// lets a reader fetch any block directly. The blocks unpacked and laid end to end are `findings.jsonl`.
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { brotliDecompress } from 'node:zlib';
import type { Finding } from '../../../domain/run/finding.ts';
import { rangeOf } from '../../base/bytes/index.ts';
import { type ArtifactStore, openArtifact, readBlob } from './artifact-store.ts';
import type { Artifact, TaskRecord } from './manifest.ts';

export const FINDINGS_PER_BLOCK = 1024;

/** Room for a usual block, so that it is unpacked in one step. */
const UNPACKED_BYTES = 1 << 19;

export interface FindingGroup extends Pick<Finding, 'stage' | 'rule' | 'severity'> {
  count: number;
  first: Finding;
  /** The most common bad values, among the first thousand different ones. */
  values: { value: string; count: number }[];
  /** Where each block starts in the file, and where the last one ends. */
  offsets: number[];
}

/** The names of the two artifacts that hold one task's findings. */
export const findingsNames = (task: string) => ({
  blocks: `work/${task}.findings.br`,
  index: `work/${task}.findings.json`,
});

export interface StoredGroup extends FindingGroup {
  /** The artifact that `offsets` point into. */
  file: Artifact;
  /** How many findings each block has, but for the last. */
  perBlock: number;
  /** The lines of one block. */
  linesOf(block: number): Promise<Buffer>;
}

const unpacked = (block: Buffer) => promisify(brotliDecompress)(block, { chunkSize: UNPACKED_BYTES });

const formatsOf = (task: string) => [
  { name: findingsNames(task).blocks, perBlock: FINDINGS_PER_BLOCK, unpack: unpacked },
  // As 0.2.0 stored them. The wait lets the API answer others between blocks.
  { name: `work/${task}.findings.jsonl`, perBlock: 256, unpack: (block: Buffer) => setImmediate(block) },
];

/** The groups of these tasks' findings, in order. One rule has a group for each task that reported it. */
export async function readFindingGroups(
  artifactStore: ArtifactStore,
  tasks: Pick<TaskRecord, 'id' | 'artifacts'>[],
): Promise<StoredGroup[]> {
  const groups: StoredGroup[] = [];
  for (const { id, artifacts } of tasks) {
    const named = (name: string) => artifacts.find((each) => each.name === name);
    const [index, format] = [named(findingsNames(id).index), formatsOf(id).find(({ name }) => named(name))];
    if (!index || !format) continue;
    const file = named(format.name)!;
    let opened: ReturnType<typeof openArtifact> | undefined;
    const stored: FindingGroup[] = JSON.parse((await readBlob(artifactStore, index, index.name)).toString());
    for (const group of stored) {
      const linesOf = async (block: number) => {
        opened ??= openArtifact(artifactStore, file);
        return format.unpack(rangeOf(await opened, group.offsets[block], group.offsets[block + 1]));
      };
      groups.push({ ...group, file, perBlock: format.perBlock, linesOf });
    }
  }
  return groups;
}

/** All lines of these groups, a block at a time. The next block is unpacked on another core meanwhile. */
export async function* linesIn(groups: StoredGroup[]): AsyncGenerator<Buffer> {
  let last: Promise<Buffer> | undefined;
  for (const { offsets, linesOf } of groups) {
    for (let block = 0; block < offsets.length - 1; block++) {
      const next = linesOf(block);
      // A failure is raised in its turn; until then it must not count as unhandled.
      next.catch(() => {});
      if (last) yield last;
      last = next;
    }
  }
  if (last) yield last;
}

export async function* findingsIn(groups: StoredGroup[]): AsyncGenerator<Finding[]> {
  for await (const lines of linesIn(groups)) yield splitLines(lines).map((line): Finding => JSON.parse(line));
}

export const splitLines = (lines: Buffer) => lines.toString('utf8', 0, lines.length - 1).split('\n');
