// Which findings of one run are there again in another.
import { groupBy } from '../../../domain/group-by.ts';
import { memoized } from '../../../domain/memoized.ts';
import type { Finding, Report } from '../../../domain/run/finding.ts';
import { IntList, TextPool } from '../../base/compact/index.ts';
import { type ArtifactStore, findingsIn, type Manifest, type StoredGroup } from '../../pipeline/package/index.ts';
import { countOf, groupsByRule } from './findings.ts';
import { columnAt, type DataRow, type FollowedRows } from './followed-rows.ts';

const NO_IDENTITY = -1;

/** One run's findings of one rule and severity. */
export interface FindingList extends Pick<Finding, 'rule' | 'severity'> {
  groups: StoredGroup[];
  /** 1 for each finding that the other run has too. */
  paired: Uint8Array;
}

export const listsOf = async (artifactStore: ArtifactStore, manifest: Manifest): Promise<FindingList[]> =>
  (await groupsByRule(artifactStore, manifest)).map((groups) => {
    const { rule, severity } = groups[0]!;
    return { rule, severity, groups, paired: new Uint8Array(countOf(groups)) };
  });

/** Fills in `paired`. Each finding of the later run is given to `onLater` on the way, which spares a second reading. */
export async function pairFindings(earlier: FindingList[], later: FindingList[], rows: FollowedRows, onLater: Report) {
  const [earlierByRule, laterByRule] = [earlier, later].map((lists) => groupBy(lists, ({ rule }) => rule));
  // A finding is known again only under its own rule, so no more than one rule's identities are held at a time.
  for (const [rule, is] of laterByRule!) {
    const was = earlierByRule!.get(rule) ?? [];
    const identities = new Identities();
    const ofLater = await identitiesIn(is, (finding) => {
      onLater(finding);
      const row = rows.later(finding);
      return was.length > 0 ? identities.of(finding, row, row) : [NO_IDENTITY, NO_IDENTITY];
    });
    const ofEarlier = await identitiesIn(was, (finding) => {
      const row = rows.earlier(finding);
      return identities.of(finding, row, row && rows.successorOf(row));
    });
    const [stays, stayed] = matched(ofEarlier, ofLater, identities.size);
    markPaired(was, stays);
    markPaired(is, stayed);
  }
}

type Chances = [byPlace: number, byName: number];

/** Numbers what findings are known by. The tag of a text says what it is of: which column's row, or whose key. */
class Identities {
  private readonly pool = new TextPool();
  private tags = 0;
  private readonly rowTag = memoized((_source?: string) => memoized((_column?: string) => ++this.tags));
  private readonly keyTag = memoized((_owner?: string) => ++this.tags);

  get size(): number {
    return this.pool.size;
  }

  /**
   * A finding has two chances to be known again. First by where it stands, in terms of the later run's rows, which
   * holds when a key is mended. Then by its record's key or, if it has no row, by its value. Its severity is no
   * part of either, since an error that is waived or tolerated has not been fixed.
   */
  of(finding: Finding, row: DataRow | undefined, later: DataRow | undefined): Chances {
    return [this.byPlace(finding, row, later), this.byName(finding, row)];
  }

  private byPlace(finding: Finding, row: DataRow | undefined, later: DataRow | undefined): number {
    const { source, file, column, value, span } = finding;
    if (!row) return this.pool.add(JSON.stringify([source, file, finding.row, column, span, value]));
    if (!later) return NO_IDENTITY;
    const own = columnAt(row, finding);
    // The columns that become rows share one name.
    const label = own && own.name === row.table.unpivot?.values_to ? own.header : own?.name;
    return this.pool.add(String(later.index), this.rowTag(source)(label));
  }

  private byName({ source, entity, key, column, value }: Finding, row: DataRow | undefined): number {
    if (key !== undefined) return key === '' ? NO_IDENTITY : this.pool.add(key, this.keyTag(entity ?? source));
    return row ? NO_IDENTITY : this.pool.add(JSON.stringify([entity ?? source, column, value]));
  }
}

/** For each of the two chances, the number of each finding's identity. */
async function identitiesIn(lists: FindingList[], of: (finding: Finding) => Chances) {
  const [places, names] = [new IntList(), new IntList()];
  for await (const block of findingsIn(lists.flatMap(({ groups }) => groups))) {
    for (const finding of block) {
      const [byPlace, byName] = of(finding);
      places.push(byPlace);
      names.push(byName);
    }
  }
  return [places, names];
}

function markPaired(lists: FindingList[], marks: Uint8Array): void {
  let start = 0;
  for (const { paired } of lists) {
    paired.set(marks.subarray(start, start + paired.length));
    start += paired.length;
  }
}

/** For each finding of either run, whether one of the other run was paired with it. */
function matched(earlier: IntList[], later: IntList[], identities: number): [Uint8Array, Uint8Array] {
  const [stays, stayed] = [new Uint8Array(earlier[0]!.length), new Uint8Array(later[0]!.length)];
  for (const chance of earlier.keys()) {
    const [was, is] = [earlier[chance]!.toArray(), later[chance]!.toArray()];
    const [waiting, paired] = [new Int32Array(identities), new Int32Array(identities)];
    for (const [at, identity] of was.entries()) if (identity !== NO_IDENTITY && !stays[at]) waiting[identity]!++;
    for (const [at, identity] of is.entries()) {
      if (identity === NO_IDENTITY || stayed[at] || paired[identity] === waiting[identity]) continue;
      paired[identity]!++;
      stayed[at] = 1;
    }
    for (const [at, identity] of was.entries())
      if (identity !== NO_IDENTITY && !stays[at] && paired[identity]!-- > 0) stays[at] = 1;
  }
  return [stays, stayed];
}
