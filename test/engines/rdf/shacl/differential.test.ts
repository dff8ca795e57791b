import fc from 'fast-check';
import { Parser } from 'n3';
import rdf from 'rdf-ext';
import { Validator } from 'shacl-engine';
import { expect, it } from 'vitest';
import { NONE } from '../../../../engines/rdf/graph/index.ts';
import { PREFIXES, validated } from './support.ts';

const one = (choices) => fc.constantFrom(...choices.split(' '));
const text = (pieces, ...parts) => fc.tuple(...parts).map((values) => String.raw({ raw: pieces }, ...values));
const several = (part, minLength, maxLength, separator = ' ') =>
  fc.array(part, { minLength, maxLength, size: 'max' }).map((parts) => parts.join(separator));

const node = one(':a :b :c :d :e');
const predicate = one(':p :q :r');
const type = one(':A :B :C');
const literal = one('1 2 3 2.5 "x" "xy" "y"@en "z"@en "z"@de-at true "2020-01-01"^^xsd:date "bad"^^xsd:boolean');
const term = fc.oneof(node, literal);
const count = one('0 1 2');

const data = several(
  fc.oneof(
    text`${node} ${predicate} ${node} .`,
    text`${node} ${predicate} ${literal} .`,
    text`${node} ${predicate} ${term} .`,
    text`${node} a ${type} .`,
    text`${node} :n ${one('1 2 2.5')} .`,
  ),
  8,
  24,
  '\n',
);

// shacl-engine reads only these forms of path: it knows no path inside a repeat, an inverse or an alternative.
const step = fc.oneof(
  predicate,
  predicate,
  text`[ sh:${one('inverse zeroOrMore oneOrMore zeroOrOne')}Path ${predicate} ]`,
  fc.constant('[ sh:alternativePath ( :p :q ) ]'),
);
const path = fc.oneof(predicate, step, text`( ${step} ${step} )`);

const onValues = [
  text`sh:class ${type}`,
  text`sh:datatype ${one('xsd:integer xsd:string xsd:date rdf:langString')}`,
  text`sh:nodeKind ${one('sh:IRI sh:Literal sh:BlankNodeOrIRI')}`,
  text`sh:${one('minInclusive minExclusive maxInclusive maxExclusive')} ${one('1 2 2.5')}`,
  text`sh:${one('minLength maxLength')} ${count}`,
  text`sh:pattern ${one('"^x" "y$" "[0-9]"')}`,
  text`sh:languageIn ( ${one('"en" "de"')} )`,
  text`sh:in ( ${several(term, 0, 4)} )`,
  text`sh:hasValue ${term}`,
  text`sh:disjoint ${predicate}`,
];
// On a node shape it gives only the first result of sh:equals. It orders texts with language tags, so :n holds numbers.
const onPaths = [
  text`sh:${one('minCount maxCount')} ${count}`,
  fc.constant('sh:uniqueLang true'),
  text`sh:equals ${predicate}`,
  text`sh:${one('lessThan lessThanOrEquals')} :n`,
];
const constraints = (choices) =>
  fc
    .uniqueArray(fc.oneof(...choices), { minLength: 1, maxLength: 2, selector: (each) => each.split(' ')[0] })
    .map((each) => each.join(' ; '));

function shapesOf(depth) {
  const inner = depth > 0 && shapesOf(depth - 1);
  const any = inner && text`[ ${fc.oneof(inner.node, inner.property)} ]`;
  const nested = inner
    ? [
        text`sh:node [ ${inner.node} ]`,
        text`sh:not ${any}`,
        text`sh:${one('and or xone')} ( ${several(any, 1, 3)} )`,
        text`sh:property [ ${inner.property} ]`,
      ]
    : [];
  // It ignores sh:closed on a property shape, and lets through the first predicate of any path.
  const closed = inner
    ? [text`sh:property [ sh:path ${predicate} ] , [ sh:path :n ] ; sh:closed true ; sh:ignoredProperties ( rdf:type )`]
    : [];
  const qualified = inner
    ? [text`sh:qualifiedValueShape [ ${inner.node} ] ; sh:${one('qualifiedMinCount qualifiedMaxCount')} ${count}`]
    : [];
  return {
    node: constraints([...onValues, ...nested, ...nested, ...closed]),
    property: text`sh:path ${path} ; ${constraints([...onValues, ...onPaths, ...onPaths, ...nested, ...qualified, ...qualified])}`,
  };
}

const target = fc.oneof(
  text`sh:targetClass ${type}`,
  text`sh:targetNode ${node}, ${term}`,
  text`sh:target${one('Subjects Objects')}Of ${predicate}`,
);
const { node: nodeShape, property } = shapesOf(2);
const shapes = text`:S ${target} ; ${fc.oneof(nodeShape, property, text`sh:property [ ${property} ]`)} .`;

const SUBCLASS = ':A rdfs:subClassOf :B .\n';

async function byPeer(shapesText, dataText) {
  const dataset = (turtle) => rdf.dataset(new Parser({ factory: rdf }).parse(PREFIXES + turtle));
  const report = await new Validator(dataset(shapesText), { factory: rdf }).validate({ dataset: dataset(dataText) });
  return report.results.map(({ focusNode, constraintComponent: { value: component }, value }) => {
    // In a nested shape it gives the outer value to results that have none.
    const hasValue = !/Count|HasValue|UniqueLang/.test(component);
    return [focusNode.term.value, component, hasValue ? value.term.value : ''].join(' ');
  });
}

async function ownLines(shapesText, dataText) {
  const { terms, results } = await validated(shapesText, dataText);
  return results.map(({ focus, component, value }) =>
    [terms.text(focus), component, value === NONE ? '' : terms.text(value)].join(' '),
  );
}

it('agrees with shacl-engine on random shapes and graphs', async () => {
  let results = 0;
  const agreement = fc.asyncProperty(shapes, data, async (shapesText, triples) => {
    const dataText = SUBCLASS + triples;
    const lines = await ownLines(shapesText, dataText);
    // It looks for subclasses in the shapes graph.
    expect(lines.sort()).toEqual((await byPeer(SUBCLASS + shapesText, dataText)).sort());
    results += lines.length;
  });
  await fc.assert(agreement, { numRuns: 1000 });
  expect(results).toBeGreaterThan(1000);
});

it('agrees with shacl-engine where many nodes share their values', async () => {
  const children = Array.from(
    { length: 66 },
    (_, at) => `:c${at} :up :a ; :n ${at} ; :most ${at < 3 ? 63 + at : 99} ; :q :c${at * 9} .`,
  );
  const dataText = `${children.join('\n')} :c1 a :A . :c2 :n 2.5 . :d :up :b . :c0 :r ${children.map((_, at) => `:c${at}`)} .`;
  const siblings = ':up [ sh:inversePath :up ]';
  const shapesText = `:S sh:targetSubjectsOf :up ; sh:property
    [ sh:path ( ${siblings} ) ; sh:maxCount 65 ; sh:disjoint :q ; sh:hasValue :d ;
      sh:qualifiedValueShape [ sh:class :A ] ; sh:qualifiedMinCount 1 ; sh:property [ sh:path :n ; sh:maxCount 1 ] ] ,
    [ sh:path ( ${siblings} :n ) ; sh:minInclusive 1 ; sh:lessThan :most ] ;
    sh:node [ sh:property [ sh:path ( ${siblings} ) ; sh:equals :r ] ] .`;
  expect((await ownLines(shapesText, dataText)).sort()).toEqual((await byPeer(shapesText, dataText)).sort());
});
