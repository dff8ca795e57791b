import { normalized } from '../../../domain/normalize.ts';
import type { TextPool } from '../compact/index.ts';
import { CELL, type Spelling } from './cell.ts';
import { dateConventions, numberConventions } from './conventions.ts';
import { damagedTexts, damageIn, SPREADSHEET_ERROR } from './damage.ts';
import { type FieldType, isNumeric } from './field-type.ts';
import { PLAIN_READERS } from './plain-types.ts';
import { type ColumnReading, dateColumn, heldBy, numberColumn } from './spelled-columns.ts';

const isPlain = (type: FieldType): type is keyof typeof PLAIN_READERS => type in PLAIN_READERS;
const isValueless = (tag: number) => tag === CELL.error || tag === CELL.nested || tag === CELL.struck;

/** Finding a column's spelling takes a pass over it, and several steps, joins and runs may read the same one. */
const readings = new WeakMap<TextPool, Map<string, ColumnReading>>();

/** Reads the distinct cells of one column as one type. The column as a whole decides how it is spelled. */
export function readColumn(values: TextPool, type: FieldType, spelling: Spelling): ColumnReading {
  const known = readings.get(values) ?? readings.set(values, new Map()).get(values)!;
  // A pool changes only by growing.
  const key = JSON.stringify([values.size, type, spelling.decimal, spelling.standard, spelling.date_format]);
  return known.get(key) ?? known.set(key, newReading(values, type, spelling)).get(key)!;
}

function newReading(values: TextPool, type: FieldType, spelling: Spelling): ColumnReading {
  const reading = readingOfType(values, type, spelling);
  return {
    ...reading,
    read: (code) => (code === 0 || isValueless(values.tag(code)) ? undefined : reading.read(code)),
    reason(code) {
      const text = values.text(code);
      switch (values.tag(code)) {
        case CELL.nested:
          return 'it is a list or an object, where one value belongs';
        case CELL.struck:
          return 'it is struck through; empty the cell, or take the line away';
        case CELL.error:
          return text.startsWith('=')
            ? 'it is a formula with no stored result; open the workbook in a spreadsheet program and save it again'
            : SPREADSHEET_ERROR;
        default:
          return damageIn(text) ?? reading.reason(code);
      }
    },
  };
}

/** Every lexical form that one token could mean, with no column to tell its spelling. */
export function readingsOf(text: string, type: FieldType, spelling: Spelling): string[] {
  const token = normalized(text.trim());
  if (isPlain(type)) return [PLAIN_READERS[type](token)].filter((form) => form !== undefined);
  const { stated, rivals } = isNumeric(type) ? numberConventions(type, spelling) : dateConventions(type, spelling);
  const forms = (stated ? [stated] : rivals).map((convention) => convention.read(token));
  return [...new Set(forms)].filter((form) => form !== undefined);
}

/** `readingsOf` as a decimal, for a cell of any kind. */
export function numberIn(text: string, tag: number, spelling: Spelling): string[] {
  if (isValueless(tag)) return [];
  return readingsOf(heldBy(text, tag), 'decimal', tag === CELL.text ? spelling : { decimal: '.' });
}

function readingOfType(values: TextPool, type: FieldType, spelling: Spelling): ColumnReading {
  if (!isPlain(type))
    return isNumeric(type) ? numberColumn(values, type, spelling) : dateColumn(values, type, spelling);
  const reason = () => undefined;
  if (type !== 'string') {
    const read = PLAIN_READERS[type];
    return { read: (code) => read(values.text(code)) ?? read(heldBy(values.text(code), values.tag(code))), reason };
  }
  const damaged = damagedTexts(values);
  return {
    read: (code) => (damaged.has(code) ? undefined : values.text(code)),
    reason,
    isVerbatim: (code) => values.tag(code) === CELL.text && (damaged.size === 0 || !damaged.has(code)),
  };
}
