// The key files of accepted deliveries. One that is missing is made from its package, so the deliveries from before a
// contract had this key count like any other.
import pLimit from 'p-limit';
import { type Accepted, holdersOf, type Others } from '../../../../domain/run/others.ts';
import type { ScopedKey } from '../../../../domain/run/stage-work.ts';
import { sha256 } from '../../../base/hash/index.ts';
import { encodeKeys, type KeyList, keyCount, keysIn, loadKeys, sharedKeys } from '../../../check/across/index.ts';
import { loadSnapshot } from '../../../check/records/index.ts';
import {
  artifactNamed,
  ENGINE_VERSION,
  type SessionStorage,
  signedGraph,
  signedManifest,
} from '../../package/index.ts';

/** A bucket answers many requests at once far sooner than one after another. */
const LOOKS_AT_ONCE = 16;

const short = (hash: string) => hash.slice(0, 20);

const versionOf = ({ entity, fields }: ScopedKey) => short(sha256(JSON.stringify([ENGINE_VERSION, entity, fields])));

const nameOf = (version: string, { digest }: Accepted) => `keys-${short(digest)}-${version}`;

function findKeyFiles(storage: SessionStorage, key: ScopedKey, deliveries: Accepted[]) {
  const version = versionOf(key);
  return pLimit(LOOKS_AT_ONCE).map(deliveries, (each) => storage.derivedOf(each.session).find(nameOf(version, each)));
}

export async function keyFiles(storage: SessionStorage, key: ScopedKey, deliveries: Accepted[]): Promise<string[]> {
  const paths = await findKeyFiles(storage, key, deliveries);
  for (const [index, delivery] of deliveries.entries()) {
    if (paths[index] !== undefined) continue;
    const [derived, name] = [storage.derivedOf(delivery.session), nameOf(versionOf(key), delivery)];
    await derived.put(name, encodeKeys(keysIn(loadSnapshot((await signedGraph(storage, delivery)).content), key)));
    paths[index] = await derived.find(name);
  }
  return paths as string[];
}

/**
 * The holders that one graph has not yet been found clear of. A session remembers the others, so that a later run and
 * its acceptance look only at the deliveries that have been accepted since.
 */
async function unseenHolders(storage: SessionStorage, own: Own, key: ScopedKey, others: Others) {
  const { memo } = storage.artifactsOf(own.session);
  const name = `clear-${short(own.graph)}-${versionOf(key)}`;
  const clear = new Set<string>(JSON.parse(String((await memo.get(name)) ?? '[]')));
  return {
    holders: holdersOf(key, others).filter(({ digest }) => !clear.has(short(digest))),
    remember: (more: Accepted[]) =>
      memo.set(name, Buffer.from(JSON.stringify([...clear, ...more.map(({ digest }) => short(digest))]))),
  };
}

/** A session, and the hash of the graph that its keys are read from. */
interface Own {
  session: string;
  graph: string;
}

export const ownOf = async (storage: SessionStorage, delivery: Accepted): Promise<Own> => ({
  session: delivery.session,
  graph: artifactNamed(await signedManifest(storage, delivery), 'graph.bin')!.sha256,
});

/** The entries of `keys` that some holder has. */
export async function takenEntries(
  storage: SessionStorage,
  own: Own,
  key: ScopedKey,
  keys: () => KeyList,
  others: Others,
): Promise<Set<number>> {
  const { holders, remember } = await unseenHolders(storage, own, key, others);
  if (holders.length === 0) return new Set();
  const shared = sharedKeys(keys(), await keyFiles(storage, key, holders));
  await remember(holders.filter((_, index) => shared[index]!.length === 0));
  return new Set(shared.flat());
}

/** So few are compared in some tens of milliseconds. */
const QUICK = { deliveries: 100, keys: 200_000 };

/**
 * Whether a signed delivery is clear of the holders that were accepted after it was last searched, where that is quick
 * to tell. It runs outside the pool, so that deliveries which are accepted at once do not keep sending each other back.
 */
export async function isQuicklyClear(storage: SessionStorage, delivery: Accepted, key: ScopedKey, others: Others) {
  const { holders } = await unseenHolders(storage, await ownOf(storage, delivery), key, others);
  if (holders.length === 0) return true;
  if (holders.length > QUICK.deliveries) return false;
  const found = await findKeyFiles(storage, key, [delivery, ...holders]);
  if (!found.every((content) => content !== undefined)) return false;
  const [own, ...theirs] = found;
  // Searching a key costs about a twentieth of preparing one.
  const cost = theirs.reduce((sum, content) => sum + keyCount(content) / 20, keyCount(own!));
  return cost <= QUICK.keys && sharedKeys(loadKeys(own!), theirs).every((shared) => shared.length === 0);
}
