import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { Parser } from 'n3';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { waybill } from '../support/check.ts';
import { scratch } from '../support/scratch.ts';

it('lint names each mistake, and exits with 2', async () => {
  const folder = scratch({ 'contract.yaml': 'name: a\ntitel: b\n' });
  const { code, stderr } = await waybill(['contract', 'lint', folder]);
  expect([code, stderr]).toEqual([
    2,
    `${join(folder, 'contract.yaml')}:2:1: Unknown key "titel"; did you mean "title"?\n`,
  ]);
  const { problems } = (await waybill(['contract', 'lint', folder, '--json'])).json();
  expect(problems).toMatchObject([{ file: 'contract.yaml', line: 2, column: 1 }]);
});

it('shapes prints Turtle', async () => {
  const quads = new Parser().parse((await waybill(['contract', 'shapes', 'examples/orders'])).stdout);
  expect(quads.map(({ object }) => object.value)).toContain('http://example.org/ns#trackingNo');
});

it('the published schema is current, takes the examples and refuses a slip', async () => {
  const published = readFileSync('schema/contract.schema.json', 'utf8');
  expect(published, 'run: waybill contract schema > schema/contract.schema.json').toBe(
    (await waybill(['contract', 'schema'])).stdout,
  );
  const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(published));
  for (const path of readdirSync('examples', { recursive: true }).filter((name) => name.endsWith('contract.yaml'))) {
    validate(parse(readFileSync(join('examples', path), 'utf8'), { merge: true }));
    expect(validate.errors, path).toBeNull();
  }
  expect(validate({ name: 'a', sources: { a: { required: 'maybe' } } })).toBe(false);
});

it('init does not replace a contract unasked', async () => {
  const folder = scratch({ 'contract.yaml': 'name: mine' });
  const args = ['init', folder, '--from', 'examples/orders/orders.csv', '--name', 'new'];
  expect((await waybill(args)).code).toBe(2);
  expect(readFileSync(join(folder, 'contract.yaml'), 'utf8')).toBe('name: mine');
  expect((await waybill([...args, '--force'])).code).toBe(0);
  expect((await waybill(['contract', 'lint', folder, '--json'])).json()).toMatchObject({ name: 'new', warnings: [] });
});
