import type { Report } from '../../../domain/run/finding.ts';
import type { JobContext } from '../../base/job/index.ts';
import { compileShapes, ReportWriter, type Result, ShapesError, validate } from '../../rdf/shacl/index.ts';
import { parseTurtle } from '../../rdf/syntax/index.ts';
import type { Checking } from './checking.ts';
import { fieldReporter } from './field-findings.ts';
import { validateOwnShapes } from './own-shapes.ts';
import { severityOf } from './shape-findings.ts';
import { entityShapes, fieldShapes } from './shapes.ts';
import { groupFinding, groupShapes } from './unique-groups.ts';

/** Holds the graph to its entities' fields and to the contract's `shapes`. Returns the W3C report. */
export async function validateEntities(
  checking: Checking,
  report: Report,
  { limited }: Pick<JobContext, 'limited'>,
): Promise<Iterable<Uint8Array>> {
  const { contract, dataset } = checking;
  const writer = new ReportWriter();
  const hasOwnShapes = contract.shapes.length > 0;
  const failures = new Map<string, Result['severity']>();
  const identityOf = ({ predicate, component }: Result, holder: number) => `${holder} ${predicate} ${component}`;

  const fields = fieldShapes(contract, dataset.terms);
  const shapes = await compileShapes(parseTurtle(entityShapes(contract, fields), dataset.terms));
  const explain = fieldReporter(checking, fields, report);
  const groups = new Map(groupShapes(contract).map((shape) => [dataset.terms.iri(shape.iri), shape]));
  await validate(shapes, checking.graph(), (result) => {
    writer.add(result);
    const group = groups.get(result.shape);
    if (group) report(groupFinding(dataset, group, result.focus));
    else explain(result);
    if (hasOwnShapes) failures.set(identityOf(result, result.focus), severityOf(result));
  });

  if (!hasOwnShapes) return writer.chunks();
  const isKnown = (result: Result, holder: number) =>
    ['error', severityOf(result)].includes(failures.get(identityOf(result, holder))!);
  try {
    await limited("Validating with the contract's shapes", () =>
      validateOwnShapes(checking, isKnown, (result) => writer.add(result), report),
    );
  } catch (error) {
    if (!(error instanceof ShapesError)) throw error;
    report({
      stage: 'checked',
      rule: 'shapes.crashed',
      severity: 'error',
      message: `The shapes could not be run: ${error.message}`,
    });
  }
  return writer.chunks();
}
