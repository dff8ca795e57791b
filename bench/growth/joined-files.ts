import { join } from 'node:path';
import { writeCsv } from '../workloads/workload.ts';
import { type GrowthFault, writeContract } from './fault.ts';

const ROWS_A_FILE = 1000;

/** Orders whose shipments come in a file for each day. Each file of orders has partners in every one of those. */
const joined = (name: string, orderFiles: (files: number) => number): GrowthFault => ({
  name,
  size: 36,
  unit: 'files',
  write(folder, files) {
    const each = (files * ROWS_A_FILE) / orderFiles(files);
    const orders = Array.from({ length: orderFiles(files) }, (_, at) => {
      const path = join(folder, `orders-${at}.csv`);
      writeCsv(
        path,
        ['id'],
        Array.from({ length: each }, (_, row) => [`O${at * each + row}`]),
      );
      return `orders=${path}`;
    });
    const shipments = Array.from({ length: files }, (_, day) => {
      const path = join(folder, `day-${day}.csv`);
      const rows = Array.from({ length: ROWS_A_FILE }, (_, row) => [`O${row * files + day}`, `${row}.5`, `T${day}`]);
      writeCsv(path, ['order', 'weight', 'truck'], rows);
      return `shipments=${path}`;
    });
    const contract = writeContract(folder, {
      sources: { orders: { type: 'table' }, shipments: { type: 'table' } },
      entities: { Order: { key: ['id'], fields: { id: {}, weight: { type: 'decimal', required: true }, truck: {} } } },
      transformers: {
        orders: {
          from: 'orders',
          to: 'Order',
          join: { shipments: { id: 'order' } },
          map: { weight: 'shipments.weight', truck: 'shipments.truck' },
        },
      },
    });
    return [contract, ...orders, ...shipments];
  },
});

export const joinedFiles = [
  joined('A join to many files', () => 1),
  joined('A join of many files to many', (files) => files),
];
