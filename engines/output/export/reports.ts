// The tables that account for the data: its warnings, and where each value of a document came from.
import type { Finding } from '../../../domain/run/finding.ts';
import { type Dataset, tableAt } from '../../check/records/index.ts';
import type { ParsedDocument } from '../../read/documents/index.ts';
import type { Cell } from './csv.ts';

export interface ReportTable {
  name: string;
  description: string;
  columns: string[];
  rows: AsyncIterable<Cell[]> | Iterable<Cell[]>;
}

const INTEGER_COLUMNS = ['row', 'page', 'span_start', 'span_end', 'errors'];

export const reportSchema = ({ columns }: ReportTable) => ({
  fields: columns.map((name) => ({ name, type: INTEGER_COLUMNS.includes(name) ? 'integer' : 'string' })),
});

export function table<Item>(
  name: string,
  description: string,
  items: AsyncIterable<Item> | Iterable<Item>,
  columns: Record<string, (item: Item) => Cell>,
): ReportTable {
  const readers = Object.values(columns);
  async function* rows() {
    for await (const item of items) yield readers.map((read) => read(item));
  }
  return { name, description, columns: Object.keys(columns), rows: rows() };
}

export const warningsTable = (warnings: AsyncIterable<Finding>) =>
  table('warnings', 'Every warning that stood when the delivery was signed off.', warnings, {
    stage: (finding) => finding.stage,
    rule: (finding) => finding.rule,
    message: (finding) => finding.message,
    entity: (finding) => finding.entity,
    key: (finding) => finding.key,
    value: (finding) => finding.value,
    source: (finding) => finding.source,
    file: (finding) => finding.file,
    sheet: (finding) => finding.sheet,
    row: (finding) => finding.row,
    column: (finding) => finding.column,
    cell: (finding) => finding.cell,
    quote: (finding) => finding.quote,
    span_start: (finding) => finding.span?.start,
    span_end: (finding) => finding.span?.end,
    page: (finding) => finding.page,
  });

export function provenanceTable(documents: ParsedDocument[], dataset: Dataset): ReportTable {
  const values = documents.flatMap((document) => {
    const nodesAt = nodesByRow(document, dataset);
    return document.records.flatMap((record) =>
      record.row === undefined
        ? []
        : record.values
            .filter(({ status }) => status !== 'dropped')
            .map((value) => {
              const correction = document.corrections[value.correction ?? record.correction ?? -1];
              return { document, record, value, correction, nodes: nodesAt.get(record.row!) };
            }),
    );
  });
  return table('provenance', 'What backs each value that was taken from a document.', values, {
    source: ({ document }) => document.source,
    file: ({ document }) => document.file,
    record: ({ record }) => record.id,
    column: ({ value }) => value.column,
    value: ({ value }) => value.value,
    status: ({ value }) => value.status,
    // Without a span, the words are the model's and not the document's.
    quote: ({ value }) => value.span && value.quote,
    span_start: ({ value }) => value.span?.start,
    span_end: ({ value }) => value.span?.end,
    page: ({ value }) => value.page,
    document_sha256: ({ document }) => document.sha256,
    text_sha256: ({ document }) => document.text_sha256,
    model: ({ document }) => document.model,
    proposed: ({ value }) => value.proposed,
    corrected_by: ({ correction }) => correction?.actor,
    reason: ({ correction }) => correction?.reason,
    nodes: ({ nodes }) => nodes && [...nodes].join(' '),
  });
}

/** The IRIs of the records that each of a document's records went into. */
function nodesByRow({ source, file }: ParsedDocument, { terms, entities }: Dataset): Map<number, Set<string>> {
  const nodesAt = new Map<number, Set<string>>();
  for (const { parts, nodes } of entities) {
    for (const { inputs, first } of parts) {
      for (const input of inputs) {
        if (tableAt(input, 0)?.source !== source) continue;
        input.rows.forEach((row, index) => {
          if (tableAt(input, index).file !== file) return;
          nodesAt.set(row, (nodesAt.get(row) ?? new Set<string>()).add(terms.text(nodes[first + index]!)));
        });
      }
    }
  }
  return nodesAt;
}
