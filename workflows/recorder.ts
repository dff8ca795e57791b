// Keeps `session.json` and the session's line in Temporal's list up to date.
import { upsertMemo, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import { searchAttributesOf } from '../domain/listing.ts';
import type { Session } from '../domain/session.ts';
import { rowOf, type SessionRow } from '../domain/view.ts';
import { local } from './activities.ts';

/** A step between milestones is written only if the write before is this old. */
const INTERVAL_MS = 5000;

export function recorder(loaded: Session) {
  let written = loaded;
  let writtenAt = Date.now();
  let listed = workflowInfo().memo?.row as SessionRow | undefined;

  function list(row: SessionRow): void {
    const isNew = (part: (row: SessionRow) => unknown) =>
      !listed || JSON.stringify(part(listed)) !== JSON.stringify(part(row));
    if (isNew(searchAttributesOf)) upsertSearchAttributes(searchAttributesOf(row));
    if (isNew((whole) => whole)) upsertMemo({ row });
    listed = row;
  }

  list(rowOf(loaded));
  return {
    isDue: () => Date.now() - writtenAt >= INTERVAL_MS,

    /** Gives the session as it was written. */
    async write(session: Session): Promise<Session> {
      if (session === written) return session;
      const { outbox } = await local.saveSession(session);
      written = outbox === 'dropped' ? { ...session, outbox: [] } : session;
      writtenAt = Date.now();
      list(rowOf(written));
      return written;
    },
  };
}
