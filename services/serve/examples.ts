import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { hasPeriods } from '../../domain/programme/board.ts';
import { chunksOf } from '../../engines/base/bytes/index.ts';
import { folderReader, loadContract } from '../../engines/contract/load/index.ts';
import { type ContractEntry, listContracts, pushContract } from '../../storage/contracts.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import type { Api } from '../api/index.ts';
import { ACTOR, PATIENCE, submitProgramme } from './example-programme.ts';

/** Beside the folder of the built program. */
const EXAMPLES = fileURLToPath(new URL('../examples', import.meta.url));

/** Into an empty store only. Gives the ids of the sessions. */
export async function submitExamples(api: Api): Promise<string[]> {
  if ((await listContracts(api.store)).length > 0) return [];
  const push = async (name: string) => {
    const loaded = await loadContract(folderReader(join(EXAMPLES, name)));
    return (await pushContract(api.store, loaded, { actor: ACTOR, at: new Date().toISOString() })).entry;
  };
  const [orders, recycling] = [await push('orders'), await push('recycling')];
  if (!hasPeriods(recycling)) throw new Error('The contract in examples/recycling has lost its periods');
  return (await Promise.all([submitOrders(api, orders), submitProgramme(api, recycling)])).flat();
}

/** Each folder of examples/deliveries is one supplier's delivery of the orders contract. */
async function submitOrders({ store, sessions }: Api, contract: ContractEntry): Promise<string[]> {
  const ids: string[] = [];
  for (const supplier of await readdir(join(EXAMPLES, 'deliveries'))) {
    const id = `example-${ids.length + 1}`;
    const folder = join(EXAMPLES, 'deliveries', supplier);
    const storeUploads = (name: string) => sessionArtifacts(store, id).put(name, chunksOf(join(folder, name)));
    const files = await Promise.all((await readdir(folder)).map(storeUploads));
    await sessions.create(id, { actor: ACTOR, supplier, contract, files, run: true });
    ids.push(id);
  }
  await Promise.all(ids.map((id) => sessions.settled(id, PATIENCE)));
  return ids;
}
