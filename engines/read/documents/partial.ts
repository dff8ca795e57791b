// The model sees one chunk at a time, so it cannot put together values that stand further apart.
import type { Finding, Span } from '../../../domain/run/finding.ts';
import { counted, shortened } from '../../../domain/words.ts';
import type { DocumentSource } from '../../contract/model/index.ts';
import { entryOf } from './pairing.ts';
import type { ParsedRecord, ParsedValue } from './parsed.ts';
import { isSame } from './value.ts';

type Note = Omit<Finding, 'stage'>;

/** Whether some chunk shows all of these values. */
type AreShown = (values: ParsedValue[]) => boolean;

/** Warns of the records that the cut between two chunks may have left with a part of their values. */
export function partialNotes(all: ParsedRecord[], chunks: Span[], source: DocumentSource): Note[] {
  const records = all.filter(({ status }) => status === 'extracted');
  const areShown: AreShown = (values) =>
    chunks.some(({ start, end }) => values.every(({ span }) => !span || (span.start >= start && span.end <= end)));
  return [
    ...halves(records, areShown, source),
    ...source.columns.flatMap(({ name }) => headless(records, areShown, name)),
  ];
}

function noteOn({ id, values }: ParsedRecord, message: string): Note {
  const { quote, span, page } = values.find((value) => value.span) ?? {};
  const place = { ...(span && { quote, span }), ...(page !== undefined && { page }) };
  return { rule: 'document.partial-record', severity: 'warning', message, key: id, ...place };
}

const fieldsOf = ({ values }: ParsedRecord) => values.map(({ column }) => column).join(', ');

/** Neighbours from different chunks that have different fields, and that either agree or are all that their chunks gave. */
function halves(records: ParsedRecord[], areShown: AreShown, { columns, key }: DocumentSource): Note[] {
  const areApart = (one?: ParsedRecord, other?: ParsedRecord) =>
    !one || !other || !areShown([...one.values, ...other.values]);
  return records.slice(1).flatMap((record, index) => {
    const before = records[index]!;
    if (fieldsOf(before) === fieldsOf(record) || !areApart(before, record)) return [];
    const differing = columns.filter(({ name, type }) => {
      const [one, other] = [before, record].map((each) => entryOf(each, name)?.value);
      return one && other && !isSame(one, other, type);
    });
    if (differing.some(({ name }) => key.includes(name))) return [];
    const areAlone = areApart(records[index - 1], before) && areApart(record, records[index + 2]);
    if (differing.length > 0 && !areAlone) return [];
    const what = `${before.id} (with ${fieldsOf(before)}) and ${record.id} (with ${fieldsOf(record)})`;
    const fix = 'If they are, correct one and remove the other. If each document is one record, set max_records: 1.';
    return noteOn(record, `${what} were read from different parts of a long text, and may be one record. ${fix}`);
  });
}

/** The records that lack a value which those before them all took from one place, out of their own sight. */
function headless(records: ParsedRecord[], areShown: AreShown, column: string): Note[] {
  const lacking: { record: ParsedRecord; heading: ParsedValue }[] = [];
  let last: ParsedValue | undefined;
  let heading: ParsedValue | undefined;
  for (const record of records) {
    const own = entryOf(record, column);
    if (own?.status === 'corrected') continue;
    if (own) heading = own.value !== null && own.span && own.span.start === last?.span?.start ? own : undefined;
    else if (heading && !areShown([heading, ...record.values])) lacking.push({ record, heading });
    else heading = undefined;
    last = own;
  }
  const [first] = lacking;
  if (!first) return [];
  const what = `${column} is missing from ${counted(lacking.length, 'record')}, from ${first.record.id} on`;
  const why = `Earlier records share "${shortened(first.heading.value!, 80)}", which stands too far back for the model to see`;
  const fix = `Correct them. If a document has one ${column}, read it with a source of its own, and join that on _file.`;
  return [{ ...noteOn(first.record, `${what}. ${why}. ${fix}`), column }];
}
