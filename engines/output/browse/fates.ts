// Why a finding is no longer there. It is fixed only if its row still is, and was put to the same test.
import { memoized } from '../../../domain/memoized.ts';
import type { Finding, Place } from '../../../domain/run/finding.ts';
import { loadSnapshot, rowsUsedIn } from '../../check/records/index.ts';
import { type ArtifactStore, artifactNamed, type Manifest, openArtifact } from '../../pipeline/package/index.ts';
import { RULES, type RulesSummary, TRANSLATE, VALIDATE } from '../../pipeline/steps/index.ts';
import { columnAt, type DataRow, type FollowedRows } from './followed-rows.ts';
import { parsedSources } from './sources.ts';

/** These are tested whatever else is wrong. */
const ALWAYS_TESTED = /^(file|source|limit|package)\./;

/** A value with one of these is put to no other test. */
const UNTESTABLE = /\.(type|required)$/;

const rulesOf = ({ tasks }: Manifest) => (tasks.find(({ id }) => id === RULES)?.summary as RulesSummary)?.rules ?? {};

export async function fatesBetween(
  artifactStore: ArtifactStore,
  before: Manifest,
  after: Manifest,
  rows: FollowedRows,
) {
  const sources = parsedSources(after);
  const delivered = new Set(sources.map(({ source }) => source));
  const unread = new Set(sources.filter(({ count }) => count === undefined).map(({ source }) => source));
  const ran = (id: string) => after.tasks.some((task) => task.id === id);
  const reached = { parsed: true, transformed: ran(TRANSLATE), checked: ran(VALIDATE) };
  const [rulesBefore, rulesAfter] = [rulesOf(before), rulesOf(after)];
  const isRecord = await recordRows(artifactStore, after);
  const reported = memoized((_rule: string) => new Set<string | undefined>());
  /** By source and column, the indexes of the rows. */
  const untestable = memoized((_source: string) => memoized((_column: string | undefined) => new Set<number>()));

  /** Whether a cell that the finding rested on has been emptied or, with `orFaulty`, can no longer be tested at all. */
  function hasLostValue(place: Place, orFaulty = true): boolean {
    const row = rows.earlier(place);
    const [successor, was] = [row && rows.successorOf(row), row && columnAt(row, place)];
    if (!successor || !was) return false;
    // Columns that become rows share one name.
    const alike = successor.table.columns.filter(({ name }) => name === was.name);
    const is = alike.find(({ header }) => header === was.header) ?? alike[0];
    const isEmptied = was.codes[row!.at] !== 0 && !is?.codes[successor.at];
    return isEmptied || (orFaulty && untestable(successor.table.source)(was.name).has(successor.index));
  }

  function isTested(finding: Finding): boolean {
    const { stage, rule, related = [] } = finding;
    if (!reached[stage]) return false;
    if (stage === 'parsed') return true;
    if (stage !== 'checked' || UNTESTABLE.test(rule)) return !hasLostValue(finding, false);
    if (!Object.hasOwn(rulesBefore, rule)) return !hasLostValue(finding);
    const { status, not_evaluated = 0 } = rulesAfter[rule] ?? {};
    if (status !== 'passed' && status !== 'failed') return false;
    return not_evaluated === 0 || ![finding, ...related].some((place) => hasLostValue(place));
  }

  return {
    /** Takes each finding of the later run, before any fate is asked for. */
    note(finding: Finding): void {
      reported(finding.rule).add(finding.source);
      const row = UNTESTABLE.test(finding.rule) && rows.later(finding);
      if (row) untestable(row.table.source)(columnAt(row, finding)?.name).add(row.index);
    },

    fateOf(finding: Finding): 'fixed' | 'removed' | 'unchecked' {
      const { rule, source, entity } = finding;
      if (ALWAYS_TESTED.test(rule)) return 'fixed';
      if (source !== undefined && !delivered.has(source)) return rule.startsWith('delivery.') ? 'fixed' : 'removed';
      const row = rows.earlier(finding);
      const successor = row && rows.successorOf(row);
      // The row may be in the file that could not be read.
      if (!successor && unread.has(source!) && (row || !reported(rule).has(source))) return 'unchecked';
      if (row && !successor) return 'removed';
      if (!isTested(finding) || (successor && rows.isSetAside(successor))) return 'unchecked';
      return successor && entity !== undefined && !isRecord(entity, successor) ? 'unchecked' : 'fixed';
    },
  };
}

/** Tells whether a row went into a record of an entity, which it does not if a `where` filters it. */
async function recordRows(artifactStore: ArtifactStore, manifest: Manifest) {
  const stored = artifactNamed(manifest, 'graph.bin');
  const content = stored && (await openArtifact(artifactStore, stored));
  let dataset: ReturnType<typeof loadSnapshot> | undefined;
  const known = new Map<string, ReturnType<typeof rowsUsedIn>>();
  return (entity: string, { table, at }: DataRow) => {
    if (content === undefined) return true;
    dataset ??= loadSnapshot(content);
    if (!known.has(entity))
      known.set(entity, rowsUsedIn(dataset.entities.find((each) => each.entity === entity)?.parts ?? []));
    return known.get(entity)!(table, table.rows[at]!);
  };
}
