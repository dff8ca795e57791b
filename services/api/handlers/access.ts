import { NotAuthenticated } from '../../../adapters/identity/index.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { type Route, routes, type Status } from '../../../protocol/index.ts';
import { type Caller, callerOf, isStaff, LOCAL_CALLER, mayCall } from '../caller.ts';
import type { Api, Handlers } from '../context.ts';
import { PENDING_COOKIE, readCookie, SIGN_IN_COOKIE, setCookie } from '../cookies.ts';
import { found, problemOf } from '../problem.ts';

const TOKEN_SIGN_IN_SECONDS = 12 * 60 * 60;
const PENDING_SECONDS = 10 * 60;

async function statusOf({ identity, sessions, config }: Api, caller?: Caller): Promise<Status> {
  const operations = Object.entries<Route>(routes).filter(([, route]) => caller && mayCall(caller, route));
  const user = caller && {
    actor: caller.actor ?? null,
    roles: caller.roles,
    contracts: caller.contracts ?? null,
    operations: operations.map(([operation]) => operation),
  };
  return {
    version: manifest.version,
    sign_in: identity?.signIn ? ['token', 'oidc'] : identity ? ['token'] : [],
    user: user ?? null,
    // The console must be able to say who is signed in while Temporal is away.
    worker_polling: caller ? await sessions.isWorkerPolling().catch(() => false) : null,
    temporal_url: (caller && isStaff(caller) && config.temporalUiUrl) || null,
  };
}

function unlessRefused(error: unknown): undefined {
  if (problemOf(error).status >= 500) throw error;
}

const oidcOf = (api: Api) => found(api.identity?.signIn, 'OIDC sign-in on this server');

export const accessHandlers = {
  getStatus: async ({ api, request }) => statusOf(api, await callerOf(request, api.identity).catch(unlessRefused)),

  async signIn({ api, input, response }) {
    const token = input.token.trim();
    const caller = await found(api.identity, 'sign-in on this server').authenticate(token);
    setCookie(api, response, SIGN_IN_COOKIE, token, TOKEN_SIGN_IN_SECONDS);
    return statusOf(api, caller);
  },

  async signOut({ api, response }) {
    setCookie(api, response, SIGN_IN_COOKIE, '', 0);
    return statusOf(api, api.identity ? undefined : LOCAL_CALLER);
  },

  async beginOidc({ api, input, response }) {
    const { url, pending } = await oidcOf(api).begin(input.return_to);
    setCookie(api, response, PENDING_COOKIE, pending, PENDING_SECONDS);
    return url;
  },

  async finishOidc({ api, request, response }) {
    const { searchParams } = new URL(request.originalUrl, 'http://waybill');
    setCookie(api, response, PENDING_COOKIE, '', 0);
    try {
      const signedIn = await oidcOf(api).finish(searchParams, readCookie(request, PENDING_COOKIE) ?? '');
      setCookie(api, response, SIGN_IN_COOKIE, signedIn.credential, signedIn.maxAgeSeconds);
      return signedIn.returnTo;
    } catch (error) {
      if (!(error instanceof NotAuthenticated)) throw error;
      return `/?${new URLSearchParams({ sign_in_error: error.message })}`;
    }
  },

  signingKey: async ({ api }) => ({ name: 'signing-key.pem', content: [await api.keys.publicKey()] }),
} satisfies Partial<Handlers>;
