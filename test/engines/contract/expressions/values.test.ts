import Big from 'big.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compileRowExpression } from '../../../../engines/contract/expressions/index.ts';

const TYPES = { n: 'integer', m: 'integer', x: 'decimal', y: 'decimal', d: 'date', e: 'date', at: 'datetime' };
const columns = Object.entries(TYPES).map(([name, type]) => ({ name, field: { type } }));
const contract = {
  sources: [
    { name: 'rows', columns },
    { name: 'other', columns: [] },
  ],
};
const compile = (text, joins = []) => compileRowExpression(text, contract, { from: 'rows', joins });

function evaluate(text, row = {}) {
  const expression = compile(text);
  return expression.evaluate(expression.columns.map(({ column }) => row[column] ?? null));
}

describe('values', () => {
  it.each([
    ['0.1 + 0.2 == 0.3', true],
    ['100 * 1.21', '121'],
    ['9007199254740993 + 1', '9007199254740994'],
    ['9007199254740991 + 2', '9007199254740993'],
    ['94906267 * 94906267', '9007199515875289'],
    ['0.12345678901234567890123 * 10', '1.2345678901234567890123'],
    ['1e21 + 1', '1000000000000000000001'],
    ['7 / 2', '3.5'],
    ['-7 % 2', '-1'],
    ['0 * -1', '0'],
    ['-0.0', '0'],
    ['2 in [1.0, 2.0]', true],
    ['round(2.675, 2)', '2.68'],
    ['[round(-2.5), floor(-2.5), ceil(2.1), int(-2.9), abs(-3)] == [-3, -3, 3, -2, 3]', true],
    ['max(1, 2.5)', '2.5'],
    ['avg([1, 2])', '1.5'],
    ['size(distinct([1, 1.0, 1.00, 2]))', '2'],
    ["date('2024-01-31') + months(1)", '2024-02-29'],
    ["date('2024-02-29') - years(1)", '2023-02-28'],
    ["date('0099-12-31') + days(1)", '0100-01-01'],
    ["date('2026-03-01') - date('2026-02-01')", 'P28D'],
    ["days(date('2026-02-01') - date('2026-03-01'))", '-28'],
    ["datetime('2026-01-01T23:30:00.25+02:00') + duration('1h30m')", '2026-01-02T01:00:00.25+02:00'],
    ["timestamp('2026-01-01T01:00:00+01:00') == timestamp('2026-01-01T00:00:00Z')", true],
    ["datetime('2026-01-01T01:00:00') < datetime('2026-01-01T02:00:00Z')", null],
    ["datetime('2026-01-01T15:00:00') <= date('2026-01-01')", true],
    ["time('23:30:00') + hours(1)", '00:30:00'],
    ["duration('P1M') > days(30)", null],
    ["duration('P1Y2M3DT4H5M6.5S')", 'P1Y2M3DT4H5M6.5S'],
    ["weekday(date('2026-11-01'))", '7'],
    ["date('2026-11-01').getMonth()", '10'],
    ["size('a😀')", '2'],
    ["'a😀b'.substring(1, 2)", '😀'],
    ["'abc'.substring(1, 50) + 'abc'.substring(3)", 'bc'],
    ["duration('1m1ms')", 'PT1M0.001S'],
    ["'a-b'.split('-').map(p, p.upperAscii()).join('+')", 'A+B'],
    ["'a.b'.replace('.', '$&')", 'a$&b'],
    ["'Łódź_1'.matches(r'^\\w+$')", true],
    ["{'a': 1, 'b': 2}['b']", '2'],
    ["'constructor' in {'a': 1}", false],
    ['[1, 2, 3].map(i, i > 1, i * 2) + [0] == [4, 6, 0]', true],
    ['[1, 2].exists_one(i, i > 0)', false],
    ["'`a` // b' + \"'\" // a `comment", "`a` // b'"],
  ])('%s', (text, expected) => expect(evaluate(text)).toBe(expected));

  it('computes as integers of any size do', () => {
    const whole = fc.oneof(fc.bigInt(-(10n ** 25n), 10n ** 25n), fc.maxSafeInteger().map(BigInt), fc.bigInt(-9n, 9n));
    fc.assert(
      fc.property(whole, whole, (n, m) => {
        const row = { n: String(n), m: String(m) };
        expect(evaluate('n * m + n - m', row)).toBe(String(n * m + n - m));
        expect(evaluate('n < m', row)).toBe(n < m);
        expect(evaluate('n in [m + 0.0]', row)).toBe(n === m);
        if (m !== 0n) expect(evaluate('n % m', row)).toBe(String(n % m));
      }),
    );
  });

  it('computes with decimals as big.js does, on both sides of what a safe integer holds', () => {
    const units = fc
      .integer({ min: 0, max: 18 })
      .chain((digits) => fc.bigInt(-(10n ** BigInt(digits)), 10n ** BigInt(digits)));
    const decimal = fc.tuple(units, fc.nat(12)).map(([whole, scale]) => new Big(`${whole}e-${scale}`).toFixed(scale));
    fc.assert(
      fc.property(decimal, decimal, (x, y) => {
        expect(evaluate('x * y - x + y', { x, y })).toBe(new Big(x).times(y).minus(x).plus(y).toFixed());
        expect(evaluate('x <= y', { x, y })).toBe(new Big(x).lte(y));
        expect(evaluate('x in [x + y - y, x * 1.000] && size(distinct([x, x / 1, x * 1.0])) == 1', { x, y })).toBe(
          true,
        );
        expect(evaluate('x in [x + 0.000000000001]', { x })).toBe(false);
      }),
      { numRuns: 500 },
    );
  });

  it('divides and rounds as big.js does', () => {
    const Decimal = Object.assign(Big(), { DP: 30 });
    const units = fc.oneof(fc.integer({ min: -50, max: 50 }), fc.integer(), fc.maxSafeInteger());
    const decimal = fc.tuple(units, fc.nat(15)).map(([whole, scale]) => new Big(`${whole}e-${scale}`).toFixed(scale));
    const [quotient, rounded, whole] = ['x / y', 'round(x * 1, n)', 'string(floor(x)) + string(int(x))'].map((text) =>
      compile(text),
    );
    fc.assert(
      fc.property(decimal, decimal, fc.integer({ min: -2, max: 15 }), (x, y, n) => {
        const exact = new Decimal(x);
        if (Number(y) !== 0) expect(quotient.evaluate([x, y])).toBe(exact.div(y).toFixed());
        expect(rounded.evaluate([x, String(n)])).toBe(exact.round(n).toFixed());
        const floor = exact.round(0, exact.lt(0) ? Big.roundUp : Big.roundDown);
        expect(whole.evaluate([x])).toBe(floor.toFixed() + exact.round(0, Big.roundDown).toFixed());
      }),
      { numRuns: 2000 },
    );
  });

  it('gets back to a date by adding the difference', () => {
    const day = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
    fc.assert(
      fc.property(day, day, (...dates) => {
        const [d, e] = dates.map((date) => date.toISOString().slice(0, 10));
        expect(evaluate('d + (e - d)', { d, e })).toBe(e);
      }),
    );
  });

  it('matches a pattern that would make a backtracking engine hang', () => {
    expect(evaluate("text.matches('^(a+)+$')", { text: `${'a'.repeat(5000)}!` })).toBe(false);
  });
});

describe('columns', () => {
  it.each([
    ['n + 1', null],
    ['n == null', true],
    ["status != 'VOID'", true],
    ["status in ['A']", false],
    ['n > 0 || true', true],
    ['n > 0 && true', null],
    ['coalesce(n, m, 0) + 1', '1'],
    ['has(n)', false],
  ])('%s with empty cells', (text, expected) => expect(evaluate(text)).toBe(expected));

  it('reads a text beside a date as a date', () => {
    expect(evaluate("d >= '2026-01-01' && d in ['2026-01-02']", { d: '2026-01-02' })).toBe(true);
    expect(evaluate("at <= '2026-01-02'", { at: '2026-01-02T10:00:00' })).toBe(true);
  });

  it('reaches any name', () => {
    const { columns } = compile('`Unit Price (€)` + größe + package + box.size + other.`a b` + r + b', [
      { source: 'other' },
    ]);
    expect(columns.map(({ source, column }) => `${source}:${column}`)).toEqual([
      'rows:Unit Price (€)',
      'rows:größe',
      'rows:package',
      'rows:box.size',
      'other:a b',
      'rows:r',
      'rows:b',
    ]);
  });

  it.each([
    'decimal(price)',
    'price * count',
    'price > 9',
    'price - count',
    'price in [1]',
    'max(price, count)',
    'coalesce(price, 0)',
  ])('has a column with no type read as a decimal in %s', (text) =>
    expect(compile(text).columns).toContainEqual(expect.objectContaining({ column: 'price', type: 'decimal' })),
  );

  it('lets one side of || make up for an error of the other', () => {
    expect(evaluate('1 / n > 0 || n == 0', { n: '0' })).toBe(true);
    expect(() => evaluate('1 / n > 0 || n == 1', { n: '0' })).toThrow('division by zero');
  });
});

describe('mistakes', () => {
  it.each([
    ['n = 1', 'write == to compare', 2],
    ['n > 1 and m > 1', 'write &&', 6],
    ['unit price > 1', 'backticks', 5],
    ['(n + 1', 'ends too early', 6],
    ['n > 0 && trim(text) > 1', 'Cannot compare string and integer; give the field a type', 9],
    ['price > cost', 'This column has no type', 0],
    ['e - d <= 30', 'days(30)', 0],
    ["d > '2026-02-30'", 'cannot be read as date', 0],
    ['lowr(text)', 'did you mean "lower"', 0],
    ['constructor(text)', 'There is no function', 0],
    ['d < today()', 'no clock', 4],
    ["text.matches('(')", 'never closed', 0],
    ['n && true', 'must be true or false', 0],
    ['[n]', 'must be one value', undefined],
    [`${'!'.repeat(20_000)}true`, /too (deeply|large)/, expect.toBeOneOf([undefined, expect.any(Number)])],
  ])('mistake %#', (text, message, offset) => {
    expect(() => compile(text)).toThrow(message);
    expect(() => compile(text)).toThrow(expect.objectContaining({ name: 'ExpressionError', offset }));
  });

  it('answers any text with a result or an ExpressionError', () => {
    const token = fc.constantFrom(
      ...'n x d at text null true 0 1.5 ( ) [ ] { } , . : ? + - * / % == < in && || ! `a b`'.split(' '),
      ...["'a'", "'2026-01-01'", 'sum(', 'max(', 'size(', 'days(', 'string(', 'coalesce(', '.map(i,', '.all(i,', 'i'],
    );
    fc.assert(
      fc.property(fc.array(token, { maxLength: 7 }), (tokens) => {
        try {
          evaluate(tokens.join(' '), { n: '0', x: '1.5', d: '2026-01-01', at: '2026-01-01T00:00:00Z' });
        } catch (error) {
          expect(error.name, error.stack).toBe('ExpressionError');
        }
      }),
      { numRuns: 5000 },
    );
  });
});
