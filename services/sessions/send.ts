import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isWorkerPolling, query, signal } from '../../adapters/temporal/index.ts';
import { receiptOf } from '../../domain/audit.ts';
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

interface Decided {
  receipt: Receipt;
  session: Session;
}

const STORE_WAIT_MS = 2000;
const NO_WORKER_WAIT_MS = 5000;
const BUSY_WORKER_WAIT_MS = 15_000;

export const viaOf = ({ keys }: Backend) => (keys ? 'attested' : 'api');

/** Undefined if there is no such session. */
export async function send(backend: Backend, session: string, given: Command): Promise<Answer | undefined> {
  const { temporal, store, keys } = backend;
  const stored = await loadSession(store, session);
  if (!stored) return undefined;
  const { action, id = randomUUID() } = given;
  const payload = { ...given, id, sent_at: new Date().toISOString() };
  // What is attested is what the workflow will read, so that no field can mean one thing here and another there.
  const command = readSignal(action, payload);
  const attestation = await keys?.attest(session, action, command);

  const foreseen = (before: Session) =>
    receiptOf(decide(before, command, { at: payload.sent_at, via: viaOf(backend) }), id, action)!;

  const isTaken = !stored.closed && (await signal(temporal, session, action, { ...payload, attestation }));
  const decided = isTaken ? await awaitDecision(backend, session, foreseen(stored)) : await decideClosed();
  if (!decided) return { status: 'pending', id };
  const view = await liveView(backend, decided.session, given.actor);
  return { status: decided.receipt.accepted ? 'accepted' : 'refused', receipt: decided.receipt, session: view };

  /** A closed session accepts nothing, so its answer is a refusal or that to an earlier command with this id. */
  async function decideClosed(): Promise<Decided> {
    const closed = await loadSession(store, session);
    if (!closed?.closed) throw new Error(`Temporal has no workflow for session ${session}. Run \`waybill recover\`.`);
    return { receipt: foreseen(closed), session: closed };
  }
}

/** An acceptance shows in the store. A refusal has to be asked for, so what is foreseen says where to look first. */
async function awaitDecision(backend: Backend, id: string, foreseen: Receipt): Promise<Decided | undefined> {
  const { temporal } = backend;
  const asked = [foreseen.id!, foreseen.action] as const;
  const started = Date.now();
  if (foreseen.accepted) {
    const isAccepted = (session: Session) => receiptOf(session, ...asked)?.accepted === true;
    const session = await awaitSession(backend, id, isAccepted, { timeoutMs: STORE_WAIT_MS });
    if (session && isAccepted(session)) return { receipt: receiptOf(session, ...asked)!, session };
  }
  async function askUntil(deadline: number): Promise<Decided | undefined> {
    for (; Date.now() < deadline; await sleep(25)) {
      const timeoutMs = Math.max(deadline - Date.now(), 100);
      const decided = await query<Decided>(temporal, id, { name: 'answer', args: [...asked], timeoutMs });
      if (decided) return decided;
    }
    return undefined;
  }
  const decided = await askUntil(started + NO_WORKER_WAIT_MS);
  if (decided || !(await isWorkerPolling(temporal).catch(() => false))) return decided;
  return askUntil(started + BUSY_WORKER_WAIT_MS);
}
