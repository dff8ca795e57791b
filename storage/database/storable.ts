/**
 * A parameter as both databases take it. PostgreSQL refuses text with a NUL in it, and libsql ends the process on a
 * value that it cannot bind.
 */
export function storable(value: unknown): string | number | null {
  if (typeof value === 'string') return value.replaceAll('\0', '\ufffd');
  if (typeof value === 'number' || value === null) return value;
  throw new TypeError(`A query's parameter must be text, a number or null, and one is of type ${typeof value}`);
}
