// What a session is waiting for follows from its state alone. That is why it can be picked up from `session.json`
// at any moment, and why a late result of work that is no longer wanted has nothing to change.

import {
  type DispatchResult,
  failExport,
  isDeliveredEverywhere,
  recordAttempt,
  recordDispatched,
  recordPackage,
} from '../export/dispatch.ts';
import {
  AUTO_ACTOR,
  type ExportInput,
  type ExportResult,
  type Notification,
  type SignOff,
} from '../export/export-work.ts';
import { type BlobRef, totalBytes } from '../files/files.ts';
import type { AutomaticStage } from '../run/finding.ts';
import { followPlan, recordExtraction, recordFault, recordStage, startRun } from '../run/runs.ts';
import type { StageInput, StageResult, TokenUse } from '../run/stage-work.ts';
import { changed } from '../session/change.ts';
import { activeRun, type Session } from '../session/session.ts';
import { signIfUnattended, takeBackExport } from '../session/signoff.ts';
import type { Comparison } from '../session/slot.ts';

export interface Exported {
  session: string;
  manifest: BlobRef;
}

export interface Packaged extends ExportResult {
  /** Stands for what other deliveries held when the package was written. Absent in histories from before acceptance. */
  basis?: string;
  /** Set if it has passed against another `previous` than its run had. */
  compared_with?: Comparison;
  /** Where there is no target, the manifest of the finished export. */
  dispatched?: BlobRef;
}

export interface DispatchInput extends Exported {
  target: string;
  /** Counts from 1, and starts again with each `redispatch`. */
  attempt: number;
}

/** Work keeps its `key` for as long as it is wanted. `bytes` is the size of the delivery. */
export type Work = { key: string } & (
  | { kind: 'plan' | 'stage'; input: StageInput; bytes: number }
  | { kind: 'extract'; input: StageInput; ask_model: boolean }
  | { kind: 'package'; input: ExportInput; bytes: number }
  | { kind: 'dispatch'; input: DispatchInput; not_before: string | null }
  | { kind: 'seal'; input: Exported }
  | { kind: 'due'; at: string }
  | { kind: 'notify'; notification: Notification }
);

export type WorkResult =
  | { kind: 'planned'; stale: AutomaticStage | null }
  | { kind: 'extracted'; manifest: BlobRef; usage: TokenUse }
  | { kind: 'stage-ended'; result: StageResult }
  | { kind: 'stage-faulted'; message: string }
  | { kind: 'packaged'; result: Packaged }
  | { kind: 'outdated'; reason: string }
  | { kind: 'package-failed'; problem: string }
  | { kind: 'attempted'; target: string; result: DispatchResult }
  | { kind: 'sealed'; manifest: BlobRef }
  | { kind: 'overdue' }
  | { kind: 'notified'; key: string };

export function workOf(session: Session): Work[] {
  if (session.closed) return [];
  const notices = session.outbox.map((notification): Work => ({ kind: 'notify', key: notification.key, notification }));
  return [...runWork(session), ...exportWork(session), ...dueWork(session), ...notices];
}

function runWork(session: Session): Work[] {
  const run = activeRun(session);
  if (!run) return [];
  const { stage, step, forced, ask_model } = run.going;
  const key = `run ${run.number} ${stage} ${step}`;
  const input: StageInput = {
    ...subjectOf(session),
    supplier: session.supplier,
    period: session.period ?? undefined,
    files: session.files,
    corrections: session.corrections,
    mappings: session.mappings,
    mendings: session.mendings,
    round: session.round,
    manifest: session.manifest ?? undefined,
    stage,
    force: stage === forced,
    extracted: step === 'after-extract',
  };
  if (step === 'extract') return [{ kind: 'extract', key, input, ask_model }];
  return [{ kind: step === 'plan' ? 'plan' : 'stage', key, input, bytes: bytesOf(session) }];
}

function exportWork(session: Session): Work[] {
  if (session.stages.exported.outcome !== 'running') return [];
  const { event_id, targets } = session.export_report!;
  const exported = { session: session.id, manifest: session.manifest! };
  if (event_id === null) {
    const signoffs = Object.entries(session.signoffs).map(([action, by]) => ({ action, ...by }) as SignOff);
    const input = { ...subjectOf(session), ...exported, signoffs, supersedes: session.supersedes ?? undefined };
    return [{ kind: 'package', key: 'package', input, bytes: bytesOf(session) }];
  }
  if (isDeliveredEverywhere(session)) return [{ kind: 'seal', key: 'seal', input: exported }];
  return targets
    .filter(({ status }) => status === 'pending')
    .map(({ name, attempts, earlier_attempts, next_attempt_at }) => ({
      kind: 'dispatch',
      key: `dispatch ${name} ${earlier_attempts} ${attempts.length}`,
      input: { ...exported, target: name, attempt: attempts.length - earlier_attempts + 1 },
      not_before: next_attempt_at,
    }));
}

const dueWork = ({ due_at, overdue, accepted_at, current_stage }: Session): Work[] =>
  due_at === null || overdue || accepted_at || current_stage === 'exported'
    ? []
    : [{ kind: 'due', key: 'due', at: due_at }];

const bytesOf = ({ files }: Session) => totalBytes(files);

const subjectOf = ({ id, contract: { name, version } }: Session) => ({ session: id, contract: { name, version } });

/** The session after a piece of work that `workOf` asked for has ended. */
export function afterWork(session: Session, done: WorkResult, at: string, signOff = signIfUnattended): Session {
  if (done.kind === 'notified') return { ...session, outbox: session.outbox.filter(({ key }) => key !== done.key) };
  return changed(session, at, (draft) => {
    switch (done.kind) {
      case 'planned':
        return followPlan(draft, done.stale, at);
      case 'extracted':
        return recordExtraction(draft, done.manifest, done.usage);
      case 'stage-ended':
        recordStage(draft, done.result, at);
        return signOff(draft, at);
      case 'stage-faulted':
        return recordFault(draft, done.message, at);
      case 'packaged':
        recordPackage(draft, done.result);
        draft.compared_with = done.result.compared_with ?? draft.compared_with;
        if (done.result.basis !== undefined) draft.overdue = false;
        return done.result.dispatched && recordDispatched(draft, done.result.dispatched, at);
      case 'outdated':
        takeBackExport(draft, done.reason, at);
        return startRun(draft, { action: 'run', actor: AUTO_ACTOR }, at);
      case 'package-failed':
        return failExport(draft, done.problem, at);
      case 'attempted':
        return recordAttempt(draft, done.target, done.result, at);
      case 'sealed':
        return recordDispatched(draft, done.manifest, at);
      case 'overdue':
        draft.overdue = true;
    }
  });
}

/** Below this size a whole run is over before anyone could watch its stages. */
const WATCHED_BYTES = 2 ** 20;

/** Whether the session after a result is worth writing down. Any other can soon be made again from the one before. */
export function isMilestone(session: Session, done: WorkResult): boolean {
  if (done.kind === 'notified') return false;
  if (done.kind === 'attempted' || done.kind === 'extracted' || done.kind === 'overdue') return true;
  const run = activeRun(session);
  if (run) return run.going.step === 'extract' || bytesOf(session) > WATCHED_BYTES;
  // The end of a run is one, even where `signoff: auto` has already started the export. So is the package of an
  // amendment, since the store is where its original learns that it must not be sent any more.
  return done.kind !== 'packaged' || session.supersedes !== null;
}
