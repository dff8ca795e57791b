import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { sha256 } from '../../base/hash/index.ts';
import type { Artifact } from '../../pipeline/package/index.ts';

export const sumsText = (files: Artifact[]) => files.map((file) => `${file.sha256}  ${file.name}\n`).join('');

/** The hash of each path, or undefined if this is no list of sums. */
export function parseSums(text: string): Map<string, string> | undefined {
  const lines = text.split('\n');
  const entries = lines.slice(0, -1).map((line) => /^([0-9a-f]{64}) {2}(.+)$/.exec(line));
  if (lines.at(-1) !== '' || entries.includes(null)) return undefined;
  return new Map(entries.map((entry) => [entry![2]!, entry![1]!]));
}

/** Reading a key takes longer than signing with it, and an installation has one. */
let latest: { pem: string; key: KeyObject; publicPem: string } | undefined;

function opened(pem: string) {
  if (latest?.pem !== pem) {
    const key = createPrivateKey(pem);
    latest = { pem, key, publicPem: createPublicKey(key).export({ type: 'spki', format: 'pem' }).toString() };
  }
  return latest;
}

export const publicPem = (privateKey: string) => opened(privateKey).publicPem;

/** Ed25519 uses no randomness, so a repeated export has the same signature. */
export const signText = (text: string, privateKey: string) => sign(null, Buffer.from(text), opened(privateKey).key);

export const isSignedBy = (bytes: Buffer, signature: Buffer, key: KeyObject) => verify(null, bytes, key, signature);

/** An Ed25519 public key, or undefined if the text holds none. */
export function parseKey(pem: string): KeyObject | undefined {
  try {
    const key = createPublicKey(pem);
    return key.asymmetricKeyType === 'ed25519' ? key : undefined;
  } catch {
    return undefined;
  }
}

export const fingerprintOf = (key: KeyObject) => sha256(key.export({ type: 'spki', format: 'der' }));
