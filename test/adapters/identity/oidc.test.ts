import { generateKeyPair, UnsecuredJWT } from 'jose';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { openIdentity, openKeys } from '../../../adapters/identity/index.ts';
import { openStore } from '../../../adapters/store/index.ts';
import { startProvider } from '../../support/oidc-provider.ts';
import { scratch } from '../../support/scratch.ts';

const setting = {
  redirectUrl: 'http://127.0.0.1/auth/callback',
  accounts: {
    approver: { email: 'approver@example.org', roles: ['approver', 'other-app'] },
    visitor: { email: 'visitor@example.org' },
    waybill: { roles: ['supplier'], contracts: ['orders'] },
  },
};

let provider;
let store;
beforeAll(async () => {
  provider = await startProvider(setting);
  store = await openStore({ kind: 'folder', path: scratch() });
});
afterAll(() => provider.close());
afterEach(() => vi.useRealTimers());

const identity = (more = {}) => openIdentity(store, openKeys(store), { oidc: { ...provider.config, ...more } });

describe('bearer tokens', () => {
  it("takes the provider's own, for this audience only", async () => {
    const ours = identity({ audience: 'urn:waybill' });
    expect(await ours.authenticate(await provider.machineToken('urn:waybill'))).toEqual({
      actor: 'waybill',
      roles: ['supplier'],
      contracts: ['orders'],
      via: 'oidc',
    });
    await expect(ours.authenticate(await provider.machineToken('urn:other'))).rejects.toThrow('"aud"');
  });

  it('refuses one that is expired, endless, foreign or unsigned', async () => {
    const roles = ['admin'];
    const refused = (token) =>
      identity()
        .authenticate(token)
        .catch((error) => error.code);
    expect(await refused(await provider.bearer({ roles, exp: 1 }))).toBe('auth.expired');
    for (const token of [
      await provider.bearer({ roles, exp: undefined }),
      await provider.bearer({ roles, iss: 'https://other.example' }),
      await provider.bearer({ roles }, (await generateKeyPair('RS256')).privateKey),
      new UnsecuredJWT({ roles, iss: provider.config.issuer, aud: 'waybill', sub: 'x', exp: 9e9 }).encode(),
      'opaque',
    ]) {
      expect(await refused(token)).toBe('auth.invalid');
    }
  });

  it.each([
    [{ roles: 'supplier' }, {}, { roles: ['supplier'], contracts: [] }],
    [{ roles: ['admin'], email: 'a@example.org', email_verified: false }, {}, { actor: 'someone' }],
    [{ roles: ['admin'], email: '' }, {}, { actor: 'someone' }],
    [{ realm: { roles: ['steward'] } }, { rolesClaim: 'realm.roles' }, { roles: ['steward'], contracts: undefined }],
    [{ 'https://a.example/roles': ['admin'] }, { rolesClaim: 'https://a.example/roles' }, { roles: ['admin'] }],
    [{ roles: ['admin', 'constructor', 'Data Team'] }, { roleMap: { 'Data Team': 'steward' } }, { roles: ['steward'] }],
    [{ roles: 'former admin' }, {}, { code: 'auth.no-role' }],
  ])('reads the claims %j under %j', async (claims, settings, expected) => {
    const outcome = identity(settings).authenticate(await provider.bearer(claims));
    expect(await outcome.catch((error) => error)).toMatchObject(expected);
  });

  it('takes a provider that is down for a fault, not for a bad token', async () => {
    const gone = await startProvider(setting);
    const token = await gone.bearer({ roles: ['admin'] });
    await gone.close();
    await expect(identity(gone.config).authenticate(token)).rejects.toThrow(/provider .* cannot be used/);
  });
});

describe('sign-in', () => {
  async function logIn(login, returnTo = '/') {
    const { url, pending } = await identity().signIn.begin(returnTo);
    return { query: (await provider.logIn(url, login)).searchParams, pending };
  }

  it('begins on one API, ends on another, and lasts a working day', async () => {
    const { query, pending } = await logIn('approver', '/sessions/s-1?tab=findings');
    const { credential, returnTo } = await identity().signIn.finish(query, pending);
    expect(returnTo).toBe('/sessions/s-1?tab=findings');
    expect(await identity().authenticate(credential)).toEqual({
      actor: 'approver@example.org',
      roles: ['approver'],
      via: 'oidc',
    });

    const [prefix, body, ...mark] = credential.split('.');
    const raised = Buffer.from(Buffer.from(body, 'base64url').toString().replace('"approver"', '"admin"'));
    for (const forged of [[prefix, raised.toString('base64url'), ...mark].join('.'), pending]) {
      await expect(identity().authenticate(forged)).rejects.toMatchObject({ code: 'auth.invalid' });
    }
    await expect(identity().signIn.finish(query, pending)).rejects.toThrow('invalid_grant');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 9 * 3600_000 });
    await expect(identity().authenticate(credential)).rejects.toMatchObject({ code: 'auth.expired' });
  });

  it("refuses another browser's callback, and a person with no role", async () => {
    const [one, other] = [await logIn('approver'), await logIn('visitor')];
    await expect(identity().signIn.finish(one.query, other.pending)).rejects.toMatchObject({ code: 'auth.invalid' });
    await expect(identity().signIn.finish(other.query, other.pending)).rejects.toMatchObject({ code: 'auth.no-role' });
  });

  it.each(['//other.example', '/\\other.example', '/\t/other.example', 'https://other.example'])(
    'does not return to %j',
    async (address) => {
      const { query, pending } = await logIn('approver', address);
      expect((await identity().signIn.finish(query, pending)).returnTo).toBe('/');
    },
  );
});
