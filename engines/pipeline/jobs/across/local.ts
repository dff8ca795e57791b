// What `waybill check` takes from `--supplier`, `--period` and `--previous`.
import { join } from 'node:path';
import { UsageError } from '../../../../domain/errors.ts';
import { parsePeriod } from '../../../../domain/programme/period.ts';
import { keysIn, textsOf } from '../../../check/across/index.ts';
import { loadSnapshot } from '../../../check/records/index.ts';
import type { Contract } from '../../../contract/model/index.ts';
import { artifactNamed, folderArtifacts, isIntact, manifestIn, openArtifact } from '../../package/index.ts';
import { type Across, type Delivery, runAll, SLOT, type SlotSummary, startPass } from '../../steps/index.ts';
import { givenInputs, type LocalFile } from '../check-input.ts';

export type LocalDelivery = { package: string } | { files: LocalFile[] };

interface Asked {
  contract: Contract;
  scratch: string;
  package?: string;
  supplier?: string;
  period?: string;
  previous?: LocalDelivery;
}

type PassDependencies = Pick<Delivery, 'context' | 'modelName' | 'asking'>;

export async function acrossLocally(asked: Asked, dependencies: PassDependencies): Promise<Across> {
  const { contract, supplier } = asked;
  if (asked.period !== undefined && !contract.period) {
    throw new UsageError(`The contract ${contract.name} has no periods, so leave --period out`);
  }
  const period = asked.period === undefined ? undefined : parsePeriod(contract.period!, asked.period);
  const across: Across = { pins: asked.package === undefined ? 'ignored' : undefined, supplier, period };
  if (!asked.previous) return across;

  const folder =
    'package' in asked.previous ? asked.previous.package : await build(asked.previous.files, asked, dependencies);
  const [artifactStore, manifest] = [folderArtifacts(folder), (await manifestIn(folder))!];
  const graph = artifactNamed(manifest, 'graph.bin');
  if (!graph || !(await isIntact(artifactStore, graph))) {
    throw new UsageError('The delivery that --previous names has no records. Check it alone to see why');
  }
  if (manifest.contract.name !== contract.name) {
    throw new UsageError(`--previous names a package of the contract ${manifest.contract.name}, not ${contract.name}`);
  }
  const content = await openArtifact(artifactStore, graph);
  const slot = manifest.tasks.find(({ id }) => id === SLOT)?.summary as SlotSummary | undefined;
  const comparison = { session: null, period: slot?.given ?? slot?.found ?? null };
  const taken: Across['taken'] = async (key, own) => {
    const { texts } = keysIn(loadSnapshot(content), key);
    const entries = Array.from({ length: texts.size }, (_, entry) => entry && own.texts.find(texts.text(entry)));
    return textsOf(own, entries.filter(Boolean));
  };
  return {
    ...across,
    previous: async () => ({ comparison, graph: { content, sha256: graph.sha256 } }),
    // A package knows of more taken keys than one delivery could tell it, and a restatement may repeat them.
    taken: asked.package === undefined && !contract.period?.cumulative ? taken : undefined,
  };
}

async function build(
  files: LocalFile[],
  { contract, scratch }: Asked,
  dependencies: PassDependencies,
): Promise<string> {
  const folder = join(scratch, 'previous');
  const artifactStore = folderArtifacts(folder, { throwaway: true });
  await runAll(
    startPass({
      ...(await givenInputs(files, scratch, dependencies.context)),
      ...dependencies,
      artifactStore,
      contract,
    }),
    'checked',
  );
  return folder;
}
