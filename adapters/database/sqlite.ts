// SQLite for several processes. libsql is synchronous, so no call may wait for a lock: it fails, and is tried again.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type TransactionSettings,
} from 'kysely';
import Libsql from 'libsql';
import pLimit from 'p-limit';
import { storable } from '../../storage/database/storable.ts';

const LOCK_WAIT_MS = 30_000;
const LONGEST_PAUSE_MS = 25;
const KEPT_STATEMENTS = 200;
const LONGEST_TURN_MS = 15;
const ROWS_AT_ONCE = 500;
const READERS = 4;

/** `secure_delete` overwrites what is deleted, so that a purge leaves nothing in the file. */
const PRAGMAS = ['journal_mode = WAL', 'synchronous = FULL', 'foreign_keys = ON', 'secure_delete = ON'];

class Compiler extends SqliteQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(storable(value));
  }
}

export const sqliteDialect = (path: string): Dialect => ({
  createDriver: () => sqliteDriver(path),
  createAdapter: () => new SqliteAdapter(),
  createQueryCompiler: () => new Compiler(),
  createIntrospector: (db) => new SqliteIntrospector(db),
});

async function whenUnlocked<Result>(attempt: () => Result): Promise<Result> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return attempt();
    } catch (error) {
      const isLocked = String((error as { code?: string }).code).startsWith('SQLITE_BUSY');
      if (!isLocked || Date.now() > deadline) throw error;
    }
    await sleep(pause * Math.random());
  }
}

/** When the first statement of this turn of the event loop began. */
let turnBegan: number | undefined;

/** Nothing here waits for I/O, so a long series of statements would starve timers and sockets. */
async function shareTheLoop(): Promise<void> {
  while (turnBegan !== undefined && performance.now() - turnBegan > LONGEST_TURN_MS) await nextTurn();
  if (turnBegan !== undefined) return;
  turnBegan = performance.now();
  void nextTurn().then(() => {
    turnBegan = undefined;
  });
}

type Handle = Awaited<ReturnType<typeof openHandle>>;

async function openHandle(path: string) {
  const file = new Libsql(path, { timeout: 0 });
  const exec = (sql: string) => whenUnlocked(() => void file.exec(sql));
  for (const pragma of PRAGMAS) await exec(`PRAGMA ${pragma}`);
  const statements = new Map<string, Libsql.Statement>();

  /** A statement meets any lock at its first row. It is kept only once it has succeeded, or it may not have been reset. */
  function start({ sql, parameters }: CompiledQuery) {
    const statement = statements.get(sql) ?? file.prepare(sql);
    statements.delete(sql);
    if (!statement.reader) return { statement, changes: statement.run(parameters).changes };
    const cursor = statement.iterate(parameters);
    return { statement, cursor, first: cursor.next() };
  }

  /** Other work has its turns while many rows are read, so the caller must have the handle to itself. */
  async function run<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const { statement, changes, cursor, first } = await whenUnlocked(() => start(query));
    const rows: Row[] = [];
    for (let next = first; next && !next.done; next = cursor!.next())
      if (rows.push(next.value as Row) % ROWS_AT_ONCE === 0) await shareTheLoop();
    statements.set(query.sql, statement);
    if (statements.size > KEPT_STATEMENTS) statements.delete(statements.keys().next().value!);
    return changes === undefined ? { rows } : { rows, numAffectedRows: BigInt(changes) };
  }

  return {
    exec,
    run,
    rollBack: async () => (file.inTransaction ? exec('ROLLBACK') : undefined),
    close() {
      statements.clear();
      file.close();
    },
  };
}

interface Connection extends DatabaseConnection {
  transaction?: { handle: Handle; release(): void };
}

/** Writes take turns on one handle. Reads have others, so that they never wait for a transaction. */
function sqliteDriver(path: string): Driver {
  const idleReaders: Handle[] = [];
  const reading = pLimit(READERS);
  let writer: Handle;
  const inTurn = pLimit(1);
  const takeTurn = () => new Promise<() => void>((taken) => inTurn(() => new Promise<void>(taken)));

  async function read<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const reader = idleReaders.pop() ?? (await openHandle(path));
    return reader.run<Row>(query).finally(() => idleReaders.push(reader));
  }

  async function begin(connection: Connection, { accessMode }: TransactionSettings = {}) {
    await shareTheLoop();
    const snapshot = accessMode === 'read only' ? await openHandle(path) : undefined;
    const transaction = { handle: snapshot ?? writer, release: snapshot?.close ?? (await takeTurn()) };
    // A transaction that reads before it asks for the lock cannot wait for it later.
    await transaction.handle.exec(snapshot ? 'BEGIN' : 'BEGIN IMMEDIATE').catch((error) => {
      transaction.release();
      throw error;
    });
    connection.transaction = transaction;
  }

  async function end(connection: Connection) {
    const { transaction } = connection;
    connection.transaction = undefined;
    await transaction?.handle.rollBack().finally(transaction.release);
  }

  async function commit(connection: Connection) {
    await connection.transaction!.handle.exec('COMMIT');
    await end(connection);
  }

  async function execute<Row>(connection: Connection, query: CompiledQuery): Promise<QueryResult<Row>> {
    await shareTheLoop();
    if (connection.transaction) return connection.transaction.handle.run(query);
    if (query.query.kind === 'SelectQueryNode') return reading(() => read<Row>(query));
    if (query.query.kind === 'RawNode') return inTurn(() => writer.run<Row>(query));
    await begin(connection);
    try {
      const result = await writer.run<Row>(query);
      await commit(connection);
      return result;
    } finally {
      await end(connection);
    }
  }

  return {
    async init() {
      writer = await openHandle(path);
    },
    async acquireConnection() {
      const connection: Connection = {
        executeQuery: (query) => execute(connection, query),
        async *streamQuery(query) {
          yield await execute(connection, query);
        },
      };
      return connection;
    },
    beginTransaction: begin,
    commitTransaction: commit,
    rollbackTransaction: end,
    releaseConnection: end,
    async destroy() {
      while (reading.activeCount + reading.pendingCount > 0) await nextTurn();
      await inTurn(() => {
        for (const handle of [writer, ...idleReaders]) handle.close();
      });
    },
  };
}
