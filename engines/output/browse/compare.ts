import type { Finding } from '../../../domain/run/finding.ts';
import { CHANGE_KINDS, type ChangeKind, type FindingsPage, type RunChanges } from '../../../domain/run/views.ts';
import { IntList } from '../../base/compact/index.ts';
import { type ArtifactStore, findingsIn, type Manifest } from '../../pipeline/package/index.ts';
import { fatesBetween } from './fates.ts';
import { findingsAt, picked } from './findings.ts';
import { followRows } from './followed-rows.ts';
import { type FindingList, listsOf, pairFindings } from './paired-findings.ts';

const EXAMPLES = 5;

/** The totals of a comparison, and the positions of the items behind each, from which any page can be read. */
export interface Comparison<Summary> {
  summary: Summary;
  lists: Record<string, Int32Array>;
}

type FindingChangeFilter = Pick<Finding, 'rule' | 'severity'> & { kind: ChangeKind };

const listName = ({ rule, severity, kind }: FindingChangeFilter) => `${kind} ${severity} ${rule}`;

/** What became of one run's findings in another. */
export async function compareRuns(
  artifactStore: ArtifactStore,
  before: Manifest,
  after: Manifest,
): Promise<Comparison<RunChanges>> {
  const rows = await followRows(artifactStore, before, after);
  const fates = await fatesBetween(artifactStore, before, after, rows);
  const [earlier, later] = [await listsOf(artifactStore, before), await listsOf(artifactStore, after)];
  await pairFindings(earlier, later, rows, fates.note);

  const { summary, lists, add } = tally();
  for (const list of later) {
    const places = byKind(() => new IntList());
    for (let place = 0; place < list.paired.length; place++)
      places[list.paired[place] ? 'remaining' : 'new'].push(place);
    await add(list, places);
  }
  for (const list of earlier.filter(({ paired }) => paired.includes(0))) {
    const places = byKind(() => new IntList());
    let place = 0;
    for await (const block of findingsIn(list.groups)) {
      for (const finding of block) {
        if (!list.paired[place]) places[fates.fateOf(finding)].push(place);
        place++;
      }
    }
    await add(list, places);
  }
  return { summary, lists };
}

/** A page of the findings behind one count. Those that have gone are as the earlier run had them. */
export async function findingChangesPage(
  artifactStore: ArtifactStore,
  [before, after]: [Manifest, Manifest],
  { lists }: Comparison<RunChanges>,
  { offset, limit, ...filter }: FindingChangeFilter & { offset: number; limit: number },
): Promise<FindingsPage> {
  const places = lists[listName(filter)] ?? new Int32Array();
  const manifest = filter.kind === 'new' || filter.kind === 'remaining' ? after : before;
  const findings = await findingsAt(artifactStore, manifest, filter, places.subarray(offset, offset + limit));
  return { total: places.length, offset, findings };
}

const byKind = <Value>(make: () => Value) =>
  Object.fromEntries(CHANGE_KINDS.map((kind) => [kind, make()])) as Record<ChangeKind, Value>;

function tally() {
  const summary: RunChanges = { ...byKind(() => 0), rules: [] };
  const byRule = new Map<string, RunChanges['rules'][number]>();
  const lists: Record<string, Int32Array> = {};
  /** Takes the places in a list of its findings of each kind. */
  async function add({ rule, severity, groups }: FindingList, places: Record<ChangeKind, IntList>): Promise<void> {
    let change = byRule.get(`${severity} ${rule}`);
    if (!change) {
      change = { rule, severity, ...byKind(() => 0), examples: byKind((): Finding[] => []) };
      byRule.set(`${severity} ${rule}`, change);
      summary.rules.push(change);
    }
    for (const kind of CHANGE_KINDS.filter((each) => places[each].length > 0)) {
      const own = places[kind].toArray();
      change[kind] = own.length;
      change.examples[kind] = await picked(groups, own.subarray(0, EXAMPLES));
      summary[kind] += own.length;
      lists[listName({ rule, severity, kind })] = own;
    }
  }
  return { summary, lists, add };
}
