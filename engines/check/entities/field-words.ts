// What is wrong with a field's value, in a supplier's words.
import type { Place } from '../../../domain/run/finding.ts';
import { suggester } from '../../base/suggest/index.ts';
import type { Field } from '../../contract/model/index.ts';
import { describeResult, type Result } from '../../rdf/shacl/index.ts';
import { type CellOrigin, partOf, placeOf, type Records, recordOf, repeatProperty } from '../records/index.ts';
import { keySuggester } from '../transform/index.ts';
import type { Checking } from './checking.ts';
import { patternInWords } from './pattern-words.ts';
import { stated } from './words.ts';

interface Fault {
  result: Result;
  record: number;
  origin?: CellOrigin;
  place: Place;
  /** What the supplier calls the field. */
  name: string;
  value?: string;
  suggestion?: string;
}

/** Among more keys than this, a near miss is as likely to be another record as the one that was meant. */
const MOST_KEYS_SEARCHED = 2000;

/** For a constraint that is a list: gives the allowed value that a value which is not on it may have been meant as. */
export function fieldSuggester({ contract, dataset }: Checking, field: Field, keyword: string) {
  if (keyword === 'enum') return suggester(field.enum!.map(String));
  if (keyword === 'catalog') return keySuggester(contract, field.catalog!);
  if (keyword !== 'references') return undefined;
  const { omitted, nodes, fields, key } = dataset.entities.find((each) => each.entity === field.references)!;
  if (omitted || nodes.length > MOST_KEYS_SEARCHED) return undefined;
  const { values } = fields.find(({ name }) => name === key[0])!;
  return suggester(Array.from(values, (term) => dataset.terms.text(term)).filter(Boolean));
}

/** Words the faults against one constraint. `keyword` is the contract's word for it. */
export function fieldWording(
  { contract, dataset }: Checking,
  records: Records,
  field: Field,
  keyword: string,
): (fault: Fault) => string {
  const is = ({ name, value }: Fault) => stated(name, value, field.type !== 'string' && keyword !== 'type');
  const followedBy = (words: string) => (fault: Fault) =>
    `${is(fault)}; ${words}${fault.suggestion === undefined ? '' : `; did you mean ${fault.suggestion}?`}`;

  const whyEmpty = ({ record, place }: Fault) => {
    const transformer = contract.transformers.find(({ name }) => name === partOf(records, record).transformer)!;
    const mapping = transformer.map[field.name];
    if (mapping && 'source' in mapping && mapping.source !== place.source)
      return `is empty, since no row of ${mapping.source} matches this one`;
    return place.row === undefined ? 'has no value that the document backs' : 'is empty';
  };

  switch (keyword) {
    case 'required':
      return (fault) => `${fault.name} ${whyEmpty(fault)}; it is required`;
    case 'key':
    case 'unique': {
      const property = repeatProperty(keyword === 'key' ? undefined : field.name);
      const whole = keyword === 'key' && records.key.length > 1 && `The key (${records.key.join(', ')})`;
      return (fault) => {
        const what = whole ? stated(whole, fault.value, false) : is(fault);
        return `${what}, as in ${whereFirst(records, fault.record, fault.place, property)}; it must be unique`;
      };
    }
    case 'references': {
      const { entity, omitted, key } = dataset.entities.find((each) => each.entity === field.references)!;
      return followedBy(
        omitted
          ? `it must name a ${entity}, and this delivery has no file that holds any`
          : `no ${entity} in this delivery has that ${key[0]}`,
      );
    }
    case 'catalog':
      return followedBy(`it must be in the catalog ${field.catalog}`);
    case 'pattern':
      return followedBy(`it must ${patternInWords(field)}`);
    case 'type': {
      const example = field.example === undefined ? '' : `, such as ${field.example}`;
      return (fault) => {
        const reason = fault.origin?.reasons?.[fault.result.value];
        if (reason && field.type === 'string') return `${is(fault)}; ${reason}`;
        const wanted = field.references
          ? `must be a key of ${field.references} (${field.type})`
          : describeResult(fault.result) + (field.currency ? ` in ${field.currency}` : '');
        return `${is(fault)}; it ${wanted}${reason ? `, but ${reason}` : example}`;
      };
    }
    default:
      return (fault) => `${is(fault)}; it ${describeResult(fault.result)}`;
  }
}

/** Where the earlier record stands that a record repeats. */
export function whereFirst(records: Records, record: number, place: Place, property: string): string {
  const first = recordOf(records, records.repeats.find((each) => each.property === property)!.values[record]!);
  const { file, sheet, row } = placeOf(partOf(records, first), first);
  const within = row === undefined ? 'an earlier record' : `row ${row}`;
  if (file === place.file && sheet === place.sheet) return within;
  if (sheet === undefined) return `${within} of ${file}`;
  return `${within} of the sheet "${sheet}"${file === place.file ? '' : ` in ${file}`}`;
}
