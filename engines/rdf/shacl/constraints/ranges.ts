import { placesOf, roughValueOf } from '../../../base/values/index.ts';
import { type Terms, XSD } from '../../graph/index.ts';
import { compareValues, orderedValue } from '../../xsd/index.ts';
import { INCOMPARABLE } from '../words.ts';
import type { Family } from './family.ts';

/** The orders of a value against its bound that pass, and the words for a quantity and for a time. */
export const BOUNDS = {
  minInclusive: { orders: [0, 1], quantity: 'at least', time: 'no earlier than' },
  minExclusive: { orders: [1], quantity: 'more than', time: 'later than' },
  maxInclusive: { orders: [-1, 0], quantity: 'at most', time: 'no later than' },
  maxExclusive: { orders: [-1], quantity: 'less than', time: 'earlier than' },
};

/** Gives a plain integer's or decimal's nearest double, which settles most comparisons, and NaN for any other term. */
function roughNumbers({ pool, forms }: Terms): (term: number) => number {
  const [integer, decimal] = ['integer', 'decimal'].map((name) =>
    forms.findIndex(({ datatype }) => datatype === XSD + name),
  );
  return (term) => {
    const form = pool.tag(term);
    return form === decimal || (form === integer && placesOf(pool, term) === 0) ? roughValueOf(pool, term) : Number.NaN;
  };
}

export const ranges: Family = {};

for (const [name, { orders, quantity, time }] of Object.entries(BOUNDS)) {
  ranges[name] = (value, shape) => {
    const { terms } = shape;
    const text = shape.literal(name, value);
    const bound =
      orderedValue(text, terms.form(value).datatype) ??
      shape.expected(name, value, 'a valid number, date, time, duration or text');
    const words = `must be ${bound.kind === 'moment' ? time : quantity} ${text}`;
    return {
      requirement: () => words,
      requirementFor: ({ value: term, validation }) =>
        compareValues(validation.ordered(term), bound) === undefined ? words + INCOMPARABLE : words,
      check(batch, validation, fail) {
        const roughOf = bound.scale === 'decimal' ? roughNumbers(terms) : () => Number.NaN;
        const [passesBelow, passesAbove] = [orders.includes(-1), orders.includes(1)];
        const passes = (term: number) => {
          const rough = roughOf(term);
          if (rough < bound.rough) return passesBelow;
          if (rough > bound.rough) return passesAbove;
          return orders.includes(compareValues(validation.ordered(term), bound)!);
        };
        validation.testValues(batch, passes, fail);
      },
    };
  };
}
