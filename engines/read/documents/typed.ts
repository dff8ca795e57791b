// The values that a person types into a correction.
import { normalized } from '../../../domain/normalize.ts';
import { asTyped } from '../../../domain/run/correction.ts';
import { DATATYPES, type FieldType, readingsOf, type Spelling } from '../../base/values/index.ts';
import { isWellFormed } from '../../rdf/xsd/index.ts';
import { isSame } from './value.ts';

/**
 * A value may be written as the document spells it or in its standard form. Where the two differ, as `11.750` does
 * under a decimal comma, it has both readings. With no spelling set, values are shown and so read in the standard form.
 */
function meaningsOf(typed: string, type: FieldType, spelling: Spelling): string[] {
  const value = normalized(typed.trim());
  if (type === 'string' || type === 'iri') return [value];
  const readings = readingsOf(value, type, spelling);
  if (!isWellFormed(value, DATATYPES[type])) return readings;
  const same = readings.find((reading) => isSame(reading, value, type));
  if (same !== undefined) return [same];
  return type === 'decimal' ? [...readings, value] : [readings[0] ?? value];
}

/** The standard form of what was typed, or why it has none. */
export function readTyped(
  typed: string,
  { name, type }: { name: string; type: FieldType },
  spelling: Spelling,
): { value: string } | { problem: string } {
  if (typed.trim() === '') return { problem: `The value for ${name} is empty. To take a value out, clear it.` };
  const meanings = meaningsOf(typed, type, spelling);
  if (meanings.length === 1) return { value: meanings[0]! };
  if (meanings.length === 0) return { problem: `${name}: "${typed}" is not a value of type ${type}.` };
  const choices = meanings.map((meaning) => asTyped(meaning, type, spelling)).join(' or ');
  return { problem: `${name}: "${typed}" could mean ${choices}. Give one of those.` };
}
