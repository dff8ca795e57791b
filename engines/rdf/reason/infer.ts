import { IntList } from '../../base/compact/index.ts';
import { BLANK_FORM, Graph, IRI_FORM, RDF, Relation, type Terms } from '../graph/index.ts';
import { factsOf, type Schema, schemaOf } from './schema.ts';
import { transitiveClosure } from './transitive.ts';

type Relations = Map<number, Relation>;

/** The triples that follow from the data and the ontology and are not in the data, to a fixpoint. */
export function infer(data: Graph, ontology: Graph): Graph {
  const { terms } = data;
  const schema = schemaOf(ontology);
  const type = terms.iri(`${RDF}type`);
  const known: Relations = new Map(data.union(factsOf(ontology)).relations);
  // Types lead to further triples only in an ontology that has axioms on rdf:type itself.
  const typesLeadOn =
    schema.superproperties(type).length > 1 ||
    schema.transitive.includes(type) ||
    [schema.domains, schema.ranges].some((axioms) => axioms.objectsOf(type).length > 0);

  let changed = [...known.keys()];
  while (changed.length > 0) {
    closeProperties(terms, schema, known, changed);
    const types = typesOf(terms, schema, known, type);
    changed = typesLeadOn && types.size > (known.get(type)?.size ?? 0) ? [type] : [];
    known.set(type, types);
  }

  const inferred: Relations = new Map();
  for (const [predicate, relation] of known) {
    if (terms.pool.tag(predicate) !== IRI_FORM) continue;
    const added = newPairs(terms, relation, data.relation(predicate), predicate === type);
    if (added.size > 0) inferred.set(predicate, added);
  }
  return new Graph(terms, inferred);
}

function closeProperties(terms: Terms, schema: Schema, known: Relations, changedAtFirst: number[]): void {
  for (let changed = changedAtFirst; changed.length > 0; ) {
    const grown = new Set([...changed, ...passUp(schema, known, changed)]);
    changed = schema.transitive.filter((property) => {
      if (!grown.has(property)) return false;
      const before = known.get(property)!;
      known.set(property, transitiveClosure(terms, property, before));
      return known.get(property)!.size > before.size && schema.superproperties(property).length > 1;
    });
    // What was just closed needs closing again only if something is passed up to it.
    if (changed.length > 0) changed = passUp(schema, known, changed);
  }
}

/** Adds the pairs of each property to all that lie above it. Returns the properties that grew. */
function passUp(schema: Schema, known: Relations, properties: number[]): number[] {
  const gifts = new Map<number, Relation[]>();
  for (const property of properties) {
    const relation = known.get(property)!;
    for (const directed of schema.superproperties(property).slice(1)) {
      if (!gifts.has(Math.abs(directed))) gifts.set(Math.abs(directed), []);
      gifts.get(Math.abs(directed))!.push(directed > 0 ? relation : relation.inverse());
    }
  }
  return [...gifts].flatMap(([property, parts]) => {
    const before = known.get(property);
    known.set(property, Relation.union(before ? [before, ...parts] : parts));
    return known.get(property)!.size > (before?.size ?? 0) ? [property] : [];
  });
}

/** All types: those given, those from domains and ranges, and every class above them. */
function typesOf(terms: Terms, schema: Schema, known: Relations, type: number): Relation {
  const members = new Map<number, Int32Array[]>();
  const add = (named: number, nodes: Int32Array) => {
    for (const each of schema.superclasses(named)) {
      if (members.get(each)?.push(nodes) === undefined) members.set(each, [nodes]);
    }
  };
  const given = known.get(type)?.inverse();
  for (const named of given ? subjectsOf(given) : []) add(named, given!.objectsOf(named));
  for (const [property, { subjects, objects }] of known) {
    for (const domain of schema.domains.objectsOf(property)) add(domain, subjects);
    for (const range of schema.ranges.objectsOf(property)) add(range, objects);
  }
  const most = [...members.values()].flat().reduce((sum, list) => sum + list.length, 0);
  const [nodes, classes] = [new IntList(Math.min(most, terms.size)), new IntList(Math.min(most, terms.size))];
  const lastClass = new Int32Array(terms.size);
  // With the classes in order, the pairs need sorting by node only.
  for (const [each, lists] of [...members].sort(([one], [other]) => one - other)) {
    for (const list of lists) {
      for (let index = 0; index < list.length; index++) {
        const node = list[index]!;
        if (lastClass[node] === each) continue;
        lastClass[node] = each;
        nodes.push(node);
        classes.push(each);
      }
    }
  }
  return Relation.of(nodes.toArray(), classes.toArray());
}

function* subjectsOf(relation: Relation): Generator<number> {
  const { subjects, size } = relation;
  for (let position = 0; position < size; position = relation.search(subjects[position]! + 1))
    yield subjects[position]!;
}

/** Leaves out what was given, what RDF cannot say (a literal as subject) and membership of unnamed classes. */
function newPairs({ pool }: Terms, all: Relation, given: Relation, isType: boolean): Relation {
  const subjects = new IntList(all.size - given.size);
  const objects = new IntList(all.size - given.size);
  let next = 0;
  for (let position = 0; position < all.size && all.size > given.size; position++) {
    const subject = all.subjects[position]!;
    const object = all.objects[position]!;
    if (next < given.size && given.subjects[next] === subject && given.objects[next] === object) next++;
    else if (pool.tag(subject) <= BLANK_FORM && !(isType && pool.tag(object) === BLANK_FORM)) {
      subjects.push(subject);
      objects.push(object);
    }
  }
  return Relation.of(subjects.toArray(), objects.toArray());
}
