import * as oxigraph from 'oxigraph';
import { BLANK_FORM, type Graph, IRI_FORM, type Relation, type Terms } from '../../graph/index.ts';
import { iriTurtle } from '../prefixes.ts';
import { isComputable, storedDatatype, trueDatatype } from './exact.ts';
import type { Reading } from './reading.ts';

export const SHAPES_GRAPH = 'urn:waybill:shapes';
/** In a prepared query these stand for the graph that holds a table of bindings, and for one row of it. */
export const TABLE = 'urn:waybill:table';
export const ROW = 'urn:waybill:row';
export const VARIABLE = 'urn:waybill:variable:';
const BLANKS = 'urn:waybill:blanks';
const BLOCK_CHARACTERS = 1 << 18;

/** Terms by variable name. */
export type Solution = Map<string, number>;

interface JsonTerm {
  type: 'uri' | 'bnode' | 'literal';
  value: string;
  datatype?: string;
  'xml:lang'?: string;
}

/** The part of a data graph that queries read, in oxigraph, with the way back from its terms to ours. */
export class QueryStore {
  /** For each predicate that has one, a number that is too large or too fine for oxigraph. */
  readonly incomputable = new Map<string, string>();
  private readonly store = new oxigraph.Store();
  private readonly terms: Terms;
  private readonly labels = new Map<number, string>();
  private readonly blanks = new Map<string, number>();
  private tables = 0;

  constructor(data: Graph, shapes: Graph, reading: Reading) {
    this.terms = data.terms;
    const read = [...data.relations].filter(
      ([predicate]) => reading.everything || reading.predicates.has(data.terms.text(predicate)),
    );
    this.load(this.document(read, reading.shapesGraph ? [...shapes.relations] : []));
    // Loading renames blank nodes, so each came with a triple that holds its number.
    for (const { node, term } of this.ask(`SELECT * { GRAPH <${BLANKS}> { ?node ?is ?term } }`)) {
      this.name(Number(term!.value), node!.value);
    }
  }

  /** Runs each of some prepared queries on one table of bindings. */
  solve(texts: string[], isPerRow: boolean, constants: Solution, rows: Iterable<Solution>): Solution[][] {
    const table = `${TABLE}:${this.tables++}`;
    const lines: string[] = [];
    const addRow = (subject: string, row: Solution) => {
      for (const [name, term] of row) {
        const predicate = VARIABLE + name;
        if (this.terms.pool.tag(term) !== BLANK_FORM) {
          lines.push(`<${subject}> <${predicate}> ${this.written(term, predicate)} <${table}> .\n`);
          continue;
        }
        const { quad, namedNode, blankNode } = oxigraph;
        const label = this.labels.get(term) ?? this.name(term, `b${term}`);
        this.store.add(quad(namedNode(subject), namedNode(predicate), blankNode(label), namedNode(table)));
      }
    };
    addRow(table, constants);
    let size = 0;
    for (const row of rows) addRow(`${ROW}:${size++}`, row);
    this.load(lines);

    return texts.map((text) => {
      const query = text.replaceAll(`<${TABLE}>`, `<${table}>`);
      const queries = isPerRow
        ? Array.from({ length: size }, (_, row) => query.replaceAll(`<${ROW}>`, `<${ROW}:${row}>`))
        : [query];
      return queries
        .flatMap((each) => this.ask(each))
        .map((bindings) => new Map(Object.entries(bindings).map(([name, term]) => [name, this.termOf(term)])));
    });
  }

  private ask(query: string): Record<string, JsonTerm>[] {
    return JSON.parse(this.store.query(query, { results_format: 'json' }) as string).results.bindings;
  }

  private load(lines: Iterable<string>): void {
    this.store.load(inBlocks(lines), { format: 'application/n-quads', lenient: true, no_transaction: true });
  }

  private *document(data: [number, Relation][], shapes: [number, Relation][]): Generator<string> {
    const blanks = new Set<number>();
    const written = (term: number, predicate = '') => {
      if (this.terms.pool.tag(term) === BLANK_FORM) blanks.add(term);
      return this.written(term, predicate);
    };
    for (const [relations, graph] of [[data, ''] as const, [shapes, `<${SHAPES_GRAPH}>`] as const]) {
      for (const [predicate, { subjects, objects, size }] of relations) {
        const iri = this.terms.text(predicate);
        const name = iriTurtle(iri);
        for (let at = 0; at < size; at++)
          yield `${written(subjects[at]!)} ${name} ${written(objects[at]!, iri)} ${graph}.\n`;
      }
    }
    for (const term of blanks) yield `_:b${term} <${BLANKS}> "${term}" <${BLANKS}> .\n`;
  }

  private written(term: number, predicate: string): string {
    const form = this.terms.pool.tag(term);
    if (form === BLANK_FORM) return `_:b${term}`;
    const text = this.terms.text(term);
    if (form === IRI_FORM) return iriTurtle(text);
    const { datatype, language } = this.terms.form(term);
    if (!isComputable(text, datatype)) this.incomputable.set(predicate, text);
    return JSON.stringify(text) + (language ? `@${language}` : `^^${iriTurtle(storedDatatype(text, datatype))}`);
  }

  private termOf({ type, value, datatype, 'xml:lang': language }: JsonTerm): number {
    if (type === 'uri') return this.terms.iri(value);
    if (type === 'bnode') return this.blanks.get(value) ?? this.terms.blank(value);
    return this.terms.literal(value, datatype && trueDatatype(datatype), language);
  }

  private name(term: number, label: string): string {
    this.labels.set(term, label);
    this.blanks.set(label, term);
    return label;
  }
}

function* inBlocks(lines: Iterable<string>): Generator<Uint8Array> {
  let block = '\n';
  for (const line of lines) {
    block += line;
    if (block.length < BLOCK_CHARACTERS) continue;
    yield Buffer.from(block);
    block = '\n';
  }
  yield Buffer.from(block);
}
