import { type Dialect, PostgresDialect, PostgresQueryCompiler } from 'kysely';
import pg from 'pg';
import { storable } from '../../storage/database/storable.ts';

const CONNECT_MS = 10_000;

/** A process that froze inside a transaction loses its locks after this long. */
const IDLE_IN_TRANSACTION_MS = 120_000;

class Compiler extends PostgresQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(storable(value));
  }
}

export function postgresDialect(url: string): Dialect {
  // Counts and sums are `bigint`, which would otherwise come as text, and from SQLite as numbers.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'waybill',
    connectionTimeoutMillis: CONNECT_MS,
    idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
    keepAlive: true,
    allowExitOnIdle: true,
    types,
  });
  // A connection that breaks fails its next query, and is replaced. Unheard, its event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return Object.assign(new PostgresDialect({ pool }), { createQueryCompiler: () => new Compiler() });
}
