import { join } from 'node:path';
import { writeCsv } from '../workloads/workload.ts';
import { type GrowthFault, writeContract } from './fault.ts';

const ROWS_A_FILE = 1000;

/** One table of orders, whose shipments come in a file for each day. */
export const joinedFiles: GrowthFault = {
  name: 'A join to many files',
  size: 36,
  unit: 'files',
  write(folder, files) {
    const orders = join(folder, 'orders.csv');
    const ids = Array.from({ length: files * ROWS_A_FILE }, (_, row) => [`O${row}`]);
    writeCsv(orders, ['id'], ids);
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
    return [contract, orders, ...shipments];
  },
};
