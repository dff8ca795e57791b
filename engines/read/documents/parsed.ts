// What `parsed.json` holds for a document. The console and the export's provenance read it.
import type { Correction } from '../../../domain/run/correction.ts';
import type { Span } from '../../../domain/run/finding.ts';
import type { FieldType, Spelling } from '../../base/values/index.ts';

export interface DocumentText {
  text: string;
  /** For a PDF or a picture, the offset at which each page starts. */
  pages?: number[];
  /** For an e-mail, the earlier messages that it quotes. */
  history?: Span[];
  /** The words of a scan whose characters are not certain, in order. */
  uncertain?: Span[];
}

export interface ParsedDocument {
  type: 'document';
  source: string;
  file: string;
  /** The first document of the delivery that has the same bytes, if that is another. Its name is this one's `_file`. */
  copy_of?: string;
  /** Of the file as it was delivered. */
  sha256: string;
  /** Of `sanitized.txt`. */
  text_sha256: string;
  model: string;
  /** How the document writes numbers and dates, where its source or its upload says so. 0.2.0 did not store it. */
  spelling?: Spelling;
  columns: { name: string; type: FieldType }[];
  /** In the order of the text, then those that people added. */
  records: ParsedRecord[];
  /** The corrections that took effect, in their order, each with the id that its record has now. */
  corrections: Correction[];
}

export interface ParsedRecord {
  /** The record's key, or else its place in the text (`at-120`), or `added-1`. It names the record in a correction. */
  id: string;
  /** Only `extracted` and `added` records reach the graph. A `dropped` one has no value that the text backs. */
  status: 'extracted' | 'added' | 'dropped' | 'removed';
  /** Its row in the document's table, from 1, if it reaches the graph. */
  row?: number;
  /** In the order of the columns. A column on which the text is silent has no entry. */
  values: ParsedValue[];
  /** A hash of the lines that the model's quotes stand in, by which a correction knows it in a new text. */
  passage?: string;
  /** The index in `corrections` of the one that added or removed it. */
  correction?: number;
}

export interface ParsedValue {
  column: string;
  /** What reaches the graph, as an XSD lexical form. Null if it was dropped or cleared. */
  value: string | null;
  /** `quoted`: read from its quote. `inferred`: the model's judgement on a real quote. */
  status: 'quoted' | 'inferred' | 'dropped' | 'corrected';
  /** With a `span`, the document's own words. Without one, words that the model made up. */
  quote?: string;
  span?: Span;
  /** Where the value starts, if its quote starts earlier. */
  at?: number;
  page?: number;
  /** The words that it stands beside or under. */
  label?: string;
  /** Set where it has the label that its field had in the supplier's confirmed documents. */
  vouched?: 'label';
  /** What the model gave, where it was dropped or corrected. */
  proposed?: string;
  /** Why it is `inferred` or `dropped`. */
  problem?: Problem;
  /** Other values that the model gave for this column of the record. None of them reaches the graph. */
  others?: ParsedValue[];
  /** The index in `corrections` of the one that set or cleared it. */
  correction?: number;
}

type ProblemKind =
  | 'quote-not-found'
  | 'value-not-in-quote'
  | 'conflict'
  | 'inferred'
  | 'ambiguous'
  | 'struck'
  | 'uncertain'
  | 'quoted-history'
  | 'other-row'
  | 'other-column'
  | 'disputed'
  | 'other-label'
  | 'missed-value';

export interface Problem {
  rule: `document.${ProblemKind}`;
  message: string;
}

/** What `replies.json` holds: the model's claims, which fit the schema and are not checked against the text yet. */
export interface Replies {
  model: string;
  /** Together they cover the text. */
  chunks: ChunkReply[];
  /** The answers to the second question, where it was asked. They cover the text too. */
  second?: ChunkReply[];
}

export interface ChunkReply extends Span {
  /** For each record, its claims in the order of the columns. */
  records: Claim[][];
}

export interface Claim {
  column: string;
  value: string;
  /** Without one, the value is the words that the model copied. */
  quote?: string;
}
