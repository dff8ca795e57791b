import { expect, it } from 'vitest';
import { createToken, listTokens, openIdentity, openKeys, revokeToken } from '../../../adapters/identity/index.ts';
import { openStore } from '../../../adapters/store/index.ts';
import { scratch } from '../../support/scratch.ts';

async function setUp() {
  const store = await openStore({ kind: 'folder', path: scratch() });
  return { store, identity: openIdentity(store, openKeys(store), {}) };
}

it('gives the actor, roles and contracts of a token that is kept only as a hash', async () => {
  const { store, identity } = await setUp();
  const grant = { actor: 'supplier-a', roles: ['supplier'], contracts: ['orders'] };
  const { token, record } = await createToken(store, grant);
  expect(await identity.authenticate(token)).toEqual({ ...grant, via: 'token' });
  expect(String(await store.read(`tokens/${record.id}.json`))).not.toContain(token.split('_')[2]);
  expect(await listTokens(store)).toEqual([record]);
});

it('refuses a token that is wrong, expired or revoked', async () => {
  const { store, identity } = await setUp();
  const { token, record } = await createToken(store, { actor: 'admin', roles: ['admin'] });
  for (const wrong of [
    '',
    'wb_',
    token.slice(0, -1),
    `${token}_x`,
    `wb_${record.id}`,
    'wb_../store_x',
    'a.b.c',
    'wbs.e30.x',
  ]) {
    await expect(identity.authenticate(wrong)).rejects.toMatchObject({ code: 'auth.invalid' });
  }
  const old = await createToken(store, { actor: 'admin', roles: ['admin'], expiresAt: new Date(Date.now() - 1) });
  await expect(identity.authenticate(old.token)).rejects.toMatchObject({ code: 'auth.expired' });
  await identity.authenticate(token);
  await revokeToken(store, record.id);
  await expect(identity.authenticate(token)).rejects.toThrow('revoked');
});

it('names a token whose record is damaged', async () => {
  const { store } = await setUp();
  await store.write('tokens/0123456789ab.json', Buffer.from('{"id'));
  await expect(listTokens(store)).rejects.toThrow('tokens/0123456789ab.json in the store is damaged');
});

it.each([
  [{ actor: 'a', roles: ['supplier'] }, 'must name the contracts'],
  [{ actor: 'a', roles: ['steward'], contracts: [] }, 'names no contract'],
  [{ actor: 'a', roles: [] }, 'needs a role'],
  [{ actor: 'a\nb', roles: ['admin'] }, 'one line'],
])('makes no token for %j', async (grant, message) => {
  await expect(createToken((await setUp()).store, grant)).rejects.toThrow(message);
});
