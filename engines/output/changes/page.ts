// A comparison holds only the positions of records. Their values are read from the two snapshots, a page at a time.

import {
  type EntityChanges,
  RECORD_CHANGES,
  type RecordChange,
  type RecordChangeKind,
  type RecordChangesPage,
} from '../../../domain/review/data-changes.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import { BlockFile, lowerBound } from '../../base/compact/index.ts';
import { placeOf, recordsIn } from '../../check/records/index.ts';
import { type Comparison, type Snapshot, valueIn } from '../browse/index.ts';

export type DataComparison = Comparison<EntityChanges[]>;

/** Each list ascends. `removed` and `changedFrom`, which follows `changed`, count among the earlier run's records. */
export const listNames = (entity: string) => ({
  removed: `removed ${entity}`,
  added: `added ${entity}`,
  changed: `changed ${entity}`,
  changedFrom: `changed-from ${entity}`,
  field: (name: string) => JSON.stringify([entity, name]),
});

export interface RecordChangeFilter {
  kind?: RecordChangeKind;
  field?: string;
  offset: number;
  limit: number;
}

const placeIn = (list: Int32Array, record: number) => lowerBound(list.length, (position) => list[position]!, record);

/** `snapshots` are the earlier and the later `graph.bin`. */
export function recordChangesPage(
  snapshots: [ByteSource, ByteSource],
  { lists }: DataComparison,
  entity: EntityChanges,
  { kind: wanted, field, offset, limit }: RecordChangeFilter,
): RecordChangesPage {
  const names = listNames(entity.name);
  const kinds = RECORD_CHANGES.filter((kind) => (wanted ?? kind) === kind && (!field || kind === 'changed'));
  const items: { kind: RecordChangeKind; record: number }[] = [];
  let total = 0;
  for (const kind of kinds) {
    const list = lists[field ? names.field(field) : names[kind]]!;
    const [start, end] = [Math.max(offset - total, 0), Math.max(offset + limit - total, 0)];
    for (const record of list.subarray(start, end)) items.push({ kind, record });
    total += list.length;
  }
  const differs = (name: string, record: number) => {
    const list = lists[names.field(name)]!;
    return list[placeIn(list, record)] === record;
  };
  const predecessorOf = (record: number) => lists[names.changedFrom]![placeIn(lists[names.changed]!, record)]!;

  const records = BlockFile.read(snapshots[0], (earlier: Snapshot) =>
    BlockFile.read(snapshots[1], (later: Snapshot) =>
      items.map(({ kind, record }): RecordChange => {
        const before =
          kind === 'added' ? undefined : recordAt(earlier, entity, kind === 'removed' ? record : predecessorOf(record));
        const after = kind === 'removed' ? undefined : recordAt(later, entity, record);
        const fields = entity.fields
          .map(({ name }) => ({
            name,
            before: before?.values.get(name) ?? null,
            after: after?.values.get(name) ?? null,
            changed: kind !== 'changed' || differs(name, record),
          }))
          .filter((each) => each.before !== null || each.after !== null);
        return { kind, key: after?.key ?? before?.key, before: before?.place, after: after?.place, fields };
      }),
    ),
  );
  return { entity: entity.name, total, offset, records };
}

function recordAt(snapshot: Snapshot, entity: EntityChanges, record: number) {
  const stored = snapshot.meta.entities.find((each) => each.entity === entity.name)!;
  const { fields, parts } = recordsIn(snapshot, stored, record, record + 1);
  const values = new Map(fields.map((field) => [field.name, valueIn(snapshot, field, 0)]));
  const key = entity.key.map((name) => values.get(name));
  const { file, sheet, row } = placeOf(parts[0]!, 0);
  return {
    values,
    place: { file, sheet, row },
    key: key.length > 0 && key.every(Boolean) ? key.join(', ') : undefined,
  };
}
