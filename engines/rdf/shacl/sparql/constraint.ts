import { type Graph, IRI_FORM, NONE, type Terms } from '../../graph/index.ts';
import { BATCH_VALUES } from '../batches.ts';
import { pathText } from '../path.ts';
import { iriTurtle } from '../prefixes.ts';
import type { Batch, Constraint, Fail, Shape } from '../shape.ts';
import type { ShapeNode } from '../shape-node.ts';
import type { Validation } from '../validation.ts';
import { termName, termWords } from '../words.ts';
import { tooManyDigits } from './exact.ts';
import { OVERFLOW } from './overflow.ts';
import { prefixesOf } from './prefixes.ts';
import { prepareQuery } from './query.ts';
import type { Reading } from './reading.ts';
import { QueryStore, SHAPES_GRAPH, type Solution } from './store.ts';

/** A query, as one shape uses it. */
export interface Use {
  shape: Shape;
  /** The node that has the `sh:select` or `sh:ask`. */
  query: ShapeNode;
  parameters: Solution;
  messages: number[];
}

export function queryCheck(use: Use, shapes: Graph, reading: Reading): Pick<Constraint, 'check' | 'checkShared'> {
  const { shape, query } = use;
  const { terms } = shapes;
  const name = query.one('ask') === undefined ? 'select' : 'ask';
  const written = query.literal(name, query.one(name) ?? query.refuse('a SPARQL constraint needs an sh:select'));
  const all: Solution = new Map([
    ...use.parameters,
    ['currentShape', shape.node],
    ['shapesGraph', terms.iri(SHAPES_GRAPH)],
  ]);
  const path = shape.path && `(${pathText(shape.path, (predicate) => iriTurtle(terms.text(predicate)))})`;
  const prepared = prepareQuery(
    {
      text: written.replace(/[$?]PATH\b/g, () => path ?? query.refuse('$PATH needs a shape with an sh:path')),
      form: name === 'ask' ? 'ASK' : 'SELECT',
      prefixes: prefixesOf(query),
      constants: new Map([...all].map(([key, term]) => [key, query.isIri(term) ? terms.text(term) : undefined])),
      refuse: (problem) => query.refuse(problem),
    },
    reading,
  );
  const constants: Solution = new Map(prepared.constants.map((key) => [key, all.get(key)!]));

  const keyOf = (row: Solution) => prepared.columns.map((column) => row.get(column)).join();
  const solve = (validation: Validation, rows: Iterable<Solution>): Solution[] => {
    const store = validation.once(reading, () => new QueryStore(validation.data, shapes, reading));
    let answers: Solution[][];
    try {
      answers = store.solve([prepared.text, ...prepared.probes], prepared.isPerRow, constants, rows);
    } catch (error) {
      return query.refuse(`the query failed: ${(error as Error).message}`);
    }
    for (const [predicate, number] of store.incomputable) {
      if (prepared.computesWith(predicate)) query.refuse(tooManyDigits(number));
    }
    const [solutions = [], ...overflows] = answers;
    if (overflows.some((found) => found.length > 0)) query.refuse(OVERFLOW);
    return solutions;
  };
  const messagesOf = (solution: Solution) => filledIn(terms, use.messages, (key) => solution.get(key) ?? all.get(key));

  const ask = (
    nodes: Int32Array,
    valuesAt: (index: number) => Iterable<number>,
    validation: Validation,
    fail: Fail,
  ) => {
    const cases = Array.from(nodes, (node, index) =>
      Array.from(
        valuesAt(index),
        (value): Solution =>
          new Map([
            ['this', node],
            ['value', value],
          ]),
      ),
    );
    const passed = new Set(
      solve(validation, new Map(cases.flat().map((row) => [keyOf(row), row])).values()).map(keyOf),
    );
    cases.forEach((rows, index) => {
      for (const row of rows)
        if (!passed.has(keyOf(row))) fail(index, row.get('value')!, { messages: messagesOf(row) });
    });
  };

  const select = ({ nodes }: Pick<Batch, 'nodes'>, validation: Validation, fail: Fail) => {
    const byFocus = new Map<number, Solution[]>(Array.from(nodes, (node) => [node, []]));
    const rows = [...byFocus.keys()].map((node): Solution => new Map([['this', node]]));
    for (const solution of solve(validation, rows)) byFocus.get(solution.get('this')!)!.push(solution);
    nodes.forEach((node, index) => {
      for (const solution of inStableOrder(terms, byFocus.get(node)!)) {
        const [failure, message, predicate] = ['failure', 'message', 'path'].map((key) => solution.get(key));
        if (failure && terms.text(failure) === 'true')
          query.refuse(`the query reports a failure on ${termName(terms, node)}`);
        fail(index, solution.get('value') ?? (shape.path ? NONE : node), {
          path: predicate && terms.pool.tag(predicate) === IRI_FORM ? { kind: 'predicate', predicate } : undefined,
          messages: message ? [message] : messagesOf(solution),
        });
      }
    });
  };
  if (name === 'select') return { check: select, checkShared: select };
  return {
    check: ({ nodes, starts, values }, validation, fail) =>
      ask(nodes, (index) => values.subarray(starts[index], starts[index + 1]), validation, fail),
    checkShared({ nodes, list: { values } }, validation, fail) {
      const atOnce = Math.ceil(BATCH_VALUES / values.length);
      for (let first = 0; first < nodes.length; first += atOnce) {
        ask(
          nodes.subarray(first, first + atOnce),
          () => values,
          validation,
          (index, ...rest) => fail(first + index, ...rest),
        );
      }
    },
  };
}

/** Messages with each `{?name}` or `{$name}` replaced by its value. */
export function filledIn(terms: Terms, templates: number[], termFor: (name: string) => number | undefined): number[] {
  if (!templates.some((template) => terms.text(template).includes('{'))) return templates;
  return templates.map((template) => {
    const text = terms.text(template).replace(/\{[?$]([\p{L}\p{N}_]+)\}/gu, (placeholder, name) => {
      const term = termFor(name);
      return term === undefined ? placeholder : termWords(terms, term);
    });
    return terms.pool.add(text, terms.pool.tag(template));
  });
}

/** oxigraph returns solutions in the order of its hash tables. */
function inStableOrder(terms: Terms, solutions: Solution[]): Solution[] {
  if (solutions.length < 2) return solutions;
  const keyOf = (solution: Solution) =>
    [...solution]
      .map(([name, term]) => `${name} ${terms.text(term)} ${terms.pool.tag(term)}`)
      .sort()
      .join('\n');
  const keys = new Map(solutions.map((solution) => [solution, keyOf(solution)]));
  return solutions.sort((a, b) => (keys.get(a)! < keys.get(b)! ? -1 : Number(keys.get(a) !== keys.get(b))));
}
