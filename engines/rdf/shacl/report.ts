import { IntList } from '../../base/compact/index.ts';
import { NONE, type Piece, pieceOf, SH, type Terms, TurtleOutput, XSD } from '../graph/index.ts';
import { FULL_DEPTH } from './describe.ts';
import type { Path } from './path.ts';
import type { Result } from './shape.ts';

const RESULT = ' ;\n  sh:result [\n    a sh:ValidationResult ;\n    sh:focusNode ';
const VALUE = ' ;\n    sh:value ';
const RESULTS_AT_ONCE = 2048;

/** Writes the W3C validation report as Turtle. It keeps three integers for each result. */
export class ReportWriter {
  /**
   * For each result: its focus node, its value, and the number of its remaining lines, which many results share.
   * They are kept in short lists, since one long one would be copied whenever it grew.
   */
  private readonly results: IntList[] = [];
  private readonly endings = new Map<string, number>();
  private last: { result: Result; ending: number } | undefined;

  add(result: Result): void {
    const last = this.last?.result;
    if (last?.constraint !== result.constraint || last.path !== result.path || last.messages !== result.messages) {
      const ending = endingOf(result);
      if (!this.endings.has(ending)) this.endings.set(ending, this.endings.size);
      this.last = { result, ending: this.endings.get(ending)! };
    }
    const { results } = this;
    if (results.length === 0 || results[results.length - 1]!.length === RESULTS_AT_ONCE * 3)
      results.push(new IntList(RESULTS_AT_ONCE * 3));
    const list = results[results.length - 1]!;
    list.push(result.focus);
    list.push(result.value);
    list.push(this.last!.ending);
  }

  *chunks(): Iterable<Uint8Array> {
    const conforms = this.last === undefined;
    yield Buffer.from(
      `@prefix sh: <${SH}> .\n@prefix xsd: <${XSD}> .\n\n[] a sh:ValidationReport ;\n  sh:conforms ${conforms}`,
    );
    if (this.last) {
      const out = new TurtleOutput(this.last.result.validation.terms, { sh: SH, xsd: XSD });
      const endings = [...this.endings.keys()].map(pieceOf);
      for (const list of this.results) {
        writeResults(out, list.toArray(), endings);
        yield* out.takeFull();
      }
      yield* out.takeAll();
    }
    yield Buffer.from(' .\n');
  }
}

function writeResults(out: TurtleOutput, results: Int32Array, endings: Piece[]): void {
  const [result, value] = [out.lead(RESULT), out.lead(VALUE)];
  for (let at = 0; at < results.length; at += 3) {
    out.term(result, results[at]!);
    if (results[at + 1] !== NONE) out.term(value, results[at + 1]!);
    out.piece(endings[results[at + 2]!]!);
  }
}

function endingOf({ path, messages, severity, component, shape, constraint, validation: { terms } }: Result): string {
  const lines = [
    ...(path ? [`sh:resultPath ${pathTurtle(terms, path)}`] : []),
    ...messages.map((message) => `sh:resultMessage ${turtleOf(terms, message)}`),
    ...(messages.length === 0 ? [`sh:resultMessage ${JSON.stringify(constraint.requirement(FULL_DEPTH))}`] : []),
    `sh:resultSeverity ${shortIri(severity)}`,
    `sh:sourceConstraintComponent ${shortIri(component)}`,
    ...(constraint.source ? [`sh:sourceConstraint ${turtleOf(terms, constraint.source)}`] : []),
    `sh:sourceShape ${turtleOf(terms, shape)}`,
  ];
  return `${lines.map((line) => ` ;\n    ${line}`).join('')}\n  ]`;
}

function pathTurtle(terms: Terms, path: Path): string {
  if (path.kind === 'predicate') return turtleOf(terms, path.predicate);
  if ('path' in path) return `[ sh:${path.kind}Path ${pathTurtle(terms, path.path)} ]`;
  const list = `( ${path.paths.map((part) => pathTurtle(terms, part)).join(' ')} )`;
  return path.kind === 'sequence' ? list : `[ sh:alternativePath ${list} ]`;
}

/** A blank node has the label that the bulk writer gives it. Every escape of JSON is also one of Turtle. */
function turtleOf(terms: Terms, term: number): string {
  const { kind, datatype, language } = terms.form(term);
  if (kind !== 'literal') return kind === 'blank' ? `_:b${term}` : shortIri(terms.text(term));
  const suffix = language ? `@${language}` : datatype === `${XSD}string` ? '' : `^^${shortIri(datatype)}`;
  return JSON.stringify(terms.text(term)) + suffix;
}

function shortIri(iri: string): string {
  const known = /^http:\/\/www\.w3\.org\/(?:(ns\/shacl)|2001\/XMLSchema)#([A-Za-z]+)$/.exec(iri);
  return known ? `${known[1] ? 'sh' : 'xsd'}:${known[2]}` : iriTurtle(iri);
}

export const iriTurtle = (iri: string) => `<${iri.replace(/[\0- <>"{}|^`\\]/g, encodeURIComponent)}>`;
