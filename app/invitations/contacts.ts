// What a steward does about a supplier's contacts. A link is as good as a token of that supplier, so it takes the same
// standing to give one.
import { UsageError } from '../../domain/errors.ts';
import type { ContactState } from '../../domain/people/contact.ts';
import type { Grant } from '../../domain/people/grant.ts';
import { emailOf } from '../../domain/people/names.ts';
import { type Database, exclusively } from '../../storage/database/index.ts';
import { type ContactRef, insertLink, type Link, listLinks, revokeLinks } from '../../storage/links/index.ts';
import { deleteContactSignIns } from '../../storage/people/index.ts';
import type { Store } from '../../storage/store.ts';
import { mayUseLinks } from '../people/contact.ts';
import { changeSupplier } from '../suppliers/change.ts';
import { type SupplierView, supplierToChange } from '../suppliers/read.ts';
import { armLink } from './links.ts';
import { mailLink } from './queue.ts';

const HOME = '/';

async function contactView(db: Database, contact: ContactRef) {
  const links = await listLinks(db, contact);
  const usedAt = links.flatMap(({ used_at }) => used_at ?? []).sort();
  return {
    email: contact.email,
    state: (await mayUseLinks(db, contact)) ? stateOf(links) : 'barred',
    invited_at: links.findLast(({ kind }) => kind === 'invitation')?.created_at ?? null,
    signed_in_at: usedAt.at(-1) ?? null,
  };
}

function stateOf(links: Link[]): ContactState {
  if (links.some(({ state }) => state === 'used')) return 'joined';
  if (links.some(({ state }) => state === 'open')) return 'invited';
  return links.length > 0 ? 'lapsed' : 'not-invited';
}

export async function listContacts(db: Database, by: Grant, idOrName: string) {
  const { id, contacts } = await supplierToChange(db, by, idOrName);
  return Promise.all(contacts.map((email) => contactView(db, { supplier: id, email })));
}

/** The address becomes a contact if it is none. Unless the link is mailed, the answer has its `path`. */
export const invite = (
  { db, store }: { db: Database; store: Store },
  by: Grant,
  given: { supplier: string; email: string; byMail: boolean },
) =>
  exclusively(db, async (transaction) => {
    const email = emailOf(given.email);
    const supplier = await supplierToChange(transaction, by, given.supplier);
    await changeSupplier({ db: transaction, store }, by, supplier.id, { add_contacts: [email] });
    const contact = { supplier: supplier.id, email };
    if (!(await mayUseLinks(transaction, contact))) {
      throw new UsageError(
        `${email} cannot sign in for ${supplier.name} by a link, since the address is in use here in another way. Invite another address of theirs.`,
      );
    }
    let path: string | undefined;
    if (given.byMail) await mailLink(transaction, 'invitation', contact, HOME);
    else path = (await armLink(transaction, await insertLink(transaction, 'invitation', contact, HOME)))!.path;
    return { contact: await contactView(transaction, contact), path };
  });

/** Mails an invitation to each contact who has had none, so that it can be repeated. With `only`, to those among them. */
export async function inviteNewcomers(db: Database, suppliers: SupplierView[], only?: string[]) {
  const counts = { invited: 0, barred: 0 };
  for (const { id, contacts } of suppliers.filter(({ may_change }) => may_change)) {
    await exclusively(db, async (transaction) => {
      for (const email of contacts.filter((each) => only?.includes(each) ?? true)) {
        const { state } = await contactView(transaction, { supplier: id, email });
        if (state === 'barred') counts.barred++;
        if (state !== 'not-invited') continue;
        await mailLink(transaction, 'invitation', { supplier: id, email }, HOME);
        counts.invited++;
      }
    });
  }
  return counts;
}

/** Ends every link that the contact has been given, and the sign-ins that were made with them. */
export const revokeContactLinks = (db: Database, by: Grant, given: { supplier: string; email: string }) =>
  exclusively(db, async (transaction) => {
    const { id, name, contacts } = await supplierToChange(transaction, by, given.supplier);
    const contact = { supplier: id, email: emailOf(given.email) };
    if (!contacts.includes(contact.email)) throw new UsageError(`${contact.email} is no contact of ${name}`);
    await revokeLinks(transaction, contact);
    await deleteContactSignIns(transaction, contact);
    return contactView(transaction, contact);
  });
