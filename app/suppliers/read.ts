// Suppliers as a caller may see them. One who is held to some contracts sees the suppliers that touch one of those, and
// may change only those that touch no other, since a change shows under every contract.
import { CodedError } from '../../domain/errors.ts';
import { type Grant, mayUse } from '../../domain/people/grant.ts';
import type { Database } from '../../storage/database/index.ts';
import { loadTies, type SupplierTies, tiesOf } from '../../storage/people/index.ts';
import { listSuppliers, loadSupplier, type Supplier, supplierNamedLike } from '../../storage/suppliers/index.ts';

export type SupplierView = ReturnType<typeof viewOf>;

const maySee = (by: Grant, { contracts }: SupplierTies) =>
  by.contracts === undefined || contracts.some((contract) => mayUse(by, contract));

export const mayChange = (by: Grant, ties: SupplierTies) =>
  by.roles.some((role) => role === 'steward' || role === 'admin') &&
  maySee(by, ties) &&
  ties.contracts.every((contract) => mayUse(by, contract));

const viewOf = (by: Grant, { id, name, former_names, contacts }: Supplier, ties: SupplierTies) => ({
  id,
  name,
  former_names,
  contacts: contacts.map(({ email }) => email),
  contracts: ties.expected.filter((contract) => mayUse(by, contract)),
  expectations: ties.expectations
    .filter(({ contract }) => mayUse(by, contract))
    .map(({ contract, first_day, last_day }) => ({ contract, first_day, last_day })),
  people: ties.people,
  may_change: mayChange(by, ties),
});

export const supplierView = async (db: Database, by: Grant, id: string) =>
  viewOf(by, (await loadSupplier(db, id))!, await tiesOf(db, id));

export async function visibleSuppliers(db: Database, by: Grant, contract?: string): Promise<SupplierView[]> {
  const ties = await loadTies(db);
  return (await listSuppliers(db))
    .filter(({ id }) => maySee(by, ties(id)))
    .map((supplier) => viewOf(by, supplier, ties(supplier.id)))
    .filter(({ contracts }) => contract === undefined || contracts.includes(contract));
}

export async function findSupplier(db: Database, by: Grant, idOrName: string): Promise<SupplierView> {
  const found = (await loadSupplier(db, idOrName)) ?? (await supplierNamedLike(db, idOrName));
  if (found && maySee(by, await tiesOf(db, found.id))) return supplierView(db, by, found.id);
  throw new CodedError('not-found', `There is no supplier ${idOrName}.`);
}

export const sharedSupplier = (name: string) =>
  new CodedError('forbidden', `${name} is not a supplier of your contracts alone. Ask a steward of all of them.`);

export async function supplierToChange(db: Database, by: Grant, idOrName: string): Promise<SupplierView> {
  const supplier = await findSupplier(db, by, idOrName);
  if (!supplier.may_change) throw sharedSupplier(supplier.name);
  return supplier;
}
