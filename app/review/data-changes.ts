import { setImmediate as nextTurn } from 'node:timers/promises';
import { CodedError } from '../../domain/errors.ts';
import {
  type DataChanges,
  type EntityChanges,
  RECORD_CHANGES,
  type RecordChangesPage,
  type RecordCounts,
} from '../../domain/review/data-changes.ts';
import type { ByteSource } from '../../engines/base/bytes/index.ts';
import type { RecordChangeFilter } from '../../engines/output/changes/index.ts';
import type { RunJob } from '../../engines/pipeline/jobs/index.ts';
import { openArtifact } from '../../engines/pipeline/package/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import type { Store } from '../../storage/store.ts';
import { type Compared, type Ends, pairingOf, type Recorded } from './baseline.ts';
import { keptComparison } from './comparisons.ts';

const EXAMPLES = 5;
/** Each is read from several places in two files, during which no other request is served. */
const RECORDS_IN_A_TURN = 20;

interface Dependencies {
  store: Store;
  pool: { run: RunJob };
  /** Others may wait for the same comparison, so only the end of the process stops one. */
  closing: AbortSignal;
}

export async function dataChanges(dependencies: Dependencies, session: Compared, ends: Ends): Promise<DataChanges> {
  const { pair, ...compared } = await pairingOf(dependencies.store, session, ends);
  const comparison = pair && (await comparisonOf(dependencies, pair));
  const entities = (comparison?.entities ?? []).map((entity) => ({
    ...entity,
    examples: RECORD_CHANGES.flatMap((kind) => comparison!.page(entity, { kind, offset: 0, limit: EXAMPLES }).records),
  }));
  const total = (kind: keyof RecordCounts) => entities.reduce((sum, entity) => sum + entity[kind], 0);
  const counts = { removed: total('removed'), changed: total('changed'), added: total('added') };
  return { ...compared, ...counts, unchanged: total('unchanged'), entities };
}

export async function changedRecords(
  dependencies: Dependencies,
  session: Compared,
  wanted: Ends & RecordChangeFilter & { entity: string },
): Promise<RecordChangesPage> {
  const { pair, note } = await pairingOf(dependencies.store, session, wanted);
  if (!pair) throw new CodedError('not-found', note ?? 'There is no earlier run with records to compare with.');
  const { entities, page } = await comparisonOf(dependencies, pair);
  const entity = entities.find(({ name }) => name === wanted.entity);
  if (!entity) throw new CodedError('not-found', `There is no entity ${wanted.entity} in either run.`);
  if (wanted.field !== undefined && !entity.fields.some(({ name }) => name === wanted.field))
    throw new CodedError('not-found', `There is no field ${wanted.field} of ${entity.name} in either run.`);
  const { offset, limit } = wanted;
  const whole = page(entity, { ...wanted, limit: 0 });
  for (let done = 0; done < Math.min(limit, whole.total - offset); done += RECORDS_IN_A_TURN) {
    await nextTurn();
    const some = { ...wanted, offset: offset + done, limit: Math.min(RECORDS_IN_A_TURN, limit - done) };
    whole.records.push(...page(entity, some).records);
  }
  return whole;
}

async function comparisonOf({ store, pool, closing }: Dependencies, [before, after]: [Recorded, Recorded]) {
  const options = { signal: closing, bytes: before.graph.bytes + after.graph.bytes };
  const comparison = await keptComparison<EntityChanges[]>({ before, after }, () =>
    pool.run('compareData', { before, after }, options),
  );
  const graphOf = ({ session, graph }: Recorded) => openArtifact(sessionArtifacts(store, session), graph);
  const snapshots: [ByteSource, ByteSource] = [await graphOf(before), await graphOf(after)];
  const { recordChangesPage } = await import('../../engines/output/changes/index.ts');
  return {
    entities: comparison.summary,
    page: (entity: EntityChanges, filter: RecordChangeFilter) =>
      recordChangesPage(snapshots, comparison, entity, filter),
  };
}
