// One way to collect from a folder, an SFTP server and a bucket.
import { createHash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { type FileChannel, type FilePlace, openPlace, placeOf } from '../../adapters/channels/index.ts';
import { type Drop, dropsIn, isWithin, readyAt, wholeFiles } from '../../domain/channels/drops.ts';
import type { Entry, Sighting } from '../../domain/channels/listing.ts';
import { writeHashed } from '../../engines/base/hash/index.ts';
import { keepArrivals, loadSightings, noteListing, saveSightings } from '../../storage/channels/index.ts';
import { arrivalsOf, type Fetched, overLimit } from './arrivals-of-drop.ts';
import type { Collection, Poll } from './dependencies.ts';

type FilePoll = Poll<FileChannel> & { place: FilePlace };

const WAIT_IN_QUIETS = 3;

export async function collectFiles(given: Poll<FileChannel>): Promise<Collection> {
  const poll = { ...given, place: await openPlace(given.channel) };
  const { db, row, channel, contract, place } = poll;
  try {
    const all = await place.list('');
    const entries = all.filter((entry) => isWithin(entry, channel));
    const listing = {
      place: placeOf(channel),
      entries,
      known: await loadSightings(db, row.name),
      since: channel.since,
    };
    const noted = await noteListing(db, row, listing);
    const sightings = new Map<string, Sighting>();
    for (const [at, each] of noted.entries()) sightings.set(each.path, await afterTouch(poll, each, entries[at]!));
    for (const { path, fault } of all) if (fault === 'closed') poll.report(`The folder ${path} may not be read.`);

    const times = {
      quiet: channel.quiet,
      wait: Math.max(channel.wait ?? WAIT_IN_QUIETS * channel.quiet, channel.quiet),
    };
    let next = Infinity;
    for (const drop of dropsIn([...sightings.values()], channel)) {
      poll.signal.throwIfAborted();
      const ready = readyAt(drop, contract, times);
      const readyIfCut = readyAt(drop, contract, { ...times, quiet: times.wait });
      const changed = ready > Date.now() ? ready : await take(poll, drop, sightings, readyIfCut);
      if (typeof changed === 'number') next = Math.min(next, changed);
      else for (const each of changed) sightings.set(each.path, each);
    }
    if (channel.delete) await deleteTaken(poll, [...sightings.values()]);
    return { sightings: [...sightings.values()], readyAt: next };
  } finally {
    await place.close();
  }
}

/** Where size and date are as they were, only the bytes tell a new file from a change of permissions. */
async function afterTouch({ db, row, place }: FilePoll, sighting: Sighting, { touch }: Entry): Promise<Sighting> {
  if (sighting.touch === touch) return sighting;
  const touched = { ...sighting, touch };
  if (sighting.state !== 'taken') return touched;
  const hashOf = async (bytes: AsyncIterable<Uint8Array>) => {
    const hash = createHash('sha256');
    for await (const chunk of bytes) hash.update(chunk);
    return hash.digest('hex');
  };
  const isSame = (await place.read(touched).then(hashOf).catch(Boolean)) === sighting.sha256;
  const now: Sighting = isSame ? touched : { ...touched, state: 'waiting', seen_at: new Date().toISOString() };
  await saveSightings(db, row.name, [now]);
  return now;
}

const isAsListed = (entry: Entry, listed?: Entry) => entry.version === listed?.version && entry.touch === listed.touch;

async function hasChanged({ place }: FilePoll, drop: Drop, listed: Map<string, Sighting>): Promise<boolean> {
  const isOfDrop = ({ path }: Entry) => drop.kind !== 'loose' || !path.includes('/', drop.path.length + 1);
  const now = (await place.list(drop.path)).filter(isOfDrop);
  const paths = new Set(now.map(({ path }) => path));
  return (
    now.some((each) => !isAsListed(each, listed.get(each.path))) || drop.members.some(({ path }) => !paths.has(path))
  );
}

/**
 * A drop is taken only if it is the same after the reading as before. It gives the sightings that have changed, or
 * `readyIfCut` if the drop must wait until then.
 */
async function take(poll: FilePoll, drop: Drop, listed: Map<string, Sighting>, readyIfCut: number) {
  const fetched: Fetched[] = [];
  try {
    const failure = await fetchAll(poll, drop, fetched).catch((error: Error) => error);
    if (await hasChanged(poll, drop, listed)) return [];
    if (failure) throw failure;
    const { arrivals, repeats, seemsCut } = await arrivalsOf(poll, drop, fetched);
    if (seemsCut && readyIfCut > Date.now()) return readyIfCut;
    await keepArrivals(poll, poll.row.name, arrivals);
    await saveSightings(poll.db, poll.row.name, repeats);
    return [...arrivals.flatMap(({ sightings }) => sightings), ...repeats];
  } catch (error) {
    poll.signal.throwIfAborted();
    poll.report(`${drop.path || 'A file'} could not be collected. ${(error as Error).message}`);
    return [];
  } finally {
    await Promise.all(fetched.map(({ path }) => rm(path, { force: true })));
  }
}

async function fetchAll(poll: FilePoll, drop: Drop, fetched: Fetched[]): Promise<void> {
  const { place, store, signal } = poll;
  for (const member of overLimit(poll, drop) ? [] : wholeFiles(drop)) {
    async function* asListed() {
      let bytes = 0;
      for await (const chunk of await place.read(member)) {
        signal.throwIfAborted();
        bytes += chunk.length;
        if (bytes > member.bytes) break;
        yield chunk;
      }
      if (bytes !== member.bytes) throw new Error(`${member.name} is not of the size that is listed.`);
    }
    const path = await store.scratchPath();
    fetched.push({ member, name: member.name, path, ...(await writeHashed(path, asListed())) });
  }
}

/** Only a file whose very bytes Waybill holds, or has held, is deleted. */
async function deleteTaken({ place, report }: FilePoll, sightings: Sighting[]): Promise<void> {
  for (const taken of sightings.filter(({ state }) => state === 'taken')) {
    const now = (await place.list(taken.path)).find(({ path }) => path === taken.path);
    if (!now || !isAsListed(now, taken)) continue;
    await place.remove(taken).catch((error: Error) => report(`${taken.path} could not be deleted. ${error.message}`));
  }
}
