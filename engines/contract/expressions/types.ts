import type { FieldType } from '../../base/values/index.ts';
import type { Entity } from '../model/index.ts';
import type { Exact } from './numbers.ts';
import type { Moment, Span } from './time.ts';

export type Scalar = Exclude<FieldType, 'year' | 'iri'>;

export type Type =
  | Scalar
  | 'null'
  | { kind: 'list'; of: Type }
  | { kind: 'map'; key: Type; of: Type }
  | { kind: 'record'; entity: ScopedEntity };

/** `previous.Order` has a copy of the entity, so that its records are never taken for this delivery's. */
export type ScopedEntity = Entity & { isPrevious?: true };

/**
 * A record is its position among its entity's records. `null` is an empty value. `undefined` is a value that
 * validation reports as faulty, so that nothing which depends on it can be judged.
 */
export type Value = string | boolean | Exact | Moment | Span | List | Map<Key, Value> | null | undefined;

/** Equal values of one type have the same key. */
export type Key = string | number | boolean;

/** How the values of one type are told apart and ordered. */
export interface Order<Of = Value> {
  key(value: Of): Key;
  /** Null if the two have no order. */
  compare(a: Of, b: Of): number | null;
  /** Any two values of one family have an order. Without this, all values are of one family. */
  family?(value: Of): Key | undefined;
}

/** Often a view that computes its items. A long list keeps its identity, so that work on it can be remembered. */
export interface List {
  readonly length: number;
  at(index: number): Value;
}

export const listOf = (of: Type): Type => ({ kind: 'list', of });

export const scalarOf = (type: FieldType): Scalar => (type === 'year' ? 'integer' : type === 'iri' ? 'string' : type);

export const isNumber = (type: Type) => type === 'integer' || type === 'decimal';

export const isTemporal = (type: Type) => ['date', 'datetime', 'time', 'duration'].includes(type as string);

export function is<Kind extends 'list' | 'map' | 'record'>(
  kind: Kind,
  type: Type,
): type is Extract<Type, { kind: Kind }> {
  return typeof type === 'object' && type.kind === kind;
}

/** The type that holds the values of both, if there is one. */
export function common(a: Type, b: Type): Type | undefined {
  if (a === b || b === 'null') return a;
  if (a === 'null') return b;
  if (isNumber(a) && isNumber(b)) return 'decimal';
  if (is('record', a) && is('record', b)) return a.entity === b.entity ? a : undefined;
  const of = is('list', a) && is('list', b) ? common(a.of, b.of) : undefined;
  return of && listOf(of);
}

export function nameOf(type: Type): string {
  if (typeof type === 'string') return type;
  if (type.kind !== 'record') return `${type.kind} of ${nameOf(type.of)}`;
  return `${type.entity.isPrevious ? 'previous ' : ''}${type.entity.name} record`;
}
