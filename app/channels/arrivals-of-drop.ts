// The deliveries that a drop makes, once its files have been read.
import type { FileChannel } from '../../adapters/channels/index.ts';
import { cautionFor, type Drop, type Member, wholeFiles } from '../../domain/channels/drops.ts';
import type { Sighting } from '../../domain/channels/listing.ts';
import { deliveriesIn } from '../../domain/channels/loose.ts';
import { LIMITS as SESSION_LIMITS } from '../../domain/command/command.ts';
import { hasCode } from '../../domain/errors.ts';
import { totalBytes } from '../../domain/files/files.ts';
import { baseName } from '../../domain/files/placement.ts';
import { isPeriod } from '../../domain/programme/period.ts';
import { grouped, shortened } from '../../domain/words.ts';
import { LIMITS } from '../../engines/read/tables/index.ts';
import type { Collected } from '../../storage/channels/index.ts';
import { registerSupplier, supplierNamedLike } from '../../storage/suppliers/index.ts';
import { newId } from '../sessions/ids.ts';
import type { Upload } from '../sessions/store-uploads.ts';
import { signOfCut } from './cut-off.ts';
import type { Poll } from './dependencies.ts';
import { withOpened } from './open-files.ts';

export type Fetched = Upload & { member: Member };

const MIB = 2 ** 20;
const UNREAD_SHOWN = 20;

/** Why a drop is not even read, if it is not. */
export function overLimit({ uploadBytes }: Poll, drop: Drop): string | undefined {
  const files = wholeFiles(drop);
  if (files.length === 0) return 'It is a link, or something else that is no plain file.';
  if (files.length > LIMITS.filesPerDelivery)
    return `It has ${grouped(files.length)} files, and a delivery can have ${grouped(LIMITS.filesPerDelivery)}.`;
  if (files.some(({ name }) => name.length > SESSION_LIMITS.name)) return "A file's name is too long.";
  if (files.some(({ bytes }) => bytes > LIMITS.fileBytes)) return `A file is over ${LIMITS.fileBytes / MIB} MiB.`;
  const isTooLarge = totalBytes(files) > uploadBytes;
  return isTooLarge ? `It is over ${uploadBytes / MIB} MiB.` : undefined;
}

/** As with `--supplier`, a new name registers itself, except under a contract with periods. */
async function ownerOf({ db, channel, contract }: Poll<FileChannel>, { owner }: Drop) {
  if (owner === undefined) return { reason: "It lies in no supplier's folder." };
  const name = (
    channel.suppliers && Object.hasOwn(channel.suppliers, owner) ? channel.suppliers[owner]! : owner
  ).trim();
  try {
    const mayRegister = !contract.period && name !== '' && name.length <= SESSION_LIMITS.actor;
    const supplier =
      (await supplierNamedLike(db, name)) ?? (mayRegister ? await registerSupplier(db, name) : undefined);
    return supplier ? { supplier: supplier.name } : { reason: `There is no supplier ${name}.` };
  } catch (error) {
    if (hasCode(error, 'usage')) return { reason: error.message };
    throw error;
  }
}

/** Loose files must all have the one name, but for their extensions. */
function periodNamed({ contract: { period } }: Poll, { kind, path }: Drop, files: { name: string }[]) {
  const names = kind === 'loose' ? files.map(({ name }) => name) : [baseName(path)];
  const [name, another] = new Set(names.map((each) => each.replace(/(\.[a-z]\w*)+$/i, '').toUpperCase()));
  return period && name && !another && isPeriod(period, name) ? name : undefined;
}

const SEVERAL = 'It came together with other files for the same source, and was told apart from them by their names.';
const UNCLEAR = 'These files may be one delivery or several. Choose those that belong together.';

const remembered = ({ name, ...sighting }: Member, state: Sighting['state'], sha256?: string): Sighting => ({
  ...sighting,
  state,
  sha256,
});

interface Arrivals {
  arrivals: Collected[];
  /** Files that were only written over with the bytes that they had. */
  repeats: Sighting[];
  seemsCut?: boolean;
}

export async function arrivalsOf(poll: Poll<FileChannel>, drop: Drop, fetched: Fetched[]): Promise<Arrivals> {
  const taken = ({ member, sha256 }: Fetched) => remembered(member, 'taken', sha256);
  const isRepeat = (files: Fetched[]) => files.every(({ member, sha256 }) => member.sha256 === sha256);
  const read = new Set(fetched.map(({ member }) => member));
  const unread = drop.members.filter((each) => !read.has(each) && each.state !== 'old');
  const left = unread.map((each) => remembered(each, 'left'));
  if (fetched.length > 0 && isRepeat(fetched)) return { arrivals: [], repeats: [...fetched.map(taken), ...left] };

  const { supplier, reason: unowned } = await ownerOf(poll, drop);
  const arrival = (sightings: Sighting[], files: Collected['files'], reason?: string, caution?: string): Collected => ({
    // The same files give the same id, so two polls at once take them once.
    id: newId([poll.contract.name, sightings.map(({ path, version, sha256 }) => [path, version, sha256]).sort()]),
    contract: poll.contract.name,
    label: shortened(sightings.length === 1 ? sightings[0]!.path : drop.path || files[0]!.name, 300),
    state: reason ? 'inbox' : 'pending',
    period: periodNamed(poll, drop, files),
    ...{ supplier, reason, caution, files, sightings },
  });
  if (fetched.length === 0) {
    const files = unread.slice(0, UNREAD_SHOWN).map(({ name, bytes }) => ({ name: shortened(name, 300), bytes }));
    return { arrivals: [arrival(left, files, `${overLimit(poll, drop)} It was left where it lies.`)], repeats: [] };
  }

  const isSorted = drop.kind !== 'loose' || fetched.length === 1 || supplier === undefined;
  const groups = isSorted
    ? [fetched]
    : await withOpened(poll, supplier, fetched, async (opened) => deliveriesIn(opened, poll.contract));
  const news = (groups ?? [fetched]).filter((group) => !isRepeat(group));
  const caution = cautionFor(drop) ?? (news.length > 1 ? SEVERAL : undefined);
  const cuts = await Promise.all(news.map((group) => signOfCut(poll, supplier, group)));
  const arrivals = news.map((group, at) => {
    const files = group.map(({ name, bytes, sha256, path }) => ({ name, bytes, sha256, path }));
    // What may yet be written to must not be deleted.
    const sightings = group.map(({ member, sha256 }) => remembered(member, cuts[at] ? 'left' : 'taken', sha256));
    const reasons = [unowned ?? (groups ? undefined : UNCLEAR), cuts[at]];
    return arrival(sightings, files, reasons.filter(Boolean).join(' ') || undefined, caution);
  });
  const repeats = [...(groups ?? []).filter(isRepeat).flat().map(taken), ...left];
  return { arrivals, repeats, seemsCut: cuts.some(Boolean) };
}
