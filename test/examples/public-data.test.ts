import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { waybill } from '../support/check.ts';
import { scratch } from '../support/scratch.ts';
import { describeSuite } from '../support/suites.ts';

/** The session's health and the rule and cell of each finding. */
async function check(contract, files) {
  const out = scratch();
  const { health, omissions } = (await waybill(['check', contract, ...files, '--out', out, '--json'])).json();
  const findings = readFileSync(join(out, 'findings.jsonl'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { health, omissions, findings, rules: [...new Set(findings.map(({ rule }) => rule))] };
}

async function init(from) {
  const folder = scratch();
  expect(await waybill(['init', folder, '--from', ...from])).toMatchObject({ code: 0 });
  return folder;
}

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));

function agreesWithFrictionless(folder) {
  it('init carries the package over, and check finds the cells that frictionless does', async () => {
    const { tasks, valid } = JSON.parse(readFileSync(join(folder, 'frictionless-report.json'), 'utf8'));
    const expected = tasks.flatMap(({ name, errors }) =>
      errors.map((error) => [name, error.rowNumber, error.fieldName, error.cell]),
    );
    const { health, findings } = await check(await init([join(folder, 'datapackage.json')]), filesIn(folder, '.csv'));
    expect(findings.map(({ source, row, column, value }) => [source, row, column, value])).toEqual(expected);
    expect(health).toBe(valid ? 'ready' : 'blocked');
  });
}

const edited = (path, name, edit) => join(scratch({ [name]: edit(readFileSync(path, 'utf8')) }), name);

describeSuite('ts-etalab-stationnement', agreesWithFrictionless);

describeSuite('dp-population', (folder) => {
  const file = join(folder, 'data/population.csv');
  agreesWithFrictionless(folder);
  it('passes its example contract, until a figure is mistyped', async () => {
    expect((await check('examples/population', [file])).health).toBe('ready');
    const wrong = edited(file, 'population.csv', (text) => text.replace(/(ABW,1990,\d+)/, '$1000000'));
    expect((await check('examples/population', [wrong])).rules).toEqual(['within-the-world', 'no-sudden-change']);
  });
});

describeSuite('dp-country-codes', (folder) => {
  const files = filesIn(folder, '.csv');
  agreesWithFrictionless(folder);
  it('passes its example contract, and the one proposed from it', async () => {
    expect((await check('examples/country-codes', files)).health).toBe('ready');
    expect((await check(await init(files), files)).health).toBe('ready');
  });
});

describeSuite('gtfs-resistencia', (folder) => {
  const files = filesIn(folder, '.txt');
  const without = (...names) => files.filter((path) => !names.some((name) => path.endsWith(`${name}.txt`)));
  it('passes the contract proposed from it, which has its references', async () => {
    const contract = await init(files);
    expect(await check(contract, files)).toMatchObject({ health: 'ready', findings: [] });
    const trips = edited(join(folder, 'trips.txt'), 'trips.txt', (text) => text.replace('101ida', 'none'));
    expect((await check(contract, [...without('trips'), trips])).findings).toMatchObject([
      { source: 'trips', cell: 'A2' },
    ]);
  });
  it('passes its example contract, with either calendar but not with neither', async () => {
    expect(await check('examples/gtfs', files)).toMatchObject({
      health: 'ready',
      omissions: ['transfers', 'feed_info'],
    });
    expect((await check('examples/gtfs', without('calendar'))).health).toBe('ready');
    expect((await check('examples/gtfs', without('calendar', 'calendar_dates'))).rules).toEqual(['service-exists']);
  });
});
