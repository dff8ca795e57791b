import type { Compilable, CompiledQuery } from 'kysely';
import { isPostgres } from './locks.ts';
import type { Database } from './schema.ts';
import { storable } from './storable.ts';

/** Begins the text that stands for a value while a query is built. */
const STAND_IN = '\ue000';

/**
 * For a query that every delivery runs many times, since building one takes longer than running it. `build` is called
 * once, with stand-ins, so it may only pass the values on. Every call must give values of the same names.
 */
export function prepared<Values extends object, Row>(build: (db: Database, values: Values) => Compilable<Row>) {
  const byDialect = new Map<boolean, CompiledQuery<Row>>();
  return async (db: Database, values: Values): Promise<Row[]> => {
    const dialect = isPostgres(db);
    if (!byDialect.has(dialect)) {
      const standIns = Object.fromEntries(Object.keys(values).map((name) => [name, STAND_IN + name]));
      byDialect.set(dialect, build(db, standIns as Values).compile());
    }
    const query = byDialect.get(dialect)!;
    const parameters = query.parameters.map((each) =>
      typeof each === 'string' && each.startsWith(STAND_IN) ? storable(values[each.slice(1) as keyof Values]) : each,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
