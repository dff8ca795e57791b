// A draft contract tried on past deliveries. They are chosen at the start; a workflow does the rest.
import { startBacktest } from '../../adapters/temporal/index.ts';
import { hasCode } from '../../domain/errors.ts';
import { totalBytes } from '../../domain/files/files.ts';
import { supersededRuns } from '../../domain/run/superseded.ts';
import { newestRun, type Session } from '../../domain/session/session.ts';
import type { Backtest, Trial } from '../../domain/triage/backtest.ts';
import { allSessions, loadSession } from '../../storage/sessions/index.ts';
import { backtestProgress, createBacktest, draftKey } from '../../storage/triage/backtests.ts';
import { othersBefore } from '../across/index.ts';
import { type Draft, weightOf } from '../contracts/push.ts';
import type { SessionDependencies } from '../sessions/dependencies.ts';
import { newId } from '../sessions/ids.ts';

export async function beginBacktest(
  { store, db, temporal, pool }: SessionDependencies,
  draft: Draft,
  { limit, ask_model, model }: { limit: number; ask_model: boolean; model?: string },
): Promise<Backtest> {
  const { name: contract, version } = draft.contract;
  const past = await allSessions(db, { contract: [contract] }, limit + 1);
  const id = newId();
  if (past.length > 0) {
    await store.adopt(draftKey(id), await pool.run('packDraft', draft.sent, weightOf(draft.sent)));
  }
  const now = new Date().toISOString();
  const flags = { ask_model: Number(ask_model), more: Number(past.length > limit) };
  const sessions = past.slice(0, limit).map((row) => ({ session: row.id }));
  await createBacktest(
    db,
    { id, contract, version, ...flags, model, failure: null, started_at: now, updated_at: now },
    sessions,
  );
  if (past.length > 0) await startBacktest(temporal, id, ask_model);
  return (await backtestProgress(db, id))!;
}

/** What was signed unattended has been seen by nobody, and what was amended or taken back may have been wrong. */
function isVouchedFor({ signoffs, superseded_by, superseded_at, closed, retraction }: Session): boolean {
  const isTakenBack = superseded_by || superseded_at || closed === 'withdrawn' || retraction;
  return (signoffs.confirm?.via ?? 'auto') !== 'auto' && !isTakenBack;
}

type Asked = { id: string; ask_model: number; model?: string | null };

/** A run that is superseded during its trial may have lost its graph midway, so the newer one is tried in its place. */
export async function trySession(
  dependencies: SessionDependencies,
  backtest: Asked,
  id: string,
  signal: AbortSignal,
): Promise<Trial> {
  let session = await loadSession(dependencies.store, id);
  for (;;) {
    const trial = await trialOf(dependencies, backtest, session, signal);
    const tried = session && newestRun(session.runs);
    session = await loadSession(dependencies.store, id);
    if (!session || !supersededRuns(session).some(({ number }) => number === tried)) return trial;
  }
}

async function trialOf(
  { store, db, pool }: SessionDependencies,
  backtest: Asked,
  session: Session | undefined,
  signal: AbortSignal,
): Promise<Trial> {
  if (!session?.manifest || session.digest === null)
    return { skipped: 'Its files have no finished run to compare with.' };
  const draft = await store.localPath(draftKey(backtest.id));
  if (!draft) throw new Error(`The store has no draft for the back-test ${backtest.id}`);
  const { id, files, corrections, mappings, round, manifest, rejection } = session;
  // With no profile given, the one that its own run pinned stands, so that only the draft makes a difference.
  const input = {
    session: id,
    files,
    corrections,
    mappings,
    round,
    manifest,
    draft,
    askModel: backtest.ask_model === 1,
    model: backtest.model ?? undefined,
    isConfirmed: isVouchedFor(session),
    period: session.period ?? undefined,
    others: await othersBefore(db, await pool.run('draftTerms', draft), session),
  };
  const bytes = totalBytes(files);
  const trial = await pool.run('backtest', input, { bytes, signal }).catch((error: Error) => {
    if (!hasCode(error, 'limit.time', 'limit.memory', 'package.damaged')) throw error;
    return { skipped: error.message };
  });
  // A rejection blocks under any contract.
  return rejection && 'rules' in trial ? { ...trial, before: 'blocked', after: 'blocked' } : trial;
}
