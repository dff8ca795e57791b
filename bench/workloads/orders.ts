// N orders of N/10 customers. One order in a hundred has one of nine faults, and one customer in a hundred is over
// the credit limit.
import { join } from 'node:path';
import { padded, peerColumns, seeded, type Workload, writeCsv } from './workload.ts';

const COUNTRIES = ['NL', 'BE', 'DE', 'FR', 'ES', 'IT', 'PL', 'SE', 'DK', 'AT', 'CH', 'GB'];
const CURRENCIES = ['EUR', 'USD', 'GBP', 'CHF'];
const STATUSES = ['NEW', 'PAID', 'CANCELLED', 'SHIPPED', 'DELIVERED'];
const CUSTOMER_HEADER = ['customer_id', 'name', 'email', 'country', 'credit_limit'];

const money = (cents: number) => `${Math.floor(cents / 100)}.${padded(cents % 100, 2)}`;
const DAYS = Array.from({ length: 1110 }, (_, day) => new Date(Date.UTC(2024, 0, day)).toISOString().slice(0, 10));
const customerId = (index: number) => `C${padded(index + 1, 7)}`;
const orderId = (index: number) => `O${padded(index + 1, 8)}`;

type Order = Record<string, string>;

const FAULTS: ((order: Order, index: number) => Order)[] = [
  () => ({ unit_price: 'n/a' }),
  () => ({ currency: '' }),
  ({ sku }) => ({ sku: sku!.toLowerCase() }),
  () => ({ status: 'LOST' }),
  () => ({ customer_id: 'C9999999' }),
  ({ quantity }) => ({ quantity: `-${quantity}` }),
  () => ({ ship_date: DAYS[0]! }),
  () => ({ status: 'SHIPPED', tracking_no: '' }),
  (_, index) => ({ order_id: orderId(index - 1) }),
];

/** With `faults` off, every row is right. */
export function ordersWorkload(folder: string, count: number, { seed = 1, faults = true } = {}): Workload {
  const random = seeded(seed);
  const pick = <Item>(items: Item[]) => items[random(items.length)]!;
  const letter = () => String.fromCharCode(65 + random(26));
  const skus = Array.from({ length: 5000 }, (_, index) => `${letter()}${letter()}${letter()}-${padded(index, 5)}`);
  const spent = new Array<number>(Math.ceil(count / 10)).fill(0);
  const broken = { 'orders.csv': [] as number[], 'customers.csv': [] as number[] };

  function orderAt(index: number): Order {
    const [customer, day, quantity, cents, status] = [
      random(spent.length),
      1 + random(1095),
      1 + random(20),
      100 + random(50_000),
      pick(STATUSES),
    ];
    const order = {
      order_id: orderId(index),
      customer_id: customerId(customer),
      order_date: DAYS[day]!,
      ship_date: DAYS[day + random(14)]!,
      quantity: String(quantity),
      unit_price: money(cents),
      total: money(cents * quantity),
      currency: pick(CURRENCIES),
      status,
      ship_country: pick(COUNTRIES),
      sku: pick(skus),
      tracking_no: STATUSES.indexOf(status) > 2 ? `TR${padded(index * 7 + 11, 10)}` : '',
    };
    if (faults && index % 100 === 57) {
      Object.assign(order, FAULTS[broken['orders.csv'].length % FAULTS.length]!(order, index));
      broken['orders.csv'].push(index + 2);
    }
    if (order.customer_id === customerId(customer)) spent[customer]! += cents * quantity;
    return order;
  }
  const first = orderAt(0);
  function* orders() {
    for (let index = 0; index < count; index++) yield Object.values(index === 0 ? first : orderAt(index));
  }
  function* customers() {
    for (const [index, cents] of spent.entries()) {
      const isOver = faults && index % 100 === 31 && cents > 0;
      if (isOver) broken['customers.csv'].push(index + 2);
      const name = index % 50 === 0 ? `Müller, "Shop ${index}"` : `Trading Company ${index}`;
      yield [
        customerId(index),
        name,
        `buyer${index}@example.com`,
        pick(COUNTRIES),
        money(isOver ? cents - 1 : cents + random(500_000)),
      ];
    }
  }
  writeCsv(join(folder, 'orders.csv'), Object.keys(first), orders());
  writeCsv(join(folder, 'customers.csv'), CUSTOMER_HEADER, customers());

  const [date, decimal] = [{ datatype: 'date' }, { datatype: 'decimal' }];
  const orderColumns = peerColumns(Object.keys(first), {
    customer_id: { property: 'customer', references: 'Customer' },
    ...{ order_date: date, ship_date: date, quantity: { datatype: 'integer' }, unit_price: decimal, total: decimal },
  });
  return {
    name: `orders, ${count.toLocaleString('en')} rows`,
    contract: 'examples/orders',
    tables: [
      {
        path: join(folder, 'customers.csv'),
        class: 'Customer',
        key: 'customer_id',
        columns: peerColumns(CUSTOMER_HEADER, { credit_limit: decimal }),
      },
      { path: join(folder, 'orders.csv'), class: 'Order', key: 'order_id', columns: orderColumns },
    ],
    shapes: 'bench/peers/orders-shapes.ttl',
    sql: 'bench/peers/duckdb.mjs',
    broken,
  };
}
