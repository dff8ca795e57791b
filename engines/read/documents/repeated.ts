// A correction that has lapsed needs no warning once a person has made it again.
import { groupBy } from '../../../domain/group-by.ts';
import type { StoredCorrection } from '../../../domain/run/correction.ts';

type OnRecord = Exclude<StoredCorrection, { action: 'add' }>;

/**
 * The corrections that a later one stands in for. Each stands in for one at most, so of two that are alike, both must be
 * made again. `isOneRecord` says that all of them are of one document, which is one record.
 */
export function madeAgain(corrections: StoredCorrection[], isOneRecord = false): Set<StoredCorrection> {
  const settled = new Set<StoredCorrection>();
  const subjectOf = (each: StoredCorrection) =>
    JSON.stringify([each.source, 'column' in each ? [each.column] : each.action]);
  for (const alike of groupBy(corrections, subjectOf).values()) {
    for (const [index, later] of alike.entries()) {
      const earlier = alike.slice(0, index).findLast((each) => !settled.has(each) && repeats(later, each, isOneRecord));
      if (earlier) settled.add(earlier);
    }
  }
  return settled;
}

const contentOf = (values: Record<string, string>) => JSON.stringify(Object.entries(values).sort());
const outcomeOf = (correction: OnRecord) => (correction.action === 'set' ? correction.value : null);
const isKey = (id: string) => !/^(?:at|dropped|added)-\d+(?:-\d+)?$/.test(id);

function repeats(later: StoredCorrection, earlier: StoredCorrection, isOneRecord: boolean): boolean {
  const isSameText = later.text_sha256 === earlier.text_sha256;
  if (later.action !== 'add' && earlier.action !== 'add')
    return isOneRecord || isSameRecord(later, earlier, isSameText);
  if (later.action !== 'add' || earlier.action !== 'add' || isSameText) return false;
  return isOneRecord || contentOf(later.values) === contentOf(earlier.values);
}

/** Without a key, a record is known by its other values: by all, or by most if the correction gives the same result. */
function isSameRecord(later: OnRecord, earlier: OnRecord, isSameText: boolean): boolean {
  const isSameId = later.record === earlier.record;
  if (isKey(later.record) && isKey(earlier.record)) return isSameId;
  const isSameOutcome = outcomeOf(later) === outcomeOf(earlier);
  const [now, then] = [later.tie, earlier.tie];
  if (now?.kind !== 'extracted' || then?.kind !== 'extracted') return isSameId && isSameOutcome;
  if (now.ordinal !== then.ordinal) return false;
  if (contentOf(now.values) === contentOf(then.values)) return true;
  if (isSameText && !isSameId) return false;
  const corrected = 'column' in later ? later.column : undefined;
  const others = Object.keys({ ...now.values, ...then.values }).filter((column) => column !== corrected);
  const agreeing = others.filter((column) => now.values[column] === then.values[column]).length;
  return agreeing * 2 > others.length && (isSameOutcome || agreeing === others.length);
}
