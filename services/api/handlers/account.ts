// The account is delivered content, so it is read from the package and is no part of the stored session.
import { isDeepStrictEqual } from 'node:util';
import { proposalsFor } from '../../../app/profiles/proposals.ts';
import { hasCode } from '../../../domain/errors.ts';
import type { BlobRef } from '../../../domain/files/files.ts';
import type { Account } from '../../../domain/run/account.ts';
import { type AccountView, accountChanges } from '../../../domain/run/account-changes.ts';
import type { Session } from '../../../domain/session/session.ts';
import type { SessionView } from '../../../domain/session/view.ts';
import { LoadingCache } from '../../../domain/sized-cache.ts';
import { accountAt, accountIn } from '../../../engines/output/browse/index.ts';
import type { SessionJson } from '../../../protocol/index.ts';
import { sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import { loadSession } from '../../../storage/sessions/index.ts';
import { isStaff, sessionFor } from '../caller.ts';
import type { Api, Call, CallOf } from '../context.ts';
import { packageOf } from './package.ts';

/** Every answer about a session holds its account, and a manifest's hash always means the same one. */
const accounts = new LoadingCache<Account | null>(8 * 2 ** 20);

/** A damaged package must not hide its session, from which a new run mends it. */
async function accountOf({ store }: Api, session: string, manifest: BlobRef | null): Promise<Account | null> {
  if (!manifest) return null;
  const read = async () => {
    const value = await accountAt(sessionArtifacts(store, session), manifest);
    return { value, bytes: JSON.stringify(value).length };
  };
  return accounts.get(`${session} ${manifest.sha256}`, read).catch((error) => {
    if (!hasCode(error, 'package.damaged')) throw error;
    return null;
  });
}

/** A session as this caller gets it. It has an account for as long as it has a digest. */
export async function sessionJson(
  { api, caller }: Pick<Call, 'api' | 'caller'>,
  view: SessionView,
): Promise<SessionJson> {
  const account = await accountOf(api, view.id, view.digest === null ? null : view.manifest);
  return { ...sessionFor(caller, view), account, ...(await proposalsFor(api, view, isStaff(caller))) };
}

export async function getAccount(call: CallOf<'getAccount'>): Promise<AccountView> {
  const { session, run, artifactStore, manifest } = await packageOf(call);
  const account = await accountIn(artifactStore, manifest);
  const earlier = account && ((await amended(call.api, session)) ?? (await previous(call.api, session, run!, account)));
  if (!earlier) return { run, account, since: null, changes: [] };
  return { run, account, since: earlier.since, changes: accountChanges(earlier.account, account) };
}

async function amended(api: Api, { supersedes }: Pick<Session, 'supersedes'>) {
  const original = supersedes && (await loadSession(api.store, supersedes.session));
  const account = original && (await accountOf(api, original.id, original.manifest));
  return account ? { since: { session: original.id }, account } : undefined;
}

/** Runs that gave this very account are passed over, so that running again hides no change. */
async function previous(api: Api, { id, runs }: Pick<Session, 'id' | 'runs'>, number: number, own: Account) {
  let found: { since: { run: number }; account: Account } | undefined;
  for (const run of runs.filter((each) => each.number < number).reverse()) {
    const account = await accountOf(api, id, run.manifest);
    if (!account) continue;
    found = { since: { run: run.number }, account };
    if (!isDeepStrictEqual(account, own)) break;
  }
  return found;
}
