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
import { liveView } from './read.ts';

export type Answer =
  | { status: 'accepted' | 'refused'; receipt: Receipt; session: SessionView }
  /** The command is durable, and is decided when a worker takes it. */
  | { status: 'pending'; id: string };

interface Decided {
  receipt: Receipt;
  session: Session;
}

const FIRST_WAIT_MS = 3000;
const BUSY_WORKER_WAIT_MS = 12_000;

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

  const isTaken = !stored.closed && (await signal(temporal, session, action, { ...payload, attestation }));
  const decided = isTaken ? await awaitDecision(backend, session, id, action) : await decideClosed();
  if (!decided) return { status: 'pending', id };
  const view = await liveView(backend, decided.session, given.actor);
  return { status: decided.receipt.accepted ? 'accepted' : 'refused', receipt: decided.receipt, session: view };

  /** A closed session accepts nothing, so its answer is a refusal or that to an earlier command with this id. */
  async function decideClosed(): Promise<Decided> {
    const closed = await loadSession(store, session);
    if (!closed?.closed) throw new Error(`Temporal has no workflow for session ${session}. Run \`waybill recover\`.`);
    const after = decide(closed, command, { at: payload.sent_at, via: viaOf(backend) });
    return { receipt: receiptOf(after, id, action)!, session: closed };
  }
}

async function awaitDecision({ temporal }: Backend, session: string, id: string, action: string) {
  async function within(ms: number): Promise<Decided | undefined> {
    for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(50)) {
      const ask = { name: 'answer', args: [id, action], timeoutMs: Math.max(deadline - Date.now(), 100) };
      const decided = await query<Decided>(temporal, session, ask);
      if (decided) return decided;
    }
    return undefined;
  }
  const decided = await within(FIRST_WAIT_MS);
  return decided ?? ((await isWorkerPolling(temporal).catch(() => false)) ? within(BUSY_WORKER_WAIT_MS) : undefined);
}
