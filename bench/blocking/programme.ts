// The heavy requests on a programme of many suppliers.
import { PROGRAMME } from '../../test/app/programme/support.ts';
import { paymentsContract } from '../../test/support/payments.ts';
import { uploads } from '../../test/support/server.ts';
import { fillBoard } from '../board.ts';
import type { Server } from '../sessions/timing.ts';
import type { Watch } from './watch.ts';

const IMPORTED = 5000;
const contract = PROGRAMME.name;

export async function programmeRequests({ api, data }: Server, watch: Watch, suppliers: number) {
  await api.pushContract({ files: uploads(paymentsContract(contract)) });
  await fillBoard(data, suppliers);
  await watch('The board', () => api.getBoard({ contract }));
  await watch('Its largest page', () => api.getBoard({ contract, limit: 500 }));
  await watch('Of 1,000 periods', () => api.getBoard({ contract, periods: 1000 }));
  await watch('A page of sessions', () => api.listSessions({ limit: 1000 }));
  await watch('A search of sessions', () => api.listSessions({ search: 'nothing', sort: 'supplier' }));
  await watch('Its counts', () => api.countSessions({ search: 'supplier' }));
  await watch('Causes', () => api.listCauses({}));
  await watch('Datasets', () => api.listDatasets());
  const lines = Array.from({ length: IMPORTED }, (_, index) => `New ${index},${contract},new${index}@example.org\n`);
  const files = uploads({ 'suppliers.csv': `name,contract,email\n${lines.join('')}` });
  await watch(`Import ${IMPORTED.toLocaleString('en')} suppliers`, () => api.importSuppliers({ files }));
  await watch('List them', () => api.listSuppliers({}));
  await watch('The board with them', () => api.getBoard({ contract }));
}
