import { groupBy } from '../../../domain/group-by.ts';
import type { Finding, Severity } from '../../../domain/run/finding.ts';
import type { FindingGroupView, FindingsPage } from '../../../domain/run/views.ts';
import { BlockFile } from '../../base/compact/index.ts';
import type { Table } from '../../base/table/index.ts';
import {
  type ArtifactStore,
  artifactNamed,
  findingsIn,
  type Manifest,
  openArtifact,
  readFindingGroups,
  type StoredGroup,
  splitLines,
} from '../../pipeline/package/index.ts';
import { landingIn, type TranslateSummary } from '../../pipeline/steps/index.ts';
import { parsedSources } from './sources.ts';

export interface FindingFilter {
  rule?: string;
  severity?: Severity;
}

const TOP_VALUES = 5;

/** Errors come first. Within a severity the order is that of `findings.jsonl`, with each rule's findings together. */
export async function groupsByRule(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  { rule, severity }: FindingFilter = {},
): Promise<StoredGroup[][]> {
  const byRule = new Map<string, StoredGroup[]>();
  for (const group of await readFindingGroups(artifactStore, manifest.tasks)) {
    if ((rule ?? group.rule) !== group.rule || (severity ?? group.severity) !== group.severity) continue;
    const name = `${group.severity} ${group.rule}`;
    byRule.set(name, [...(byRule.get(name) ?? []), group]);
  }
  return [...byRule.values()].sort(
    ([one], [other]) => Number(other!.severity === 'error') - Number(one!.severity === 'error'),
  );
}

export const countOf = (groups: StoredGroup[]) => groups.reduce((sum, { count }) => sum + count, 0);

export async function findingGroups(artifactStore: ArtifactStore, manifest: Manifest): Promise<FindingGroupView[]> {
  const translated = manifest.tasks.find(({ state }) => state === 'translated')?.summary as
    | TranslateSummary
    | undefined;
  return (await groupsByRule(artifactStore, manifest)).map((groups) => {
    const { stage, rule, severity, first } = groups[0]!;
    const counts = new Map<string, number>();
    for (const { value, count } of groups.flatMap(({ values }) => values))
      counts.set(value, count + (counts.get(value) ?? 0));
    const values = [...counts]
      .sort((one, other) => other[1] - one[1])
      .slice(0, TOP_VALUES)
      .map(([value, count]) => ({ value, count }));
    const of = first.entity === undefined ? undefined : translated?.records[first.entity];
    return { stage, rule, severity, count: countOf(groups), of, first, values };
  });
}

export async function findingsPage(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  {
    offset = 0,
    limit = 100,
    rows = false,
    ...filter
  }: FindingFilter & { offset?: number; limit?: number; rows?: boolean },
): Promise<FindingsPage> {
  const groups = (await groupsByRule(artifactStore, manifest, filter)).flat();
  const total = countOf(groups);
  const length = Math.max(Math.min(limit, total - offset), 0);
  const findings = await picked(
    groups,
    Int32Array.from({ length }, (_, at) => offset + at),
  );
  return {
    total,
    offset,
    findings,
    ...(rows && { rows: await rowsOf(artifactStore, manifest, findings) }),
  };
}

/** The first findings of each rule, in the order of `findingGroups`. */
export async function firstFindings(artifactStore: ArtifactStore, manifest: Manifest, limit: number) {
  const places = Int32Array.from({ length: limit }, (_, at) => at);
  const pages: Finding[][] = [];
  for (const groups of await groupsByRule(artifactStore, manifest)) pages.push(await picked(groups, places));
  return pages.flat();
}

/** Of the findings that fit a filter, those at these places, which ascend. Each block is read once. */
export async function findingsAt(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  filter: FindingFilter,
  places: Int32Array,
): Promise<Finding[]> {
  return picked((await groupsByRule(artifactStore, manifest, filter)).flat(), places);
}

export async function picked(groups: StoredGroup[], places: Int32Array): Promise<Finding[]> {
  const findings: Finding[] = [];
  let before = 0;
  for (const { count, perBlock, linesOf } of groups) {
    let held: { block: number; lines: string[] } | undefined;
    while (places[findings.length]! < before + count) {
      const place = places[findings.length]! - before;
      const block = Math.floor(place / perBlock);
      if (held?.block !== block) held = { block, lines: splitLines(await linesOf(block)) };
      findings.push(JSON.parse(held.lines[place % perBlock]!));
    }
    before += count;
  }
  return findings;
}

export async function* allFindings(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  filter?: FindingFilter,
): AsyncGenerator<Finding> {
  for await (const block of findingsIn((await groupsByRule(artifactStore, manifest, filter)).flat()))
    for (const finding of block) yield finding;
}

async function rowsOf(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  findings: Finding[],
): Promise<FindingsPage['rows']> {
  const { tableRows } = await import('../../read/tables/index.ts');
  const rows: NonNullable<FindingsPage['rows']> = { tables: [], cells: findings.map(() => null) };
  const landing = await landingIn(artifactStore, manifest);
  for (const { source, file, folder } of parsedSources(manifest)) {
    const ofFile = [...findings.entries()].filter(
      ([, each]) => each.source === source && each.file === file && each.row !== undefined,
    );
    const stored = artifactNamed(manifest, `${folder}/rows.bin`);
    if (ofFile.length === 0 || !stored) continue;
    const content = await openArtifact(artifactStore, stored);
    const { sheet } = BlockFile.read(content, ({ meta }: BlockFile<Pick<Table, 'sheet'>>) => meta);
    const own = ofFile.filter(([, each]) => each.sheet === sheet);
    if (own.length === 0) continue;
    const read = tableRows(
      content,
      own.map(([, { row }]) => row!),
    );
    const table = rows.tables.push({ source, file, sheet, headers: read.headers }) - 1;
    const edits = groupBy(landing.tables[folder]?.edits ?? [], ({ row }) => row);
    own.forEach(([position, { row }], index) => {
      const editOf = (column: number) => edits.get(row!)?.findLast((edit) => edit.position === column);
      const values = read.headers.map((header, at) => editOf(header.position)?.value ?? read.rows[index]![at]!);
      rows.cells[position] = { table, values };
    });
  }
  return rows;
}
