import fc from 'fast-check';
import { Parser } from 'n3';
import { Store } from 'oxigraph';
import { describe, expect, it } from 'vitest';
import { causesOf, holderOf, pathText, ReportWriter, resultSentence } from '../../../../engines/rdf/shacl/index.ts';
import { linesOf, PREFIXES, validated } from './support.ts';

const chain = (length) => Array.from({ length }, (_, index) => `:n${index} :next :n${index + 1} .`).join('\n');

describe('paths', () => {
  it('are walked once for all siblings, also in a recursive shape', async () => {
    const children = Array.from({ length: 200 }, (_, at) => `:c${at} :up :p${at % 2} ; :n ${at} .`).join('\n');
    const siblings = '[ sh:zeroOrMorePath ( :up [ sh:inversePath :up ] ) ]';
    const { results, lines } = await validated(
      `:S sh:targetSubjectsOf :up ; sh:node :T .
       :T sh:property [ sh:path :n ; sh:minInclusive 1 ] , [ sh:path ${siblings} ; sh:node :T ] .`,
      children,
    );
    expect(lines).toEqual(Array.from({ length: 100 }, (_, at) => `c${at * 2} Node c${at * 2}`));
    const [{ path }] = results[0].constraint.shapes[0].properties.slice(-1);
    expect(new Set(results.map(({ focus, validation }) => validation.walker.valuesOf(path, focus))).size).toBe(1);
  });

  it('reach what the same path reaches in SPARQL', async () => {
    const { path } = fc.letrec((tie) => ({
      path: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(':p', ':q'),
        fc.tuple(tie('path'), tie('path')).map(([a, b]) => `( ${a} ${b} )`),
        fc.tuple(tie('path'), tie('path')).map(([a, b]) => `[ sh:alternativePath ( ${a} ${b} ) ]`),
        fc
          .tuple(fc.constantFrom('inverse', 'zeroOrMore', 'oneOrMore', 'zeroOrOne'), tie('path'))
          .map(([kind, inner]) => `[ sh:${kind}Path ${inner} ]`),
      ),
    }));
    const node = fc.constantFrom(':a', ':b', ':c', ':d', ':e');
    const triples = fc.array(fc.tuple(node, fc.constantFrom(':p', ':q'), node), { minLength: 3, maxLength: 9 });
    await fc.assert(
      fc.asyncProperty(path, triples, async (written, list) => {
        const data = `:a a :A . ${list.map((triple) => `${triple.join(' ')} .`).join(' ')}`;
        const { results, terms, shapes } = await validated(
          `:S sh:targetNode :a ; sh:path ${written} ; sh:in () .`,
          data,
        );
        const store = new Store();
        store.load(PREFIXES + data, { format: 'text/turtle' });
        const inSparql = pathText(shapes.roots[0].shape.path, (predicate) => `<${terms.text(predicate)}>`);
        const expected = store.query(`SELECT DISTINCT ?to { <x:a> ${inSparql} ?to }`).map((row) => row.get('to').value);
        expect(results.map(({ value }) => terms.text(value)).sort()).toEqual(expected.sort());
      }),
      { numRuns: 200 },
    );
  });
});

describe('recursive shapes', () => {
  const LINKED =
    ':S sh:targetSubjectsOf :next ; sh:property [ sh:path :next ; sh:node :S ] , [ sh:path :bad ; sh:maxCount 0 ] .';

  it('let a circle conform unless something on it, or reached from it, fails', async () => {
    const data = ':a :next :b . :b :next :a . :c :next :d . :d :next :c, :e . :e :bad 1 .';
    expect(await linesOf(LINKED, data)).toEqual(['c Node d', 'd Node c', 'd Node e']);
  });

  it('follow a chain of any length', async () => {
    expect((await validated(LINKED, `${chain(20_000)} :n20000 :bad 1 .`)).failedNodes).toBe(20_000);
  });

  const ALTERNATING = ':S sh:targetSubjectsOf :next ; sh:property [ sh:path :next ; sh:not :S ] .';

  it('are exact through a negation where the data has no circle', async () => {
    expect(await linesOf(ALTERNATING, chain(4))).toEqual(['n1 Not n2', 'n3 Not n4']);
  });

  it('give no verdict on a paradox', async () => {
    await expect(validated(ALTERNATING, ':a :next :a .')).rejects.toThrow(
      /<x:a> conforms to <x:S> depends on its own opposite/,
    );
  });

  it('report each node once where a property shape holds itself', async () => {
    const shapes = ':S sh:targetNode :a ; sh:path :next ; sh:property :S ; sh:maxCount 1 .';
    expect(await linesOf(shapes, ':a :next :b . :b :next :a, :c .')).toEqual(['b MaxCount']);
  });
});

it('takes no exponential time on shapes that share their parts', async () => {
  const ladder = Array.from({ length: 60 }, (_, step) => `:S${step} sh:and ( :S${step + 1} :S${step + 1} ) .`).join(
    '\n',
  );
  expect(await linesOf(`${ladder} :S0 sh:targetNode 1, :a . :S60 sh:nodeKind sh:IRI .`)).toEqual(['1 And 1']);
});

it('counts distinct focus nodes, and those that fail through a nested property', async () => {
  const shapes = `:S sh:targetNode :a, :b ; sh:property [ sh:path :p ; sh:property [ sh:path :q ; sh:minCount 1 ] ] .
    :T sh:targetNode :a, :c .`;
  expect(await validated(shapes, ':a :p :x .')).toMatchObject({ lines: ['x MinCount'], focusNodes: 3, failedNodes: 1 });
});

it('measures length in characters, not in UTF-16 units', async () => {
  expect(await linesOf(':S sh:targetNode "😀é", "abc" ; sh:maxLength 2 .')).toEqual(['abc MaxLength abc']);
});

describe('messages', () => {
  const codes = Array.from({ length: 50 }, (_, index) => `"CODE-${index * 111}"`).join(' ');
  it.each([
    ['sh:minInclusive 1', '-3', 'v is -3; it must be at least 1'],
    ['sh:minInclusive 1', '"x"', 'v is x; it must be at least 1, but cannot be compared with it'],
    ['sh:not [ sh:hasValue 1 ]', '1', 'v is 1; it must not be 1'],
    [
      'sh:not [ sh:hasValue 1 ; sh:minLength 1 ]',
      '1',
      'v is 1; it must not meet this: it must be at least 1 character long and must be 1',
    ],
    ['sh:minCount 2', '1', 'v must have at least 2 values'],
    ['sh:in ( "EUR" "USD" )', '"eur"', 'v is eur; it must be EUR or USD; did you mean EUR?'],
    ['sh:in ( 1 2 )', '"1"', 'v is 1; it must be 1 or 2; this value has the type string, unlike the allowed one'],
    [
      `sh:in ( ${codes} )`,
      '"CDOE-555"',
      'v is CDOE-555; it must be one of 50 allowed values, such as CODE-0, CODE-111 or CODE-222; did you mean CODE-555?',
    ],
    ['sh:lessThan :due', '"2024-05-01"^^xsd:date', 'v is 2024-05-01; it must be earlier than due (2024-01-01)'],
    [
      'sh:or ( [ sh:class :Bay ] [ sh:hasValue 0 ] )',
      '1',
      'v is 1; it must meet at least one of these: (1) it must be a known Bay; (2) it must be 0',
    ],
    ['sh:maxCount 0 ; sh:message "Leeg"@nl, "Empty"@en', '1', 'Empty'],
  ])('for %s', async (constraint, value, sentence) => {
    const data = `:a :v ${value} ; :due "2024-01-01"^^xsd:date .`;
    const { results } = await validated(`:S sh:targetNode :a ; sh:path :v ; ${constraint} .`, data);
    expect(results.map(resultSentence)).toEqual([sentence]);
  });
});

it('traces a result through sh:node and a sequence to the node that holds the value', async () => {
  const shapes = `:S sh:targetNode :order ; sh:severity sh:Warning ; sh:node [ sh:property [ sh:path ( :buyer :zip ) ; sh:minLength 4 ] ] .`;
  const { results, name } = await validated(shapes, ':order :buyer :b1, :b2 . :b1 :zip "1234" . :b2 :zip "12" .');
  const traced = results
    .flatMap(causesOf)
    .map((cause) => [holderOf(cause), cause.predicate, cause.value].map(name).concat(cause.severity));
  expect(traced).toEqual([['b2', 'zip', '12', 'http://www.w3.org/ns/shacl#Warning']]);
});

it('writes any text into a report that parses back', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      const writer = new ReportWriter();
      for (const result of (await validated(`:S sh:targetNode ${JSON.stringify(text)} ; sh:nodeKind sh:IRI .`)).results)
        writer.add(result);
      const quads = new Parser().parse(Buffer.concat([...writer.chunks()]).toString());
      expect(quads.find(({ predicate }) => predicate.value.endsWith('#value')).object.value).toBe(text);
    }),
  );
});
