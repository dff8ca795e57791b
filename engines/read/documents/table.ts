import { TextPool } from '../../base/compact/index.ts';
import type { Evidence, Table } from '../../base/table/index.ts';
import { CELL } from '../../base/values/index.ts';
import { FILE_COLUMN } from '../../contract/model/index.ts';
import type { ParsedDocument, ParsedValue } from './parsed.ts';

/** The records that reach the graph, as a table like any other. Its last column names the file. */
export function documentTable({ source, file, copy_of, spelling = {}, columns, records }: ParsedDocument): Table {
  const kept = records.filter(({ row }) => row !== undefined);
  const cells = columns.map(({ name }) => kept.map(({ values }) => values.find(({ column }) => column === name)));
  const columnOf = ({ name, type }: ParsedDocument['columns'][number], position: number) => {
    const values = new TextPool();
    // A text is the document's own wording, which an expression may yet read as a number or a date.
    const tag = type === 'string' ? CELL.text : CELL.exact;
    const texts = cells[position]?.map((cell) => cell?.value) ?? kept.map(() => copy_of ?? file);
    const codes = Int32Array.from(texts, (text) => (text ? values.add(text, tag) : 0));
    return { name, header: name, position, values, codes };
  };
  return {
    source,
    file,
    rows: Int32Array.from(kept, ({ row }) => row!),
    columns: [...columns, { name: FILE_COLUMN, type: 'string' } as const].map(columnOf),
    spelling,
    evidence: Object.fromEntries(columns.map(({ name }, position) => [name, cells[position]!.map(evidenceOf)])),
  };
}

function evidenceOf(cell: ParsedValue | undefined): Evidence | null {
  if (!cell?.span) return null;
  return { span: cell.span, quote: cell.quote, ...(cell.page !== undefined && { page: cell.page }) };
}
