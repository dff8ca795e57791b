// Sends each arrival that a channel has collected to a session, or to the inbox.
import type { Destination, Doubt } from '../../domain/channels/channel.ts';
import { lacksSources } from '../../domain/channels/drops.ts';
import { type Candidate, routeOf } from '../../domain/channels/routing.ts';
import { CodedError } from '../../domain/errors.ts';
import { type DeliveredFile, totalBytes } from '../../domain/files/files.ts';
import { ornamentsAmong, sourcesFed } from '../../domain/files/placement.ts';
import { healthOf } from '../../domain/session/health.ts';
import { activeRun, type Session } from '../../domain/session/session.ts';
import { isAccepted } from '../../domain/session/slot.ts';
import { forgetArrival, listArrivals, type Planned, planArrival, unplanArrival } from '../../storage/channels/index.ts';
import { profileOf } from '../../storage/profiles/index.ts';
import { allSessions } from '../../storage/sessions/index.ts';
import { currentOf } from '../sessions/destination.ts';
import { newId } from '../sessions/ids.ts';
import { awaitSession } from '../sessions/read.ts';
import type { Upload } from '../sessions/store-uploads.ts';
import { candidateOf } from './candidates.ts';
import { carryOut, heldFiles } from './carry-out.ts';
import type { Poll } from './dependencies.ts';
import { stagingIdOf, withOpened } from './open-files.ts';

/** How many of a supplier's newest open sessions an arrival is held against. */
const MOST_CANDIDATES = 25;
/** What an open session holds is known when its run ends. A poll waits so long for that, and an arrival so long in all. */
const RUN_MS = 3000;
const LONGEST_WAIT_MS = 10 * 60_000;

const isImpatient = ({ arrived_at }: Planned) => Date.now() - Date.parse(arrived_at) > LONGEST_WAIT_MS;

/** A supplier's arrivals go in the order in which they came. The answer is whether any waits for a session. */
export async function routePending(poll: Poll): Promise<boolean> {
  const pending = await listArrivals(poll.db, { channel: poll.row.name, states: ['pending'] });
  const heldUp = new Map<string | null, 'busy' | 'fault'>();
  for (const arrival of pending.reverse()) {
    poll.signal.throwIfAborted();
    if (heldUp.has(arrival.supplier)) continue;
    try {
      if (!(await route(poll, arrival))) heldUp.set(arrival.supplier, 'busy');
    } catch (error) {
      poll.signal.throwIfAborted();
      const { message } = error as Error;
      if (error instanceof CodedError || (!arrival.plan && isImpatient(arrival)))
        await unplanArrival(poll.db, arrival, { reason: message });
      if (error instanceof CodedError) continue;
      poll.report(`${arrival.label} could not be sent on. ${message}`);
      heldUp.set(arrival.supplier, 'fault');
    }
  }
  return [...heldUp.values()].includes('busy');
}

/** Says whether it is done with. */
async function route(poll: Poll, arrival: Planned): Promise<boolean> {
  const { db, store } = poll;
  let { plan } = arrival;
  if (!plan) {
    const uploads = await heldFiles(store, arrival);
    if (!uploads) return forgetArrival(db, arrival.id).then(() => true);
    const to = await destinationOf(poll, arrival, uploads);
    if (to === 'later') return false;
    if ('reason' in to) return unplanArrival(db, arrival, to).then(() => true);
    // A new session's id follows from the arrival's, so it is found again even after the database has been lost.
    plan = { id: 'session' in to ? newId() : arrival.id, to };
    if (!(await planArrival(db, arrival, plan))) return true;
  }
  return (await carryOut(poll, { ...arrival, plan })).status !== 'pending';
}

async function openSessionsOf(poll: Poll, supplier: string): Promise<Session[]> {
  const filter = { contract: [poll.contract.name], supplier, closed: false };
  const rows = await allSessions(poll.db, filter, MOST_CANDIDATES);
  const patience = { timeoutMs: RUN_MS, signal: poll.signal };
  const sessions = await Promise.all(
    rows.map(({ id }) => awaitSession(poll, id, (each) => !activeRun(each), patience)),
  );
  return sessions.flatMap((session) => (session && !session.closed && !isAccepted(session) ? session : []));
}

async function destinationOf(poll: Poll, arrival: Planned, uploads: Upload[]): Promise<Destination | Doubt | 'later'> {
  const { supplier, caution } = arrival;
  const { contract } = poll;
  if (supplier === null) return { reason: 'Its supplier has been deleted.' };
  if (arrival.contract !== contract.name) return { reason: 'Its channel has been given another contract since.' };
  const isMail = arrival.sender !== null;
  const own = { contract: contract.name, supplier, period: arrival.period ?? undefined };
  const open = await openSessionsOf(poll, supplier);
  const isUnproven = isMail && caution !== null;
  const mayAmend = contract.period !== undefined && !isUnproven;
  if (open.length === 0 && !isMail && !mayAmend) return own;
  // Whoever knows a contact's address could otherwise open any number of sessions.
  const marked = isUnproven ? open.find((each) => each.caution === caution) : undefined;
  if (marked) return { reason: `Session ${marked.id} came the same way, and is still open.`, session: marked.id };
  if (open.some(activeRun) && !isImpatient(arrival)) return 'later';

  return withOpened(poll, supplier, uploads, async (opened) => {
    const files = opened.flatMap((each) => each.files);
    const takesText = contract.sources.some(({ type }) => type === 'document') && sourcesFed(files, contract).size > 0;
    const isBare = isMail && withoutOrnaments(poll, files).length === 1;
    if (isBare && !takesText) return { reason: files[0]!.problem ?? 'It has no attachment.' };
    if (open.length === 0 && !mayAmend) return own;
    const period = own.period ?? (await periodIn(poll, supplier, files));
    const slot = { id: arrival.id, contract, supplier, period };
    const current = mayAmend ? await currentOf(poll, slot) : undefined;
    const holder = open.find((each) => period && each.period === period) ?? current;
    if (holder && !isUnproven && isRepeatOf(poll, holder, files)) return { session: holder.id, isRepeat: true };
    const incoming = { contract, period, isComplete: !lacksSources({ files, contract }), hasCaution: caution !== null };
    const candidates: Candidate[] = [];
    for (const session of open) candidates.push(await candidateOf(poll, session, files));
    const route = routeOf(incoming, candidates);
    if (route.kind === 'inbox') return route;
    // A session takes an empty slot by its own dates, but amends only one that it is submitted to.
    if (route.kind === 'open') return current ? { ...own, period } : own;
    const digest = open.find(({ id }) => id === route.session)!.digest ?? undefined;
    return { session: route.session, digest, caution: route.caution };
  });
}

function withoutOrnaments({ contract }: Poll, files: DeliveredFile[]): DeliveredFile[] {
  const ornaments = ornamentsAmong(files, contract.sources, contract.ignore);
  return files.filter((file) => !ornaments.has(file));
}

/** Names and envelopes do not count. A blocked session is run again, since a newer contract may let its files pass. */
function isRepeatOf(poll: Poll, session: Session, files: DeliveredFile[]): boolean {
  const contentOf = (all: DeliveredFile[]) => {
    const fed = sourcesFed(all, poll.contract);
    const read = withoutOrnaments(poll, all).filter((file) => !file.envelope || fed.has(file));
    return JSON.stringify(read.map((file) => [file.sha256, fed.get(file)]).sort());
  };
  return healthOf(session) !== 'blocked' && contentOf(session.files) === contentOf(files);
}

async function periodIn(poll: Poll, supplier: string, files: DeliveredFile[]): Promise<string | undefined> {
  const { db, pool, contract, signal } = poll;
  if (contract.period?.field === undefined) return undefined;
  const session = stagingIdOf(poll);
  const profile = await profileOf(db, { contract, supplier });
  const { name, version } = contract;
  const input = { session, contract: { name, version }, supplier, files, profile, corrections: [], round: 0 };
  return pool.run('findPeriod', input, { bytes: totalBytes(files), signal });
}
