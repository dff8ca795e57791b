import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { shownValue } from '../../engines/check/records/index.ts';
import { runAssertRule } from '../../engines/check/rules/index.ts';
import { compileRowExpression } from '../../engines/contract/expressions/index.ts';
import { datasetOf, load } from '../support/contracts.ts';

const blocksOf = (page, language) =>
  [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].filter((block) => block[1] === language).map((block) => block[2]);

describe('docs/rules.md and docs/transformers.md', () => {
  const page = ['rules', 'transformers'].map((name) => readFileSync(`docs/${name}.md`, 'utf8')).join('\n');
  const [base, ...additions] = blocksOf(page, 'yaml').map((block) => parse(block));
  const [customers, orders] = blocksOf(page, 'csv');

  it.each(blocksOf(page, 'text').map((shown, index) => [index, shown]))(
    'example %i gives what it shows',
    async (index, shown) => {
      const added = Object.entries(additions[index]).map(([key, entries]) => [key, { ...base[key], ...entries }]);
      const { contract } = await load(stringify({ ...base, ...Object.fromEntries(added) }));
      const dataset = await datasetOf(contract, { customers, orders });
      const lines = [];
      for (const each of contract.rules) {
        runAssertRule(each, contract, dataset, ({ rule, file, cell, message }) =>
          lines.push(`${rule}: ${file ? `${file} ${cell}: ` : ''}${message}`),
        );
      }
      for (const { entity, nodes, fields } of dataset.entities.filter(({ entity }) => !base.entities[entity])) {
        for (const record of nodes.keys()) {
          lines.push(`${entity}: ${fields.map((field) => shownValue(dataset.terms, field, record)).join(', ')}`);
        }
      }
      expect(lines).toEqual(shown.trimEnd().split('\n'));
    },
  );

  it('gives ways to forbid overlaps that find the same rows, in a bounded number of steps', async () => {
    const forms = [...page.matchAll(/^- `(.*Stay\..*)`$/gm)].map(([, assert]) => ({ for: 'Stay', assert }));
    const fields = { room: {}, starts: { type: 'integer' }, ends: { type: 'integer' } };
    const { contract } = await load(
      stringify({
        name: 'hotel',
        sources: { stays: {} },
        entities: { Stay: { fields } },
        transformers: { stays: { from: 'stays', to: 'Stay' } },
        rules: Object.fromEntries(forms.map((form, at) => [`form-${at}`, form])),
      }),
    );
    const rows = Array.from({ length: 1000 }, (_, row) => `A,${1000 + 2 * row},${1001 + 2 * row}\n`);
    const dataset = await datasetOf(contract, { stays: `room,starts,ends\n${rows.join('')}A,2001,2001\n` });
    const results = contract.rules.map((rule) => runAssertRule(rule, contract, dataset, () => {}, {}, 300_000));
    expect(results).toMatchObject(Array(5).fill({ status: 'failed', checked: 1001, failed: 2 }));
  });

  it('has the right result beside each expression', () => {
    const rows = [...page.split('| Expression | Result |')[1].matchAll(/^\| `(.+)` \| `(.+)` \|$/gm)];
    const results = rows.map(([, text]) => String(compileRowExpression(text, {}, {}).evaluate([])));
    expect(results.length).toBeGreaterThan(5);
    expect(results).toEqual(rows.map((row) => row[2]));
  });
});

it('docs/contract.md starts with a contract that loads', async () => {
  const [yaml] = blocksOf(readFileSync('docs/contract.md', 'utf8'), 'yaml');
  expect((await load(yaml)).warnings).toEqual([]);
});

describe('the links of the manual', () => {
  const pages = ['README.md', 'CHANGELOG.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((name) =>
    name.endsWith('.md'),
  );
  const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```.*?^```|`[^`\n]*\]\([^`\n]*`/gms, '');
  const anchorsOf = (page) =>
    Array.from(proseOf(page).matchAll(/^#+ (.+)$/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = pages.flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([link, path, anchor]) => ({
      written: `${page}: ${link}`,
      target: path ? posix.join(posix.dirname(page), path) : page,
      anchor,
    })),
  );

  it('lead to a file and a heading that are there', () => {
    const isBroken = ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    expect(links.filter(isBroken).map(({ written }) => written)).toEqual([]);
  });

  it('lead from the README to every page', () => {
    const listed = links.filter(({ written }) => written.startsWith('README.md')).map(({ target }) => target);
    expect(pages.slice(1).filter((page) => !listed.includes(page))).toEqual([]);
  });
});
