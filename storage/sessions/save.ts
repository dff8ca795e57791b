// A session is written under its lock: first `session.json`, then its row. A crash between the two is healed by the
// repeat of the write or, for a new session, at the next start.
import { EventEmitter } from 'node:events';
import type { Refusal } from '../../domain/command/command.ts';
import { withAfterlife } from '../../domain/session/afterlife.ts';
import type { Session } from '../../domain/session/session.ts';
import { isAccepted } from '../../domain/session/slot.ts';
import { type Database, isPostgres } from '../database/index.ts';
import { followSignoff } from '../profiles/index.ts';
import type { Store } from '../store.ts';
import { writeRow } from './rows.ts';
import { loadSession, loadUnlessDamaged, writeSessionFile } from './session-file.ts';
import { sharingCommit } from './shared-commit.ts';
import { type Stores, withSessionAndRows, withSessionLock } from './stores.ts';

const answersOf = ({ audit, audit_dropped }: Session) => audit.length + audit_dropped;

/**
 * An attempt that has timed out can still arrive, and must not bring back what came before. A workflow that takes a
 * step again after a crash writes a lower revision too, but with a later time. A refusal changes neither.
 * An acceptance is never taken back.
 */
function isLate(session: Session, stored: Session): boolean {
  if (isAccepted(stored) !== isAccepted(session)) return isAccepted(stored);
  if (stored.revision < session.revision || stored.updated_at < session.updated_at) return false;
  const isSameStep = stored.revision === session.revision && stored.updated_at === session.updated_at;
  return !isSameStep || answersOf(stored) > answersOf(session);
}

export async function saveSession({ store, db }: Stores, session: Session): Promise<void> {
  const save = {
    id: session.id,
    writeFile: () => writeFile(store, session),
    writeRows: (transaction: Database, newest: Session) => writeRows({ store, db: transaction }, newest),
  };
  const alone = () => withSessionLock(db, session.id, (transaction) => write({ store, db: transaction }, session));
  // PostgreSQL locks each session by itself, so its saves do not wait for each other's files.
  announce(await (isPostgres(db) ? alone() : sharingCommit(db, save)));
}

/** Saves the session unless `check` refuses. What that has read of the database holds until the session is written. */
export async function saveUnless(
  { store, db }: Stores,
  session: Session,
  check: (transaction: Database) => Promise<Refusal | undefined>,
): Promise<Refusal | undefined> {
  const kept = await withSessionAndRows(
    db,
    session.id,
    async (transaction) => (await check(transaction)) ?? write({ store, db: transaction }, session),
  );
  return 'code' in kept ? kept : void announce(kept);
}

const write = async (stores: Stores, given: Session) => writeRows(stores, await writeFile(stores.store, given));

/** Gives what the file holds afterwards. */
async function writeFile(store: Store, given: Session): Promise<Session> {
  const stored = await loadUnlessDamaged(store, given.id);
  const session = stored ? withAfterlife(given, stored) : given;
  if (stored && isLate(session, stored)) return stored;
  await writeSessionFile(store, session);
  return session;
}

async function writeRows(stores: Stores, newest: Session): Promise<Session> {
  await followSignoff(stores, newest);
  await writeRow(stores.db, newest);
  return newest;
}

function announce(session: Session): void {
  isSaving = true;
  saves.emit(eventOf(session.id), session);
}

/** A session may be called `error`, which means something else to an emitter. */
const eventOf = (id: string) => `saved ${id}`;

const saves = new EventEmitter().setMaxListeners(0);

/** Whether this process is a worker too. It then hears of most saves, and seldom needs to look. */
let isSaving = false;

const LOOK_MS = { soonest: 30, latest: 300 };

/** The session once this process has saved it, or else what the store has a little later. */
export function nextSession(store: Store, id: string, waitedMs: number, leftMs: number): Promise<Session | undefined> {
  const ms = Math.min(isSaving ? LOOK_MS.latest : Math.max(waitedMs / 2, LOOK_MS.soonest), LOOK_MS.latest, leftMs);
  return new Promise((resolve) => {
    const end = (session: Session | Promise<Session | undefined>) => {
      clearTimeout(timer);
      saves.off(eventOf(id), end);
      resolve(session);
    };
    const timer = setTimeout(() => end(loadSession(store, id)), ms);
    saves.on(eventOf(id), end);
  });
}
