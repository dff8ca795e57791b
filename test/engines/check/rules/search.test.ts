import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runAssertRule } from '../../../../engines/check/rules/index.ts';
import { datasetOf, load } from '../../../support/contracts.ts';
import { isoDay, searches, stayContract, stays, stayTable } from '../../../support/searches.ts';

it('gives the findings of a scan of every record', async () => {
  const rules = fc.array(searches, { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(stays, rules, async ({ type, text, isClean }, written) => {
      // Where a division has no result, an equality that narrows the search decides whether it is reached.
      const slow = written.map(({ plain, scanned }) => (isClean && !plain.includes('/') ? plain : scanned));
      const { contract } = await load(stayContract([...written.map(({ fast }) => fast), ...slow], type));
      const dataset = await datasetOf(contract, { stays: text });
      const results = contract.rules.map((rule) => {
        const findings = [];
        const report = ({ row, message }) => findings.push(`${row} ${message}`);
        return { ...runAssertRule({ ...rule, message: 'Broken' }, contract, dataset, report), findings };
      });
      expect(results.slice(0, written.length)).toEqual(results.slice(written.length));
    }),
    { numRuns: 12, endOnFailure: true },
  );
});

describe('a rule against overlapping periods', async () => {
  const COUNT = 2000;
  const OVERLAPS = 'o.s <= e && o.e >= s';
  const FORMS = [
    'T.all(o, o.g != g || o.id == id || o.e < s || o.s > e)',
    'T.all(o, e < o.s || s > o.e || self == o || h != o.h || g != o.g)',
    `!T.exists(o, o.id != id && ${OVERLAPS} && o.g == g)`,
    `T.exists_one(o, o.g == g && ${OVERLAPS})`,
    `T.filter(o, [o.g, string(o.h)] == [g, string(h)] && ${OVERLAPS}).size() == 1`,
    `T.all(o, !(o.id != id && ${OVERLAPS} && o.g == g))`,
    '!T.exists(o, o.g == g && o != self && !(o.e < s || o.s > e))',
    'T.all(o, o.g == g ? o.id == id || o.e < s || o.s > e : true)',
    'T.filter(o, o.g == g && o.id != id).all(o, o.e < s || o.s > e)',
    'T.filter(o, o != self).all(o, o.g != g || o.e < s || o.s > e)',
    'parent.parts.all(o, o == self || (o.e != null && o.e < s) || (e != null && o.s > e))',
  ];
  const { contract } = await load(stayContract(FORMS));

  /** The stays of a group follow one another, but the table is in no order. */
  function table(groups, lengthOf) {
    const rows = Array.from({ length: COUNT }, (_, row) => {
      const id = (row * 7919) % COUNT;
      const start = Math.floor(id / groups) * 3;
      return [`T${id}`, `G${id % groups}`, 1, isoDay(start), isoDay(start + lengthOf(id)), 1, `T${id % groups}`];
    });
    return datasetOf(contract, { stays: stayTable(rows) });
  }

  it.each([
    ['one group', 1, (id) => (id === 700 ? 3 : 2), 2],
    ['many groups', 200, (id) => (id === 700 ? 3 : 2), 2],
    ['a group in which all overlap', 1, () => 3 * COUNT, COUNT],
  ])('takes a bounded number of steps for each record in %s', async (_, groups, lengthOf, failed) => {
    const dataset = await table(groups, lengthOf);
    for (const rule of contract.rules) {
      const result = runAssertRule(rule, contract, dataset, () => {}, {}, COUNT * 300);
      expect(result, rule.assert).toMatchObject({ status: 'failed', checked: COUNT, failed });
    }
  });
});
