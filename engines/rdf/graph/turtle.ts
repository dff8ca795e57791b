// The bulk writer. It copies bytes from the dictionary into large blocks and makes no string for any term.
import type { Graph } from './graph.ts';
import { NONE, type Terms } from './terms.ts';
import { type Lead, type Piece, pieceOf, TurtleOutput } from './turtle-output.ts';
import { RDF, XSD } from './vocabulary.ts';

/** Triples as a table, with a row for each subject and a column for each property. `NONE` stands for no triple. */
interface TripleTable {
  subjects: Int32Array;
  /** The type of every subject. Without it, every row must have a value in the first column. */
  class?: string;
  columns: { property: string; values: Int32Array }[];
}

/** The terms of so many rows fit in the processor's cache. */
const ROWS_AT_ONCE = 128;

const END_OF_SUBJECT = pieceOf(' .\n');

const tablesOf = ({ terms, relations }: Graph): TripleTable[] =>
  [...relations].map(([predicate, { subjects, objects }]) => ({
    subjects,
    columns: [{ property: terms.text(predicate), values: objects }],
  }));

export function* writeTurtle(
  triples: Graph | { terms: Terms; tables: TripleTable[] },
  prefixes: Record<string, string> = {},
): Generator<Uint8Array> {
  const declared = { xsd: XSD, ...prefixes };
  const out = new TurtleOutput(triples.terms, declared);
  for (const [prefix, iri] of Object.entries(declared)) out.piece(pieceOf(`@prefix ${prefix}: <${iri}> .\n`));
  out.piece(pieceOf('\n'));
  for (const table of 'tables' in triples ? triples.tables : tablesOf(triples)) {
    const layout = layoutOf(table, out);
    for (let first = 0; first < table.subjects.length; first += ROWS_AT_ONCE) {
      writeRows(out, layout, first, Math.min(first + ROWS_AT_ONCE, table.subjects.length));
      yield* out.takeFull();
    }
  }
  yield* out.takeAll();
}

interface Layout {
  subjects: Int32Array;
  start: Lead;
  type: Piece;
  columns: { lead: Lead; values: Int32Array }[];
}

function layoutOf({ subjects, class: type, columns }: TripleTable, out: TurtleOutput): Layout {
  return {
    subjects,
    start: out.lead(''),
    type: pieceOf(type === undefined ? '' : ` a ${out.nameOf(type)}`),
    columns: columns.map(({ property, values }, at) => {
      const name = property === `${RDF}type` ? 'a' : out.nameOf(property);
      const text = at === 0 && type === undefined ? ` ${name} ` : ` ;\n\t${name} `;
      return { lead: out.lead(text), values };
    }),
  };
}

function writeRows(out: TurtleOutput, { subjects, start, type, columns }: Layout, first: number, end: number): void {
  for (const { values } of columns) out.fetchAhead(values, first, end);
  for (let row = first; row < end; row++) {
    out.term(start, subjects[row]!);
    out.piece(type);
    for (const { lead, values } of columns) if (values[row] !== NONE) out.term(lead, values[row]!);
    out.piece(END_OF_SUBJECT);
  }
}
