import { TextPool } from '../../base/compact/index.ts';
import type { FieldType } from '../../base/values/index.ts';
import type { Entity } from '../../contract/model/index.ts';
import { IRI_FORM, NONE, segmentOf, type Terms } from '../../rdf/graph/index.ts';
import { type FieldColumn, groupRepeatProperty, repeatProperty } from '../records/index.ts';
import { type Cells, canonical, cellIdentity, hasSpellings, isOwnSegment, valueIdentity } from './cells.ts';
import { TermQueue } from './term-queue.ts';

/** One part's values for each of an entity's fields. */
export interface Batch {
  count: number;
  cells: Cells[];
}

interface KeyPart {
  cells: Cells;
  type: FieldType;
}

type Spell = (cells: Cells, code: number, type: FieldType) => string;

const asWritten: Spell = (cells, code, type) => canonical(cells.read(code) ?? cells.raw(code), type);

/** Gives each row's key, unless a part of it is empty. The parts of a compound key repeat, and are spelled only once. */
function keySpeller(parts: KeyPart[], spell: Spell): (row: number) => string | undefined {
  const kept = parts.map(({ cells }) =>
    cells.size * 2 <= cells.codes.length ? new Array<string>(cells.size) : undefined,
  );
  return (row) => {
    let key: string | undefined;
    for (let at = 0; at < parts.length; at++) {
      const { cells, type } = parts[at]!;
      const code = cells.codes[row]!;
      if (code === 0) return undefined;
      const segment = kept[at]?.[code] ?? segmentOf(spell(cells, code, type));
      if (kept[at]) kept[at]![code] = segment;
      key = key === undefined ? segment : `${key},${segment}`;
    }
    return key;
  };
}

/** `spellings` has the name of each key that has been met, by what its spellings share. */
function namer(parts: KeyPart[], spellings?: Map<string, string>): (row: number) => string | undefined {
  const keyOf = keySpeller(parts, asWritten);
  if (!spellings) return keyOf;
  const identityOf = keySpeller(parts, cellIdentity);
  return (row) => {
    const identity = identityOf(row);
    if (identity === undefined) return undefined;
    const known = spellings.get(identity);
    const name = known ?? keyOf(row)!;
    if (known === undefined) spellings.set(identity, name);
    return name;
  };
}

/**
 * Names every record. One whose key is empty or repeated gets a name of its own, so that no two rows are merged and
 * each is checked whole. Such a name has a slash in it, which a key's never has.
 */
export function mintNodes(
  terms: Terms,
  namespace: string,
  entity: Entity,
  batches: Batch[],
): { nodes: Int32Array; repeats: FieldColumn[] } {
  const count = batches.reduce((sum, batch) => sum + batch.count, 0);
  let earlier: Int32Array | undefined;
  const keyFields = entity.key.map((name) => entity.fields.findIndex((field) => field.name === name));
  // A key whose value can be spelled in several ways is named as it was first spelled, so that a repeat meets it.
  const spellings = keyFields.some((field) => hasSpellings(entity.fields[field]!.type))
    ? new Map<string, string>()
    : undefined;
  const ownName = (record: number) => `record/${record + 1}`;
  const queue = new TermQueue(terms.pool, IRI_FORM, namespace, count, (known, record) => {
    earlier ??= new Int32Array(count);
    earlier[record] = known;
    return terms.iri(namespace + ownName(record));
  });
  const onlyType = keyFields.length === 1 ? entity.fields[keyFields[0]!]!.type : undefined;
  let record = 0;
  for (const batch of batches) {
    const only = onlyType && batch.cells[keyFields[0]!];
    const parts = keyFields.map((field) => ({ cells: batch.cells[field]!, type: entity.fields[field]!.type }));
    const nameOf = namer(parts, spellings);
    for (let row = 0; row < batch.count; row++, record++) {
      const code = only ? only.codes[row]! : 0;
      if (code !== 0 && isOwnSegment(only!, code, onlyType!)) queue.copy(only!.values!, code);
      else queue.add(keyFields.length === 0 ? String(record + 1) : (nameOf(row) ?? ownName(record)));
    }
  }
  const nodes = queue.finish();
  const name = entity.key[0]!;
  return { nodes, repeats: earlier ? [{ name, property: repeatProperty(), values: earlier }] : [] };
}

/** Each record's value as a number that equal values share, however they are spelled. */
function identitiesOf(terms: Terms, values: Int32Array, type: FieldType): Int32Array {
  if (!hasSpellings(type)) return values;
  const identities = new TextPool();
  return values.map((term) => (term === NONE ? NONE : identities.add(valueIdentity(terms.text(term), type))));
}

/** For each record, the first earlier one with its code. A code of `NONE` repeats nothing. */
function repeatsAmong(nodes: Int32Array, codes: Int32Array, name: string, property: string): FieldColumn[] {
  const firstWith = new Int32Array(codes.reduce((highest, code) => Math.max(highest, code), 0) + 1);
  const earlier = codes.map((code, record) => {
    if (code === NONE) return NONE;
    const first = firstWith[code]!;
    if (first === NONE) firstWith[code] = nodes[record]!;
    return first;
  });
  return earlier.some((node) => node !== NONE) ? [{ name, property, values: earlier }] : [];
}

/** For a unique field, the earlier record that each record repeats, if any does. */
export const repeatsOf = (terms: Terms, nodes: Int32Array, { name, values }: FieldColumn, type: FieldType) =>
  repeatsAmong(nodes, identitiesOf(terms, values, type), name, repeatProperty(name));

/** The same for a group of fields, where empty equals empty. A required value that is missing equals nothing. */
export function groupRepeatsOf(
  terms: Terms,
  nodes: Int32Array,
  entity: Entity,
  group: string[],
  columns: FieldColumn[],
): FieldColumn[] {
  const parts = entity.fields.flatMap(({ name, type, required, severity }, index) =>
    group.includes(name)
      ? [{ needed: required && severity === 'error', codes: identitiesOf(terms, columns[index]!.values, type) }]
      : [],
  );
  const combinations = TextPool.sized(nodes.length);
  const codes = nodes.map((_, record) => {
    let combination = '';
    for (const part of parts) {
      if (part.needed && part.codes[record] === NONE) return NONE;
      combination += `${part.codes[record]},`;
    }
    return combinations.add(combination);
  });
  return repeatsAmong(nodes, codes, group[0]!, groupRepeatProperty(group));
}
