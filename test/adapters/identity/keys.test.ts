import { generateKeyPairSync } from 'node:crypto';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openKeys, retireKeys, rotateKeys } from '../../../adapters/identity/index.ts';
import { openStore } from '../../../adapters/store/index.ts';
import { scratch } from '../../support/scratch.ts';

const newStore = () => openStore({ kind: 'folder', path: scratch() });
const payload = { id: 'c1', actor: 'approver', files: [{ name: 'a', bytes: 1 }] };

it('attests one command of one session, for any process of the installation', async () => {
  const store = await newStore();
  const attestation = await openKeys(store).attest('s1', 'approve', payload);
  const { checkAttestation: check, isMarked } = openKeys(store);
  const reordered = { files: [{ bytes: 1, name: 'a' }], comment: undefined, actor: 'approver', id: 'c1' };
  expect(await check('s1', 'approve', reordered, attestation)).toBe(true);
  expect(await check('s2', 'approve', payload, attestation)).toBe(false);
  expect(await check('s1', 'export', payload, attestation)).toBe(false);
  expect(await check('s1', 'approve', { ...payload, actor: 'admin' }, attestation)).toBe(false);
  expect(await isMarked('sign-in', ['s1', 'approve', payload], attestation)).toBe(false);
  expect(await openKeys(await newStore()).checkAttestation('s1', 'approve', payload, attestation)).toBe(false);
  for (const junk of [undefined, null, 1, {}, '', '000001.', `999999${attestation.slice(6)}`]) {
    expect(await check('s1', 'approve', payload, junk)).toBe(false);
  }
});

it('accepts both keys after a rotation, and only the new one after retirement', async () => {
  const store = await newStore();
  const worker = openKeys(store);
  const before = await worker.attest('s1', 'approve', payload);
  await rotateKeys(store);
  const after = await openKeys(store).attest('s1', 'approve', payload);
  const accepted = (keys) =>
    Promise.all([before, after].map((each) => keys.checkAttestation('s1', 'approve', payload, each)));
  expect(await accepted(worker)).toEqual([true, true]);
  await retireKeys(store);
  expect(await accepted(openKeys(store))).toEqual([false, true]);
});

it('agrees on one signing key when processes start together', async () => {
  const store = await newStore();
  expect(new Set(await Promise.all([1, 2, 3].map(() => openKeys(store).publicKey()))).size).toBe(1);
});

it("signs with the operator's key, which must be Ed25519", async () => {
  const store = await newStore();
  const ours = generateKeyPairSync('ed25519');
  const pem = ({ privateKey }) => privateKey.export({ type: 'pkcs8', format: 'pem' });
  const folder = scratch({ ours: pem(ours), other: pem(generateKeyPairSync('ec', { namedCurve: 'P-256' })) });
  const publicKey = (name) => openKeys(store, { signingKeyFile: join(folder, name) }).publicKey();
  expect(await publicKey('ours')).toBe(ours.publicKey.export({ type: 'spki', format: 'pem' }));
  await expect(publicKey('other')).rejects.toThrow('not an Ed25519 key');
  await expect(publicKey('none')).rejects.toThrow('cannot be read');
});

it('names a stored signing key that is damaged, and does not replace it', async () => {
  const store = await newStore();
  await store.write('keys/signing.pem', Buffer.from('-----BEGIN PRI'));
  await expect(openKeys(store).signingKey()).rejects.toThrow('keys/signing.pem in the store is damaged');
  expect(String(await store.read('keys/signing.pem'))).toBe('-----BEGIN PRI');
});
