// Proposals in words, and the `--column` flags that try them.

import { groupBy } from '../../domain/group-by.ts';
import { normalized } from '../../domain/normalize.ts';
import type { TableProposal } from '../../domain/profile/mapping-view.ts';
import { tableName } from '../../domain/run/account.ts';
import { cellName } from '../../domain/run/finding.ts';
import { shortened } from '../../domain/words.ts';
import type { CheckResult } from '../../engines/pipeline/jobs/index.ts';
import { Failure } from '../output/failure.ts';
import { plain } from '../output/text.ts';

type Pair = [column: string, header: string];

export function columnAndHeader(flag: string): Pair {
  const [, column, header] = /^([^=]+)=(.+)$/s.exec(flag) ?? [];
  if (!column || !header)
    throw new Failure('usage', `--column takes COLUMN=HEADER, such as amount=Net, and not "${flag}"`);
  return [column.trim(), normalized(header.trim())];
}

const letters = (header: string) => header.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** A header that no file has would otherwise leave an optional column empty without a word. */
export function checkTried(tried: Pair[], { account }: CheckResult): void {
  const tables = account?.tables ?? [];
  for (const [given, header] of tables.length > 0 ? tried : []) {
    const isUsed = tables.some(({ source, columns }) =>
      columns.some(
        ({ name, by, header: own }) =>
          [name, `${source}.${name}`].includes(given) && (by === 'session' || letters(own) === letters(header)),
      ),
    );
    if (!isUsed)
      throw new Failure('usage', `--column ${given}=${header} was not used: no table has that header to spare`);
  }
}

const named = ({ header, position }: TableProposal) =>
  header ? `"${shortened(header, 60)}"` : `column ${cellName(position, 1).slice(0, -1)}`;

export function proposalLines(proposals: TableProposal[]): string[] {
  return [...groupBy(proposals, (each) => `${tableName(each)}, as ${each.source}`)].flatMap(([table, own]) => [
    '',
    `Proposed for ${plain(table)}:`,
    ...[...groupBy(own, ({ column }) => column)].map(([column, [best, ...others]]) => {
      const alike = others.filter(({ header }) => best!.alike?.includes(header));
      const words = [best!, ...alike].map(named).join(' or ') + (alike.length > 0 ? ', which fit alike' : '');
      return plain(`  ${column}: ${words}`);
    }),
  ]);
}

/** The best header for each column, while a column is missing. */
export function firstProposals({ proposals, groups }: CheckResult): Pair[] {
  if (!groups.some(({ rule }) => rule === 'table.missing-column')) return [];
  const isShared = new Set(proposals.map(({ source }) => source)).size > 1;
  const byColumn = groupBy(proposals, ({ source, column }) => (isShared ? `${source}.${column}` : column));
  return [...byColumn].flatMap(([column, [best]]): Pair[] => (best!.header ? [[column, best!.header]] : []));
}
