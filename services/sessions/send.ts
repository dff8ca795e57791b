import { randomUUID } from 'node:crypto';
import { isWorkerPolling, signal } from '../../adapters/temporal/index.ts';
import { receiptOf, wasDecided } from '../../domain/audit.ts';
import type { Command } from '../../domain/command.ts';
import { decide } from '../../domain/decide.ts';
import type { Receipt, Session } from '../../domain/session.ts';
import { readSignal } from '../../domain/signal.ts';
import type { SessionView } from '../../domain/view.ts';
import { loadSession } from '../../engines/sessions/index.ts';
import type { Backend } from './backend.ts';
import { awaitSession, liveView } from './read.ts';

export type Answer =
  | { status: 'accepted' | 'refused'; receipt: Receipt; session: SessionView }
  /** The command is durable, and is decided when a worker takes it. */
  | { status: 'pending'; id: string };

const NO_WORKER_WAIT_MS = 4000;
const BUSY_WORKER_WAIT_MS = 12_000;

export const viaOf = ({ keys }: Backend) => (keys ? 'attested' : 'api');

/** Undefined if there is no such session. */
export async function send(backend: Backend, session: string, given: Command): Promise<Answer | undefined> {
  const { temporal, store, keys } = backend;
  const before = await loadSession(store, session);
  if (!before) return undefined;
  const { action, id = randomUUID() } = given;
  const payload = { ...given, id, sent_at: new Date().toISOString() };
  // What is attested is what the workflow will read, so that no field can mean one thing here and another there.
  const command = readSignal(action, payload);
  const attestation = await keys?.attest(session, action, command);

  const earlier = receiptOf(before, id, action);
  const receiptIn = (after: Session) => {
    const receipt = receiptOf(after, id, action);
    return receipt && (wasDecided(receipt) || receipt.at !== earlier?.at) ? receipt : undefined;
  };
  const answer = async (receipt: Receipt, after: Session): Promise<Answer> => ({
    status: receipt.accepted ? 'accepted' : 'refused',
    receipt,
    session: await liveView(backend, after, given.actor),
  });

  if (!before.closed && (await signal(temporal, session, action, { ...payload, attestation }))) {
    const after = await awaitWorker(backend, session, (each) => receiptIn(each) !== undefined);
    return after ? answer(receiptIn(after)!, after) : { status: 'pending', id };
  }
  // A closed session accepts nothing, so its answer is a refusal or that to an earlier command with this id.
  const closed = await loadSession(store, session);
  if (!closed?.closed) {
    const message = `Temporal has no workflow for session ${session}. Run \`waybill recover\`.`;
    throw Object.assign(new Error(message), { name: 'WorkflowLost' });
  }
  const decided = decide(closed, command, { at: payload.sent_at, via: viaOf(backend) });
  return answer(receiptOf(decided, id, action)!, closed);
}

/** The session once it holds the answer. It waits longer for a worker that is busy than for one that is not there. */
async function awaitWorker(backend: Backend, id: string, isAnswered: (session: Session) => boolean) {
  const within = async (timeoutMs: number) => {
    const session = await awaitSession(backend, id, isAnswered, { timeoutMs });
    return session && isAnswered(session) ? session : undefined;
  };
  const answered = await within(NO_WORKER_WAIT_MS);
  if (answered || !(await isWorkerPolling(backend.temporal).catch(() => false))) return answered;
  return within(BUSY_WORKER_WAIT_MS);
}
