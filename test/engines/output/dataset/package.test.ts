import { generateKeyPairSync } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import { beforeAll, expect, it } from 'vitest';
import { withDatabase, writePackage } from '../../../../engines/output/dataset/index.ts';
import { verifyExport } from '../../../../engines/output/export/index.ts';
import { frictionlessErrors } from '../../../support/frictionless.ts';
import { scratch } from '../../../support/scratch.ts';
import { datasetOf, ROOM } from './support.ts';

const signingKey = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });

const claims = {
  created: '2026-03-01T10:00:00.000Z',
  contract: { name: 'Test', version: 'v' },
  selection: { supplier: null, period: null, as_of: null },
  deliveries: [],
  missing: [{ supplier: 'North', period: '2026-02', status: 'late' }],
  purged: [],
};

const version = (keyOfLine) => ({
  Payee: { key: ['id'], key_scope: 'supplier', fields: { id: {} } },
  Line: {
    key: keyOfLine,
    fields: {
      n: { type: 'integer' },
      payee: { references: 'Payee' },
      agent: { references: 'Payee' },
      amount: { type: 'decimal' },
      day: { type: 'date' },
      at: { type: 'datetime' },
      note: {},
    },
  },
});

const HEADER = 'n,payee,agent,amount,day,at,note\n';
const LINES =
  '1,007,,1234567890123456.78,1899-12-31,2026-03-01T10:00:00+01:00,=1+1\n1,007,007,1.5,2026-03-01,,"a,""b"""\n';

let dataset;
beforeAll(async () => {
  // The newest version has a key that the older delivery breaks.
  dataset = await datasetOf([
    [version([]), { 'Payee.csv': 'id\n007\n', 'Line.csv': HEADER + LINES }],
    [version(['n']), { 'Payee.csv': 'id\n007\n', 'Line.csv': `${HEADER}1,007,,2.00,,,\n` }],
  ]);
});

async function written(format) {
  const folder = scratch();
  const { contract, tables } = dataset;
  await withDatabase(ROOM, (connection) =>
    writePackage(connection, contract, tables, { format, claims, signingKey }, folder),
  );
  expect(await verifyExport(folder)).toMatchObject({ valid: true, missing: claims.missing });
  return { folder, file: join(folder, `data/line.${format}`) };
}

it('writes CSV as exports have it, with only the keys that hold', async ({ skip }) => {
  const { folder, file } = await written('csv');
  expect(readFileSync(file, 'utf8').split('\n').slice(0, 3)).toEqual([
    'n,payee,agent,amount,day,at,note,_supplier,_period,_session,_file,_sheet,_row',
    ...LINES.split('\n', 2).map((line, at) => `${line},O'Süpplier 0,,s0,Line.csv,,${at + 2}`),
  ]);
  const [payee, line] = JSON.parse(readFileSync(join(folder, 'datapackage.json'), 'utf8')).resources;
  expect([payee.schema.primaryKey, line.schema.primaryKey]).toEqual([['_supplier', 'id'], undefined]);
  expect(line.schema.foreignKeys).toEqual([
    { fields: ['_session', 'payee'], reference: { resource: 'payee', fields: ['_session', 'id'] } },
  ]);
  expect(await frictionlessErrors(folder, skip)).toEqual([]);
});

it('writes a workbook in which nothing is rounded or becomes a formula', async () => {
  const { Line: sheet } = XLSX.read(readFileSync((await written('xlsx')).file)).Sheets;
  const cells = ['B2', 'D2', 'E2', 'G2', 'D3', 'E3', 'D4'].map((name) => [sheet[name].t, sheet[name].w, sheet[name].f]);
  expect(cells).toEqual(
    [
      ['s', '007'],
      ['s', '1234567890123456.78'],
      ['s', '1899-12-31'],
      ['s', '=1+1'],
      ['n', '1.5'],
      ['n', '2026-03-01'],
      ['n', '2.00'],
    ].map((cell) => [...cell, undefined]),
  );
});

it('names a table that has been changed since', async () => {
  const { folder, file } = await written('parquet');
  appendFileSync(file, ' ');
  expect((await verifyExport(folder)).problems.map((problem) => problem.file)).toEqual(['data/line.parquet']);
});
