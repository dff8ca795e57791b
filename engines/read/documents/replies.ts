import type { ReadOptions } from '../../../domain/files/files.ts';
import type { StoredCorrection } from '../../../domain/run/correction.ts';
import type { Finding, Report } from '../../../domain/run/finding.ts';
import { shortened } from '../../../domain/words.ts';
import { sha256 as hashOf } from '../../base/hash/index.ts';
import type { DocumentSource } from '../../contract/model/index.ts';
import { guardChunk } from './guard.ts';
import { mergeRecords } from './merge.ts';
import type { ChunkReply, DocumentText, ParsedDocument, ParsedRecord, ParsedValue, Replies } from './parsed.ts';
import { partialNotes } from './partial.ts';
import { checkPlaces } from './place/check.ts';
import { type KnownLabels, labelCorrections } from './place/labels.ts';
import { missedLines } from './place/missed-rows.ts';
import { spellingIn } from './place/spelling.ts';
import { replayCorrections } from './replay.ts';
import { crossCheck, unmatchedNotes } from './second/cross-check.ts';
import { evidenceAt } from './text.ts';
import { markPassages } from './ties.ts';

type Note = Omit<Finding, 'stage' | 'source' | 'file'>;

interface Origin {
  file: string;
  source: DocumentSource;
  options?: ReadOptions;
  sha256: string;
  copyOf?: string;
  wasAskedAgain?: boolean;
  labels?: KnownLabels;
}

/** Turns the model's claims into records: guardrail, merging, then corrections. It makes no call. */
export function readReplies(
  document: DocumentText,
  replies: Replies,
  from: Origin,
  corrections: StoredCorrection[],
  report: Report,
): ParsedDocument {
  const { file, source, options, sha256 } = from;
  const note = (finding: Note) => report({ stage: 'parsed', ...finding, source: source.name, file });
  const given = {
    decimal: options?.decimal ?? source.decimal,
    date_format: options?.date_format ?? source.date_format,
  };
  const spelling = spellingIn(document.text, given);
  const recordsIn = (chunks: ChunkReply[]) =>
    mergeRecords(
      chunks.map((chunk) => guardChunk(document, chunk, source.columns, spelling)),
      source,
    );
  const parsed: ParsedDocument = {
    type: 'document',
    source: source.name,
    file,
    ...(from.copyOf !== undefined && { copy_of: from.copyOf }),
    sha256,
    text_sha256: hashOf(document.text),
    model: replies.model,
    spelling: given,
    columns: source.columns.map(({ name, type }) => ({ name, type })),
    records: recordsIn(replies.chunks),
    corrections: [],
  };
  const grids = checkPlaces(document, parsed.records, source, spelling, from.labels);
  const second = replies.second && recordsIn(replies.second);
  if (second) checkPlaces(document, second, source, spelling, from.labels);
  const unmatched = second ? crossCheck(parsed.records, second, grids, source) : [];
  markPassages(document.text, parsed.records);
  replayCorrections(parsed, document, from, corrections, report);
  labelCorrections(document, parsed.records, grids, source, spelling);

  let rows = 0;
  for (const record of parsed.records) {
    if (record.status === 'removed') continue;
    if (record.status !== 'dropped') record.row = ++rows;
    for (const value of record.values) {
      const refused = (value.others ?? []).filter(({ status }) => status === 'dropped');
      for (const one of [value, ...refused]) if (one.problem) note(noteOn(record, one));
    }
  }
  for (const cells of grids.flatMap((grid) => missedLines(document.text, grid, parsed.records, spelling))) {
    const row = shortened(cells.map(({ start, end }) => document.text.slice(start, end)).join(' | '), 200);
    const message = `The row "${row}" gave no record, unlike the others of its table. If it is one, add it as a correction.`;
    const evidence = evidenceAt(document, { start: cells[0]!.start, end: cells.at(-1)!.end });
    note({ rule: 'document.missed-row', severity: 'warning', message, ...evidence, quote: row });
  }
  for (const each of unmatchedNotes(unmatched, parsed.records, source)) note(each);
  for (const each of partialNotes(parsed.records, replies.chunks, source)) note(each);
  if (rows > (source.max_records ?? Infinity)) {
    const fix = 'Check that it is one document, or remove what is too much as a correction.';
    const message = `${file} gave ${rows} records; ${source.name} takes at most ${source.max_records} (max_records). ${fix}`;
    note({ rule: 'document.too-many-records', severity: 'error', message });
  }
  if (rows < source.min_records) {
    const found = `${file} gave ${rows === 0 ? 'no record' : rows === 1 ? '1 record' : `${rows} records`}`;
    const fix = 'Check that it is the right document, or add what is missing as a correction.';
    const message = `${found}; ${source.name} needs at least ${source.min_records} (min_records). ${fix}`;
    note({ rule: 'document.too-few-records', severity: 'error', message });
  }
  return parsed;
}

function noteOn(record: ParsedRecord, { column, value, proposed, problem, quote, span, page }: ParsedValue): Note {
  const fate = record.status === 'dropped' ? 'was dropped with its record' : 'was dropped';
  const what = value === null ? `${column} "${proposed}" ${fate}:` : `${column} was read as "${value}", but`;
  return {
    rule: problem!.rule,
    severity: 'warning',
    message: `${what} ${problem!.message}`,
    key: record.id,
    column,
    value: value ?? proposed,
    quote,
    ...(span && { span }),
    ...(page !== undefined && { page }),
  };
}
