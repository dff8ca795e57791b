// The contract `examples/orders` as a data engineer would write it by hand: `node duckdb.mjs FOLDER CONTRACT OUT`.
// It reads the CSV files in FOLDER, and leaves findings.json and a typed Parquet file for each table in OUT.
import { DuckDBInstance } from '@duckdb/node-api';

const [folder, contract, out] = process.argv.slice(2);

const unlike = (column, pattern) => `not regexp_full_match(${column}, '${pattern}')`;

/** What makes an order wrong. A condition that is null for want of a value counts as well. */
const ORDER_FAULTS = {
  order_id: unlike('order_id', 'O[0-9]{8}'),
  customer: 'customer_id not in (select customer_id from customers)',
  dates: 'ship_date < order_date',
  quantity: 'quantity < 1',
  amounts: 'unit_price is null or total < 0',
  currency: `currency not in ('EUR', 'USD', 'GBP', 'CHF')`,
  status: `status not in ('NEW', 'PAID', 'CANCELLED', 'SHIPPED', 'DELIVERED')`,
  ship_country: 'ship_country not in (select code from countries)',
  sku: unlike('sku', '[A-Z]{3}-[0-9]{5}'),
  tracking_no: `if(tracking_no is null, status in ('SHIPPED', 'DELIVERED'), ${unlike('tracking_no', 'TR[0-9]{10}')})`,
};

const faultyOrders = Object.entries(ORDER_FAULTS).map(
  ([rule, fault]) => `select 'orders' as source, row, '${rule}' as rule from orders where (${fault}) is not false`,
);

const connection = await (await DuckDBInstance.create()).connect();
await connection.run(`
  create table countries as select code from read_csv('${contract}/countries.csv', all_varchar = true);
  create table customers as from read_csv('${folder}/customers.csv', all_varchar = true);
  create table cells as from read_csv('${folder}/orders.csv', all_varchar = true);

  create view orders as
  select rowid + 2 as row, * replace (
    try_cast(order_date as date) as order_date,
    try_cast(ship_date as date) as ship_date,
    try_cast(quantity as bigint) as quantity,
    try_cast(unit_price as decimal(18, 2)) as unit_price,
    try_cast(total as decimal(18, 2)) as total)
  from cells;

  copy (
    ${faultyOrders.join(' union all ')}
    union all
    select 'orders', max(row), 'key' from orders group by order_id having count(*) > 1
    union all
    select 'customers', rowid + 2, 'customer' from customers
    where name is null or ${unlike('email', '[^@ ]+@[^@ ]+[.][a-z]+')} or country not in (select code from countries)
    union all
    select 'customers', customers.rowid + 2, 'credit'
    from customers join (select customer_id, sum(total) as spent from orders group by customer_id) using (customer_id)
    where spent > credit_limit::decimal(18, 2)
  ) to '${out}/findings.json';

  copy orders to '${out}/orders.parquet';
  copy customers to '${out}/customers.parquet';`);
