import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { emptyDataset } from '../../../../engines/check/across/index.ts';
import { runAssertRule } from '../../../../engines/check/rules/index.ts';
import { copyPackage } from '../../../../engines/pipeline/jobs/check-input.ts';
import { folderArtifacts, manifestIn } from '../../../../engines/pipeline/package/index.ts';
import { datasetOf, load, mistakesIn } from '../../../support/contracts.ts';
import { checked } from './support.ts';

const meters = (
  rules: string,
  { reading = 'value: { type: decimal }', meter = 'references: Meter, inverse: readings' } = {},
) => `
name: meters
period: { every: month }
sources: { meters: {}, readings: {} }
entities:
  Meter: { key: [id], fields: { id: {}, site: {} } }
  Reading: { fields: { meter: { ${meter} }, taken: { type: date }, ${reading} } }
transformers:
  meters: { from: meters, to: Meter }
  readings: { from: readings, to: Reading }
rules:
${rules}`;

const JANUARY = {
  'meters.csv': 'id,site\nA,North\nB,South\nC,East\n',
  'readings.csv': 'meter,taken,value\nA,2026-01-31,10.5\nB,2026-01-31,20\n',
};
// The records are in another order, so that equal positions do not pass for equal keys.
const FEBRUARY = {
  'meters.csv': 'id,site\nB,West\nA,North\n',
  'readings.csv': 'meter,taken,value\nB,2026-02-28,19\nA,2026-03-01,11\n',
};
const RISES = `
  rises:
    for: Reading
    assert: previous.Reading.all(p, p.meter != meter || p.value <= value)
    message: "{meter} was at {previous.Reading.filter(p, p.meter == meter).map(p, p.value)}"`;

describe('delivery', () => {
  const RULES = `
  within: { for: Reading, assert: taken >= delivery.starts && taken <= delivery.ends, message: "after {delivery.ends}" }
  whose: { assert: "delivery.supplier == 'acme' && delivery.period == '2026-01'", message: "{delivery.supplier} {delivery.period}" }`;

  it('gives rules the supplier and the period, which the package keeps', async () => {
    const first = await checked(meters(RULES), FEBRUARY, { supplier: 'acme', period: '2026-02' });
    expect(first.said).toEqual(['within: B3: after 2026-02-28', 'whose: acme 2026-02']);
    const again = await checked(meters(RULES), first);
    expect(again.stages.checked.manifest).toEqual(first.stages.checked.manifest);
    expect((await checked(meters(RULES), first, { period: '2026-03' })).said).toEqual([
      'within: B2: after 2026-03-31',
      'whose: acme 2026-03',
    ]);
  });

  it('skips a rule that reads what was not given', async () => {
    expect((await checked(meters(RULES), FEBRUARY)).statuses).toEqual({ within: 'skipped', whose: 'skipped' });
  });

  it('refuses a period that the contract does not have', async () => {
    await expect(checked(meters(RULES), FEBRUARY, { period: '2026-13' })).rejects.toThrow('"2026-13" is not a month');
  });
});

describe('previous', () => {
  it('joins records by their keys, and follows references within their own delivery', async () => {
    const rules = `${RISES}
  stays: { for: Meter, assert: "previous.Reading.all(p, p.meter.id != id || p.meter.site == site)", message: moved }
  idle: { assert: "previous.Meter.all(m, size(m.readings) > 0 || m.id in Meter.map(n, n.id))", message: gone }`;
    const { said } = await checked(meters(rules), FEBRUARY, { previous: JANUARY });
    expect(said).toEqual(['rises: A2: B was at 20', 'stays: A2: moved', 'idle: gone']);
  });

  it('is skipped without one', async () => {
    expect(await checked(meters(RISES), FEBRUARY)).toMatchObject({ said: [], statuses: { rises: 'skipped' } });
  });

  it('is empty after a nil return', async () => {
    const { contract } = await load(meters('  none: { assert: size(previous.Reading) == 0 }'));
    const dataset = await datasetOf(contract, { meters: FEBRUARY['meters.csv'], readings: FEBRUARY['readings.csv'] });
    const result = runAssertRule(contract.rules[0], contract, dataset, () => {}, { previous: emptyDataset(contract) });
    expect(result).toMatchObject({ status: 'passed', checked: 1 });
  });

  it('lies in the package, which needs no other, and is refused once it is damaged', async () => {
    const january = await checked(meters(RISES), JANUARY);
    const february = await checked(meters(RISES), FEBRUARY, { previous: january });
    rmSync(january.out, { recursive: true });
    expect((await checked(meters(RISES.replace('was at', 'stood at')), february)).said).toEqual([
      'rises: A2: B stood at 20',
    ]);
    rmSync(`${february.out}/previous/graph.bin`);
    await expect(checked(meters(RISES), february)).rejects.toThrow('previous/graph.bin is missing or damaged');
  });

  it('is copied with a run that was cut short before its rules', async () => {
    const february = await checked(meters(RISES), FEBRUARY, { previous: await checked(meters(RISES), JANUARY) });
    const { tasks, ...manifest } = await manifestIn(february.out);
    const earlier = tasks.filter(({ stage }) => stage === 'checked');
    const done = tasks.filter((task) => !earlier.includes(task));
    await folderArtifacts(february.out).saveManifest({ ...manifest, tasks: done, earlier });
    const out = `${february.out}/copy`;
    await copyPackage(february.out, folderArtifacts(out));
    expect((await checked(meters(RISES), { ...february, out })).said).toEqual(['rises: A2: B was at 20']);
  });

  it('reads an older version as the present types, and skips what that lacked', async () => {
    const january = await checked(meters('  {}', { reading: 'value: {}', meter: '' }), JANUARY);
    const rules = `${RISES}
  flagged: { assert: "size(previous.Reading.filter(p, p.flag == 'x')) > 0" }`;
    const newer = meters(rules, { reading: 'value: { type: decimal }, flag: {}' });
    const { said, statuses } = await checked(newer, FEBRUARY, { previous: january });
    expect(said).toContain('rises: A2: B was at 20');
    expect(statuses).toEqual({ rises: 'failed', flagged: 'skipped' });
  });

  it('joins in linear time', async () => {
    const { contract } = await load(meters(RISES));
    const ids = Array.from({ length: 2000 }, (_, index) => `M${index}`);
    const month = (value) =>
      datasetOf(contract, {
        meters: `id,site\n${ids.map((id) => `${id},x`).join('\n')}`,
        readings: `meter,taken,value\n${ids.map((id) => `${id},2026-01-01,${value}`).join('\n')}`,
      });
    const steps = 5 * ids.length;
    const result = runAssertRule(
      contract.rules[0],
      contract,
      await month(2),
      () => {},
      { previous: await month(1) },
      steps,
    );
    expect(result).toMatchObject({ status: 'passed', checked: 2000 });
  });

  it('leaves a field or an entity of the same name its meaning', async () => {
    const yaml = `
name: shadows
sources: { rows: {} }
entities:
  delivery: { fields: { previous: { type: integer } } }
transformers: { rows: { from: rows, to: delivery } }
rules:
  own: { for: delivery, assert: previous < size(delivery), message: "{previous}" }`;
    expect((await checked(yaml, { 'rows.csv': 'previous\n1\n5\n' })).said).toEqual(['own: A3: 5']);
  });
});

it.each([
  ['  r: { assert: size(previous.Readng) > 0 }', 'There is no entity "Readng"'],
  ['  r: { assert: size(previous) > 0 }', 'Name an entity, as in previous.Meter'],
  ['  r: { assert: previous.Meter != null }', 'with no previous delivery, the rule is skipped'],
  ["  r: { assert: delivery.month == 'x' }", 'Write delivery.supplier, delivery.period'],
  ['  r: { assert: size(previous.Meter + Meter) > 0 }', 'previous Meter record'],
  ['  r: { assert: "true", tolerance: 101% }', 'tolerance must be a whole number of records'],
])('refuses %s', async (rule, message) => {
  expect(await mistakesIn(meters(rule))).toEqual([expect.stringContaining(message)]);
});
