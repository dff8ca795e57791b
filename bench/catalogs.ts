// A contract with one large catalog, through the API. Two million entries are 50 MB.
import { equal, rejects } from 'node:assert/strict';
import { deliver, uploads } from '../test/support/server.ts';
import { watchRequests } from './blocking/watch.ts';

const CONTRACT = `name: large
sources: { rows: {} }
catalogs: { items: { file: items.csv, key: code } }
entities: { Row: { fields: { item: { catalog: items }, label: {} } } }
transformers: { rows: { from: rows, to: Row, map: { label: { lookup: items.name, column: part } } } }
`;

const contract = 'large';
const codeOf = (index: number) => `A${String(index).padStart(10, '0')}`;

export function measureCatalog(folder: string, rows: number): Promise<void> {
  const lines = Array.from({ length: rows }, (_, index) => `${codeOf(index)},Item ${index}\n`);
  const items = `code,name\n${lines.join('')}`;
  const title = `A catalog of ${rows.toLocaleString('en')} entries, ${(items.length / 1e6).toFixed(0)} MB`;
  return watchRequests(folder, title, async ({ api }, watch) => {
    const names = { contract, catalog: 'items' };
    const push = (yaml: string, csv = items) =>
      api.pushContract({ files: uploads({ 'contract.yaml': yaml, 'items.csv': csv }) });
    async function run(item: string, health: string) {
      const files = uploads({ 'rows.csv': `item,part\n${item},${codeOf(7)}\n` });
      equal((await deliver(api, files, { contract })).health, health);
    }
    await watch('Push', () => push(CONTRACT));
    await watch('Open', () => api.getContract({ contract }));
    await watch('List its files', () => api.listContractFiles({ contract }));
    await watch('Pull the catalog', () => api.downloadContractFile({ contract, name: 'items.csv' }));
    await watch('Template', () => api.contractTemplate({ contract }));
    await watch('First run', () => run(codeOf(1), 'ready'));
    await watch('Next run', () => run(codeOf(2), 'ready'));
    await watch('First run with an unknown value', () => run('B0000000001', 'blocked'));
    await watch('Next run with an unknown value', () => run('B0000000002', 'blocked'));
    await watch('First page', () => api.getCatalog(names));
    await watch('Last page', () => api.getCatalog({ ...names, offset: rows - 1 }));
    await watch('Search', () => api.getCatalog({ ...names, search: 'item 4242' }));
    await watch('Check a draft', () =>
      api.checkDraft({ contract, files: uploads({ 'contract.yaml': `${CONTRACT}#` }) }),
    );
    await watch('Push that draft', () => push(`${CONTRACT}#`));
    await watch('Add an entry', () => api.editCatalog({ ...names, add: [{ code: 'new' }] }));
    await watch('Refuse a push that names no base', () => rejects(push(CONTRACT, `${items}other,\n`), /would undo/));
  });
}
