// Random tables of stays, and random rules that search them.
import fc from 'fast-check';

export const stayContract = (rules, period = 'date') =>
  JSON.stringify({
    name: 'stays',
    sources: { stays: {} },
    entities: {
      T: {
        key: ['id'],
        fields: {
          id: {},
          g: {},
          h: { type: 'integer' },
          s: { type: period },
          e: { type: period },
          n: { type: 'decimal' },
          parent: { references: 'T', inverse: 'parts' },
        },
      },
    },
    transformers: { stays: { from: 'stays', to: 'T' } },
    rules: Object.fromEntries(rules.map((assert, at) => [`rule-${at}`, { for: 'T', assert }])),
  });

export const stayTable = (rows) => `id,g,h,s,e,n,parent\n${rows.map((row) => `${row}\n`).join('')}`;

export const isoDay = (day) => new Date(Date.UTC(2000, 0, 1 + day)).toISOString().slice(0, 10);

/** Ways to write a period's ends. The `odd` way gives values that have no order with some of the others. */
const PERIODS = [
  { type: 'date', usual: isoDay, odd: isoDay },
  { type: 'decimal', usual: (day) => (day / 4).toFixed(2), odd: (day) => `${day}.00000000000000000001` },
  { type: 'datetime', usual: (day) => `${isoDay(day)}T10:00:00`, odd: (day) => `${isoDay(day)}T11:00:00Z` },
  { type: 'duration', usual: (day) => `P${day}D`, odd: (day) => `P${Math.floor(day / 30)}M` },
  { type: 'string', usual: isoDay, odd: String },
  { type: 'string', usual: (day) => 10_000 + day, odd: String },
];

const stay = fc.record({
  group: fc.nat(5),
  start: fc.nat(1000),
  length: fc.nat(6),
  amount: fc.nat(20),
  flaw: fc.record({ chance: fc.nat(99), column: fc.integer({ min: 1, max: 6 }), kind: fc.nat(2) }),
});

/** A table with few groups, so that they are long enough for an index. `flaws` is the percentage of flawed rows. */
export const stays = fc
  .record({
    period: fc.constantFrom(...PERIODS),
    groups: fc.constantFrom(1, 1, 2, 6),
    days: fc.constantFrom(20, 300, 1000),
    flaws: fc.constantFrom(0, 2, 10, 60),
    rows: fc.noBias(fc.array(stay, { minLength: 90, maxLength: 170, size: 'max' })),
  })
  .map(({ period, groups, days, flaws, rows }) => {
    const lines = rows.map(({ group, start, length, amount, flaw }, id) => {
      const kind = flaw.chance < flaws ? ['empty', 'unreadable', 'odd'][flaw.kind] : undefined;
      const ends = [0, length].map((later) => period[kind === 'odd' ? 'odd' : 'usual']((start % days) + later));
      const cells = [`T${id}`, `G${group % groups}`, amount % 8 ? 1001 : 1002, ...ends, amount, `T${group % groups}`];
      if (kind === 'empty' || kind === 'unreadable') cells[flaw.column] = kind === 'empty' ? '' : 'n/a';
      return cells;
    });
    return { type: period.type, text: stayTable(lines), isClean: flaws === 0 };
  });

const KEYS = ['o.g == g', 'h == o.h', 'o.parent == parent'];
const COMPARISONS = [
  ...['o.s <= e', 'o.e >= s', 'e > o.s', 's < o.e', 'o.s < s', 'o.id != id', 'o != self', 'o.n >= n + 17'],
  ...['o.n != n', 'o.e != s', 'coalesce(o.e, o.s) >= s', 'o.id > id', 'o.parent.h != h', 'lower(o.g) != lower(g)'],
  ...['o.e == null', 'o.n > 2', 'e != null', 'n > 3', '9 / o.n < n', 'o.n > 40 / n', 'o.n * n > 50'],
];

const { condition } = fc.letrec((tie) => {
  const part = fc.oneof({ maxDepth: 2 }, fc.constantFrom(...COMPARISONS, ...KEYS), tie('condition'));
  return {
    condition: fc.oneof(
      part.map((a) => `!(${a})`),
      fc.tuple(part, fc.constantFrom('&&', '||'), part).map(([a, join, b]) => `!!(${a} ${join} ${b})`),
      fc.tuple(part, part, part).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
    ),
  };
});

const terms = fc.record({
  keys: fc.subarray(KEYS, { maxLength: 2 }),
  others: fc
    .tuple(
      fc.constantFrom([], ['o.s <= e', 'o.e >= s', 'o != self']),
      fc.array(fc.oneof(fc.constantFrom(...COMPARISONS), condition), { minLength: 1, maxLength: 2 }),
    )
    .map((lists) => lists.flat()),
});

/** Each is given a way to write the terms of a condition, and a way to write a filtered list. */
const FORMS = [
  ({ list, some }) => `!${list}.exists(o, ${some(0)})`,
  ({ list, some }) => `${list}.exists_one(o, ${some(0)})`,
  ({ list, none }) => `${list}.all(o, ${none(0)})`,
  ({ list, filter }) => `size(${filter(list, 0)}) <= 1`,
  ({ list, filter }) => `0 == ${filter(list, 0)}.size()`,
  ({ list, filter }) => `(${filter(list, 0)}.map(o, o.n) + [0])[0] > 9`,
  ({ list, filter, none }) => `${filter(list, 1)}.all(o, ${none(0)})`,
  ({ list, filter, some }) => `${filter(list, 1)}.exists_one(o, ${some(0)})`,
  ({ list, filter }) => `size(${filter(filter(list, 1), 0)}) < 3`,
];

/** The item of a list of one is the same value, but no search can see how it was made. */
const hidden = (text) => `[${text}][0]`;
const shown = (text) => `(${text})`;

const wideTerms = fc.record({
  keys: fc.subarray(KEYS, { maxLength: 1 }),
  others: fc.array(fc.oneof(fc.constantFrom('o != self', 'o.n != n', 'o.id > id'), condition), {
    minLength: 1,
    maxLength: 1,
  }),
});

/**
 * One rule, written three times. In `scanned`, only its equalities narrow the search, and in `plain`, nothing does.
 * The two differ in how far a value that is empty or faulty casts doubt.
 */
export const searches = fc
  .tuple(fc.constantFrom(...FORMS), fc.constantFrom('T', 'T', 'parent.parts'), terms, wideTerms)
  .map(([form, list, ...conditions]) => {
    const written = (key, other) => {
      const some = (at) => [...conditions[at].keys.map(key), ...conditions[at].others.map(other)].join(' && ');
      const none = (at) =>
        [
          ...conditions[at].keys.map((each) => key(each.replace('==', '!='))),
          ...conditions[at].others.map((each) => other(`!(${each})`)),
        ].join(' || ');
      return form({ list, some, none, filter: (of, at) => other(`${of}.filter(o, ${some(at)})`) });
    };
    return { fast: written(shown, shown), scanned: written(shown, hidden), plain: written(hidden, hidden) };
  });
