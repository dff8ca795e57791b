// An invoice's head and its lines, by the contract that the manual shows.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { check } from '../../../../engines/pipeline/jobs/check.ts';
import { quietContext } from '../../../support/check.ts';
import { scratch } from '../../../support/scratch.ts';

const CONTRACT = readFileSync('examples/invoices/contract.yaml', 'utf8');
const SHORT = readFileSync('examples/invoices/invoice.txt', 'utf8');
const items = Array.from({ length: 200 }, (_, n) => `Shackle of stainless steel, size ${n + 1} | 2.00\n`).join('');
const LONG = SHORT.replace('1042', '1043').replace('Delivery', `${items}Delivery`).replace('228.50', '628.50');

/** It copies what its chunk shows, and nothing else. */
const model = {
  name: 'careful',
  concurrency: 1,
  async complete({ messages: [{ content: task }, { content: text }] }) {
    const after = (label) => new RegExp(`${label}: (.+)`).exec(text)?.[1] ?? '';
    const records = task.includes('- amount')
      ? Array.from(text.matchAll(/^(.+) \| ([\d.]+)$/gm), ([, description, amount]) => ({ description, amount }))
      : [{ number: after('number'), date: after('date'), total: after('due') }];
    return { kind: 'reply', text: JSON.stringify({ records }) };
  },
};

/** A file is its name, its text and perhaps its source. */
async function checked(given, yaml = CONTRACT) {
  const files = given.map(([name, text, source]) => ({ name, source, path: join(scratch({ file: text }), 'file') }));
  const input = { contract: scratch({ 'contract.yaml': yaml }), files, scratch: scratch(), examples: 10 };
  const result = await check({ model }, input, quietContext);
  const { entities, files: read } = result.account;
  return {
    rules: result.findings.map(({ rule }) => rule),
    records: entities.map(({ records }) => records),
    unread: read.filter(({ unread }) => unread).length,
    said: JSON.stringify(result),
  };
}

it('is the contract that the manual shows', () => {
  expect(readFileSync('docs/documents.md', 'utf8')).toContain(CONTRACT.slice(CONTRACT.indexOf('signoff')));
});

it('gives each line the number of its own invoice, however long that is', async () => {
  const both = await checked([
    ['a.txt', SHORT],
    ['b.txt', LONG],
  ]);
  expect(both).toMatchObject({ rules: [], records: [2, 206] });
});

it('reports an invoice whose lines do not add up', async () => {
  expect(await checked([['a.txt', SHORT.replace('15.00', '16.00')]])).toMatchObject({
    rules: ['adds-up'],
    said: expect.stringContaining('The lines add up to 229.5'),
  });
});

it.each(['a.txt', 'a (2).txt'])('takes a file that is sent once for each source, the second as %s', async (name) => {
  const twice = await checked([
    ['a.txt', SHORT, 'head'],
    [name, SHORT, 'lines'],
  ]);
  expect(twice).toMatchObject({ rules: [], records: [1, 3], unread: 0 });
});

it('warns where two sources make the same records of one file', async () => {
  const yaml = CONTRACT.replace('sources:', 'sources:\n  more: { type: document, match: "*.{pdf,txt}" }').replace(
    'transformers:',
    'transformers:\n  more: { from: more, to: Line, join: { head: _file }, map: { invoice: head.number } }',
  );
  expect((await checked([['a.txt', SHORT]], yaml)).said).toContain('each makes Line records of it');
});
