// Records a data folder with a session at every stage: `npx tsx test/stored/record.ts NAME`, after a build.
// Each session's supplier is the stage at which it stands.
import { execFileSync } from 'node:child_process';
import { SECRETS } from '../../adapters/store/key.ts';
import { startModelServer } from '../support/model-server.ts';
import { deliver, startServer, uploads } from '../support/server.ts';
import { example, ordersContract, ordersTables } from '../support/sessions.ts';

const [name] = process.argv.slice(2);
if (!name) throw new Error('Name the folder, for instance after the version: record.ts 0.1.0');

const model = await startModelServer();
const server = await startServer({ env: model.env });
const { api } = server;
const whole = { ...ordersTables(), 'notice.txt': example('orders/notice.txt') };
const push = (from = '', to = '') =>
  api.pushContract({ files: uploads(ordersContract('orders', { 'contract.yaml': (text) => text.replace(from, to) })) });

async function leave(supplier, actions = [], files = whole) {
  const { id } = await deliver(api, uploads(files), { supplier });
  for (const action of actions) await api[action]({ session: id });
  const { current_stage } = await api.getSession({ session: id, wait: 60 });
  if (current_stage !== supplier) throw new Error(`The session for ${supplier} stands at ${current_stage}`);
}

await push('{ customer: customer_id }', "{ customer: customer_id, quantity: { expr: '1 / (size(sku) - size(sku))' } }");
await leave('parsed');
await push('min: 1 }', 'min: 1000 }');
await leave('transformed');
await push();
await leave('created', [], {});
await leave('uploaded', [], { 'orders.csv': whole['orders.csv'] });
await leave('checked');
await leave('confirmed', ['confirm']);
await leave('approved', ['confirm', 'approve']);
await leave('exported', ['confirm', 'approve', 'export']);

await server.signal('SIGINT');
// Keys are made again on first use, and none belongs in a repository.
const leftOut = [SECRETS, '.scratch'].map((each) => `--exclude=store/${each}`);
execFileSync('tar', ['-czf', `test/stored/${name}.tar.gz`, ...leftOut, '-C', server.data, 'store', 'temporal']);
await Promise.all([server.stop(), model.close()]);
