import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { describeDatabase, openDatabase } from '../../../adapters/database/index.ts';
import { exclusively, TABLES } from '../../../storage/database/index.ts';
import { listSuppliers, registerSupplier } from '../../../storage/suppliers/index.ts';
import { onBothDatabases } from '../../support/databases.ts';
import { scratch } from '../../support/scratch.ts';

const COUNT_UP = `
  import { openDatabase } from './adapters/database/index.ts';
  import { exclusively } from './storage/database/index.ts';
  import { listSuppliers, registerSupplier } from './storage/suppliers/index.ts';
  const db = await openDatabase(JSON.parse(process.argv[1]));
  const next = () => exclusively(db, async (each) => registerSupplier(each, 'S' + (await listSuppliers(each)).length));
  await Promise.all(Array.from({ length: 20 }, next));
  await db.destroy();`;

onBothDatabases('the database', ({ create, open }) => {
  test('processes that start together migrate once, and lose no write', async () => {
    const config = await create();
    const args = ['--import', 'tsx', '--input-type=module', '-e', COUNT_UP, JSON.stringify(config)];
    await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, args)));
    expect(await listSuppliers(await open(config))).toHaveLength(60);
  });

  test('a newer schema is refused', async () => {
    const config = await create();
    await (await open(config)).insertInto('migrations').values({ name: '999-later', applied_at: '' }).execute();
    await expect(openDatabase(config)).rejects.toThrow(/newer Waybill .*999-later.*Upgrade Waybill/);
  });

  test('TABLES names every table', async () => {
    const config = await create();
    const listing =
      config.kind === 'postgres'
        ? sql`select tablename as name from pg_tables where schemaname = current_schema()`
        : sql`select name from sqlite_master where type = 'table' and name not like 'sqlite_%'`;
    const { rows: tables } = await listing.execute(await open(config));
    expect(tables.map(({ name }) => name).sort()).toEqual([...TABLES, 'migrations'].sort());
  });

  test('a transaction that fails leaves nothing, and the next one runs', async () => {
    const db = await open();
    const orphan = { name: 'Nobody', supplier_id: 'none', folded: 'nobody' };
    const failing = exclusively(db, async (transaction) => {
      await registerSupplier(transaction, 'Acme');
      await transaction.insertInto('supplier_names').values(orphan).returningAll().execute();
    });
    await expect(failing).rejects.toThrow(/foreign key/i);
    await expect(db.insertInto('supplier_names').values(orphan).execute()).rejects.toThrow(/foreign key/i);
    await registerSupplier(db, 'Birch');
    expect((await listSuppliers(db)).map(({ name }) => name)).toEqual(['Birch']);
  });

  test('while a write waits for a lock, reads and timers go on', async () => {
    const config = await create();
    const [one, other] = [await open(config), await open(config)];
    let waiting: Promise<unknown> | undefined;
    await exclusively(one, async (transaction) => {
      await registerSupplier(transaction, 'Acme');
      waiting = registerSupplier(other, 'Acme');
      await new Promise((resolve) => setTimeout(resolve, 50));
      expect([await listSuppliers(one), await listSuppliers(other)]).toEqual([[], []]);
    });
    expect(await listSuppliers(one)).toMatchObject([await waiting]);
  });

  test('a read-only transaction sees one moment, and holds up no write', async () => {
    const db = await open();
    const snapshot = db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only');
    await snapshot.execute(async (transaction) => {
      expect(await listSuppliers(transaction)).toEqual([]);
      await registerSupplier(db, 'Acme');
      expect(await listSuppliers(transaction)).toEqual([]);
    });
  });
});

test('a database is described without its password', () => {
  const url = 'postgres://waybill:secret@127.0.0.1:5432/waybill?password=secret';
  expect(describeDatabase({ kind: 'postgres', url })).toBe('postgres://127.0.0.1:5432/waybill');
});

test('SQLite serves others during a long read, which sees none of what they write', async () => {
  const db = await openDatabase({ kind: 'sqlite', path: join(scratch(), 'waybill.db') });
  await registerSupplier(db, 'First');
  const numbers = sql`(with recursive n(i) as (select 1 union all select i + 1 from n where i < 100000) select i from n)`;
  // In a turn that has already lasted long, the read would be put off, perhaps until after the write.
  await nextTurn();
  let hasEnded = false;
  const long = db
    .selectFrom([numbers.as('n'), 'suppliers'])
    .select('name')
    .execute();
  void long.then(() => (hasEnded = true));
  await nextTurn();
  expect(hasEnded).toBe(false);
  await registerSupplier(db, 'Second');
  expect(await listSuppliers(db)).toHaveLength(2);
  expect(await long).toHaveLength(100_000);
  await db.destroy();
});
