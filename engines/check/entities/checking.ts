import type { Contract } from '../../contract/model/index.ts';
import { Graph, NONE, RDF, type Terms } from '../../rdf/graph/index.ts';
import { infer } from '../../rdf/reason/index.ts';
import { parseTurtle } from '../../rdf/syntax/index.ts';
import { type Dataset, type FieldColumn, graphOf, type Records, recordOf, UNREADABLE } from '../records/index.ts';

/** A dataset under check, with the graphs that are made from it when first needed. */
export interface Checking {
  contract: Contract;
  dataset: Dataset;
  /** How many terms the dataset came with. Shapes and ontologies add more. */
  snapshotTerms: number;
  /** The field that each property stands for, unless entities call it by different names. */
  fieldNames(): Map<number, string>;
  graph(): Graph;
  ontology: Graph;
  inferred(): Graph;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

/**
 * Inferred triples are stored and ordered by the numbers of their terms. Those terms are numbered before any check adds
 * its own, so that reasoning gives the same bytes whether the validation before it was run or reused.
 */
function ontologyOf({ ontology, base }: Contract, terms: Terms): Graph {
  if (ontology.length > 0) terms.iri(`${RDF}type`);
  return ontology.reduce((all, { text }) => all.union(parseTurtle(text, terms, { base })), new Graph(terms));
}

export function openChecking(contract: Contract, dataset: Dataset): Checking {
  const snapshotTerms = dataset.terms.size;
  const ontology = ontologyOf(contract, dataset.terms);
  const graph = once(() => graphOf(dataset));
  const inferred = once(() => infer(graph(), ontology));
  return {
    contract,
    dataset,
    snapshotTerms,
    fieldNames: once(() => fieldNamesOf(dataset)),
    graph,
    ontology,
    inferred,
  };
}

function fieldNamesOf({ terms, entities }: Dataset): Map<number, string> {
  const fields = entities
    .flatMap((records) => records.fields)
    .map(({ property, name }) => [terms.iri(property), name] as const);
  const names = new Map(fields);
  for (const [property, name] of fields) if (names.get(property) !== name) names.delete(property);
  return names;
}

/** One record, or one field of it. */
export interface Spot {
  records: Records;
  record: number;
  field?: FieldColumn;
}

export function spotOf({ entities }: Dataset, node: number): Spot | undefined {
  for (const records of entities) {
    const record = recordOf(records, node);
    if (record >= 0) return { records, record };
  }
  return undefined;
}

export const isUnreadable = ({ terms }: Dataset, term: number) =>
  term !== NONE && terms.form(term).datatype === UNREADABLE;
