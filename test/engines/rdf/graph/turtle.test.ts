import fc from 'fast-check';
import { DataFactory, Parser, termToId } from 'n3';
import { expect, test } from 'vitest';
import {
  GraphBuilder,
  RDF,
  Relation,
  segmentOf,
  Terms,
  writeTurtle,
  XSD,
} from '../../../../engines/rdf/graph/index.ts';

const { namedNode, literal } = DataFactory;
const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'"\\\n\r\t\0 <>.%/#\'\u2028é') }),
  fc.string({ unit: fc.constantFrom(...'-.019e+'), maxLength: 4 }),
);
const iri = anyText.map((text) => namedNode(`http://example.org/ns#${segmentOf(text)}`));
const numberType = fc.constantFrom(namedNode(`${XSD}decimal`), namedNode(`${XSD}integer`));
const object = fc.oneof(
  iri,
  anyText.map((text) => literal(text)),
  anyText.map((text) => literal(text, 'nl')),
  fc.tuple(anyText, fc.oneof(iri, numberType)).map(([text, type]) => literal(text, type)),
);

function roundTrip(triples) {
  const terms = new Terms();
  const builder = new GraphBuilder(terms);
  for (const triple of triples) builder.add(...triple.map((term) => terms.add(term)));
  const turtle = Buffer.concat([...writeTurtle(builder.build(), { ex: 'http://example.org/ns#' })]).toString();
  const read = new Parser({ format: 'turtle' })
    .parse(turtle)
    .map((quad) => [quad.subject, quad.predicate, quad.object]);
  const lines = (list) => list.map((triple) => triple.map((term) => termToId(term)).join(' ')).sort();
  expect(lines(read)).toEqual([...new Set(lines(triples))]);
}

test('any text survives the bulk writer and n3', () => {
  const predicate = fc.oneof(iri, fc.constant(namedNode(`${RDF}type`)));
  fc.assert(fc.property(fc.array(fc.tuple(iri, predicate, object), { maxLength: 30 }), roundTrip), { numRuns: 300 });
});

test('a graph that fills many blocks, with one literal larger than a block, survives too', () => {
  const node = (index) => namedNode(`http://example.org/${index}`);
  const triples = Array.from({ length: 20_000 }, (_, index) => [
    node(index % 9000),
    node(index % 7),
    literal(`"${index}"`.repeat(9)),
  ]);
  roundTrip([...triples, [node(1), node(2), literal('\n'.repeat(1 << 20))]]);
});

test('a relation answers as a set of pairs does, dense or sparse', () => {
  const term = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 1e6 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(term, term)), term, (pairs, probe) => {
      const relation = Relation.of(
        Int32Array.from(pairs, ([subject]) => subject),
        Int32Array.from(pairs, ([, value]) => value),
      );
      const objects = [...new Set(pairs.filter(([subject]) => subject === probe).map(([, value]) => value))];
      expect([...relation.objectsOf(probe)]).toEqual(objects.sort((one, other) => one - other));
      expect(
        pairs.every(([subject, value]) => relation.has(subject, value) && relation.inverse().has(value, subject)),
      ).toBe(true);
      expect(relation.has(probe, 1e6 + 1)).toBe(false);
    }),
  );
});
