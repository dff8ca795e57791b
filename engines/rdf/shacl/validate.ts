import { IntList } from '../../base/compact/index.ts';
import { type Graph, NONE, SH } from '../graph/index.ts';
import { batchesOf } from './batches.ts';
import type { Shapes } from './compile.ts';
import { Marks } from './marks.ts';
import { lastPredicate, type Path } from './path.ts';
import type { Constraint, Fail, Result, Shape } from './shape.ts';
import { focusNodesOf } from './targets.ts';
import { Validation } from './validation.ts';

/**
 * Reports every result, shape by shape and constraint by constraint, in the same order on every run. The counts are
 * of the distinct nodes that the targets select, and of those among them that gave a result.
 */
export async function validate(
  shapes: Shapes,
  data: Graph,
  onResult: (result: Result) => void,
  onProgress?: (shapesDone: number, shapes: number) => void,
): Promise<{ focusNodes: number; failedNodes: number }> {
  const validation = new Validation(data);
  const counts = { focusNodes: 0, failedNodes: 0 };
  const [selected, failed] = [new Marks(), new Marks()];
  shapes.roots.forEach(({ shape, targets }, done) => {
    onProgress?.(done, shapes.roots.length);
    const nodes = focusNodesOf(data, targets);
    for (let index = 0; index < nodes.length; index++) if (selected.claim(nodes[index]!)) counts.focusNodes++;
    report(validation, shape, nodes, onResult, (node) => {
      if (failed.claim(node)) counts.failedNodes++;
    });
  });
  return counts;
}

function report(
  validation: Validation,
  root: Shape,
  rootNodes: Int32Array,
  onResult: (result: Result) => void,
  onFailed?: (node: number) => void,
): void {
  const jobs = [{ shape: root, nodes: rootNodes, isSelected: onFailed !== undefined }];
  const visits = new Map<Shape, Marks>();
  for (const job of jobs) {
    const { shape, isSelected } = job;
    // Property shapes that hold each other would go round a circle in the data without end.
    if (shape.cycle && !visits.has(shape)) visits.set(shape, new Marks());
    const visited = visits.get(shape);
    const nodes = visited ? job.nodes.filter((node) => visited.claim(node)) : job.nodes;
    if (nodes.length === 0) continue;
    for (const batch of batchesOf(validation.walker, shape.path, nodes, !isSelected)) {
      const markFailed = (index: number) => isSelected && onFailed?.(batch.nodes[index]!);
      for (const constraint of shape.constraints) {
        validation.check(shape, constraint, batch, (index, value, own) => {
          markFailed(index);
          onResult(resultOf(validation, shape, constraint, batch.nodes, index, value, own));
        });
      }
      for (const property of shape.properties) {
        if (shape.path === undefined) {
          jobs.push({ shape: property, nodes, isSelected });
          continue;
        }
        const failing = new IntList();
        validation.check(shape, validation.conformanceTo(property), batch, (index, value) => {
          markFailed(index);
          failing.push(value);
        });
        jobs.push({ shape: property, nodes: failing.toArray(), isSelected: false });
      }
    }
  }
}

function resultOf(
  validation: Validation,
  shape: Shape,
  constraint: Constraint,
  nodes: Int32Array,
  ...[index, value, own]: Parameters<Fail>
): Result {
  const path = own?.path ?? shape.path;
  return {
    focus: nodes[index]!,
    value,
    other: own?.other ?? NONE,
    path,
    predicate: lastPredicate(path),
    shape: shape.node,
    component: constraint.component,
    severity: shape.severity,
    messages: own?.messages ?? shape.messages,
    constraint,
    validation,
  };
}

const TRANSPARENT = new Set([`${SH}NodeConstraintComponent`, `${SH}AndConstraintComponent`]);
const DEEPEST_CAUSE = 4;
const MOST_CAUSES = 20;

/**
 * What lies behind a result of `sh:node` or `sh:and`: the results of the inner shapes, with the outer severity.
 * Any other result is its own cause.
 */
export function causesOf(result: Result): Result[] {
  let causes = [result];
  for (let depth = 0; depth < DEEPEST_CAUSE && causes.some((each) => TRANSPARENT.has(each.component)); depth++) {
    causes = causes
      .flatMap((each) => (TRANSPARENT.has(each.component) ? innerResults(each) : each))
      .slice(0, MOST_CAUSES);
  }
  const direct = causes.filter((each) => !TRANSPARENT.has(each.component));
  return direct.length > 0 ? direct : [result];
}

/** The results of a value against the shapes inside a constraint, such as the alternatives of `sh:or`. */
export function innerResults(outer: Result): Result[] {
  const results: Result[] = [];
  for (const shape of outer.value === NONE ? [] : (outer.constraint.shapes ?? [])) {
    report(outer.validation, shape, Int32Array.of(outer.value), (inner) => {
      // A result with no path is about the value itself, which sits where the outer result found it.
      const { focus, path, predicate } = inner.path ? inner : outer;
      const messages = inner.messages.length > 0 ? inner.messages : outer.messages;
      results.push({ ...inner, focus, path, predicate, messages, severity: outer.severity });
    });
  }
  return results;
}

/** The node that has the result's value under its `predicate`: the focus node, or one further along a sequence. */
export function holderOf({ focus, path, predicate, value, validation }: Result): number {
  if (path?.kind !== 'sequence') return focus;
  const { walker, data } = validation;
  const lead = validation.once(path, (): Path => ({ kind: 'sequence', paths: path.paths.slice(0, -1) }));
  const holders = walker.valuesOf(lead, focus);
  const relation = data.relation(predicate);
  if (value === NONE) return holders[0] ?? NONE;
  const list = walker.longList(holders);
  if (!list) return holders.find((holder) => relation.has(holder, value)) ?? NONE;
  // There may be as many results as holders, so these are gone through once for them all.
  const byValue = list.once(relation, () => {
    const first = new Map<number, number>();
    for (const holder of holders)
      for (const held of relation.objectsOf(holder)) if (!first.has(held)) first.set(held, holder);
    return first;
  });
  return byValue.get(value) ?? NONE;
}
