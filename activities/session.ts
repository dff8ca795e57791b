// Local activities: what a session's workflow needs from the store, the database and the keys.
import { ApplicationFailure, log } from '@temporalio/activity';
import { mailVerdict } from '../app/mail/deliveries.ts';
import { accept } from '../app/sessions/accept.ts';
import { destinationOf } from '../app/sessions/destination.ts';
import type { Command, Placing, Refusal } from '../domain/command/command.ts';
import type { Facts } from '../domain/command/decide.ts';
import type { Malformed } from '../domain/command/signal.ts';
import { filesAfter } from '../domain/files/file-changes.ts';
import { termsOf } from '../domain/run/stage-work.ts';
import type { Session } from '../domain/session/session.ts';
import type { Outlets } from '../engines/output/export/index.ts';
import { newestContract } from '../storage/contracts.ts';
import type { Database } from '../storage/database/index.ts';
import { fourEyesRefusal } from '../storage/people/index.ts';
import {
  earlierDelivery,
  loadSession,
  loadUnlessDamaged,
  pruneRuns,
  type Stores,
  saveSession,
  saveUnless,
  supersededBy,
  sweepUploads,
} from '../storage/sessions/index.ts';
import { slotRefusal } from '../storage/slots/index.ts';

export interface LocalDependencies extends Stores {
  outlets: Outlets;
  isMailOn?: boolean;
  closeSuperseded(ids: string[]): Promise<void>;
  /** Set when sign-in is on. Then only attested commands count. */
  isAttested?(session: string, command: Command, attestation: string | undefined): Promise<boolean>;
}

/** A signal, and what its facts depend on. */
export interface Inquiry extends Pick<Session, 'id' | 'contract'> {
  command: Command | Malformed;
  attestation?: string;
}

export interface Saved {
  outbox: 'kept' | 'dropped';
}

export const sessionActivities = (dependencies: LocalDependencies) => ({
  async loadSession(id: string): Promise<Session> {
    const session = await loadSession(dependencies.store, id);
    if (session) return session;
    const fix = 'Sessions are opened through the API, which must use the same store as this worker.';
    throw ApplicationFailure.nonRetryable(`The store has no session ${id}. ${fix}`, 'session.unknown');
  },

  async saveSession(session: Session): Promise<Saved> {
    await saveSession(dependencies, toStore(dependencies, session));
    return afterSave(dependencies, session);
  },

  async takeSlot(session: Session, options?: { isInferred: boolean }): Promise<Saved | Refusal> {
    const check = (transaction: Database) => slotRefusal(transaction, session, { isSteward: !options?.isInferred });
    return (await saveUnless(dependencies, toStore(dependencies, session), check)) ?? afterSave(dependencies, session);
  },

  async accept(session: Session, basis: string): Promise<(Saved & { accepted_at: string }) | Refusal | 'stale'> {
    const outcome = await accept(dependencies, toStore(dependencies, session), basis);
    if (outcome === 'stale' || 'code' in outcome) return outcome;
    return { ...outcome, ...(await afterSave(dependencies, session)) };
  },

  /** The time and, if a signal waits, what deciding it takes. */
  takeStock: async (inquiry?: Inquiry) => ({
    facts: inquiry && (await factsOf(dependencies, inquiry)),
    at: new Date().toISOString(),
  }),
});

/** Notifications are dropped where nobody receives them, which saves an activity for each. */
const toStore = ({ outlets }: LocalDependencies, session: Session) =>
  outlets.notifications ? session : { ...session, outbox: [] };

async function afterSave(dependencies: LocalDependencies, session: Session): Promise<Saved> {
  if (dependencies.isMailOn) await mailVerdict(dependencies.db, session);
  if (session.closed) await sweepUploads(dependencies, session.id);
  // The session goes on without the room, and its next change tries again.
  await pruneRuns(dependencies, session).catch((error) => log.warn('Superseded runs keep their artifacts', { error }));
  // Whichever of an original and its amendment is saved last sees the other.
  if (session.export_report?.event_id) {
    await dependencies.closeSuperseded([session.id, ...(session.supersedes ? [session.supersedes.session] : [])]);
  }
  return { outbox: dependencies.outlets.notifications ? 'kept' : 'dropped' };
}

async function factsOf(dependencies: LocalDependencies, inquiry: Inquiry): Promise<Omit<Facts, 'at'>> {
  const { store, isAttested } = dependencies;
  const { id, contract, command, attestation } = inquiry;
  if ('problem' in command) return { via: 'direct' };
  if (isAttested && !(await isAttested(id, command, attestation))) return { via: 'direct', unattested: true };
  const newest = await newestContract(store, contract.name);
  return {
    via: isAttested ? 'attested' : command.sent_at ? 'api' : 'direct',
    newest: newest && newest.version !== contract.version ? termsOf(newest) : undefined,
    duplicate_of: await duplicateOf(dependencies, id, command),
    superseded_by: (command.action === 'redispatch' && (await supersededBy(dependencies, id))) || undefined,
    refusal:
      command.action === 'export' && contract.signoff === 'four-eyes'
        ? await signersRefusal(dependencies, id)
        : undefined,
    ...(command.action === 'place' && (await placingFacts(dependencies, id, command))),
  };
}

async function placingFacts(stores: Stores, id: string, placing: Placing): Promise<Partial<Facts>> {
  const found = await destinationOf(stores, (await loadSession(stores.store, id))!, placing);
  return 'code' in found ? { refusal: found } : { destination: found };
}

async function signersRefusal({ store, db }: Stores, id: string) {
  const session = await loadUnlessDamaged(store, id);
  return session && fourEyesRefusal(db, session);
}

/** For a command that runs new files. Every change of files is written before the next command, so the store has them. */
async function duplicateOf({ store, db }: Stores, id: string, command: Command): Promise<string | undefined> {
  if (command.action !== 'run' && !(command.action === 'upload' && command.run)) return undefined;
  const session = await loadUnlessDamaged(store, id);
  if (!session || (command.action === 'run' && session.digest !== null)) return undefined;
  const { files } = command.action === 'upload' ? filesAfter(session, command) : session;
  return earlierDelivery(db, { ...session, files });
}
