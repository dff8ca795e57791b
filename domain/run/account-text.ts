// The account in words, as the command line and the console both give it.
import { groupBy } from '../group-by.ts';
import type { MappedBy } from '../profile/profile.ts';
import { counted, grouped, shortened } from '../words.ts';
import {
  type Account,
  type ColumnAccount,
  type DocumentAccount,
  type EntityAccount,
  type Reading,
  type RuleAccount,
  type TableAccount,
  tableName,
} from './account.ts';
import { cellName } from './finding.ts';

const NAMES_SHOWN = 8;
const NAME_LENGTH = 40;

function listed(names: string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => shortened(name, NAME_LENGTH));
  return shown.join(', ') + (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '');
}

/** The counts that are not nought, each with its words. */
const tally = (counts: [count: number | undefined, words: string][]) =>
  counts.flatMap(([count, words]) => (count ? `${grouped(count)} ${words}` : [])).join(', ');

const joined = (parts: (string | false)[]) => parts.filter(Boolean).join('; ');

export const readingText = ({ sources, unread }: Reading) =>
  unread === undefined ? `read as ${sources.join(', ')}` : `not read: ${unread}`;

export function rowsText({ rows, passed_over }: TableAccount): string {
  const kinds = [...new Set(passed_over.map(({ kind }) => kind.replace('-', ' ')))];
  const others = tally([
    [rows.filtered, 'filtered'],
    [rows.set_aside, 'set aside'],
    [rows.not_data, `not data${kinds.length > 0 ? ` (${kinds.join(', ')})` : ''}`],
  ]);
  return joined([
    `${counted(rows.read, 'row')} read${others && `, ${others}`}`,
    tally([
      [rows.hidden, 'hidden'],
      [rows.unused, 'in no record'],
    ]),
  ]);
}

export const passedOverText = ({ passed_over }: TableAccount) =>
  [...groupBy(passed_over, ({ kind }) => kind)].map(([kind, runs]) => {
    const rows = runs.map(({ first, last }) => (first === last ? `${first}` : `${first}–${last}`));
    const isOne = runs.length === 1 && runs[0]!.first === runs[0]!.last;
    return `${kind.replace('-', ' ')}: ${isOne ? 'row' : 'rows'} ${listed(rows)}`;
  });

export function recordsText({ records }: DocumentAccount): string {
  const others = tally([
    [records.filtered, 'filtered'],
    [records.dropped, 'dropped as not backed by the text'],
    [records.removed, 'removed by a person'],
  ]);
  return joined([
    `${counted(records.read, 'record')} read${others && `, ${others}`}`,
    tally([
      [records.added, 'added by a person'],
      [records.unused, 'not used'],
    ]),
  ]);
}

const columnName = ({ header, position }: ColumnAccount) =>
  header || `column ${cellName(position, 1).slice(0, -1)} (no header)`;

/** Empty where the file and the contract have the same columns. */
export function columnsText({ columns, absent_columns }: TableAccount): string {
  const named = (status: ColumnAccount['status']) => columns.filter((each) => each.status === status).map(columnName);
  const lists = { unread: named('unread'), ignored: named('ignored'), absent: absent_columns };
  return joined(Object.entries(lists).map(([label, names]) => names.length > 0 && `${label}: ${listed(names)}`));
}

/** Which header fed which column, which codes were replaced and which settings applied, where a name did not say. */
export function mappingParts({ columns = [], codes = [], settings = [], unpivot }: Partial<TableAccount>) {
  const quote = (text: string) => `"${shortened(text, NAME_LENGTH)}"`;
  const parts: { text: string; by?: MappedBy }[] = [
    ...columns.flatMap((column) => {
      const { name, header, by } = column;
      return by && by !== 'position' ? { text: `${name} from ${header ? quote(header) : columnName(column)}`, by } : [];
    }),
    ...codes.map(({ column, value, code, count, by }) => {
      return { text: `${column} ${quote(value)} as ${code} (${counted(count, 'cell')})`, by };
    }),
    ...settings.map(({ name, value, by }) => {
      return { text: name === 'absent' ? `no column for ${value}` : `${name} ${value === '\t' ? 'tab' : value}`, by };
    }),
  ];
  if (unpivot)
    parts.push({ text: `${counted(unpivot.cells, 'cell')} as rows of ${unpivot.names_to} and ${unpivot.values_to}` });
  return parts;
}

/** What is new, and not yet in the profile, comes first. */
function mappingText(read: Partial<TableAccount>): string {
  const parts = groupBy(mappingParts(read), ({ by }) => (by === 'session' ? 'newly mapped' : 'mapped'));
  const part = (label: 'newly mapped' | 'mapped') =>
    parts.has(label) &&
    `${label}: ${parts
      .get(label)!
      .map(({ text }) => text)
      .join(', ')}`;
  return joined([part('newly mapped'), part('mapped')]);
}

/** A line for each file that needed more than its headers' names. */
export const mappingsInBrief = ({ tables, documents }: Account): [string, string][] =>
  [...tables, ...documents.map(({ file, codes }) => ({ file, codes }))]
    .map((read): [string, string] => [tableName(read), mappingText(read)])
    .filter(([, words]) => words !== '');

function entityText({ records, sums }: EntityAccount): string {
  const totals = Object.entries(sums).map(([field, sum]) => `${field} ${sum}`);
  return joined([counted(records, 'record'), records > 0 && totals.length > 0 && `sums: ${totals.join(', ')}`]);
}

export function ruleText({ status, checked, failed, not_evaluated }: RuleAccount): string {
  if (status === 'skipped' || status === 'crashed') return status;
  const others = tally([
    [failed, 'failed'],
    [not_evaluated, 'not evaluated'],
  ]);
  return `${grouped(checked)} checked${others && `, ${others}`}`;
}

/**
 * The account in brief, a subject and its words to a line. Totals and what was left out come first, so that they stay
 * when a long list is cut. Archives, and rules that checked every record, go without saying.
 */
export function accountInBrief({ files, tables, documents, entities, rules }: Account): [string, string][] {
  const holders = new Set(files.map(({ from }) => from));
  const unread = files.flatMap((file): [string, string][] => {
    if (file.unread !== undefined) return holders.has(file.name) ? [] : [[file.name, readingText(file)]];
    const sheets = file.sheets?.filter((sheet) => sheet.unread !== undefined) ?? [];
    return sheets.map((sheet) => [tableName({ file: file.name, sheet: sheet.name }), readingText(sheet)]);
  });
  const partial = rules.filter(({ status, not_evaluated }) => not_evaluated > 0 || status === 'skipped');
  return [
    ...entities.map((entity): [string, string] => [entity.name, entityText(entity)]),
    ...partial.map((rule): [string, string] => [rule.name, ruleText(rule)]),
    ...unread,
    ...tables.map((table): [string, string] => [tableName(table), joined([rowsText(table), columnsText(table)])]),
    ...[...groupBy(documents, ({ file }) => file)].flatMap(([file, readings]) =>
      readings.map((each): [string, string] => [
        readings.length > 1 ? `${file} as ${each.source}` : file,
        recordsText(each),
      ]),
    ),
  ];
}
