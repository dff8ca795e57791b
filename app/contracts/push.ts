// A push becomes the newest version only if it builds on the one that is, so that it undoes nothing unseen.

import { totalBytes } from '../../domain/files/files.ts';
import { counted } from '../../domain/words.ts';
import type { ContractProblem } from '../../engines/contract/load/index.ts';
import type { ContractOutline } from '../../engines/contract/model/index.ts';
import { type ContractEntry, contractVersions, pushContract } from '../../storage/contracts.ts';
import { exclusively } from '../../storage/database/index.ts';
import { type PushCheck, pushCollisions } from '../across/index.ts';
import type { SessionDependencies } from '../sessions/dependencies.ts';

type Dependencies = Pick<SessionDependencies, 'store' | 'db' | 'pool'>;

/** A file that came in a request, and where the pool can read it. */
export interface SentFile {
  name: string;
  path: string;
  bytes: number;
}

export interface Draft {
  contract: ContractOutline;
  /** `contract.yaml` and the files that it names. */
  sent: SentFile[];
  warnings: ContractProblem[];
}

export interface PushTerms {
  /** The version that the draft started from. */
  base?: string;
  only_new?: boolean;
  force?: boolean;
}

interface Refusal {
  code: string;
  reason: string;
}

const PUSHES_TOLD = 5;
const COLLISIONS_TOLD = 50;

export const weightOf = (files: SentFile[]) => ({ bytes: totalBytes(files) });

/** Checks a contract whole, and throws its mistakes. Of two files with one name, the later counts. */
export async function loadDraft({ pool }: Pick<Dependencies, 'pool'>, given: SentFile[]): Promise<Draft> {
  const { contract, names, warnings } = await pool.run('loadDraft', given, weightOf(given));
  const byName = new Map(given.map((file) => [file.name, file]));
  return { contract, warnings, sent: names.map((name) => byName.get(name)!) };
}

export function pushDraft(dependencies: Dependencies, draft: Draft, terms: PushTerms, actor: string) {
  const { store, db, pool } = dependencies;
  let check: PushCheck | undefined;
  async function refusalFor(newest: ContractEntry): Promise<Refusal | undefined> {
    if (terms.only_new) {
      const reason = `This is not the newest version of ${newest.name}, which is number ${newest.number}.`;
      return { code: 'contract-differs', reason };
    }
    const isCurrent = terms.force || terms.base === newest.version;
    const stale = isCurrent ? undefined : await staleness(dependencies, draft, newest, terms.base, actor);
    if (stale) return stale;
    check = await pushCollisions({ store, db, runJob: pool.run }, newest, draft.contract);
    return collisionRefusal(draft, check);
  }
  // A delivery that is accepted after the write is held to the new version's keys, and one before it must have been seen.
  const guarded = (write: () => Promise<boolean>) => {
    const stillHolds = check?.stillHolds;
    return stillHolds ? exclusively(db, async (transaction) => (await stillHolds(transaction)) && write()) : write();
  };
  const version = { contract: draft.contract, files: new Map(draft.sent.map(({ name, path }) => [name, path])) };
  return pushContract(store, version, { actor, at: new Date().toISOString() }, refusalFor, guarded);
}

function collisionRefusal({ contract }: Draft, { collisions: found }: PushCheck): Refusal | undefined {
  if (found.length === 0) return undefined;
  const lines = [
    `Under this version, deliveries of ${contract.name} would collide. Settle these, and push it again.`,
    ...found.slice(0, COLLISIONS_TOLD).map(({ message }) => message),
    ...(found.length > COLLISIONS_TOLD ? [`… and ${counted(found.length - COLLISIONS_TOLD, 'other')}`] : []),
  ];
  return { code: 'collisions', reason: lines.join('\n') };
}

async function staleness(
  { store, pool }: Dependencies,
  { sent }: Draft,
  { name, number }: ContractEntry,
  base: string | undefined,
  actor: string,
): Promise<Refusal | undefined> {
  const history = (await contractVersions(store, name)).filter((entry) => entry.number <= number);
  if (base === undefined && history.length === 1) return undefined;
  const weight = weightOf(sent);
  const start =
    base === undefined
      ? await pool.run('likelyBase', { history, files: sent, actor }, weight)
      : history.findIndex(({ version }) => version === base);
  if (start === 0) return undefined;

  const remedy = `Bring your changes into version ${number}, and push that.`;
  if (start < 0) return { code: 'stale-base', reason: `This draft started from no version of ${name}. ${remedy}` };
  const told = history.slice(0, Math.min(start, PUSHES_TOLD) + 1);
  const changes = await pool.run('versionChanges', { history: told }, weight);
  const pushes = changes.map((what, index) => {
    const { number, actor, pushed_at } = told[index]!;
    return `Version ${number}, by ${actor} at ${pushed_at.slice(0, 16).replace('T', ' ')} UTC: ${what}.`;
  });
  const began = base === undefined ? 'does not say where it started, and seems to come from' : 'started from';
  const lines = [
    `This draft of ${name} ${began} version ${history[start]!.number}, so pushing it would undo later changes.`,
    ...pushes,
    ...(start > PUSHES_TOLD ? [`Before these came ${counted(start - PUSHES_TOLD, 'other version')}.`] : []),
    remedy,
  ];
  return { code: 'stale-base', reason: lines.join('\n') };
}
