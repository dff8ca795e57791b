// The last task of `transformed` under a contract with periods: which period the delivery is for.
import { isPeriod, type PeriodSettings } from '../../../../domain/programme/period.ts';
import { agreedPeriod } from '../../../check/across/index.ts';
import { type Dataset, loadSnapshot } from '../../../check/records/index.ts';
import { openArtifact } from '../../package/index.ts';
import { madeBy, type Pass, type Task, taskOf } from '../pass.ts';
import { TRANSLATE } from '../translate.ts';
import { pinnedBy } from './across.ts';

export const SLOT = 'slot';

export interface SlotSummary {
  given?: string;
  /** Without a given period, the one that all records agree on. */
  found?: string;
  /** The run stops here until its session has a period. */
  needed?: true;
}

export function periodIn(pass: Pass): string | undefined {
  const summary = taskOf(pass, SLOT)?.summary as SlotSummary | undefined;
  return summary?.given ?? summary?.found;
}

export function slotTasks(pass: Pass): Task[] {
  const { period: settings } = pass.contract;
  const graph = madeBy(pass, TRANSLATE, 'graph.bin');
  if (!settings || !graph) return [];
  const pinned = pinnedBy<SlotSummary>(pass, SLOT)?.summary;
  const given = [pass.across?.period, pinned?.given].find((each) => each !== undefined && isPeriod(settings, each));
  const needed = (given === undefined && (pass.across?.needsPeriod ?? pinned?.needed)) || undefined;
  const act: Task['act'] = async ({ report }): Promise<SlotSummary> => {
    if (given !== undefined) return { given };
    const load = async () =>
      (pass.inMemory.get(graph.name) as Dataset | undefined) ??
      loadSnapshot(await openArtifact(pass.artifactStore, graph));
    const agreed = settings.field === undefined ? {} : agreedPeriod(await load(), settings);
    const message = whyNeeded(settings, agreed);
    if (needed) report({ stage: 'transformed', rule: 'period.needed', severity: 'error', message });
    return { found: agreed.period, needed };
  };
  return [{ id: SLOT, preparatory: true, inputs: [graph], settings: [settings, given, needed], act }];
}

function whyNeeded({ every, field }: PeriodSettings, { period, first, last }: ReturnType<typeof agreedPeriod>): string {
  // A session takes an empty slot by itself, so this is read only where it could not.
  if (period) {
    const choices =
      'to replace the accepted files (`place`) or to go beside them (`place --add`). If it is a repeat, withdraw it';
    return `The records are all of ${period}, but that ${every} already has an accepted or open delivery, or is closed. A steward can place this one there, ${choices}`;
  }
  const advice = `A steward must say which ${every} this delivery is for`;
  if (field === undefined) return advice;
  if (!first) return `${advice}: no record has a date in ${field}`;
  return `${advice}: ${field} runs from ${first} to ${last}. If it holds several, withdraw it and send each ${every} by itself`;
}
