// A name belongs to one supplier for good, so the name in a `session.json` always leads to the same organisation.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { UsageError } from '../../domain/errors.ts';
import { fold } from '../database/fold.ts';
import { type Database, exclusively, prepared } from '../database/index.ts';

export interface Contact {
  name?: string;
  email: string;
}

export interface Supplier {
  id: string;
  name: string;
  /** The names that it had before, and those of suppliers that were merged into it. */
  former_names: string[];
  contacts: Contact[];
  created_at: string;
}

export type SupplierRef = Pick<Supplier, 'id' | 'name'>;

/** Folding can make a name many times longer, and an entry of an index must be short. */
const SORTED_LENGTH = 200;

export const supplierKey = ({ id, name }: SupplierRef) => `${fold(name).slice(0, SORTED_LENGTH)}\t${id}`;

/** By name. With `ids`, only those. */
export async function listSuppliers(db: Database, ids?: string[]): Promise<Supplier[]> {
  if (ids?.length === 0) return [];
  const rows = await db
    .selectFrom('suppliers')
    .innerJoin('supplier_names', 'supplier_id', 'id')
    .selectAll('suppliers')
    .select('supplier_names.name as known_as')
    .$if(ids !== undefined, (query) => query.where('id', 'in', ids!))
    .orderBy('folded')
    .orderBy('known_as')
    .execute();
  const suppliers = new Map<string, Supplier>();
  for (const { known_as, contacts, ...row } of rows) {
    if (known_as === row.name) suppliers.set(row.id, { ...row, former_names: [], contacts: JSON.parse(contacts) });
  }
  for (const { id, name, known_as } of rows) if (known_as !== name) suppliers.get(id)!.former_names.push(known_as);
  return [...suppliers.values()];
}

export const loadSupplier = async (db: Database, id: string): Promise<Supplier | undefined> =>
  (await listSuppliers(db, [id]))[0];

const selectNamed = prepared((db, { name }: { name: string }) =>
  db
    .selectFrom('supplier_names')
    .innerJoin('suppliers', 'id', 'supplier_id')
    .select(['id', 'suppliers.name'])
    .where('supplier_names.name', '=', name),
);

/** The supplier that has or had exactly this name, with its present one. */
export const supplierNamed = async (db: Database, name: string): Promise<SupplierRef | undefined> =>
  (await selectNamed(db, { name }))[0];

/** All that have or had this name in any case. Version 0.2.0 let suppliers differ in nothing else. */
export const suppliersNamedLike = (db: Database, name: string): Promise<SupplierRef[]> =>
  db
    .selectFrom('supplier_names')
    .innerJoin('suppliers', 'id', 'supplier_id')
    .select(['id', 'suppliers.name'])
    .distinct()
    .where('folded', '=', fold(name))
    .execute();

/** The supplier that someone means by a name: the one with exactly that, or else the only one with it in another case. */
export async function supplierNamedLike(db: Database, name: string): Promise<SupplierRef | undefined> {
  const exact = await supplierNamed(db, name);
  const [found, another] = exact ? [exact] : await suppliersNamedLike(db, name);
  if (another) throw new UsageError(`Several suppliers' names differ from ${name} only in case. Give the exact one.`);
  return found;
}

/** The ids of all that have this address, which is folded, as a contact. */
export async function suppliersWithContact(db: Database, email: string): Promise<string[]> {
  // Unlike `like`, `replace` gives no character a meaning, and treats case alike in both databases.
  const holdsIt = sql<boolean>`replace(contacts, ${`"email":${JSON.stringify(email)}`}, '') <> contacts`;
  return (await db.selectFrom('suppliers').select('id').where(holdsIt).execute()).map(({ id }) => id);
}

/** The supplier of this name, which is made if there is none. */
export async function registerSupplier(db: Database, name: string): Promise<SupplierRef> {
  const register = async (transaction: Database) => {
    const supplier = { id: randomUUID(), name };
    const created_at = new Date().toISOString();
    await transaction
      .insertInto('suppliers')
      .values({ ...supplier, contacts: '[]', created_at })
      .execute();
    await addName(transaction, supplier);
    return supplier;
  };
  return (
    (await supplierNamed(db, name)) ??
    exclusively(db, async (transaction) => (await supplierNamed(transaction, name)) ?? register(transaction))
  );
}

export const addName = (db: Database, { id, name }: SupplierRef) =>
  db
    .insertInto('supplier_names')
    .values({ name, supplier_id: id, folded: fold(name) })
    .execute();

export async function setContacts(db: Database, id: string, contacts: Contact[]): Promise<void> {
  await db
    .updateTable('suppliers')
    .set({ contacts: JSON.stringify(contacts) })
    .where('id', '=', id)
    .execute();
}
