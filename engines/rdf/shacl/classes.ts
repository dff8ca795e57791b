import { type Graph, RDF, RDFS } from '../graph/index.ts';
import { Walker } from './walk.ts';

/** A class and all that lie below it by `rdfs:subClassOf`. */
function subclassesOf(graph: Graph, root: number): number[] {
  const predicate = graph.terms.iri(`${RDFS}subClassOf`);
  const below = { kind: 'inverse', path: { kind: 'predicate', predicate } } as const;
  return new Walker(graph).valuesOf({ kind: 'zeroOrMore', path: below }, root);
}

/** The direct instances of a class and of each of its subclasses. */
export function instancesOf(graph: Graph, root: number): Int32Array[] {
  const instances = graph.relation(graph.terms.iri(`${RDF}type`)).inverse();
  return subclassesOf(graph, root).map((each) => instances.objectsOf(each));
}

export function instanceTest(graph: Graph, root: number): (node: number) => boolean {
  const classes = new Set(subclassesOf(graph, root));
  const types = graph.relation(graph.terms.iri(`${RDF}type`));
  return (node) => {
    const end = types.start(node + 1);
    for (let position = types.start(node); position < end; position++) {
      if (classes.has(types.objects[position]!)) return true;
    }
    return false;
  };
}
