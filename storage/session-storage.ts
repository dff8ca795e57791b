import { writeHashed } from '../engines/base/hash/index.ts';
import type { SessionStorage } from '../engines/pipeline/package/index.ts';
import { contractFiles } from './contract-files.ts';
import { openContract } from './contracts.ts';
import { sessionArtifacts, sessionKey } from './sessions/artifacts.ts';
import type { Store } from './store.ts';

export const sessionStorage = (store: Store): SessionStorage => ({
  artifactsOf: (session) => sessionArtifacts(store, session),
  openContract: (ref) => openContract(store, ref),
  contractFiles: (ref) => contractFiles(store, ref),
  derivedOf: (session) => derivedFiles(store, sessionKey(session)),
  scratchPath: () => store.scratchPath(),
});

const DERIVED = 'derived';

const derivedFiles = (store: Store, folder: string): ReturnType<SessionStorage['derivedOf']> => ({
  find: (name) => store.localPath(`${folder}/${DERIVED}/${name}`),
  async put(name, content) {
    const scratch = await store.scratchPath();
    await writeHashed(scratch, content);
    await store.adopt(`${folder}/${DERIVED}/${name}`, scratch);
    // The session may have been purged while the file was being made.
    if ((await store.list(folder)).every((each) => each === DERIVED)) await store.remove(folder);
  },
});
