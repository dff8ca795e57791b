// A steward changes or forgets what a supplier's profile holds.
import { CodedError, UsageError } from '../../domain/errors.ts';
import type { Grant } from '../../domain/people/grant.ts';
import { checkedLayout } from '../../domain/profile/check-choice.ts';
import { badChoice, type Choices, type LayoutChoice, lackedBy, without } from '../../domain/profile/choice.ts';
import { merged } from '../../domain/profile/merge.ts';
import type { Layout } from '../../domain/profile/profile.ts';
import type { ContractOutline } from '../../engines/contract/model/index.ts';
import { newestContract } from '../../storage/contracts.ts';
import { exclusively, scrub } from '../../storage/database/index.ts';
import { type EntryRow, entriesInForce, forgetEntries, profileIn, saveChange } from '../../storage/profiles/index.ts';
import type { Stores } from '../../storage/sessions/index.ts';
import { outlineOf } from '../contracts/outline.ts';
import { readOptionsIn } from '../sessions/store-uploads.ts';
import { findSupplier } from '../suppliers/read.ts';
import { profileView } from './read.ts';
import type { ProfileDependencies } from './view.ts';

interface Request {
  supplier: string;
  contract: string;
  actor: string;
}

type Changes = Pick<Choices, 'codes'> & { layouts: (LayoutChoice & { id: string })[] };

function entryIn(entries: EntryRow[], id: string): EntryRow {
  const entry = entries.find((each) => each.id === id && each.json !== null);
  if (!entry) throw new CodedError('not-found', `This profile has no layout, code or label ${id}.`);
  return entry;
}

function changedLayout({ sources }: ContractOutline, entry: EntryRow, choice: LayoutChoice): Layout {
  const [layout] = profileIn([entry]).layouts;
  if (!layout) throw badChoice(`${entry.id} is a ${entry.kind}, and no layout.`);
  const source = sources.find(({ name }) => name === layout.source);
  if (!source) throw badChoice(`The contract no longer has the source ${layout.source}. Forget this layout.`);
  const lacked = lackedBy(layout, choice);
  if (lacked) throw badChoice(`This layout has no choice for ${lacked}.`);
  readOptionsIn(choice.options ?? {});
  const columns = source.columns.map(({ name, required }) => ({ column: name, required }));
  const chosen = checkedLayout({ ...layout, name: 'This layout', columns }, choice);
  // A header that stays with its column still looks as it did.
  const lookOf = ({ column, position }: Layout['columns'][number]) =>
    layout.columns.find((each) => each.column === column && each.position === position)?.look;
  chosen.columns = chosen.columns.map((each) => ({ ...each, look: lookOf(each) }));
  return merged([{ layouts: [without(layout, choice), chosen], codes: [] }]).layouts[0]!;
}

export async function changeProfile({ store, db, pool }: ProfileDependencies, by: Grant, request: Request & Changes) {
  if (request.layouts.length + request.codes.length === 0) throw new UsageError('Give a layout or a code to change.');
  const newest = await newestContract(store, request.contract);
  if (!newest) throw new CodedError('not-found', `There is no contract ${request.contract}.`);
  const contract = await outlineOf(pool.run, newest);
  const codes = await pool.run('checkCodes', { contract: newest, codes: request.codes });
  return exclusively(db, async (transaction) => {
    const supplier = await findSupplier(transaction, by, request.supplier);
    const of = { supplier_id: supplier.id, contract: request.contract };
    const entries = await entriesInForce(transaction, of);
    const layouts = request.layouts.map(({ id, ...choice }) => changedLayout(contract, entryIn(entries, id), choice));
    await saveChange(transaction, of, { layouts, codes }, request.actor);
    return profileView(transaction, supplier, request.contract);
  });
}

export async function forgetProfile({ db }: Stores, by: Grant, request: Request & { ids: string[]; all: boolean }) {
  const { ids, all, contract } = request;
  if (all === ids.length > 0) throw new UsageError('Name the layouts, codes and labels to forget, or ask for all.');
  const left = await exclusively(db, async (transaction) => {
    const supplier = await findSupplier(transaction, by, request.supplier);
    const of = { supplier_id: supplier.id, contract };
    const entries = await entriesInForce(transaction, of);
    const going = all ? entries : [...new Set(ids)].map((id) => entryIn(entries, id));
    if (going.length === 0) throw new CodedError('not-found', `${supplier.name} has no profile under ${contract}.`);
    await forgetEntries(transaction, of, going, request.actor);
    return profileView(transaction, supplier, contract);
  });
  await scrub(db);
  return left;
}
