// Applies a document's stored corrections to what the model gave. Each finds its own record or lapses with a warning.
import type { Correction, StoredCorrection } from '../../../domain/run/correction.ts';
import type { Finding, Report } from '../../../domain/run/finding.ts';
import { shortened } from '../../../domain/words.ts';
import type { DocumentSource } from '../../contract/model/index.ts';
import { applyCorrection, readChange } from './corrections.ts';
import type { DocumentText, ParsedDocument } from './parsed.ts';
import { madeAgain } from './repeated.ts';
import { countsOnAdditions, type Extraction, follow } from './ties.ts';

export const isFor = ({ source, file }: Pick<Correction, 'source' | 'file'>, correction: Correction) =>
  correction.source === source && correction.file === file;

export function replayCorrections(
  parsed: ParsedDocument,
  document: DocumentText,
  from: { source: DocumentSource; wasAskedAgain?: boolean; earlierTexts?: string[] },
  corrections: StoredCorrection[],
  report: Report,
): void {
  const { source, wasAskedAgain = false, earlierTexts = [] } = from;
  // A correction gives a record a new list of values, so these copies keep the model's.
  const records = parsed.records.map((record) => ({ ...record }));
  const extraction: Extraction = { text: document.text, records, key: source.key, wasAskedAgain };
  let hasAdditionLapsed = false;

  /** An earlier version of Waybill read another text from the same file. A key names the same record in both. */
  const holdsAsMade = (correction: Correction) =>
    correction.text_sha256 === parsed.text_sha256 ||
    (earlierTexts.includes(correction.text_sha256) &&
      source.key.length > 0 &&
      (correction.action === 'add' || !/^(?:at|dropped)-\d+$/.test(correction.record)));

  function placed(stored: StoredCorrection): Correction | { problem: string } {
    const { tie, ...correction } = stored;
    const isSameText = holdsAsMade(correction);
    const spelling = tie ? {} : (parsed.spelling ?? source);
    if (stored.action === 'add') {
      return isSameText ? readChange(parsed, source, correction, spelling) : { problem: 'The text has changed.' };
    }
    const record =
      hasAdditionLapsed && countsOnAdditions(stored) ? undefined : follow(stored, parsed, extraction, isSameText);
    if (record !== undefined) return readChange(parsed, source, { ...correction, record }, spelling);
    const cause = isSameText ? "The model's new reply" : 'The new text';
    return { problem: `${cause} does not have that record as it was. Check it, and correct it again if need be.` };
  }

  const own = corrections.filter((each) => isFor(parsed, each));
  const settled = madeAgain(own, source.max_records === 1);
  for (const stored of own) {
    const correction = placed(stored);
    if ('problem' in correction) {
      hasAdditionLapsed ||= stored.action === 'add' && holdsAsMade(stored);
      if (!settled.has(stored)) report(lapsed(stored, correction.problem));
    } else applyCorrection(parsed, document, source, correction);
  }
}

function described(correction: Correction): string {
  switch (correction.action) {
    case 'set':
      return `set ${correction.column} of ${correction.record} to "${shortened(correction.value, 80)}"`;
    case 'clear':
      return `cleared ${correction.column} of ${correction.record}`;
    case 'add':
      return `added the record "${shortened(Object.values(correction.values).join(', '), 80)}"`;
    case 'remove':
      return `removed ${correction.record}`;
  }
}

export function lapsed(correction: Correction, why: string): Finding {
  const { source, file, actor, reason } = correction;
  const message = `A correction by ${actor} (${reason}) no longer applies. It ${described(correction)}. ${why}`;
  return { stage: 'parsed', rule: 'document.stale-correction', severity: 'warning', message, source, file };
}
