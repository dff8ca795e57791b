// The heavy requests on one large delivery, from its upload to the dataset.
import { MENDING_LIMITS } from '../../domain/mending/mending.ts';
import { contractUploads, ORDERS, uploads } from '../../test/support/server.ts';
import type { Server } from '../sessions/timing.ts';
import { ordersWorkload } from '../workloads/orders.ts';
import type { Watch } from './watch.ts';

const PAGE = { limit: 1000 };
const contract = 'orders';

export async function deliveryRequests({ api, url }: Server, watch: Watch, folder: string, rows: number) {
  const files = uploads(...ordersWorkload(folder, rows).tables.map(({ path }) => path));
  await watch('OpenAPI', () => fetch(`${url}/api/v1/openapi.json`));
  await watch('Push a contract', () => api.pushContract({ files: contractUploads(ORDERS) }));
  await watch('Its template', () => api.contractTemplate({ contract }));
  let session = '';
  async function settled(command: Promise<unknown>): Promise<void> {
    await command;
    while ((await api.getSession({ session, wait: 60 })).busy);
  }
  await watch('Submit and run', () => settled(api.createSession({ contract, files }).then(({ id }) => (session = id))));

  await watch('Groups of findings', () => api.listFindingGroups({ session }));
  await watch('A page of findings', () => api.listFindings({ session, ...PAGE }));
  await watch('Findings as CSV', () => api.findingsCsv({ session }));
  await watch('Feedback workbook', () => api.feedbackWorkbook({ session }));
  await watch('Mapping', () => api.getMapping({ session }));
  const { records } = await watch('The last page of records', () =>
    api.listRecords({ session, entity: 'Order', offset: rows - PAGE.limit, ...PAGE }),
  );
  await watch("A record's neighbours", () => api.getNeighbourhood({ session, node: records.at(-1)!.node }));
  const { sources } = await api.listSources({ session });
  const table = { session, folder: sources.find(({ source }) => source === 'orders')!.folder };
  await watch('A page of rows', () => api.listRows({ ...table, ...PAGE }));
  await watch('The place of a row', () => api.findRow({ ...table, row: rows }));
  const numbers = Array.from({ length: Math.min(MENDING_LIMITS.atOnce, rows) }, (_, index) => index + 2);
  const many = numbers.length.toLocaleString('en');
  await watch(`Read ${many} rows`, () => api.readRows({ ...table, rows: numbers }));

  const edits = numbers.map((row) => ({ source: 'orders', row, column: 'ship_country', value: 'NL' }));
  await watch(`${many} edits`, () => settled(api.mend({ session, reason: 'measuring', edits })));
  await watch('A page of mendings', () => api.listMendings({ session, ...PAGE }));
  await watch('Changes in findings', () => api.compareRuns({ session }));
  await watch('Changes in data', () => api.getDataChanges({ session }));
  await watch('A page of those', () => api.listDataChanges({ session, entity: 'Order', ...PAGE }));
  const set_aside = [{ faulty: true }];
  await watch('Preview setting aside', () => api.previewSetAside({ session, set_aside }));
  await watch('Set the faulty rows aside', () => settled(api.mend({ session, reason: 'measuring', set_aside })));
  await watch('Download the graph', () => api.downloadArtifact({ session, name: 'graph.ttl' }));

  await watch('Sign and export', async () => {
    for (const action of ['confirm', 'approve', 'export'] as const) await settled(api[action]({ session }));
  });
  await watch('Download the export', () => api.downloadExport({ session }));
  await watch('Open the dataset', () => api.getDataset({ contract }));
  await watch('A page of its rows', () => api.datasetRows({ contract, table: 'Order', ...PAGE }));
  await watch('A query of 25 MB', () => api.queryDataset({ contract, sql: 'FROM "Order" LIMIT 100000' }));
  await watch('Download the dataset', () => api.downloadDataset({ contract }));
  await watch('Amend', () => settled(api.amend({ session })));
}
