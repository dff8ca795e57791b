// The tasks of `checked`: entity validation, reasoning and business rules.

import type { Report, RuleResult } from '../../../domain/run/finding.ts';
import { type Checking, openChecking, runShapesRule, validateEntities } from '../../check/entities/index.ts';
import { type Cover, runLeniently, type Waived, waiving } from '../../check/mend/index.ts';
import { encodeInferred, loadSnapshot } from '../../check/records/index.ts';
import { runAssertRule } from '../../check/rules/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { writeTurtle } from '../../rdf/graph/index.ts';
import { type Artifact, openArtifact } from '../package/index.ts';
import { surroundingsIn } from './across/surroundings.ts';
import { madeBy, type Pass, type Task, take } from './pass.ts';
import { prefixesOf, TRANSLATE } from './translate.ts';
import { coversIn } from './waivers.ts';

export const VALIDATE = 'validate';
export const RULES = 'rules';

export interface RulesSummary {
  rules: Record<string, RuleResult>;
  waived?: Waived[];
}

const snapshotOf = (pass: Pass) => madeBy(pass, TRANSLATE, 'graph.bin')!;
const turtleOf = (pass: Pass) => madeBy(pass, TRANSLATE, 'graph.ttl')!;

/** The three tasks share one loaded graph, and none loads it if all are reused. */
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
  const act: Task['act'] = async ({ put, report: onward, errors }) => {
    const { report, waived } = waiving(covers, onward);
    pass.context.progress({ message: 'Validating entities' });
    const checking = await checkingOf(pass);
    put('report.ttl', await validateEntities(checking, report, pass.context));
    if (errors() === 0) put('validated.txt', `graph.ttl sha256:${turtleOf(pass).sha256} has no entity error\n`);
    return covers.length > 0 ? { waived: waived() } : undefined;
  };
  const inputs = [snapshotOf(pass), turtleOf(pass)];
  const settings = [schemaOf(pass.contract), pass.contract.shapes, ...covers];
  return [{ id: VALIDATE, repeatable: true, inputs, settings, act }];
}

export function reasonTasks(pass: Pass): Task[] {
  const act: Task['act'] = async ({ put }) => {
    pass.context.progress({ message: 'Reasoning' });
    const checking = await checkingOf(pass);
    const inferred = await pass.context.limited('Reasoning', checking.inferred);
    const graph = { ...turtleOf(pass), content: await openArtifact(pass.artifactStore, turtleOf(pass)) };
    // Turtle documents can be laid end to end, so the graph itself is not written again.
    put('reasoned.ttl', {
      head: [graph],
      rest: inferred.size > 0 ? writeTurtle(inferred, prefixesOf(pass.contract)) : [],
    });
    if (inferred.size > 0) put('work/inferred.bin', encodeInferred(inferred, checking.snapshotTerms));
    return { inferred: inferred.size };
  };
  const inputs: Artifact[] = [snapshotOf(pass), turtleOf(pass)];
  return [{ id: 'reason', inputs, settings: pass.contract.ontology, act }];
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
