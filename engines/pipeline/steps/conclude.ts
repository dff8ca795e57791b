import type { BlobRef } from '../../../domain/files/files.ts';
import type { AutomaticStage } from '../../../domain/run/finding.ts';
import type { StageResult } from '../../../domain/run/stage-work.ts';
import {
  ACCOUNT_FILE,
  type FindingGroup,
  joinedFindings,
  type PackageError,
  readFindingGroups,
  readState,
  type StoredGroup,
  type TaskRecord,
} from '../package/index.ts';
import { accountOf } from './account.ts';
import { SLOT, type SlotSummary, SURROUNDINGS, type SurroundingsSummary } from './across/index.ts';
import { isAfter, manifestOf } from './advance.ts';
import { RULES, type RulesSummary, VALIDATE } from './checks.ts';
import { executeTask } from './execute.ts';
import { jsonText, type Pass, type Task, taskOf } from './pass.ts';
import { restsOnNewMapping } from './profile.ts';
import { MATCH, type MatchSummary } from './receive.ts';
import { TRANSLATE, type TranslateSummary } from './translate.ts';

const MOST_CAUSES = 20;

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);

export const hasEnded = (pass: Pass, stage: AutomaticStage) =>
  !pass.awaitsModel && (stage === 'checked' || pass.tasks.some((task) => task.errors > 0));

/** Saves the package as it stands after a stage, and says how that stage went. */
export async function conclude(pass: Pass, stage: AutomaticStage): Promise<StageResult> {
  const groups = await readFindingGroups(pass.artifactStore, pass.tasks);
  const errors = groups.filter(({ severity }) => severity === 'error');
  let manifest: BlobRef;
  if (hasEnded(pass, stage)) {
    const ending = await executeTask(pass, endingTask(pass, groups), { stage });
    manifest = await pass.artifactStore.saveManifest({ ...manifestOf(pass), tasks: [...pass.tasks, ending] });
  } else {
    const isAhead = (task: TaskRecord) =>
      task.id !== ENDING && !taskOf(pass, task.id) && (pass.awaitsModel || isAfter(task.stage, stage));
    manifest = await pass.artifactStore.saveManifest({
      ...manifestOf(pass),
      earlier: [...pass.prior.values()].filter(isAhead),
    });
  }
  return {
    manifest,
    error_count: total(errors.map(({ count }) => count)),
    warning_count: total(pass.tasks.filter((task) => task.stage === stage).map(({ warnings }) => warnings)),
    causes: causesOf(errors),
    ...summaryOf(pass, stage),
  };
}

const ENDING = 'findings';

/** Gathers every task's findings into `findings.jsonl`, gives the account, and says in `err.json` why the run failed, if it did. */
function endingTask(pass: Pass, groups: StoredGroup[]): Task {
  const files = [...new Map(groups.map(({ file }) => [file.name, file])).values()];
  const act: Task['act'] = async ({ put }) => {
    put('findings.jsonl', await joinedFindings(pass.artifactStore, files));
    put(ACCOUNT_FILE, jsonText(await accountOf(pass)));
    const first = groups.find(({ severity }) => severity === 'error')?.first;
    if (!first) return;
    const more = total(pass.tasks.map(({ errors }) => errors)) - 1;
    const state = await readState(pass.artifactStore, manifestOf(pass));
    const message = more === 0 ? first.message : `${first.message} (and ${more} more in findings.jsonl)`;
    put('err.json', jsonText({ state, code: first.rule, message } satisfies PackageError));
  };
  return { id: ENDING, inputs: files, settings: null, act };
}

function causesOf(errors: FindingGroup[]): StageResult['causes'] {
  const causes = new Map<string, StageResult['causes'][number]>();
  for (const { rule, count, first } of errors) {
    causes.set(rule, { rule, count: count + (causes.get(rule)?.count ?? 0), catalog: first.catalog });
  }
  return [...causes.values()].sort((one, other) => other.count - one.count).slice(0, MOST_CAUSES);
}

function summaryOf(pass: Pass, stage: AutomaticStage): Partial<StageResult> {
  const summary = <Summary>(task: string) => taskOf(pass, task)?.summary as Summary | undefined;
  switch (stage) {
    case 'parsed':
      return {
        ...summary<MatchSummary>(MATCH),
        awaits_model: pass.awaitsModel,
        ...(restsOnNewMapping(pass) && { new_mapping: true }),
      };
    case 'transformed': {
      // The rest of this summary is delivered content, which must stay out of workflow history.
      const translated = summary<TranslateSummary>(TRANSLATE);
      const slot = summary<SlotSummary>(SLOT);
      const period_found = slot?.needed && slot.found;
      return { transformers: translated?.transformers, records: translated?.records, period_found };
    }
    case 'checked':
      return {
        compared_with: summary<SurroundingsSummary>(SURROUNDINGS)?.compared_with,
        ...summary<RulesSummary>(RULES),
        entities_valid: taskOf(pass, VALIDATE)?.errors === 0,
      };
  }
}
