import { type Graph, localName, SH } from '../../graph/index.ts';
import type { Constraint, Shape } from '../shape.ts';
import { ShapeNode } from '../shape-node.ts';
import { messageText, termName } from '../words.ts';
import { filledIn, queryCheck } from './constraint.ts';
import type { Reading } from './reading.ts';
import type { Solution } from './store.ts';

/** Gives the SPARQL-based constraints of each shape: those under `sh:sparql`, and those of the given components. */
export function sparqlConstraints(
  graph: Graph,
  components: number[],
): (source: ShapeNode, shape: Shape) => Constraint[] {
  const reading: Reading = { predicates: new Set(), everything: false, shapesGraph: false };
  return (source, shape) => [
    ...source
      .all('sparql')
      .map((node) => source.at(node))
      .filter((query) => !query.flag('deactivated'))
      .map((query) => {
        if (query.one('ask') !== undefined) query.refuse('sh:sparql takes an sh:select that returns the violations');
        const messages = firstFilled(query.all('message'), shape.messages);
        const name = [query, source].find((each) => each.isIri(each.node));
        return {
          component: `${SH}SPARQLConstraintComponent`,
          source: query.node,
          requirement: () => `must pass the check${name ? ` ${localName(graph.terms.text(name.node))}` : ''}`,
          ...queryCheck({ shape, query, parameters: new Map(), messages }, graph, reading),
        };
      }),
    ...components.flatMap((node) => componentConstraints(new ShapeNode(graph, node), source, shape, reading)),
  ];
}

const firstFilled = (...lists: number[][]) => lists.find((list) => list.length > 0) ?? [];

function componentConstraints(component: ShapeNode, source: ShapeNode, shape: Shape, reading: Reading): Constraint[] {
  const { terms, graph } = source;
  const uses = argumentsOf(component, source);
  if (uses.length === 0) return [];
  const queriesUnder = (...names: string[]) =>
    names
      .flatMap((name) => component.all(name))
      .map((node) => component.at(node))
      .filter((validator) => validator.one('select') ?? validator.one('ask'));
  const [query] = queriesUnder(shape.path ? 'propertyValidator' : 'nodeValidator', 'validator');
  // The specification ignores a component that is meant for the other kind of shape.
  if (!query && queriesUnder('propertyValidator', 'nodeValidator').length > 0) return [];
  if (!query) return source.refuse(`the component ${termName(terms, component.node)} has no SPARQL validator`);
  const messages = firstFilled(shape.messages, query.all('message'), component.all('message'));
  return uses.map((parameters) => {
    const label = messageText(
      terms,
      filledIn(terms, component.all('labelTemplate'), (name) => parameters.get(name)),
    );
    return {
      component: terms.text(component.node),
      requirement: () => `must pass the check ${label ? `"${label}"` : localName(terms.text(component.node))}`,
      ...queryCheck({ shape, query, parameters, messages }, graph, reading),
    };
  });
}

/** Each combination of values that a shape gives for a component's parameters. None, if it lacks a mandatory one. */
function argumentsOf(component: ShapeNode, source: ShapeNode): Solution[] {
  let combinations: Solution[] = [new Map()];
  for (const parameter of component.all('parameter').map((node) => component.at(node))) {
    const predicate = parameter.one('path') ?? component.refuse('a parameter has no sh:path');
    const name = localName(parameter.iri('path', predicate));
    const values = source.objects(predicate);
    if (values.length === 0 && parameter.flag('optional')) continue;
    combinations = combinations.flatMap((known) => values.map((value) => new Map([...known, [name, value]])));
  }
  return combinations.filter((combination) => combination.size > 0);
}
