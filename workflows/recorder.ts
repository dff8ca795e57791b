import { upsertSearchAttributes } from '@temporalio/workflow';
import type { Saved } from '../activities/session.ts';
import type { Refusal } from '../domain/command/command.ts';
import { searchAttributesOf } from '../domain/session/listing.ts';
import type { Session } from '../domain/session/session.ts';
import { rowOf } from '../domain/session/view.ts';
import { local } from './activities.ts';
import { isReplaying020, lister020 } from './replay-0.2.0.ts';

/** Each function writes `session.json` with its row and search attributes, and gives the session as written. */
export function recorder(loaded: Session) {
  let written = loaded;
  // Whoever started the workflow gave it these.
  let listed = searchAttributesOf(rowOf(loaded));
  const listAs020 = lister020();

  function list(session: Session): void {
    if (isReplaying020()) {
      listAs020(session);
      listed = [];
      return;
    }
    const attributes = searchAttributesOf(rowOf(session));
    const changed = attributes.filter(({ value }, at) => JSON.stringify(value) !== JSON.stringify(listed[at]?.value));
    if (changed.length > 0) upsertSearchAttributes(changed);
    listed = attributes;
  }

  list(loaded);
  function keep(session: Session, { outbox }: Saved): Session {
    written = outbox === 'dropped' ? { ...session, outbox: [] } : session;
    list(written);
    return written;
  }

  return {
    record: async (session: Session) =>
      session === written ? session : keep(session, await local.saveSession(session)),

    /** Writes nothing if another session has the slot. */
    async takeSlot(session: Session, options?: { isInferred: boolean }): Promise<Session | Refusal> {
      const outcome = await local.takeSlot(session, options);
      return 'code' in outcome ? outcome : keep(session, outcome);
    },

    /** Writes nothing if it is refused, or if `basis` no longer holds. */
    async accept(session: Session, basis: string): Promise<Session | Refusal | 'stale'> {
      const outcome = await local.accept(session, basis);
      if (outcome === 'stale' || 'code' in outcome) return outcome;
      return keep({ ...session, accepted_at: outcome.accepted_at }, outcome);
    },
  };
}
