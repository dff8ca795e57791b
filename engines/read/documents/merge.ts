import type { DocumentSource, SourceColumn } from '../../contract/model/index.ts';
import type { Guarded } from './guard.ts';
import type { ParsedRecord, ParsedValue } from './parsed.ts';
import { isSame } from './value.ts';

/** All that the chunks say of one record. */
interface Group {
  claims: Guarded[];
  key: string | undefined;
  /** The last chunk that added to it. */
  chunk: number;
  dropped: boolean;
}

/** Makes one record of those that share a key or, lacking one, stand at the same place in the text. Under `max_records: 1`, of all. */
export function mergeRecords(chunks: Guarded[][][], source: DocumentSource): ParsedRecord[] {
  const byPlace = new Map<string, Set<Group>>();
  const groups = source.max_records === 1 ? asOne(chunks.flat(2), source.key) : grouped(chunks, source, byPlace);
  return named(groups, byPlace).map(({ id, group }) => ({
    id,
    status: group.dropped ? 'dropped' : 'extracted',
    values: source.columns.flatMap((column) => settle(column, group.claims) ?? []),
  }));
}

/** A key that one chunk has made up does no harm if another has the real one. */
function asOne(claims: Guarded[], key: string[]): Group[] {
  const backed = claims.filter((claim) => !isDropped(claim));
  const has = (some: Guarded[], name: string) => some.some(({ value }) => value.column === name);
  const dropped = backed.length === 0 || key.some((name) => has(claims, name) && !has(backed, name));
  return claims.length > 0 ? [{ claims, key: keyOf(backed, key), chunk: 0, dropped }] : [];
}

function grouped(chunks: Guarded[][][], source: DocumentSource, byPlace: Map<string, Set<Group>>): Group[] {
  const groups: Group[] = [];
  const byKey = new Map<string, Group>();
  for (const [chunk, records] of chunks.entries()) {
    const uses = new Map<string, number>();
    for (const place of records.flatMap(placesOf)) uses.set(place, (uses.get(place) ?? 0) + 1);
    const sound = new Set(records.filter((claims) => !claims.some(isDropped)).flatMap(placesOf));
    for (const claims of records) {
      const key = keyOf(claims, source.key);
      const places = placesOf(claims);
      if (isInvented(claims, source.key, sound)) {
        groups.push({ claims, key, chunk, dropped: true });
        continue;
      }
      const isTwin = (group: Group, place: string) =>
        (key === undefined || group.key === undefined) &&
        ((group.chunk !== chunk && uses.get(place) === 1 && byPlace.get(place)!.size === 1) ||
          places.every((other) => byPlace.get(other)?.has(group)));
      let group = key === undefined ? undefined : byKey.get(key);
      for (const place of places) group ??= [...(byPlace.get(place) ?? [])].find((other) => isTwin(other, place));
      if (!group) {
        group = { claims: [], key, chunk, dropped: false };
        groups.push(group);
      }
      group.claims.push(...claims);
      group.chunk = chunk;
      group.key ??= key;
      if (key !== undefined) byKey.set(key, group);
      for (const place of places) byPlace.set(place, (byPlace.get(place) ?? new Set()).add(group));
    }
  }
  return groups;
}

const isDropped = ({ at }: Guarded) => at === undefined;
const placeOf = ({ at, value }: Guarded) =>
  JSON.stringify([at, value.column, value.status === 'inferred' && value.value]);
const placesOf = (claims: Guarded[]) => claims.filter((claim) => !isDropped(claim)).map(placeOf);

function keyOf(claims: Guarded[], key: string[]): string | undefined {
  const parts = key.map((name) => claims.find(({ value }) => value.column === name)?.value.value);
  return parts.length > 0 && parts.every(Boolean) ? JSON.stringify(parts) : undefined;
}

/** The text does not back its key, or all that the text backs of it is borrowed from other records. */
function isInvented(claims: Guarded[], key: string[], sound: Set<string>): boolean {
  const dropped = claims.filter(isDropped);
  if (dropped.some(({ value }) => key.includes(value.column))) return true;
  if (keyOf(claims, key) !== undefined) return false;
  return dropped.length > 0 && placesOf(claims).every((place) => sound.has(place));
}

/** An id comes from the text and not from the order of a reply, so that it names the same record in a later reply. */
function named(groups: Group[], byPlace: Map<string, Set<Group>>): { id: string; group: Group }[] {
  const placed = groups.map((group) => {
    const kept = group.claims.filter((claim) => !isDropped(claim));
    const own = kept.filter((claim) => byPlace.get(placeOf(claim))?.size === 1);
    const start = (own.length > 0 ? own : kept).reduce((least, { at }) => Math.min(least, at!), Infinity);
    return { group, start: group.dropped ? Number.MAX_SAFE_INTEGER : start };
  });
  const counts = new Map<string, number>();
  return placed
    .sort((a, b) => a.start - b.start)
    .map(({ group, start }) => {
      const stem = group.dropped ? 'dropped' : group.key ? JSON.parse(group.key).join('/') : `at-${start}`;
      let id = group.dropped ? `${stem}-1` : stem;
      while (counts.has(id)) {
        counts.set(stem, (counts.get(stem) ?? 1) + 1);
        id = `${stem}-${counts.get(stem)}`;
      }
      counts.set(id, 1);
      return { id, group };
    });
}

/** Where the text backs two values, neither is taken: which one holds is for a person to say. */
function settle({ name, type }: SourceColumn, claims: Guarded[]): ParsedValue | undefined {
  const rank = ({ status }: ParsedValue) => ['quoted', 'inferred', 'dropped'].indexOf(status);
  const said = ({ value, proposed }: ParsedValue) => (value ?? proposed)!;
  const all = claims.flatMap(({ value }) => (value.column === name ? [value] : [])).sort((a, b) => rank(a) - rank(b));
  const [first] = all;
  if (!first) return undefined;
  const differing = all.filter((value) => !isSame(said(value), said(first), type));
  const others = [...new Map(differing.toReversed().map((value) => [said(value), value])).values()].reverse();
  if (others.length === 0) return first;
  const rivals = others.filter(({ value }) => value !== null).map(said);
  if (rivals.length === 0) return { ...first, others };
  const message = `the document also gives ${rivals.slice(0, 5).join(', ')} for the same record`;
  const problem = { rule: 'document.conflict', message } as const;
  return { ...first, value: null, status: 'dropped', proposed: said(first), problem, others };
}
