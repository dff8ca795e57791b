import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { counted } from '../../domain/words.ts';
import { type Artifact, folderArtifacts, isIntact } from '../../engines/pipeline/package/index.ts';
import { ApiError, type Problem } from '../../protocol/index.ts';
import { Failure } from '../output/failure.ts';
import { progressLine } from '../output/progress.ts';
import { plain, print, printJson, printNext, quoted } from '../output/text.ts';
import { withServer } from './connect.ts';
import { bodyOf } from './transfer.ts';

const MANIFEST = 'manifest.json';
const AT_ONCE = 4;

const isFree = (folder: string) =>
  !existsSync(folder) ||
  (statSync(folder).isDirectory() && (readdirSync(folder).length === 0 || existsSync(join(folder, MANIFEST))));

/** Into a folder that holds the package already, it fetches only what differs. */
export const pull = (session: string, folder: string, { run, json }: { run?: number; json?: boolean }) =>
  withServer(async (api) => {
    if (!isFree(folder))
      throw new Failure('usage', `${folder} is not empty and holds no package. Choose another folder`);
    const listed = await api.listArtifacts({ session, run });
    const { artifacts } = listed;
    if (artifacts.length === 0) throw new Failure('refused', 'There is no package yet, since no stage has ended.');
    const artifactStore = folderArtifacts(folder);
    const download = (name: string) => api.downloadArtifact({ session, run, name });
    const progress = progressLine();
    let done = 0;
    async function fetchOne(artifact: Artifact): Promise<void> {
      progress.show({ message: 'Downloading', done: done++, total: artifacts.length });
      if (await isIntact(artifactStore, artifact)) return;
      const { sha256 } = await artifactStore.put(artifact.name, bodyOf(await download(artifact.name)));
      if (sha256 !== artifact.sha256) throw new Failure('fault', 'The session changed meanwhile. Pull it again.');
    }
    // The manifest goes first. That clears out an earlier run's files, and lets a pull that was cut short resume.
    await artifactStore.saveManifest(await (await download(MANIFEST)).json());
    const gone: Problem[] = [];
    const fetchIfThere = (artifact: Artifact) =>
      fetchOne(artifact).catch((error) => {
        if (!(error instanceof ApiError && error.problem.code === 'engine-changed')) throw error;
        gone.push(error.problem);
      });
    await pLimit(AT_ONCE).map(artifacts, fetchIfThere).finally(progress.clear);
    if (gone[0]) {
      const written = `Wrote ${artifacts.length - gone.length} of the run's ${artifacts.length} files to ${folder}, with all that was delivered and found.`;
      throw new Failure('refused', `${gone[0].detail}\n${written}`, { code: gone[0].code });
    }

    if (json) return printJson({ folder, ...listed });
    print(`Wrote ${counted(artifacts.length, 'file')} of run ${listed.run} to ${plain(folder)}`);
    const isExported = artifacts.some(({ name }) => name.startsWith('export/'));
    printNext(isExported ? `waybill verify ${quoted(join(folder, 'export'))}` : `waybill inspect ${quoted(folder)}`);
  });
