import { describe, expect, it } from 'vitest';
import { rowsPage, withDatabase } from '../../../../engines/output/dataset/index.ts';
import { bookOf } from '../../../support/engine-session.ts';
import { csv, datasetOf, ROOM } from './support.ts';

const LONG = `${'9'.repeat(30)}.${'1'.repeat(20)}`;

/** A field's type and value in two versions, then its type in SQL and its two values there. */
const CASES = {
  scales: ['decimal', '1.5', 'decimal', '-0.0000000001', 'DECIMAL(18,10)', '1.5000000000', '-0.0000000001'],
  wide: ['decimal', '12345678901234567.5', 'decimal', '0.25', 'DECIMAL(38,2)', '12345678901234567.50', '0.25'],
  fraction: ['decimal', `0.${'3'.repeat(38)}`, 'decimal', '', 'DECIMAL(38,38)', `0.${'3'.repeat(38)}`, null],
  too_long: ['decimal', LONG, 'decimal', '1.50', 'VARCHAR', LONG, '1.50'],
  long_together: ['integer', '9'.repeat(30), 'decimal', '0.123456789', 'VARCHAR', '9'.repeat(30), '0.123456789'],
  past_double: ['integer', '9007199254740993', 'integer', '-1', 'BIGINT', '9007199254740993', '-1'],
  past_64_bits: ['integer', '9223372036854775808', 'integer', '0', 'DECIMAL(38,0)', '9223372036854775808', '0'],
  now_decimal: ['integer', '7', 'decimal', '7.25', 'DECIMAL(18,2)', '7.00', '7.25'],
  now_integer: ['decimal', '7.25', 'integer', '7', 'DECIMAL(18,2)', '7.25', '7.00'],
  now_text: ['decimal', '1.50', 'string', '007', 'VARCHAR', '1.50', '007'],
  was_text: ['string', '007', 'integer', '7', 'VARCHAR', '007', '7'],
  was_empty: ['string', '', 'integer', '7', 'BIGINT', null, '7'],
  days: ['date', '0001-01-01', 'date', '2024-02-29', 'DATE', '0001-01-01', '2024-02-29'],
  now_timed: ['date', '2026-03-01', 'datetime', '2026-03-01T10:00:00', 'VARCHAR', '2026-03-01', '2026-03-01T10:00:00'],
  local: [
    'datetime',
    '2026-03-29T02:30:00',
    'datetime',
    '2026-01-01T00:00:00.000001',
    'TIMESTAMP',
    '2026-03-29T02:30:00',
    '2026-01-01T00:00:00.000001',
  ],
  zoned: [
    'datetime',
    '2026-03-01T00:30:00+01:00',
    'datetime',
    '2026-03-01T10:00:00Z',
    'TIMESTAMP WITH TIME ZONE',
    '2026-02-28T23:30:00Z',
    '2026-03-01T10:00:00Z',
  ],
  half_zoned: [
    'datetime',
    '2026-03-01T10:00:00',
    'datetime',
    '2026-03-01T10:00:00+01:00',
    'VARCHAR',
    '2026-03-01T10:00:00',
    '2026-03-01T10:00:00+01:00',
  ],
  nanoseconds: [
    'datetime',
    '2026-03-01T10:00:00.123456789',
    'datetime',
    '',
    'VARCHAR',
    '2026-03-01T10:00:00.123456789',
    null,
  ],
  clock: ['time', '14:30:00', 'time', '00:00:00.5', 'TIME', '14:30:00', '00:00:00.5'],
  zoned_clock: ['time', '14:30:00+01:00', 'time', '14:30:00', 'VARCHAR', '14:30:00+01:00', '14:30:00'],
  span: ['duration', 'P1M', 'duration', 'P30D', 'VARCHAR', 'P1M', 'P30D'],
  flag: ['boolean', 'yes', 'boolean', 'no', 'BOOLEAN', true, false],
  words: ['string', 'a,"b"\nNULL \\.', 'string', '#x 😀', 'VARCHAR', 'a,"b"\nNULL \\.', '#x 😀'],
};

describe('values', () => {
  it('stay exact across versions, or become text', async () => {
    const version = (at) => [
      { T: { fields: Object.fromEntries(Object.entries(CASES).map(([name, each]) => [name, { type: each[at] }])) } },
      {
        'T.csv': csv(
          Object.keys(CASES),
          Object.values(CASES).map((each) => each[at + 1]),
        ),
      },
    ];
    const { query } = await datasetOf([version(0), version(2)]);
    const { columns, types, rows } = await query('select * from T');
    const found = Object.keys(CASES).map((_, at) => [columns[at], types[at], rows[0][at], rows[1][at]]);
    expect(found).toEqual(Object.entries(CASES).map(([name, each]) => [name, ...each.slice(4)]));
  });

  it('keep a column as text if one of them was unreadable and only warned of', async () => {
    const entities = { T: { fields: { n: { type: 'integer', severity: 'warning' }, m: {} } } };
    const { query } = await datasetOf([[entities, { 'T.csv': 'n,m\n1,a\nsome,b\n' }]]);
    expect(await query('select n from T')).toMatchObject({ types: ['VARCHAR'], rows: [['1'], ['some']] });
  });

  it('stay with their file and row, past the size at which DuckDB reads in parallel', async () => {
    const lines = (name, count) =>
      `n,pad\n${Array.from({ length: count }, (_, at) => `${at + 2},${name}${'x'.repeat(at % 90)}\n`).join('')}`;
    const entities = { T: { fields: { n: { type: 'integer' }, pad: {} } } };
    const { query } = await datasetOf([[entities, { 'T_a.csv': lines('a', 130_000), "T_b'.csv": lines('b', 3) }]]);
    const { rows } = await query(
      'select _file, pad[1], count(*), count(*) filter (n = _row) from T group by all order by 1',
    );
    expect(rows).toEqual([
      ['T_a.csv', 'a', '130000', '130000'],
      ["T_b'.csv", 'b', '3', '3'],
    ]);
  });

  it('say which sheet they came from', async () => {
    const book = await bookOf({ T: 'n,m\n1,a\n2,b', 'T #2': 'n,m\n3,c' });
    const { query } = await datasetOf([
      [{ T: { fields: { n: {}, m: {} } } }, { 'T.xlsx': book, 'T_b.csv': 'n,m\n4,d\n' }],
    ]);
    expect((await query('select _file, _sheet, _row from T order by n')).rows).toEqual([
      ['T.xlsx', 'T', '2'],
      ['T.xlsx', 'T', '3'],
      ['T.xlsx', 'T #2', '2'],
      ['T_b.csv', null, '2'],
    ]);
  });
});

describe('names', () => {
  it('lose no field and no entity, whatever they are called', async () => {
    const fields = (...names) => ({ fields: Object.fromEntries(names.map((name) => [name, {}])) });
    const { query, tables } = await datasetOf(
      [
        [
          { T: fields('Amount', 'gone'), Old: fields('x') },
          { 'T.csv': 'Amount,gone\nA,G\n', 'Old.csv': 'x\nX\n' },
        ],
        [
          { T: fields('amount', 'amount_2', '_supplier', 'file_index') },
          { 'T.csv': 'amount,amount_2,_supplier,file_index\na,b,own,f\n' },
        ],
        [{ OLD: fields('y') }, { 'OLD.csv': 'y\nY\n' }],
      ],
      { T: fields('amount', 'amount_2', '_supplier', 'file_index') },
    );
    expect(tables.map(({ name }) => name)).toEqual(['T', 'OLD', 'Old_2']);
    expect(await query('from t')).toMatchObject({
      columns: [
        'amount',
        'amount_2',
        '_supplier_2',
        'file_index',
        'Amount_3',
        'gone',
        '_supplier',
        '_period',
        '_session',
        '_file',
        '_sheet',
        '_row',
      ],
      rows: [
        [null, null, null, null, 'A', 'G', "O'Süpplier 0", null, 's0', 'T.csv', null, '2'],
        ['a', 'b', 'own', 'f', null, null, "O'Süpplier 1", '2026-01', 's1', 'T.csv', null, '2'],
      ],
    });
    expect((await query('select x, y from Old_2, OLD')).rows).toEqual([['X', 'Y']]);
  });

  it('are there before any delivery', async () => {
    const { query } = await datasetOf([], { T: { fields: { n: { type: 'decimal' } } } });
    expect((await query('select count(*), sum(n), max(_period), max(_row) from T')).rows).toEqual([
      ['0', null, null, null],
    ]);
  });
});

describe('browsing', () => {
  it('compares in the type of the column, without rounding either side', async () => {
    const entities = { T: { fields: { n: { type: 'decimal' }, at: { type: 'datetime' }, s: {} } } };
    const text = 'n,at,s\n9.5,2026-03-01T10:00:00,Müller\n10.50,2026-03-02T10:00:00,100%\n,2026-03-02T11:00:00,\n';
    const { tables } = await datasetOf([[entities, { 'T.csv': text }]]);
    await withDatabase(ROOM, async (connection) => {
      const page = (choice) => rowsPage(connection, tables[0], { filters: [], offset: 0, limit: 9, ...choice });
      const records = async (column, operator, value) =>
        (await page({ filters: [{ column, operator, value }] })).rows.map(({ record }) => record);
      expect(await records('n', '>', '9.499')).toEqual([0, 1]);
      expect(await records('n', '=', '10.501')).toEqual([]);
      expect(await records('n', '!=', '10.5')).toEqual([0, 2]);
      expect(await records('at', '=', '2026-03-02')).toEqual([1, 2]);
      expect(await records('s', 'contains', 'MÜ')).toEqual([0]);
      expect(await records('s', 'contains', '%')).toEqual([1]);
      expect(await records('s', '=', "x' or '1'='1")).toEqual([]);
      expect(await records('s', 'empty')).toEqual([2]);
      await expect(records('n', '>', '1,5')).rejects.toThrow('Write the value for n like 1250.50');
      const sorted = await page({ sort: 'n', descending: true, offset: 1 });
      expect([sorted.total, sorted.rows.map(({ values }) => values[0])]).toEqual([3, ['9.5', null]]);
    });
  });
});
