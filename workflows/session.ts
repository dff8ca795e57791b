// One delivery. Commands and the results of work are taken one at a time; `domain` says what each does to the session
// and what work the session then needs.
import { condition, continueAsNew, log, workflowInfo } from '@temporalio/workflow';
import { decide } from '../domain/decide.ts';
import { activeRun, isBusy, type Session } from '../domain/session.ts';
import { afterWork, workOf } from '../domain/work.ts';
import { local } from './activities.ts';
import { answerQueries, receiveSignals, type Signal } from './messages.ts';
import { recorder } from './recorder.ts';
import { type Ended, supervisor } from './supervisor.ts';

/** It takes no input: whether it is new, continued or recovered, a session is read from the store. */
export async function session(): Promise<Pick<Session, 'closed' | 'digest'>> {
  const inbox: (Signal | Ended)[] = [];
  let current: Session | undefined;
  receiveSignals((signal) => inbox.push(signal));
  answerQueries(() => current);

  current = await local.loadSession(workflowInfo().workflowId);
  const records = recorder(current);
  const work = supervisor((ended) => inbox.push(ended));

  for (;;) {
    work.keepTo(workOf(current));
    if (inbox.length === 0 && (current.closed || isHistoryLong(current))) {
      current = await records.write(current);
      // An acknowledged signal must be answered, and one may have come during the write.
      if (inbox.length === 0) break;
    }
    await condition(() => inbox.length > 0);
    const event = takeNext(inbox);
    if ('result' in event && !work.wants(event.key)) continue;

    const next: Session = 'result' in event ? afterWork(current, event.result, now()) : await answer(current, event);
    // Queries see a command's effect only once it is in the store.
    current = isMilestone(current, next, event) || records.isDue() ? await records.write(next) : next;
  }
  return current.closed ? { closed: current.closed, digest: current.digest } : continueAsNew();
}

/**
 * Someone who saw a run end in the store may sign at once, and after a crash their signal can be delivered ahead of
 * the result that they saw. So results go first, unless a command is meant to interrupt the work.
 */
function takeNext(inbox: (Signal | Ended)[]): Signal | Ended {
  const interrupts = inbox.some((event) => 'command' in event && ['cancel', 'withdraw'].includes(event.command.action));
  const result = interrupts ? -1 : inbox.findIndex((event) => 'result' in event);
  return inbox.splice(Math.max(result, 0), 1)[0]!;
}

async function answer(session: Session, { command, attestation }: Signal): Promise<Session> {
  const { id, supplier, contract, files, runs, supersedes } = session;
  const isFirstDelivery = runs.length === 0 && !supersedes;
  const facts =
    'problem' in command
      ? ({ via: 'direct' } as const)
      : await local.gatherFacts({
          id,
          supplier,
          contract,
          command,
          attestation,
          files: isFirstDelivery ? files : undefined,
        });
  const next = decide(session, command, { ...facts, at: now() });
  if (next !== session) {
    const { action, actor, accepted, code } = next.audit.at(-1)!;
    log.info(accepted ? 'Command accepted' : 'Command refused', { action, actor, code });
  }
  return next;
}

/** What lies between milestones can be made again from the last one, so it need not be written at once. */
function isMilestone(before: Session, after: Session, event: Signal | Ended): boolean {
  if (after.revision === before.revision) return false;
  return 'command' in event || !isBusy(after) || after.outbox.at(-1)?.key !== before.outbox.at(-1)?.key;
}

/** Continuing restarts the work in hand, so a run may finish first, short of Temporal's own limits. */
function isHistoryLong(session: Session): boolean {
  const { continueAsNewSuggested, historyLength, historySize } = workflowInfo();
  return continueAsNewSuggested && (!activeRun(session) || historyLength > 8000 || historySize > 25_000_000);
}

const now = () => new Date().toISOString();
