import { expect, it } from 'vitest';
import { openStore } from '../../../adapters/store/index.ts';
import { writeZip } from '../../../engines/base/zip/index.ts';
import { stageJobs } from '../../../engines/pipeline/jobs/stages.ts';
import { sessionStorage } from '../../../storage/session-storage.ts';
import { blobKeys, sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import { quietContext } from '../../support/check.ts';
import { scratch } from '../../support/scratch.ts';

it('keeps a member of an archive where a refused upload is swept, even if it is named as an artifact is', async () => {
  const store = await openStore({ kind: 'folder', path: scratch() });
  const archive = writeZip([{ name: 'work/orders.parquet', content: () => ['id\n1\n'] }]);
  const file = await sessionArtifacts(store, 's').put('all.zip', archive);
  const jobs = stageJobs({ storage: async () => sessionStorage(store) });
  const files = await jobs.unpack({ session: 's', file }, quietContext);
  expect(files.map(({ name }) => name)).toEqual(['all.zip', 'work/orders.parquet']);
  expect(await store.keys('sessions/s')).toEqual(files.map((each) => blobKeys('s', each).framed).sort());
});
