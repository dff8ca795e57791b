import { chunksOf } from '../../../engines/base/bytes/index.ts';
import { archiveOf, EXPORT_FOLDER } from '../../../engines/output/export/index.ts';
import {
  type Artifact,
  type ArtifactStore,
  artifactsToCopy,
  openIntact,
} from '../../../engines/pipeline/package/index.ts';
import { sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import type { Call, Handlers } from '../context.ts';
import { found, notFound } from '../problem.ts';
import { packageOf } from './package.ts';

/** All that a folder needs in order to be this package. */
async function contentsOf(call: Call<object>) {
  const { artifactStore, run, blob, manifest } = await packageOf(call);
  const artifacts: Artifact[] = blob ? [...artifactsToCopy(manifest), { ...blob, name: 'manifest.json' }] : [];
  return { artifactStore, run, artifacts };
}

/** Nothing leaves the store under a hash that it does not have. */
async function downloadOf(artifactStore: ArtifactStore, among: Artifact[], name: string) {
  const artifact = found(
    among.find((each) => each.name === name),
    `file ${name}`,
  );
  return { name, bytes: artifact.bytes, content: chunksOf(await openIntact(artifactStore, artifact)) };
}

export const artifactHandlers = {
  async listArtifacts(call) {
    const { run, artifacts } = await contentsOf(call);
    return { run, artifacts };
  },

  async downloadArtifact(call) {
    const { artifactStore, artifacts } = await contentsOf(call);
    return downloadOf(artifactStore, artifacts, call.input.name);
  },

  async downloadFile({ api, input, session }) {
    const { id, files } = await session();
    return downloadOf(sessionArtifacts(api.store, id), files, input.name);
  },

  async downloadExport(call) {
    const { artifactStore, artifacts } = await contentsOf(call);
    const { id, signoffs } = await call.session();
    const exported = artifacts.filter(({ name }) => name.startsWith(`${EXPORT_FOLDER}/`));
    if (exported.length === 0 || !signoffs.export) throw notFound('export of this delivery yet');
    const member = async (artifact: Artifact) => ({
      name: artifact.name.slice(EXPORT_FOLDER.length + 1),
      content: await openIntact(artifactStore, artifact),
    });
    const content = await archiveOf(await Promise.all(exported.map(member)), signoffs.export.at);
    return { name: `${id}-export.zip`, content };
  },
} satisfies Partial<Handlers>;
