import { placesOf } from '../../../base/values/index.ts';
import { localName, RDF, SH, XSD } from '../../graph/index.ts';
import { isWellFormed } from '../../xsd/index.ts';
import { instanceTest } from '../classes.ts';
import { listed } from '../words.ts';
import { eachValue, type Family } from './family.ts';

const TYPE_WORDS = new Map([
  ...Object.entries({
    string: 'text',
    integer: 'a whole number',
    nonNegativeInteger: 'a whole number from 0 up',
    positiveInteger: 'a whole number from 1 up',
    decimal: 'a decimal number',
    double: 'a floating-point number',
    boolean: 'true or false',
    date: 'a date, such as 2024-03-31',
    dateTime: 'a date and time, such as 2024-03-31T14:30:00',
    time: 'a time, such as 14:30:00',
    gYear: 'a year, such as 2024',
    duration: 'a duration, such as P1DT2H',
  }).map(([name, words]) => [XSD + name, words] as const),
  [`${RDF}langString`, 'text with a language tag'],
]);

const MOST_PLACES = new Map([
  [`${XSD}integer`, 0],
  [`${XSD}decimal`, Infinity],
]);

const KIND_WORDS = { blank: 'an unnamed node', iri: 'an IRI', literal: 'a plain value' };
const NODE_KINDS = new Map(
  Object.entries({
    BlankNode: ['blank'],
    IRI: ['iri'],
    Literal: ['literal'],
    BlankNodeOrIRI: ['blank', 'iri'],
    BlankNodeOrLiteral: ['blank', 'literal'],
    IRIOrLiteral: ['iri', 'literal'],
  }).map(([name, kinds]) => [SH + name, kinds as (keyof typeof KIND_WORDS)[]]),
);

export const valueTypes: Family = {
  datatype(value, shape) {
    const { terms } = shape;
    const datatype = shape.iri('datatype', value);
    const words = `must be ${TYPE_WORDS.get(datatype) ?? `a value of type ${localName(datatype)}`}`;
    if (datatype === `${RDF}langString`) return eachValue(words, (term) => terms.form(term).language !== '');
    const form = terms.literalForm(datatype);
    if (datatype === `${XSD}string`) return eachValue(words, (term) => terms.pool.tag(term) === form);
    const { pool } = terms;
    const mostPlaces = MOST_PLACES.get(datatype);
    const isPlain = (term: number) => {
      const places = placesOf(pool, term);
      return places >= 0 && places <= mostPlaces!;
    };
    const isOfType = (term: number) =>
      (mostPlaces !== undefined && isPlain(term)) || isWellFormed(pool.text(term), datatype);
    return eachValue(words, (term) => pool.tag(term) === form && isOfType(term));
  },

  nodeKind(value, shape) {
    const kinds =
      NODE_KINDS.get(shape.iri('nodeKind', value)) ??
      shape.expected('nodeKind', value, 'sh:IRI, sh:Literal, sh:BlankNode or a pair such as sh:BlankNodeOrIRI');
    const words = kinds.map((kind) => KIND_WORDS[kind]);
    const allowed = new Set<string>(kinds);
    return eachValue(`must be ${listed(words, 'or')}`, (term) => allowed.has(shape.terms.form(term).kind));
  },

  class(value, shape) {
    const name = localName(shape.iri('class', value));
    const owner = {};
    return {
      requirement: () => `must be a known ${name}`,
      check(batch, validation, fail) {
        const isInstance = validation.once(owner, () => instanceTest(validation.data, value));
        validation.testValues(batch, isInstance, fail);
      },
    };
  },
};
