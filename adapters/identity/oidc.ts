import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import * as client from 'openid-client';
import { type ClaimSettings, principalOfClaims } from './claims.ts';
import type { Keys } from './keys.ts';
import { NotAuthenticated, type Principal } from './principal.ts';
import { seal, unseal } from './sealed.ts';

export interface OidcConfig extends ClaimSettings {
  issuer: string;
  /** What bearer tokens must be issued for. By default the client's id. */
  audience?: string;
  clientId?: string;
  clientSecret?: string;
  /** The absolute address of the API's callback. The console's sign-in needs this and `clientId`. */
  redirectUrl?: string;
  scope?: string;
}

interface Pending {
  verifier: string;
  state: string;
  nonce: string;
  returnTo: string;
}

const PENDING_SECONDS = 10 * 60;
const SIGNED_IN_SECONDS = 8 * 60 * 60;

/** What jose throws when the provider's keys cannot be had. Its other errors are the token's fault. */
const PROVIDER_FAULTS = ['ERR_JOSE_GENERIC', 'ERR_JWKS_TIMEOUT', 'ERR_JWKS_INVALID'];

export function openOidc(config: OidcConfig, keys: Keys) {
  const audience = config.audience ?? config.clientId;
  if (!audience)
    throw new Error("OIDC needs a client id or an audience; without one, any application's token would do");
  let provider: ReturnType<typeof discover> | undefined;
  const known = () => {
    provider ??= discover(config, config.clientId ?? audience).catch((cause) => {
      provider = undefined;
      throw new Error(`The OIDC provider ${config.issuer} cannot be used (${cause.cause?.code ?? cause.message})`, {
        cause,
      });
    });
    return provider;
  };

  return {
    check: async () => void (await known()),

    async principalOfBearer(token: string): Promise<Principal> {
      const { issuer, keySet } = await known();
      const options = { issuer, audience, requiredClaims: ['exp', 'sub'], clockTolerance: 5 };
      const { payload } = await jwtVerify(token, keySet, options).catch((error) => {
        if (!(error instanceof errors.JOSEError) || PROVIDER_FAULTS.includes(error.code)) throw error;
        if (error instanceof errors.JWTExpired) throw new NotAuthenticated('auth.expired', 'This token has expired.');
        throw new NotAuthenticated('auth.invalid', `This token is not accepted: ${error.message}.`);
      });
      return principalOfClaims(payload, config);
    },

    async begin(returnTo: string): Promise<{ url: string; pending: string }> {
      const pending: Pending = {
        verifier: client.randomPKCECodeVerifier(),
        state: client.randomState(),
        nonce: client.randomNonce(),
        // `//host` and `/\host` would send the browser to another site.
        returnTo: /^\/(?![/\\])[!-~]{0,1000}$/.test(returnTo) ? returnTo : '/',
      };
      const url = client.buildAuthorizationUrl((await known()).settings, {
        redirect_uri: config.redirectUrl!,
        scope: config.scope ?? 'openid email profile',
        code_challenge: await client.calculatePKCECodeChallenge(pending.verifier),
        code_challenge_method: 'S256',
        state: pending.state,
        nonce: pending.nonce,
      });
      return { url: url.href, pending: await seal(keys, 'pending-sign-in', pending, PENDING_SECONDS) };
    },

    async finish(query: URLSearchParams, sealed: string) {
      const { verifier, state, nonce, returnTo } = await unseal<Pending>(keys, 'pending-sign-in', sealed);
      const { settings } = await known();
      const callback = new URL(`?${query}`, config.redirectUrl);
      const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce };
      const tokens = await client.authorizationCodeGrant(settings, callback, checks).catch((error) => {
        // fetch throws a TypeError when the provider cannot be reached, which is a fault and no refusal.
        if (error instanceof TypeError) throw error;
        const why = error.error ?? error.cause?.message ?? error.message;
        throw new NotAuthenticated('auth.invalid', `The sign-in did not succeed (${why}). Try again.`);
      });
      const claims = tokens.claims()!;
      // Many providers keep the e-mail address and groups out of the ID token.
      const more = settings.serverMetadata().userinfo_endpoint
        ? await client.fetchUserInfo(settings, tokens.access_token, claims.sub)
        : {};
      const principal = principalOfClaims({ ...more, ...claims }, config);
      const credential = await seal(keys, 'sign-in', principal, SIGNED_IN_SECONDS);
      return { credential, maxAgeSeconds: SIGNED_IN_SECONDS, returnTo };
    },
  };
}

async function discover(
  { issuer, clientSecret }: OidcConfig,
  clientId: string,
): Promise<{ settings: client.Configuration; issuer: string; keySet: JWTVerifyGetKey }> {
  const url = new URL(issuer);
  // Plain HTTP is safe only where it never leaves the machine.
  const isLocal = ['127.0.0.1', '[::1]', 'localhost'].includes(url.hostname);
  const authentication = clientSecret ? client.ClientSecretBasic(clientSecret) : client.None();
  const settings = await client.discovery(url, clientId, undefined, authentication, {
    execute: isLocal ? [client.allowInsecureRequests] : [],
    timeout: 10,
  });
  const metadata = settings.serverMetadata();
  return { settings, issuer: metadata.issuer, keySet: createRemoteJWKSet(new URL(metadata.jwks_uri!)) };
}
