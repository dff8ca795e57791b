import { IntList } from '../../base/compact/index.ts';
import { NONE, type Piece, pieceOf, type Terms, TurtleOutput, XSD } from '../graph/index.ts';
import { FULL_DEPTH } from './describe.ts';
import type { Path } from './path.ts';
import { Prefixes } from './prefixes.ts';
import type { Result } from './shape.ts';

// There may be millions of results, so the layout spends one tab on a line and nothing more.
const RESULT = ';\nsh:result [\n\ta sh:ValidationResult;\n\tsh:focusNode ';
const VALUE = ';\n\tsh:value ';
const RESULTS_AT_ONCE = 2048;

/** Writes the W3C validation report as Turtle. It keeps three integers for each result. */
export class ReportWriter {
  /**
   * For each result: its focus node, its value, and the number of its remaining lines, which many results share.
   * They are kept in short lists, since one long one would be copied whenever it grew.
   */
  private readonly results: IntList[] = [];
  private readonly endings = new Map<string, number>();
  private readonly prefixes = new Prefixes();
  private last: { result: Result; ending: number } | undefined;

  add(result: Result): void {
    const last = this.last?.result;
    if (last?.constraint !== result.constraint || last.path !== result.path || last.messages !== result.messages) {
      // The other focus nodes of a constraint mostly have the namespace of its first.
      const { terms } = result.validation;
      if (terms.form(result.focus).kind === 'iri') this.prefixes.add(terms.text(result.focus));
      const ending = endingOf(result, this.prefixes);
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
    yield Buffer.from(`${this.prefixes.declarations()}\n[] a sh:ValidationReport;\nsh:conforms ${conforms}`);
    if (this.last) {
      const out = new TurtleOutput(this.last.result.validation.terms, this.prefixes.byName());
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

function endingOf(result: Result, prefixes: Prefixes): string {
  const { path, messages, severity, component, shape, constraint, validation } = result;
  const turtle = (term: number) => turtleOf(validation.terms, term, prefixes);
  const lines = [
    ...(path ? [`sh:resultPath ${pathTurtle(path, turtle)}`] : []),
    ...messages.map((message) => `sh:resultMessage ${turtle(message)}`),
    ...(messages.length === 0 ? [`sh:resultMessage ${JSON.stringify(constraint.requirement(FULL_DEPTH))}`] : []),
    `sh:resultSeverity ${prefixes.shortened(severity)}`,
    `sh:sourceConstraintComponent ${prefixes.shortened(component)}`,
    ...(constraint.source ? [`sh:sourceConstraint ${turtle(constraint.source)}`] : []),
    `sh:sourceShape ${turtle(shape)}`,
  ];
  return `${lines.map((line) => `;\n\t${line}`).join('')}\n]`;
}

function pathTurtle(path: Path, turtle: (term: number) => string): string {
  if (path.kind === 'predicate') return turtle(path.predicate);
  if ('path' in path) return `[ sh:${path.kind}Path ${pathTurtle(path.path, turtle)} ]`;
  const list = `( ${path.paths.map((part) => pathTurtle(part, turtle)).join(' ')} )`;
  return path.kind === 'sequence' ? list : `[ sh:alternativePath ${list} ]`;
}

/** A blank node has the label that the bulk writer gives it. Every escape of JSON is also one of Turtle. */
function turtleOf(terms: Terms, term: number, prefixes: Prefixes): string {
  const { kind, datatype, language } = terms.form(term);
  if (kind !== 'literal') return kind === 'blank' ? `_:b${term}` : prefixes.shortened(terms.text(term));
  const suffix = language ? `@${language}` : datatype === `${XSD}string` ? '' : `^^${prefixes.shortened(datatype)}`;
  return JSON.stringify(terms.text(term)) + suffix;
}
