// SQLite has one lock for all sessions, and a save holds it while its file reaches the disk. So the saves that have
// gathered by the time the lock is free take it together: their files are written at once, then their rows, and one
// commit ends them all. None is answered before that.
import type { Session } from '../../domain/session/session.ts';
import type { Database } from '../database/index.ts';

export interface Save {
  id: string;
  writeFile(): Promise<Session>;
  /** It is given what `writeFile` gave. */
  writeRows(transaction: Database, written: Session): Promise<unknown>;
}

interface Group {
  saves: Save[];
  written: Promise<Session[]>;
}

/** It bounds how long other writers wait. */
const MOST_SAVES = 32;

/** For each database, the group that still waits for the lock. */
const gathering = new WeakMap<Database, Group>();

export async function sharingCommit(db: Database, save: Save): Promise<Session> {
  const waiting = gathering.get(db);
  const hasRoom = waiting && waiting.saves.length < MOST_SAVES && waiting.saves.every(({ id }) => id !== save.id);
  const group = hasRoom ? waiting : begin(db);
  gathering.set(db, group);
  const place = group.saves.push(save) - 1;
  try {
    return (await group.written)[place]!;
  } catch (error) {
    if (group.saves.length === 1) throw error;
    // The fault may be another session's. A save can be repeated, so each tries again by itself.
    const alone = begin(db);
    alone.saves.push(save);
    return (await alone.written)[0]!;
  }
}

function begin(db: Database): Group {
  const saves: Save[] = [];
  const close = () => gathering.get(db)?.saves === saves && gathering.delete(db);
  const written = db.transaction().execute(async (transaction) => {
    close();
    const files = saves.map((save) => save.writeFile());
    // No file may still be on its way when the lock is given up.
    await Promise.allSettled(files);
    const sessions = await Promise.all(files);
    for (const [place, save] of saves.entries()) await save.writeRows(transaction, sessions[place]!);
    return sessions;
  });
  return { saves, written: written.finally(close) };
}
