// A task's findings are JSON Lines, grouped by rule, in a framed file that has a frame for each block of lines. An
// index lets a reader fetch any block directly. The lines of all tasks laid end to end are `findings.jsonl`.
import { setImmediate } from 'node:timers/promises';
import type { Finding } from '../../../domain/run/finding.ts';
import { type ByteSource, chunksOf, DamagedArtifact, framesIn } from '../../base/bytes/index.ts';
import type { Content } from '../../base/hash/index.ts';
import { type ArtifactStore, openArtifact, readBlob } from './artifact-store.ts';
import type { Artifact, TaskRecord } from './manifest.ts';

export const FINDINGS_PER_BLOCK = 1024;

export interface FindingGroup extends Pick<Finding, 'stage' | 'rule' | 'severity'> {
  count: number;
  first: Finding;
  /** The most common bad values, among the first thousand different ones. */
  values: { value: string; count: number }[];
  /** Where each block starts among the task's lines, in bytes, and where the last one ends. */
  offsets: number[];
}

/** The names of the two artifacts that hold one task's findings. */
export const findingsNames = (task: string) => ({
  blocks: `work/${task}.findings.br`,
  index: `work/${task}.findings.json`,
});

export interface StoredGroup extends FindingGroup {
  /** The artifact that holds the lines. */
  file: Artifact;
  /** How many findings each block has, but for the last. */
  perBlock: number;
  /** The lines of one block. */
  linesOf(block: number): Promise<Buffer>;
}

const formatsOf = (task: string) => [
  { name: findingsNames(task).blocks, perBlock: FINDINGS_PER_BLOCK },
  // As 0.2.0 stored them, in a plain file.
  { name: `work/${task}.findings.jsonl`, perBlock: 256 },
];

const isFramed = ({ name }: Artifact) => name.endsWith('.br');

async function openLines(artifactStore: ArtifactStore, file: Artifact): Promise<ByteSource> {
  const stored = await openArtifact(artifactStore, file);
  if (!isFramed(file)) return stored;
  const frames = typeof stored === 'string' && framesIn(file.name, stored);
  if (!frames) throw new DamagedArtifact(file.name);
  return frames;
}

/** The lines of these files end to end. A store keeps no more of them than references to the files. */
export async function joinedFindings(artifactStore: ArtifactStore, files: Artifact[]): Promise<Content> {
  const headOf = async (file: Artifact) => ({
    ...file,
    isFramed: isFramed(file),
    content: await openLines(artifactStore, file),
  });
  return { head: await Promise.all(files.map(headOf)), rest: [] };
}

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
    let opened: Promise<ByteSource> | undefined;
    const stored: FindingGroup[] = JSON.parse((await readBlob(artifactStore, index, index.name)).toString());
    for (const group of stored) {
      const linesOf = async (block: number) => {
        opened ??= openLines(artifactStore, file);
        const chunks: Buffer[] = [];
        for await (const chunk of chunksOf(await opened, group.offsets[block], group.offsets[block + 1]))
          chunks.push(chunk);
        // The wait lets the API answer others between blocks.
        return setImmediate(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks));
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
