// What rules read from beyond the delivery: `delivery.…` and `previous.…`.

import { firstDay, lastDay } from '../../../../domain/programme/period.ts';
import type { Comparison } from '../../../../domain/session/slot.ts';
import { chunksOf } from '../../../base/bytes/index.ts';
import { adopted, emptyDataset } from '../../../check/across/index.ts';
import { loadSnapshot } from '../../../check/records/index.ts';
import type { Surroundings } from '../../../check/rules/index.ts';
import type { Contract, Surrounding } from '../../../contract/model/index.ts';
import { type Artifact, openArtifact, openIntact } from '../../package/index.ts';
import { madeBy, type Pass, type Task, taskOf } from '../pass.ts';
import { givenOrPinned, type Previous, pinnedBy } from './across.ts';
import { periodIn } from './slot.ts';

export const SURROUNDINGS = 'surroundings';
const PREVIOUS_GRAPH = 'previous/graph.bin';

export interface SurroundingsSummary {
  supplier?: string;
  compared_with?: Comparison;
}

const rulesRead = ({ rules }: Contract, part: Surrounding) =>
  rules.some((rule) => rule.kind === 'assert' && rule.reads?.includes(part));

/** The previous delivery's records are copied in, so that the package needs no other. */
export async function surroundingTasks(pass: Pass): Promise<Task[]> {
  const { contract, across } = pass;
  const [readsSupplier, readsPrevious] = [rulesRead(contract, 'supplier'), rulesRead(contract, 'previous')];
  if (!readsSupplier && !readsPrevious) return [];
  const pinned = pinnedBy<SurroundingsSummary>(pass, SURROUNDINGS);
  const pinnedPrevious = async (): Promise<Previous | undefined> => {
    const comparison = pinned?.summary.compared_with;
    const graph = pinned?.artifacts.find(({ name }) => name === PREVIOUS_GRAPH);
    if (!comparison || !graph) return comparison && { comparison };
    return { comparison, graph: { content: await openIntact(pass.artifactStore, graph), sha256: graph.sha256 } };
  };
  const previous = readsPrevious ? await givenOrPinned(pass, () => across?.previous?.(), pinnedPrevious) : undefined;
  const summary: SurroundingsSummary = {
    supplier: await givenOrPinned(
      pass,
      () => across?.supplier,
      () => pinned?.summary.supplier,
    ),
    compared_with: previous?.comparison,
  };
  const act: Task['act'] = async ({ put }) => {
    if (previous?.graph) put(PREVIOUS_GRAPH, chunksOf(previous.graph.content));
    return summary;
  };
  return [{ id: SURROUNDINGS, inputs: [], settings: [summary, previous?.graph?.sha256], act }];
}

/** For the task that runs the rules. `inputs` and `settings` are empty unless some rule looks beyond the delivery. */
export function surroundingsIn(pass: Pass): { inputs: Artifact[]; settings: unknown[]; open(): Promise<Surroundings> } {
  const { contract } = pass;
  const summary = taskOf(pass, SURROUNDINGS)?.summary as SurroundingsSummary | undefined;
  const graph = madeBy(pass, SURROUNDINGS, PREVIOUS_GRAPH);
  const period = rulesRead(contract, 'period') ? periodIn(pass) : undefined;
  const days = period && { starts: firstDay(contract.period!, period), ends: lastDay(contract.period!, period) };
  const delivery = { supplier: summary?.supplier, period, ...days };
  async function load(): Promise<Surroundings> {
    if (!graph) return { delivery, previous: summary?.compared_with?.period ? emptyDataset(contract) : undefined };
    return { delivery, previous: adopted(loadSnapshot(await openArtifact(pass.artifactStore, graph)), contract) };
  }
  let opened: Promise<Surroundings> | undefined;
  return {
    inputs: graph ? [graph] : [],
    settings: summary || period ? [summary, delivery] : [],
    open: () => (opened ??= load()),
  };
}
