// The guardrail. It is plain code over the text, so no order that a document gives to the model has a hold on it.
import { normalized } from '../../../domain/normalize.ts';
import type { Span } from '../../../domain/run/finding.ts';
import { isNumeric, type Spelling } from '../../base/values/index.ts';
import type { SourceColumn } from '../../contract/model/index.ts';
import { chooseOccurrences } from './occurrence.ts';
import { outdatedAt, uncertainIn } from './outdated.ts';
import type { ChunkReply, Claim, DocumentText, ParsedValue, Problem } from './parsed.ts';
import { rewrittenFinder } from './rewritten.ts';
import { evidenceAt, fold, occurrences } from './text.ts';
import { standsAlone } from './tokens.ts';
import { choiceFor, isSame, type Reading, readClaimed, readPointed, readValue } from './value.ts';

/** A claim after the guardrail. `at` is where a kept value stands. */
export interface Guarded {
  value: ParsedValue;
  at?: number;
}

interface Backing {
  at: number;
  span: Span;
  reading?: Reading;
}

/** Holds each claim of a reply to the part of the text that the model was shown. */
export function guardChunk(
  document: DocumentText,
  chunk: ChunkReply,
  columns: SourceColumn[],
  spelling: Spelling,
): Guarded[][] {
  const { text } = document;
  const haystack = fold(text, chunk);
  const columnOf = new Map(columns.map((column) => [column.name, column]));
  // Rows of a table repeat their claims, and each repeat stands at the same many places.
  const known = new Map<string, { first: Span | undefined; places: Backing[] }>();

  const rewritten = rewrittenFinder(text, chunk, spelling);

  /** `2` may be a copy of one token, or the model's spelling of `2,00`. The record's other values tell which. */
  function withRewritten(copied: Backing[], claimed: string, column: SourceColumn): Backing[] {
    const copy = copied[0]?.reading?.value;
    if (copy !== undefined && !isNumeric(column.type)) return copied;
    const taken = new Set(copied.map(({ at }) => at));
    const others = rewritten(claimed, column)
      .filter(({ at, value }) => !taken.has(at) && isSame(value, copy ?? value, column.type))
      .map((reading) => ({ at: reading.at, span: { start: reading.at, end: reading.end }, reading }));
    return [...copied, ...others].sort((a, b) => a.at - b.at);
  }

  function back(claim: Claim) {
    const column = columnOf.get(claim.column)!;
    const { value, quote = value } = claim;
    const spans = occurrences(quote, haystack);
    const all = spans.map((span): Backing => {
      const pointed = value === quote ? readPointed(text, span, column, spelling) : undefined;
      const reading = pointed ?? readValue(value, text, span, column, spelling);
      return { span, reading, at: reading?.at ?? span.start };
    });
    const copied = all.filter(({ reading }) => reading);
    const readable = claim.quote === undefined ? withRewritten(copied, value, column) : copied;
    const current = readable.filter(({ at }) => !outdatedAt(document, at));
    const read = current.length > 0 ? current : readable;
    if (read.length > 0 || judgementOf(claim, column) === undefined) return { first: spans[0], places: read };
    const words = all.filter(({ span }) => standsAlone(text, span) && /[\p{L}\p{N}\p{S}]/u.test(quote));
    return { first: words[0]?.span, places: words };
  }

  const records = chunk.records.map((claims) =>
    claims.map((claim) => {
      const id = JSON.stringify(claim);
      if (!known.has(id)) known.set(id, back(claim));
      return { claim, column: claim.column, ...known.get(id)! };
    }),
  );
  const chosen = chooseOccurrences(text, chunk, records);
  return records.map((record, index) =>
    record.map(({ claim, first }, position) => {
      const backing = chosen[index]![position];
      if (!backing) return { value: refused(document, claim, first) };
      return { at: backing.at, value: kept(document, claim, columnOf.get(claim.column)!, backing) };
    }),
  );
}

/** The value as a judgement, where the contract allows one. */
function judgementOf({ value }: Claim, { type, field }: SourceColumn): string | undefined {
  const lexical = type === 'string' || type === 'iri' ? normalized(value) : readClaimed(value, type)[0];
  if (lexical === undefined) return undefined;
  return choiceFor(lexical, field?.enum) ?? (type === 'boolean' || field?.infer ? lexical : undefined);
}

function kept(document: DocumentText, claim: Claim, column: SourceColumn, { span, reading }: Backing): ParsedValue {
  const value = reading?.value ?? judgementOf(claim, column)!;
  const evidence = evidenceAt(document, { start: span.start, end: Math.max(span.end, reading?.end ?? 0) });
  const base = {
    column: column.name,
    value,
    ...evidence,
    ...(reading && reading.at > span.start && { at: reading.at }),
  };
  const at = reading?.at ?? span.start;
  const outdated = outdatedAt(document, at) ?? uncertainIn(document, { start: at, end: reading?.end ?? span.end });
  if (outdated) return { ...base, status: 'inferred', problem: outdated };
  if (reading && !reading.doubt) return { ...base, status: 'quoted' };
  const problem: Problem = reading?.doubt
    ? { rule: 'document.ambiguous', message: reading.doubt }
    : { rule: 'document.inferred', message: "that is the model's judgement; check it against the quote" };
  return { ...base, status: 'inferred', problem };
}

function refused(document: DocumentText, { column, value, quote }: Claim, span: Span | undefined): ParsedValue {
  const base = { column, value: null, status: 'dropped', proposed: value } as const;
  if (!span) {
    const message = `${quote === undefined ? 'it' : 'its quote'} is not in the text`;
    return { ...base, quote: quote ?? value, problem: { rule: 'document.quote-not-found', message } };
  }
  const message = quote === undefined ? 'the text does not have it as a whole value' : 'its quote does not say so';
  const problem = { rule: 'document.value-not-in-quote', message } as const;
  return { ...base, ...evidenceAt(document, span), problem };
}
