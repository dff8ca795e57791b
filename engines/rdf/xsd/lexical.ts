import { XSD } from '../graph/index.ts';
import { DURATION_FORMATS, MOMENT_FORMATS, momentParts } from './calendar.ts';

type Test = (lexical: string) => boolean;

const INTEGER = /^[+-]?\d+$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/;
const FLOATING = /^(?:[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?|INF)|NaN)$/;

/** The characters that start an XML name, and those that continue one, as the inside of a character class. */
export const NAME_START =
  ':A-Z_a-z\\u{c0}-\\u{d6}\\u{d8}-\\u{f6}\\u{f8}-\\u{2ff}\\u{370}-\\u{37d}\\u{37f}-\\u{1fff}\\u{200c}-\\u{200d}' +
  '\\u{2070}-\\u{218f}\\u{2c00}-\\u{2fef}\\u{3001}-\\u{d7ff}\\u{f900}-\\u{fdcf}\\u{fdf0}-\\u{fffd}\\u{10000}-\\u{effff}';
export const NAME_PART = `${NAME_START}\\u{2d}.0-9\\u{b7}\\u{300}-\\u{36f}\\u{203f}-\\u{2040}`;

const signed = (bits: bigint) => [-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n] as const;
const unsigned = (bits: bigint) => [0, 2n ** bits - 1n] as const;

const INTEGER_RANGES: Record<string, readonly [bigint | number, bigint | number]> = {
  nonNegativeInteger: [0, Infinity],
  positiveInteger: [1, Infinity],
  nonPositiveInteger: [-Infinity, 0],
  negativeInteger: [-Infinity, -1],
  long: signed(64n),
  int: signed(32n),
  short: signed(16n),
  byte: signed(8n),
  unsignedLong: unsigned(64n),
  unsignedInt: unsigned(32n),
  unsignedShort: unsigned(16n),
  unsignedByte: unsigned(8n),
};

export const EXACT_NUMBER_TYPES = new Set(
  ['decimal', 'integer', ...Object.keys(INTEGER_RANGES)].map((name) => XSD + name),
);

function matching(format: RegExp): Test {
  return (lexical) => format.test(lexical);
}

function within(lowest: bigint | number, highest: bigint | number): Test {
  return (lexical) => {
    if (!INTEGER.test(lexical)) return false;
    const value = lexical.length < 16 ? Number(lexical) : BigInt(lexical);
    return value >= lowest && value <= highest;
  };
}

function isBase64(lexical: string): boolean {
  const packed = lexical.replaceAll(' ', '');
  return isToken(lexical) && Buffer.from(packed, 'base64').toString('base64') === packed;
}

const isToken: Test = (lexical) => !/[\t\n\r]|^ | $| {2}/.test(lexical);
const isName = matching(new RegExp(`^[${NAME_START}][${NAME_PART}]*$`, 'u'));

const TESTS = new Map<string, Test>(
  Object.entries({
    integer: matching(INTEGER),
    decimal: matching(DECIMAL),
    double: matching(FLOATING),
    float: matching(FLOATING),
    boolean: matching(/^(?:true|false|1|0)$/),
    hexBinary: (lexical) => lexical.length % 2 === 0 && !/[^\dA-Fa-f]/.test(lexical),
    base64Binary: isBase64,
    normalizedString: (lexical) => !/[\t\n\r]/.test(lexical),
    token: isToken,
    language: matching(/^[a-z]{1,8}(?:-[a-z\d]{1,8})*$/i),
    NMTOKEN: matching(new RegExp(`^[${NAME_PART}]+$`, 'u')),
    Name: isName,
    NCName: (lexical) => isName(lexical) && !lexical.includes(':'),
  } satisfies Record<string, Test>).map(([name, test]) => [XSD + name, test]),
);
for (const [name, range] of Object.entries(INTEGER_RANGES)) TESTS.set(XSD + name, within(...range));
for (const [datatype, format] of DURATION_FORMATS) TESTS.set(datatype, matching(format));
for (const [datatype, format] of MOMENT_FORMATS) TESTS.set(datatype, (text) => momentParts(text, format) !== undefined);

/** Most dates need no calendar, since every month has 28 days. */
const EARLY_DATE = /^[1-9]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const isDate = TESTS.get(`${XSD}date`)!;
TESTS.set(`${XSD}date`, (text) => EARLY_DATE.test(text) || isDate(text));

/** Whether a text is in the lexical space of an XSD 1.1 datatype. Any text fits a datatype that is not known. */
export function isWellFormed(lexical: string, datatype: string): boolean {
  return TESTS.get(datatype)?.(lexical) ?? true;
}
