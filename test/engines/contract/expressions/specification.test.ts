// Every conformance case of CEL's specification gives the specified result, or else is listed here under its reason.
// docs/rules.md gives users the same reasons.
import { describe, expect, it } from 'vitest';
import { CASES, outcomeOf } from '../../../support/cel-spec.ts';

/** The files about protobuf's messages, CEL's type checker, and the extensions other than that for texts. */
const OTHER_SUBJECTS =
  /^(proto[23].*|dynamic|enums|wrappers|namespace|type_deductions|optionals|macros2|(bindings|block|encoders|math)_ext)$/;

/**
 * For each reason, how many cases differ, and which: by their `name`, by their expression, or by the words with which
 * they are `refused`. A case belongs to the first reason that fits it. One that starts to pass changes a count.
 */
const DIFFERENCES = {
  'there are no unsigned integers, bytes, protobuf messages, dyn or types as values': {
    count: 494,
    refused: /./,
    expr: /\b(0x[\da-fA-F]+|\d+)[uU]\b|\b[bB][rR]?['"]|\b(dyn|type|uint|bytes)\(|TestAllTypes|google\.protobuf|^[a-z_]+$/,
  },
  'numbers are exact, with no overflow, infinity or NaN': {
    count: 22,
    name: /_nan$|overflow|int64_min_negate|mod_not_support|fp_math\/divide_zero|^conversions\/.*(range|precision)$/,
  },
  'dates and durations have no narrow range': { count: 14, name: /^timestamps\/\w+_range\// },
  'a duration is shown as ISO 8601 writes it': { count: 1, name: /toString_duration$/ },
  'null is an empty value, which leaves a comparison open': {
    count: 4,
    name: /(eq_list(_elem)?|map_key)_null$/,
  },
  'an expression is checked when the contract loads, and what is constant is worked out then': {
    count: 28,
    name: /unbound_is_runtime_error|receiver_function_names|short_circuit_(type|error)|list_elem_error_shortcircuit/,
  },
  'the items of a list have one type, and so have the sides of a comparison or a choice': {
    count: 19,
    refused: /^Cannot (make one list|compare list|choose between|order null)|\(list of null/,
  },
  'a map is only a table to look values up in': { count: 43, refused: /\bmap of / },
  'the keys of a map may be decimals, and the last of a repeated key counts': {
    count: 2,
    name: /map_key_float$|map_value_repeat_key$/,
  },
  'some functions, and some further arguments, are left out': {
    count: 115,
    refused:
      /no function "(charAt|lastIndexOf|format|quote|getMilliseconds)"|^(indexOf|replace|split) cannot take \(.*, integer\)|^get\w+ cannot take \(datetime, string\)|^int cannot take \(datetime\)|^timestamp cannot take \(integer\)/,
  },
  'a decimal needs a digit before its point': { count: 1, refused: /^Unexpected "\."/ },
  'texts are compared in composed form': { count: 1, name: /no_string_normalization$/ },
  'bool reads a text as a cell is read': { count: 2, name: /_badcase$/ },
  'trim removes a byte order mark, and keeps U+0085': { count: 2, name: /unicode_(space_chars_1|no_trim)$/ },
  'substring cuts short an end that lies past the text': { count: 1, name: /substring_end_index_out_of_range$/ },
  'exists_one stops at the second match': { count: 1, name: /exists_one\/list_no_shortcircuit$/ },
};

describe("CEL's specification", () => {
  const cases = CASES.filter(({ file }) => !OTHER_SUBJECTS.test(file)).map((each) => ({ ...each, ...outcomeOf(each) }));
  const differing = cases.filter(({ expected, given }) => expected !== given);
  const reasonFor = (each) =>
    Object.keys(DIFFERENCES).find((reason) => {
      const { count, ...patterns } = DIFFERENCES[reason];
      return Object.entries(patterns).every(([part, pattern]) => pattern.test(each[part] ?? ''));
    });

  it('is followed in every case that is not listed', () => {
    expect(differing.filter((each) => !reasonFor(each))).toEqual([]);
    expect(cases.length - differing.length).toBe(635);
  });

  it('differs in every case that is listed', () => {
    const counted = (reason) => [reason, differing.filter((each) => reasonFor(each) === reason).length];
    expect(Object.keys(DIFFERENCES).map(counted)).toEqual(
      Object.entries(DIFFERENCES).map(([reason, { count }]) => [reason, count]),
    );
  });

  // The specification has no case for these.
  it.each([
    ['\\w takes the letters of every script, as it does in the pattern of a field', "'é'.matches(r'^\\w$')", 'true'],
    ['a quotient keeps its fraction', '7 / 2', '3.5'],
    ['the parts of a datetime are those of its own zone', "timestamp('2026-03-01T09:00:00+02:00').getHours()", '9'],
  ])('differs in that %s', (_, expr, given) => expect(outcomeOf({ expr }).given).toBe(given));
});
