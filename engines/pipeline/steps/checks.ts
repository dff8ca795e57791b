// The tasks of `checked`: entity validation, reasoning and business rules.

import type { Report, RuleResult } from '../../../domain/run/finding.ts';
import { type Checking, openChecking, runShapesRule, validateEntities } from '../../check/entities/index.ts';
import { type Cover, runLeniently, type Waived, waiving } from '../../check/mend/index.ts';
import { encodeInferred, loadSnapshot } from '../../check/records/index.ts';
import { runAssertRule } from '../../check/rules/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { surroundingsIn } from './across/surroundings.ts';
import { madeBy, type Pass, type Task, take, taskOf } from './pass.ts';
import { TRANSLATE } from './translate.ts';
import { coversIn } from './waivers.ts';

export const VALIDATE = 'validate';
export const RULES = 'rules';

export interface RulesSummary {
  rules: Record<string, RuleResult>;
  waived?: Waived[];
}

export const snapshotOf = (pass: Pass) => madeBy(pass, TRANSLATE, 'graph.bin')!;

export const hasValidEntities = (pass: Pass) => taskOf(pass, VALIDATE)?.errors === 0;

/** The tasks share one loaded graph, and none loads it if all are reused. */
const opened = new WeakMap<Pass, Checking>();

export async function checkingOf(pass: Pass): Promise<Checking> {
  if (!opened.has(pass))
    opened.set(pass, openChecking(pass.contract, await take(pass, snapshotOf(pass), loadSnapshot)));
  return opened.get(pass)!;
}

const schemaOf = ({ entities, catalogs, ontology }: Contract) => [
  entities,
  catalogs.map(({ name, sha256, key }) => [name, sha256, key]),
  ontology,
];

const isOfRule = ({ contract }: Pass, { rule }: Cover) => contract.rules.some(({ name }) => name === rule);

export async function validateTasks(pass: Pass): Promise<Task[]> {
  const covers = (await coversIn(pass)).filter((cover) => !isOfRule(pass, cover));
  const act: Task['act'] = async ({ put, report: onward }) => {
    const { report, waived } = waiving(covers, onward);
    pass.context.progress({ message: 'Validating entities' });
    const checking = await checkingOf(pass);
    put('report.ttl', await validateEntities(checking, report, pass.context));
    return covers.length > 0 ? { waived: waived() } : undefined;
  };
  const settings = [schemaOf(pass.contract), pass.contract.shapes, ...covers];
  return [{ id: VALIDATE, repeatable: true, inputs: [snapshotOf(pass)], settings, act }];
}

export const inferredIn = async (pass: Pass) => pass.context.limited('Reasoning', (await checkingOf(pass)).inferred);

export function reasonTasks(pass: Pass): Task[] {
  const act: Task['act'] = async ({ put }) => {
    pass.context.progress({ message: 'Reasoning' });
    const inferred = await inferredIn(pass);
    if (inferred.size > 0) put('work/inferred.bin', encodeInferred(inferred, (await checkingOf(pass)).snapshotTerms));
    return { inferred: inferred.size };
  };
  const task = { id: 'reason', inputs: [snapshotOf(pass)], settings: pass.contract.ontology, act };
  return hasValidEntities(pass) ? [task] : [];
}

export async function ruleTasks(pass: Pass): Promise<Task[]> {
  const { contract, context } = pass;
  const covers = (await coversIn(pass)).filter((cover) => isOfRule(pass, cover));
  const around = surroundingsIn(pass);
  const act: Task['act'] = async ({ report }): Promise<RulesSummary> => {
    const surroundings = await around.open();
    const results: [string, RuleResult][] = [];
    const waived: Waived[] = [];
    for (const [done, rule] of contract.rules.entries()) {
      context.progress({ message: 'Running rules', done, total: contract.rules.length });
      const checking = await checkingOf(pass);
      const run = (to: Report) =>
        context.limited(`The rule ${rule.name}`, () =>
          rule.kind === 'shapes'
            ? runShapesRule(rule, checking, to)
            : runAssertRule(rule, contract, checking.dataset, to, surroundings),
        );
      const ended = await runLeniently(rule, covers, run, report);
      results.push([rule.name, ended.result]);
      waived.push(...ended.waived);
    }
    return { rules: Object.fromEntries(results), ...(covers.length > 0 && { waived }) };
  };
  const settings = [schemaOf(contract), contract.rules, ...covers, ...around.settings];
  return [{ id: RULES, repeatable: true, inputs: [snapshotOf(pass), ...around.inputs], settings, act }];
}
