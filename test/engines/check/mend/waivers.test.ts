import { describe, expect, it } from 'vitest';
import { csv, mendingSessions, shop } from './support.ts';

const orders = (...rows) => ({ 'orders.csv': csv('id,customer,day,amount', rows) });
const amounts = (...some) => orders(...some.map((amount, at) => `O${at},,2026-03-01,${amount}`));
const waive = (rule, more = {}) => ({ waivers: [{ rule, ...more }] });

describe('a waiver', async () => {
  const sessions = await mendingSessions(shop());
  const { open, mend, send, brief, list, prepare } = sessions;

  it('makes warnings of the errors of its rows alone, and follows them', async () => {
    const mended = await mend(await open(amounts(1, 2000, 3000, -1)), {
      waivers: [{ rule: 'small', rows: [3] }, { rule: 'Order.amount.min' }],
    });
    expect(await brief(mended)).toEqual(['error small 4', 'warning Order.amount.min 5', 'warning small 3']);
    expect((await sessions.findings(mended))[2]).toMatchObject({
      waived: 'm1',
      message: expect.stringMatching(/Waived by steward: checked by phone$/),
    });
    const files = orders('O2,,2026-03-01,3000', 'O3,,2026-03-01,-1', 'O0,,2026-03-01,1', 'O1,,2026-03-01,2000');
    expect(await brief(await send(mended, 'upload', { files }))).toEqual([
      'error small 2',
      'warning Order.amount.min 3',
      'warning small 5',
    ]);
  });

  it('does not cover a value that is edited afterwards', async () => {
    const waived = await mend(await open(amounts(1, 2000)), waive('small', { rows: [3] }));
    const edited = await mend(waived, { edits: [{ cell: 'D3', value: '2000000' }] });
    expect(await brief(edited)).toEqual(['error small 3', 'warning mending.lapsed']);
  });

  it('is a warning even with nothing to cover', async () => {
    const waived = await mend(await open(amounts(1, 2000)), waive('small'));
    expect(await brief(await send(waived, 'upload', { files: amounts(1, 2) }))).toEqual(['warning mending.lapsed']);
  });

  it.each(['Order.amount.type', 'Order.key', 'Order.id.required', 'Order.customer.references'])(
    'is refused for %s',
    async (rule) => {
      const first = await open({
        ...orders('O1,C9,2026-03-01,x', 'O1,,2026-03-01,1', ',C1,2026-03-02,2'),
        'customers.csv': 'id\nC1\n',
      });
      await expect(prepare(first, waive(rule))).rejects.toThrow(`${rule} cannot be waived`);
    },
  );

  it('is refused for a slip, for a row without that error, and its undo to a supplier', async () => {
    const first = await open(amounts(1, 2000));
    await expect(prepare(first, waive('smal'))).rejects.toThrow('Did you mean small?');
    await expect(prepare(first, waive('small', { rows: [2] }))).rejects.toThrow('Row 2 has no error of small.');
    const unchecked = await open(orders('O1,,2026-03-01,2000', 'O2,'));
    await expect(prepare(unchecked, waive('small', { rows: [2] }))).rejects.toThrow('stopped before the checks');
    const undoing = prepare(await mend(first, waive('small')), { undo: ['m1'] }, { mayWaive: false });
    await expect(undoing).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('stands for other deliveries, until its rule asks something else', async () => {
    const own = await mendingSessions(shop());
    const { standing: waivers } = await own.prepare(
      await own.open(amounts(2000)),
      waive('small', { until: '2031-01-01' }),
    );
    const next = (...some) => own.open(amounts(...some), { waivers });
    expect(await own.brief(await next(1, 5000))).toEqual(['warning small 3']);
    expect([await own.brief(await next(1)), await list(await open(amounts(1), { waivers }))]).toEqual([[], []]);
    await own.push(shop({ rule: ', message: Too large' }));
    expect(await own.brief(await next(5000))).toEqual(['warning small 2']);
    await own.push(shop().replace('1000', '900'));
    const after = await next(5000);
    expect(await own.list(after)).toMatchObject([{ status: 'lapsed' }]);
    expect(await own.brief(after)).toEqual(['error small 2', 'warning mending.lapsed']);
    expect(await own.brief(await next(1))).toEqual([]);
  });
});

it.each([
  ['2', 2, 'warning'],
  ['2', 3, 'error'],
  ['12.5%', 1, 'warning'],
  ['12.4%', 1, 'error'],
])('a tolerance of %s gives %i failures of 8 as %ss', async (tolerance, failed, severity) => {
  const { open, findings } = await mendingSessions(shop({ rule: `, tolerance: ${tolerance}` }));
  const session = await open(amounts(...Array.from({ length: 8 }, (_, at) => (at < failed ? 2000 : at))));
  expect((await findings(session)).map((each) => each.severity)).toEqual(Array(failed).fill(severity));
  const past = severity === 'error' ? `, and fails for ${failed} of 8` : '';
  expect((await findings(session))[0].message.split('. ').at(-1)).toBe(`The rule tolerates up to ${tolerance}${past}`);
  expect(session.rules.small).toMatchObject({ severity, failed });
});
