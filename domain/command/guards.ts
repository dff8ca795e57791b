// When each action is open. Both the decision on a command and the list of allowed actions come from here.

import { failingTargets } from '../export/report.ts';
import { normalized } from '../normalize.ts';
import { healthOf } from '../session/health.ts';
import { activeRun, type Session, type Signoff } from '../session/session.ts';
import { isAccepted } from '../session/slot.ts';
import { isBefore, type Stage } from '../session/stages.ts';
import { type Action, type Actor, type Refusal, refusal } from './command.ts';

type Guard = (session: Session, by?: Actor) => Refusal | false;

const isOpen: Guard = ({ closed }) =>
  closed !== null &&
  refusal(
    'closed',
    closed === 'exported' ? 'An export is final. Amend it to change it.' : 'The delivery was withdrawn.',
  );

const isNotExported: Guard = ({ current_stage }) =>
  current_stage === 'exported' && refusal('closed', 'An export is final. Amend it to change it.');

const isNotExporting: Guard = ({ stages }) =>
  stages.exported.outcome === 'running' &&
  refusal(
    'export-in-progress',
    'The export is under way, until each target has accepted it, failed for good or been abandoned.',
  );

const isIdle: Guard = (session) =>
  activeRun(session) !== undefined && refusal('run-in-progress', 'A run is going. Wait for it to end, or cancel it.');

const isRunning: Guard = (session) => activeRun(session) === undefined && refusal('no-run', 'No run is going.');

const isNotFrozen: Guard = ({ current_stage }) =>
  isBefore('checked', current_stage) && refusal('frozen', 'The delivery is confirmed. Reopen it to change it.');

const hasFiles: Guard = ({ files }) => files.length === 0 && refusal('no-files', 'There are no files. Upload some.');

const isNotBlocked: Guard = (session) => {
  if (healthOf(session) !== 'blocked') return false;
  if (session.rejection) return refusal('blocked', 'The delivery was rejected. Change its files, or reopen it.');
  if (session.stages.exported.outcome === 'errors') return refusal('blocked', 'The export failed. Reopen and run.');
  return refusal('blocked', 'The delivery has errors. Fix them and run again.');
};

const standsAt =
  (stage: Stage): Guard =>
  ({ current_stage }) => {
    if (current_stage === stage) return false;
    const early = isBefore(current_stage, stage);
    return refusal('wrong-stage', early ? `It must be ${stage} first.` : `It is already ${current_stage}.`);
  };

const plainName = (actor: string) => normalized(actor, 'NFKC').trim().toLowerCase();

/** Names count too, since a sign-off made without sign-in, or by version 0.2.0, has no id. */
const isSignedBy = (signoff: Signoff, { actor, person, aliases = [] }: Actor) =>
  plainName(actor) === plainName(signoff.actor) ||
  (signoff.person === undefined
    ? aliases.map(plainName).includes(plainName(signoff.actor))
    : [person, ...aliases].includes(signoff.person));

const isAnotherPerson: Guard = ({ contract, signoffs }, by) =>
  contract.signoff === 'four-eyes' &&
  by !== undefined &&
  isSignedBy(signoffs.confirm!, by) &&
  refusal('four-eyes', `${signoffs.confirm!.actor} confirmed it, so the contract asks for someone else to approve.`);

const canBeRejected: Guard = ({ current_stage, rejection }) => {
  if (rejection) return refusal('already-rejected', 'It is already rejected.');
  return isBefore(current_stage, 'checked') && refusal('wrong-stage', 'It must be checked first.');
};

const canBeReopened: Guard = ({ signoffs, rejection }) =>
  !signoffs.confirm && !rejection && refusal('wrong-stage', 'It is neither confirmed nor rejected.');

const hasFailedTarget: Guard = (session) =>
  failingTargets(session).length === 0 &&
  (isNotExporting(session) || refusal('no-failed-target', 'No dispatch has failed.'));

const isNotSuperseded: Guard = ({ superseded_by }) =>
  superseded_by !== undefined &&
  refusal('superseded', `Delivery ${superseded_by} has been exported in its place, so it is not sent again.`);

const wasAccepted =
  (done: string): Guard =>
  (session) =>
    !isAccepted(session) && refusal('wrong-stage', `Only an exported delivery can be ${done}.`);

const isNotRetracted: Guard = ({ retraction }) =>
  !!retraction && refusal('retracted', 'The delivery has been retracted. Submit a new one in its place.');

const isNotAmended: Guard = ({ amended_by }) =>
  amended_by !== null && refusal('already-amended', `Delivery ${amended_by} already amends it.`);

const isNotReplaced: Guard = ({ superseded_by }) =>
  superseded_by !== undefined && refusal('superseded', `Delivery ${superseded_by} has taken its place in the dataset.`);

/** An open amendment would be left behind in the old slot. */
const canBePlaced: Guard = (session) =>
  isAccepted(session)
    ? isNotRetracted(session) || isNotReplaced(session) || isNotAmended(session)
    : isOpen(session) || isNotExporting(session);

const UNSENT = [isOpen, isNotExported, isNotExporting];
const EDITABLE = [...UNSENT, isNotFrozen, isIdle];
const SIGNABLE = [...UNSENT, isIdle, isNotBlocked];

const GUARDS: Record<Action, Guard[]> = {
  upload: EDITABLE,
  assign: [...EDITABLE, hasFiles],
  remove: [...EDITABLE, hasFiles],
  correct: [...EDITABLE, hasFiles],
  map: [...UNSENT, isNotFrozen, hasFiles],
  mend: [...UNSENT, isNotFrozen, hasFiles],
  run: [...EDITABLE, hasFiles],
  transform: [...EDITABLE, hasFiles],
  check: [...EDITABLE, hasFiles],
  cancel: [isOpen, isRunning],
  confirm: [...SIGNABLE, standsAt('checked')],
  approve: [...SIGNABLE, standsAt('confirmed'), isAnotherPerson],
  export: [...SIGNABLE, standsAt('approved')],
  reject: [...UNSENT, isIdle, canBeRejected],
  reopen: [...UNSENT, isIdle, canBeReopened],
  withdraw: UNSENT,
  redispatch: [isNotSuperseded, isOpen, hasFailedTarget],
  abandon: [isOpen, hasFailedTarget],
  place: [canBePlaced],
  amend: [wasAccepted('amended'), isNotAmended, isNotRetracted],
  retract: [wasAccepted('retracted'), isNotRetracted, isNotReplaced],
};

/** Why an action is closed now, if it is. Without an actor, it is open if it is open to someone. */
export function refusalFor(session: Session, action: Action, by?: Actor): Refusal | undefined {
  for (const guard of GUARDS[action]) {
    const refused = guard(session, by);
    if (refused) return refused;
  }
  return undefined;
}
