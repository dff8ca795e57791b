import { expect, it } from 'vitest';
import { folderStore } from '../../../adapters/store/folder.ts';
import { sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import { scratch } from '../../support/scratch.ts';

it('leaves no name to a power cut once a manifest, or a blob that a session names, has been saved', async () => {
  const store = await folderStore(scratch());
  const unsettled = new Set<string>();
  const artifacts = sessionArtifacts(
    {
      ...store,
      async adopt(key, path, options) {
        await store.adopt(key, path, options);
        if (options?.settleLater) unsettled.add(key.slice(0, key.lastIndexOf('/')));
      },
      async settle(folder) {
        await store.settle(folder);
        unsettled.delete(folder);
      },
    },
    's',
  );
  await artifacts.put('mapping.json', '{}');
  expect(unsettled.size).toBe(0);
  await artifacts.saveManifest({ tasks: [] });
  await artifacts.put('account.json', '[]', { forManifest: true });
  await artifacts.put('graph.bin', 'graph', { forManifest: true, remakeable: true });
  expect(unsettled.size).toBe(2);
  await artifacts.saveManifest({ tasks: [], round: 1 });
  expect(unsettled.size).toBe(0);
});
