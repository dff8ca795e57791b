import { newestRun, type Run, type Session } from '../session/session.ts';

/** The numbers of the runs that were confirmed, even if the sign-off was voided later. */
function confirmedRuns({ audit, runs }: Session): Set<number> {
  const confirmed = new Set<number>();
  const announced = new Set<number>();
  let latest = 0;
  for (const { action, accepted, run } of audit) {
    latest = run ?? latest;
    announced.add(latest);
    if (accepted && action === 'confirm') confirmed.add(latest);
  }
  // A run that began by itself, after an export was taken back, has no entry by which to tell, so it counts too.
  for (const { number } of runs) if (!announced.has(number)) confirmed.add(number);
  return confirmed;
}

/** The runs whose package a later run replaced before anyone had signed it, the latest first. */
export function supersededRuns(session: Session): Run[] {
  const [newest = 0, confirmed] = [newestRun(session.runs), confirmedRuns(session)];
  return session.runs.filter(({ number, manifest }) => manifest && number < newest && !confirmed.has(number)).reverse();
}
