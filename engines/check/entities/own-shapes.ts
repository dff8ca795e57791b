// Shapes that a steward wrote: as more entity shapes, or as a business rule.
import type { Report, RuleResult } from '../../../domain/run/finding.ts';
import type { ShapesRule, TurtleFile } from '../../contract/model/index.ts';
import { Graph, GraphBuilder, RDF, RDFS } from '../../rdf/graph/index.ts';
import { infer } from '../../rdf/reason/index.ts';
import { compileShapes, type Result, type Shapes, ShapesError, validate } from '../../rdf/shacl/index.ts';
import { parseTurtle } from '../../rdf/syntax/index.ts';
import type { Checking } from './checking.ts';
import { shapeReporter, type Wording } from './shape-findings.ts';

const parse = ({ dataset, contract }: Checking, { text }: TurtleFile) =>
  parseTurtle(text, dataset.terms, { base: contract.base });

const error = (rule: string, message: string) => ({ stage: 'checked', rule, severity: 'error', message }) as const;

const selectsNothing = (file: string) =>
  `The shapes in ${file} select no node, so they check nothing. Make their targets name a class or property of the contract's entities`;

/** SHACL follows subclasses only where the data graph has them. */
function withClasses({ dataset: { terms }, ontology }: Checking, data: Graph): Graph {
  const subClassOf = terms.iri(`${RDFS}subClassOf`);
  return data.union(new Graph(terms, new Map([[subClassOf, ontology.relation(subClassOf)]])));
}

/** Whether the shapes would select a record of an entity that has none in this delivery. */
async function targetsAnEmptyEntity(
  { dataset }: Checking,
  shapes: Shapes,
  complete: (data: Graph) => Graph,
): Promise<boolean> {
  const { terms } = dataset;
  const sample = new GraphBuilder(terms);
  for (const records of dataset.entities.filter(({ nodes }) => nodes.length === 0)) {
    const node = terms.blank(`sample ${records.entity}`);
    sample.add(node, terms.iri(`${RDF}type`), terms.iri(records.class));
    for (const { property } of records.fields) sample.add(node, terms.iri(property), terms.blank('sample value'));
  }
  return (await validate(shapes, complete(sample.build()), () => {})).focusNodes > 0;
}

/** The files are compiled together, so that one may use another's shapes, and each must select something. */
export async function validateOwnShapes(
  checking: Checking,
  isKnown: Wording['isKnown'],
  onResult: (result: Result) => void,
  report: Report,
): Promise<void> {
  const files = checking.contract.shapes.map((file) => ({ path: file.path, graph: parse(checking, file) }));
  const all = files.map(({ graph }) => graph).reduce((one, other) => one.union(other));
  const compiled = await compileShapes(all, checking.fieldNames());
  const complete = (data: Graph) => withClasses(checking, data);
  const describes = (graph: Graph, node: number) =>
    [...graph.relations.values()].some((relation) => relation.objectsOf(node).length > 0);
  for (const file of files) {
    const roots = compiled.roots.filter(
      ({ shape }) => files.find(({ graph }) => describes(graph, shape.node)) === file,
    );
    const shapes = { ...compiled, roots };
    const stem = file.path.replace(/\.\w+$/, '');
    const explain = shapeReporter(checking, { rule: (names) => [stem, ...names].join('.'), isKnown }, report);
    const { focusNodes } = await validate(shapes, complete(checking.graph()), (result) => {
      onResult(result);
      explain(result);
    });
    const isUsed = () =>
      files.some(
        ({ graph }) =>
          graph !== file.graph &&
          [...graph.relations.values()].some(({ objects }) => objects.some((node) => describes(file.graph, node))),
      );
    if (focusNodes > 0 || (roots.length === 0 ? isUsed() : await targetsAnEmptyEntity(checking, shapes, complete)))
      continue;
    report(error(`${stem}.no-target`, selectsNothing(file.path)));
  }
}

export async function runShapesRule(rule: ShapesRule, checking: Checking, report: Report): Promise<RuleResult> {
  const counts = { severity: rule.severity ?? 'error', checked: 0, failed: 0, not_evaluated: 0 };
  const crashed = (message: string): RuleResult => {
    report(error(rule.name, message));
    return { ...counts, severity: 'error', status: 'crashed' };
  };
  try {
    const shapes = await compileShapes(parse(checking, rule.shapes), checking.fieldNames());
    const severities = new Set<string>();
    const explain = shapeReporter(checking, { ...rule, rule: () => rule.name }, (finding) => {
      severities.add(finding.severity);
      report(finding);
    });
    const reasoned = withClasses(checking, checking.graph().union(checking.inferred()));
    const { focusNodes, failedNodes } = await validate(shapes, reasoned, explain);
    if (focusNodes === 0) {
      const complete = (data: Graph) => withClasses(checking, data.union(infer(data, checking.ontology)));
      const isOmitted = await targetsAnEmptyEntity(checking, shapes, complete);
      return isOmitted ? { ...counts, status: 'skipped' } : crashed(selectsNothing(rule.shapes.path));
    }
    // Results whose cause has a finding of its own say nothing about this rule.
    if (severities.size === 0)
      return { ...counts, status: 'passed', checked: focusNodes - failedNodes, not_evaluated: failedNodes };
    const severity = severities.has('error') ? 'error' : 'warning';
    return { ...counts, status: 'failed', severity, checked: focusNodes, failed: failedNodes };
  } catch (thrown) {
    if (thrown instanceof ShapesError)
      return crashed(`The shapes in ${rule.shapes.path} could not be run: ${thrown.message}`);
    throw thrown;
  }
}
