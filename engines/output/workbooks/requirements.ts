// All that a sender must know, in sentences. The template's guide and the contract's page both show these.
import type { PeriodSettings } from '../../../domain/programme/period.ts';
import type { ColumnRequirement, Requirements, RuleRequirement } from '../../../domain/run/requirements.ts';
import { counted } from '../../../domain/words.ts';
import {
  type Contract,
  type Entity,
  FILE_COLUMN,
  type Rule,
  type Source,
  type SourceColumn,
  type TableSource,
  type Transformer,
} from '../../contract/model/index.ts';
import { catalogsOf, columnWords, fieldWords, needsValue, usesOf } from './column-words.ts';

type Sentences = (string | false | undefined)[];

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DELIMITERS: Record<string, string> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  tab: 'tabs',
  '\\t': 'tabs',
};
const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 };

const told = (sentences: Sentences) => sentences.filter((each): each is string => Boolean(each));

const inQuotes = (texts: string[]) => texts.map((text) => `"${text}"`).join(', ');

function lengthOf(milliseconds: number): string {
  const [unit, length] = Object.entries(UNITS).find(([, each]) => milliseconds % each === 0) ?? ['second', 1000];
  return counted(milliseconds / length, unit);
}

export function requirementsOf(contract: Contract): Requirements {
  const { description, period, ignore, sources, rules, shapes } = contract;
  return {
    delivery: told([
      description,
      ...(period ? periodSentences(period) : []),
      ignore.length > 0 && `Files named ${ignore.join(' or ')} may come along, and are not read.`,
    ]),
    sources: sources.map((source) => ({
      name: source.name,
      description: source.description,
      notes: told([...fileSentences(contract, source), ...recordSentences(contract, source)]),
      columns: source.columns.map((column) => columnRequirement(contract, source, column)),
    })),
    rules: [
      ...rules.map(ruleRequirement),
      ...shapes.map(({ path, text }) => ({
        name: path,
        notes: ['The records must fit these SHACL shapes.'],
        test: text,
      })),
    ],
  };
}

function periodSentences({ every, due_ms, zone, year_starts, field, cumulative }: PeriodSettings): Sentences {
  const due = due_ms > 0 ? `${lengthOf(due_ms)} after the ${every} ends` : `when the ${every} ends`;
  return [
    `Send one delivery for each ${every}. It is due ${due}, by the clocks of ${zone}.`,
    year_starts !== 1 && `The year and its first quarter begin in ${MONTHS[year_starts - 1]}.`,
    cumulative &&
      `Each delivery also holds the records of all earlier periods${cumulative === 'year' ? ' of its year' : ''}.`,
    field
      ? `${field} must lie ${cumulative ? 'in or before' : 'in'} that ${every}.`
      : `Say which ${every} a delivery is for.`,
  ];
}

function fileSentences({ sources }: Contract, source: Source): Sentences {
  const { name, required, match, encoding, decimal, date_format } = source;
  const naming = match ? `fits ${match}` : sources.length > 1 ? `starts with ${name}` : undefined;
  return [
    `${required ? 'Every delivery needs' : 'A delivery may leave out'} this ${source.type}.`,
    naming && `Its file has a name that ${naming}.`,
    ...(source.type === 'table'
      ? tableSentences(source)
      : [
          source.instructions,
          `It holds at least ${counted(source.min_records, 'record')}.`,
          source.max_records !== undefined && `It holds at most ${counted(source.max_records, 'record')}.`,
        ]),
    `A text file is saved as ${encoding ? `${encoding} or ` : ''}UTF-8.`,
    decimal && `The decimal mark is a ${decimal === ',' ? 'comma, as in 1234,50' : 'point, as in 1234.50'}.`,
    date_format && `Dates are written ${date_format}, or like 2026-03-31.`,
  ];
}

function tableSentences(source: TableSource): Sentences {
  const { sheet, header_rows, positions, columns, unpivot, delimiter, missing, min_rows, ignore } = source;
  const order = positions ?? columns.map(({ name }) => name);
  const spread = unpivot?.headers ? `the columns ${inQuotes(unpivot.headers)}` : 'a column for each period';
  return [
    sheet && `In a workbook, it is the sheet "${sheet}".`,
    header_rows === 0 && `It needs no header, and its columns come in this order: ${order.join(', ')}.`,
    header_rows > 1 && `Its header takes ${header_rows} rows.`,
    unpivot &&
      `It may have ${spread}: each header is a ${unpivot.names_to}, and each cell below it a ${unpivot.values_to}.`,
    min_rows > 0 ? `It has at least ${counted(min_rows, 'row')}.` : 'It may have no rows.',
    delimiter && `In a CSV file, cells are separated by ${DELIMITERS[delimiter] ?? `"${delimiter}"`}.`,
    missing.length > 0 && `These count as an empty cell: ${inQuotes(missing)}.`,
    ignore.length > 0 && `These columns and sheets are not read: ${inQuotes(ignore)}.`,
  ];
}

function recordSentences(contract: Contract, source: Source): Sentences {
  const own = contract.transformers.filter(({ from }) => from === source.name);
  const joins = contract.transformers.flatMap(({ from, joins }) => joins.map((join) => ({ from, ...join })));
  const sentences = [
    ...own.flatMap((transformer) => transformerSentences(contract, transformer)),
    ...joins.map(({ from, source: other, on }) => {
      const [left, right] = [on.map(({ left }) => left.column), on.map(({ right }) => right)].map((each) =>
        each.join(' and '),
      );
      if (right === FILE_COLUMN)
        return from === source.name && `A record goes with what ${other} reads from the same file.`;
      if (from === source.name) return `A row goes with the row of ${other} whose ${right} is its ${left}.`;
      return other === source.name && `No two rows have the same ${right}, by which ${from} finds them.`;
    }),
  ];
  return [...new Set(sentences)];
}

function transformerSentences(contract: Contract, { to, where, map }: Transformer): Sentences {
  const entity = contract.entities.find(({ name }) => name === to)!;
  const columnOf = (field: string) => {
    const mapping = map[field];
    return mapping?.kind === 'column' ? mapping.column : field;
  };
  const computed = entity.fields.map((field) => {
    const mapping = map[field.name];
    if (mapping?.kind !== 'expr' && mapping?.kind !== 'lookup') return undefined;
    const origin = mapping.kind === 'expr' ? `worked out as ${mapping.expr}` : `looked up by ${mapping.column}`;
    const demands = [...(field.required ? ['It needs a value'] : []), ...fieldWords(contract, field)];
    return `${field.name} is ${origin}. ${demands.join('. ')}.`;
  });
  const made = `${where ? `Each row where ${where}` : 'Each row'} is one ${to}`;
  return [
    entity.description ? `${made}: ${entity.description}` : `${made}.`,
    ...keySentences(entity, columnOf),
    ...computed,
  ];
}

function keySentences({ name, key, key_scope, unique }: Entity, columnOf: (field: string) => string): Sentences {
  const same = (fields: string[]) => `No two ${name} records have the same ${fields.map(columnOf).join(' and ')}`;
  const scope = { supplier: ', across all your deliveries', contract: ', across the deliveries of all suppliers' };
  return [
    key.length > 0 && `${same(key)}${key_scope ? scope[key_scope] : ''}.`,
    ...unique.map((group) => `${same(group)}.`),
  ];
}

function columnRequirement(contract: Contract, source: Source, column: SourceColumn): ColumnRequirement {
  const descriptions = usesOf(contract, source, column).flatMap(({ field }) => field.description ?? []);
  return {
    name: column.name,
    need: needsValue(contract, source, column) ? 'value' : column.required ? 'column' : 'nothing',
    value: columnWords(contract, source, column),
    description: [...new Set(descriptions)].join(' ') || undefined,
    catalogs: catalogsOf(contract, source, column),
  };
}

function ruleRequirement(rule: Rule): RuleRequirement {
  const { name, severity, message, description, tolerance } = rule;
  const allowed =
    tolerance && ('count' in tolerance ? counted(tolerance.count, 'record') : `${tolerance.percent}% of the records`);
  const subject = rule.kind === 'shapes' ? 'the records' : rule.for ? `each ${rule.for}` : 'the whole delivery';
  return {
    name,
    notes: told([
      message,
      description,
      `It holds for ${subject}.`,
      severity === 'warning'
        ? 'A breach is only a warning.'
        : allowed && `Up to ${allowed} may break it, with a warning.`,
    ]),
    test: rule.kind === 'assert' ? rule.assert : rule.shapes.text,
  };
}
