// A session as people and scripts see it: what is stored, and what follows from that.
import { ACTIONS, type Action, type Actor, type Refusal } from '../command/command.ts';
import { refusalFor } from '../command/guards.ts';
import { failingTargets } from '../export/report.ts';
import type { DeliveredFile, Unplaced } from '../files/files.ts';
import { placeFiles } from '../files/placement.ts';
import type { ContractRef, TokenUse } from '../run/stage-work.ts';
import { type Health, healthOf, type NextAction, nextActionOf, type Queue, queueOf } from './health.ts';
import { type Cause, isBusy, type Session } from './session.ts';
import { acceptedAt, type Flag } from './slot.ts';
import { type Outcome, STAGES, type Stage } from './stages.ts';

interface Derived {
  health: Health;
  next_action: NextAction | null;
  queue: Queue | null;
  /** A run or an export is going, and needs nobody. */
  busy: boolean;
  /** A target has failed for good, or keeps failing, and has not been given up. */
  dispatch_failed: boolean;
  error_count: number;
  warning_count: number;
}

export interface FileView extends DeliveredFile {
  /** The sources that it feeds, each once. A workbook can feed several, and an envelope none. */
  sources: string[];
  /** The contract says that it needs no source. */
  ignored?: true;
  unplaced?: Omit<Unplaced, 'file'>;
}

export type Allowance = { allowed: true } | ({ allowed: false } & Refusal);

export interface SessionView extends Omit<Session, 'files'>, Derived {
  files: FileView[];
  /** The required sources that have no file. */
  missing_sources: string[];
  actions: Record<Action, Allowance>;
  /** Summed over all runs. */
  usage: TokenUse;
  /** They follow from other deliveries, so only the API gives them. */
  flags?: Flag[];
}

/** A line of the list of sessions. */
export interface SessionRow
  extends Derived,
    Pick<Session, 'id' | 'supplier' | 'created_at' | 'updated_at' | 'current_stage' | 'closed' | 'due_at' | 'overdue'> {
  contract: ContractRef;
  stages: Record<Stage, Outcome>;
  /** Why it is blocked. A rejection is the rule `rejected`. */
  causes: Cause[];
  /** The id of the session that this one amends. */
  supersedes: string | null;
  amended_by: string | null;
  period: string | null;
  accepted_at: string | null;
  retracted: boolean;
}

/** Given an actor, `actions` are those of that person. */
export function viewOf(session: Session, viewer?: Actor): SessionView {
  const { sources, ignore } = session.contract;
  const { placements, unplaced, ignored, absent } = placeFiles(session.files, sources, ignore);
  const files = new Map(session.files.map((file): [DeliveredFile, FileView] => [file, { ...file, sources: [] }]));
  for (const { file, source } of placements) {
    const fed = files.get(file)!.sources;
    if (!fed.includes(source)) fed.push(source);
  }
  for (const { file, ...why } of unplaced) files.get(file)!.unplaced = why;
  for (const file of ignored) files.get(file)!.ignored = true;
  const allowance = (action: Action): Allowance => {
    const refused = refusalFor(session, action, viewer);
    return refused ? { allowed: false, ...refused } : { allowed: true };
  };
  const total = (kind: keyof TokenUse) => session.runs.reduce((sum, run) => sum + run.usage[kind], 0);
  return {
    ...session,
    ...derive(session),
    period: session.period ?? null,
    accepted_at: acceptedAt(session),
    retraction: session.retraction ?? null,
    files: [...files.values()],
    missing_sources: absent.filter(({ required }) => required).map(({ name }) => name),
    actions: Object.fromEntries(ACTIONS.map((action) => [action, allowance(action)])) as SessionView['actions'],
    usage: { calls: total('calls'), input_tokens: total('input_tokens'), output_tokens: total('output_tokens') },
  };
}

/** The stored part of a view. */
export function sessionOf(view: SessionView): Session {
  const { health, next_action, queue, busy, dispatch_failed, error_count, warning_count, ...undecorated } = view;
  const { missing_sources, actions, usage, flags, ...rest } = undecorated;
  return { ...rest, files: view.files.map(({ sources, unplaced, ignored, ...file }) => file) };
}

export function rowOf(session: Session): SessionRow {
  const { id, contract, supplier, created_at, updated_at, current_stage, closed, due_at, overdue } = session;
  const outcomes = STAGES.map((stage) => [stage, session.stages[stage].outcome]);
  return {
    ...{ id, supplier, created_at, updated_at, current_stage, closed, due_at, overdue },
    ...derive(session),
    contract: { name: contract.name, version: contract.version },
    stages: Object.fromEntries(outcomes),
    causes: causesOf(session),
    supersedes: session.supersedes?.session ?? null,
    amended_by: session.amended_by,
    period: session.period ?? null,
    accepted_at: acceptedAt(session),
    retracted: !!session.retraction,
  };
}

function causesOf(session: Session): Cause[] {
  if (healthOf(session) !== 'blocked') return [];
  if (session.stages.exported.outcome === 'errors') return [{ rule: 'export', count: 1 }];
  return session.rejection ? [{ rule: 'rejected', count: 1 }, ...session.causes] : session.causes;
}

function derive(session: Session): Derived {
  const records = STAGES.map((stage) => session.stages[stage]);
  // Errors after the first failed stage are left over from an earlier run, and are not among the findings.
  const failed = records.findIndex(({ error_count }) => error_count > 0);
  const counted = failed < 0 ? records : records.slice(0, failed + 1);
  return {
    health: healthOf(session),
    next_action: nextActionOf(session),
    queue: queueOf(session),
    busy: isBusy(session),
    dispatch_failed: failingTargets(session).length > 0,
    error_count: counted.reduce((sum, record) => sum + record.error_count, 0),
    warning_count: counted.reduce((sum, record) => sum + record.warning_count, 0),
  };
}
