import { setTimeout as sleep } from 'node:timers/promises';
import { type PageRequest, query } from '../../adapters/temporal/index.ts';
import type { Session } from '../../domain/session.ts';
import type { SessionPage } from '../../domain/triage.ts';
import { type SessionView, sessionOf, viewOf } from '../../domain/view.ts';
import { newestContract } from '../../engines/registry/index.ts';
import { amendmentOf, finishedSessions, loadSession } from '../../engines/sessions/index.ts';
import type { Backend } from './backend.ts';

const QUERY_MS = 2000;

/** The session as its workflow has it or, if that has ended or no worker answers, as the store has it. */
export async function readSession({ temporal, store }: Backend, id: string): Promise<Session | undefined> {
  const stored = await loadSession(store, id);
  if (!stored || stored.closed) return stored;
  const live = await query<SessionView>(temporal, id, { name: 'state', timeoutMs: QUERY_MS });
  return live ? sessionOf(live) : stored;
}

/** The view, with what can change without the session's workflow hearing of it. */
export async function liveView({ store }: Backend, session: Session, actor?: string): Promise<SessionView> {
  const newest = await newestContract(store, session.contract.name);
  const contract_outdated = newest !== undefined && newest.version !== session.contract.version;
  const amended_by = session.current_stage === 'exported' ? (await amendmentOf(store, session.id)).session : null;
  return viewOf({ ...session, contract_outdated, amended_by }, actor);
}

export interface Patience {
  timeoutMs: number;
  signal?: AbortSignal;
}

/**
 * The session once it has reached what is awaited, or as it is when time is up. The end of a run is always written to the store,
 * so this watches the store and costs Temporal nothing.
 */
export async function awaitSession(
  backend: Backend,
  id: string,
  isReached: (session: Session) => boolean,
  patience: Patience,
): Promise<Session | undefined> {
  const started = Date.now();
  for (;;) {
    const session = await loadSession(backend.store, id);
    if (!session || isReached(session) || patience.signal?.aborted) return session;
    const waited = Date.now() - started;
    if (waited >= patience.timeoutMs) return readSession(backend, id);
    await sleep(Math.min(Math.max(waited / 10, 10), 250));
  }
}

export async function listFinished(
  { store }: Backend,
  contract: string,
  { limit, cursor, supplier }: PageRequest & { supplier?: string },
): Promise<SessionPage> {
  const page: SessionPage = { sessions: [], next_cursor: null };
  let last = '';
  for await (const found of finishedSessions(store, contract, cursor)) {
    if (supplier !== undefined && found.row.supplier !== supplier) continue;
    if (page.sessions.length === limit) return { ...page, next_cursor: last };
    page.sessions.push(found.row);
    last = found.cursor;
  }
  return page;
}
