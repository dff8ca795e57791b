import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { scratch } from '../../../support/scratch.ts';
import { datasetOf } from './support.ts';

let dataset;
const elsewhere = scratch({ 'other.csv': 'secret\n42\n' });

beforeAll(async () => {
  const entities = { T: { fields: { n: { type: 'decimal' }, s: {} } } };
  dataset = await datasetOf([[entities, { 'T.csv': 'n,s\n0.1,a\n0.2,b\n' }]]);
});

it('gives exact numbers as strings, and only doubles as numbers', async () => {
  const answer = await dataset.query(
    'select sum(n), count(*), 1, avg(n), list(n order by n), sum(n) * 0.01 from T; -- all',
  );
  expect(answer.rows).toEqual([['0.3', '2', '1', expect.closeTo(0.15), ['0.1', '0.2'], '0.003']]);
  expect(answer.types[3]).toBe('DOUBLE');
});

it.each([
  ['with recursive r(i) as (select 1 union all select i + 1 from r where i < 2) select count(*) from r', '2'],
  ["from (pivot (select n, s from main.T) on s in ('a') using sum(n))", '0.1'],
  ['describe T', 'n'],
  ['show tables', 'T'],
  ["select count(*) from information_schema.columns where table_name = 'T'", '8'],
  ['select max(i) from range(3) r(i), unnest([1])', '2'],
])('runs %s', async (sql, first) => {
  expect((await dataset.query(sql)).rows[0][0]).toBe(first);
});

it.each([
  'select case when count(*) = 0 then sum(n) else 0.005 end from T',
  'select coalesce(sum(n) filter (false), sum(n) * 0.01) from t; -- none',
  'with s as (select sum(n) as total from T) from s union all select n * 0.01 from T',
  'select coalesce(sum(n) filter (false), 0.005) from memory.main.T',
  'select coalesce(sum(n) filter (false), 0.005) from T, range(2), unnest([1])',
  "select 'é', greatest(sum(n), 0.305::decimal(9, 3)) from T",
])('refuses to drop decimal places in %s', async (sql) => {
  await expect(dataset.query(sql)).rejects.toThrow('would round a number with 3 decimal places to 1');
});

it.each([
  ['select case when count(*) = 0 then sum(n)::decimal(38, 3) else 0.005 end from T', '0.005'],
  ['select coalesce(sum(n), 0.00) from T', '0.3'],
  ["select (sum(n) * 1.01)::decimal(38, 1), 'é', cast(sum(n * 1.01) as decimal(38, 0)) from T", '0.3'],
  ['select round(sum(n) * 1.01, 2) + 0.0001 from T having sum(n) < 0.301 and sum(n) not in (0.301)', '0.3001'],
])('keeps the places of %s', async (sql, first) => {
  expect((await dataset.query(sql)).rows[0][0]).toBe(first);
});

it.each([
  ['select median(n) from T', 0.15],
  ["select MEDIAN(distinct n) filter (s != 'é''s') from main.T having median(n) > 0.1", 0.15],
  ['select median(n) over () from T', 0.15],
  ['select quantile_cont(n, [0.25])[1] from T', 0.125],
  ['select percentile_cont(0.25) within group (order by n desc) from T', 0.175],
  ['select mad(n) from T', 0.05],
  ['select median(n * 0.00001) * 100000 from T', 0.15],
  ["from (pivot (select n, 'a' as s from T) on s in ('a') using median(n))", 0.15],
])('finds the number between two decimals in %s', async (sql, value) => {
  expect((await dataset.query(sql)).rows[0][0]).toBeCloseTo(value, 12);
});

it('leaves the medians of other types, and the names of columns, as they are', async () => {
  expect(await dataset.query("select median(s), median(date '2026-03-01'), median(n) from T")).toMatchObject({
    columns: ['median(s)', expect.not.stringContaining('floating'), 'median(n)'],
    types: ['VARCHAR', 'TIMESTAMP', 'DOUBLE'],
  });
});

it('leaves the long numbers beside a median as they are', async () => {
  const { rows } = await dataset.query('select median(n), 9007199254740993, 1234567890123456.78 from T');
  expect(rows[0].slice(1)).toEqual(['9007199254740993', '1234567890123456.78']);
});

it.each(['list_median(list(n))', "list_aggregate(list(n), 'mad')", 'n.median()'])(
  'refuses %s, which would drop decimal places',
  async (call) => {
    await expect(dataset.query(`select ${call} from T`)).rejects.toThrow('Cast its values to DOUBLE');
  },
);

it('explains a mistake without control characters', async () => {
  await expect(dataset.query('select sum(s) from T')).rejects.toThrow(/\n {2}Candidate functions:\n {2}sum[^\t]*$/);
});

it('reads no other file, and writes none', async () => {
  const before = dataset.bytes();
  const own = `'${dataset.tables[0].paths[0].replaceAll("'", "''")}'`;
  const [other, fresh] = ['other.csv', 'new.csv'].map((name) => `'${join(elsewhere, name)}'`);
  for (const sql of [
    `from ${other}`,
    `from read_csv(${other})`,
    `select (select content from read_text(${other}))`,
    `describe from glob(${other})`,
    `summarize ${other}`,
    `describe ${other}`,
    `from (with ${other.replaceAll("'", '"')} as (select 1) select 1), ${other}`,
    `from query('from ${other.replaceAll("'", "''")}')`,
    `copy T to ${fresh}`,
    `copy T to ${own} (format csv)`,
    `with c as (copy T to ${own} (format csv)) select * from c`,
    `explain analyze copy T to ${own} (format csv)`,
    `select 1; copy T to ${own}`,
    `from enable_logging(storage = 'file', storage_path = ${own})`,
    `attach ${fresh} as other`,
    'set enable_external_access = true',
    'drop view T',
    'from duckdb_settings()',
    'from duckdb_views',
    "select current_setting('allowed_paths')",
    '',
  ]) {
    // After a query that succeeded, the database is one that has been kept.
    await dataset.query('from T');
    await expect(dataset.query(sql), sql).rejects.toMatchObject({ code: 'usage' });
  }
  expect(readdirSync(elsewhere)).toEqual(['other.csv']);
  expect(dataset.bytes()).toEqual(before);
});

it.each([
  ['selec 1', 'The SQL cannot be read: syntax error at or near "selec"'],
  ['from U', 'There is no table U. The dataset has T.'],
  ['select m from T', /"m" not found/],
  ["select if(i = 300000, 'x', '1')::int from range(300001) r(i)", /Could not convert/],
  ['from range(1000001)', 'more than 1,000,000 rows'],
  ["select repeat('x', 20000) from range(2000)", 'more than 32 MB'],
])('says what is wrong with %s', async (sql, message) => {
  await expect(dataset.query(sql)).rejects.toThrow(message);
});

it('cuts an answer short only when asked to, and says so', async () => {
  expect(await dataset.query('select s from T order by s desc', 1)).toMatchObject({ rows: [['b']], truncated: true });
  expect(await dataset.query('select s from T', 2)).toMatchObject({ truncated: false });
});
