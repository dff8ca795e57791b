// The tasks of `checked`: entity validation, reasoning and business rules.
import type { RuleResult } from '../../domain/finding.ts';
import type { Contract } from '../contract/index.ts';
import { type Checking, openChecking, runShapesRule, validateEntities } from '../entities/index.ts';
import { writeTurtle } from '../graph/index.ts';
import { type Artifact, chunksOf, pathOf } from '../package/index.ts';
import { encodeInferred, loadSnapshot } from '../records/index.ts';
import { runAssertRule } from '../rules/index.ts';
import { madeBy, type Run, type Task, take } from './run.ts';
import { prefixesOf, TRANSLATE } from './translate.ts';

export const VALIDATE = 'validate';
export const RULES = 'rules';

export interface RulesSummary {
  rules: Record<string, RuleResult>;
}

const snapshotOf = (run: Run) => madeBy(run, TRANSLATE, 'graph.bin')!;
const turtleOf = (run: Run) => madeBy(run, TRANSLATE, 'graph.ttl')!;

/** The three tasks share one loaded graph, and none loads it if all are reused. */
const opened = new WeakMap<Run, Checking>();

async function checkingOf(run: Run): Promise<Checking> {
  if (!opened.has(run)) opened.set(run, openChecking(run.contract, await take(run, snapshotOf(run), loadSnapshot)));
  return opened.get(run)!;
}

const schemaOf = ({ entities, catalogs, ontology }: Contract) => [
  entities,
  catalogs.map(({ name, sha256, key }) => [name, sha256, key]),
  ontology,
];

export function validateTasks(run: Run): Task[] {
  const act: Task['act'] = async ({ put, report, errors }) => {
    run.context.progress({ message: 'Validating entities' });
    const checking = await checkingOf(run);
    put('report.ttl', await validateEntities(checking, report, run.context));
    if (errors() === 0) put('validated.txt', `graph.ttl sha256:${turtleOf(run).sha256} has no entity error\n`);
  };
  const inputs = [snapshotOf(run), turtleOf(run)];
  return [{ id: VALIDATE, repeatable: true, inputs, settings: [schemaOf(run.contract), run.contract.shapes], act }];
}

export function reasonTasks(run: Run): Task[] {
  const act: Task['act'] = async ({ put }) => {
    run.context.progress({ message: 'Reasoning' });
    const checking = await checkingOf(run);
    const inferred = await run.context.limited('Reasoning', checking.inferred);
    const graph = await pathOf(run.shelf, turtleOf(run));
    // Turtle documents can be laid end to end, so the graph itself is copied and not written again.
    async function* reasoned() {
      yield* chunksOf(graph);
      if (inferred.size > 0) yield* writeTurtle(inferred, prefixesOf(run.contract));
    }
    put('reasoned.ttl', reasoned());
    if (inferred.size > 0) put('work/inferred.bin', encodeInferred(inferred, checking.snapshotTerms));
    return { inferred: inferred.size };
  };
  const inputs: Artifact[] = [snapshotOf(run), turtleOf(run)];
  return [{ id: 'reason', inputs, settings: run.contract.ontology, act }];
}

export function ruleTasks(run: Run): Task[] {
  const { contract, context } = run;
  const act: Task['act'] = async ({ report }): Promise<RulesSummary> => {
    const results: [string, RuleResult][] = [];
    for (const [done, rule] of contract.rules.entries()) {
      context.progress({ message: 'Running rules', done, total: contract.rules.length });
      const checking = await checkingOf(run);
      const result = await context.limited(`The rule ${rule.name}`, () =>
        rule.kind === 'shapes'
          ? runShapesRule(rule, checking, report)
          : runAssertRule(rule, contract, checking.dataset, report),
      );
      results.push([rule.name, result]);
    }
    return { rules: Object.fromEntries(results) };
  };
  return [
    { id: RULES, repeatable: true, inputs: [snapshotOf(run)], settings: [schemaOf(contract), contract.rules], act },
  ];
}
