// Checks the rows that a person wants to set aside, or to waive an error in.
import { groupBy } from '../../../../domain/group-by.ts';
import { memoized } from '../../../../domain/memoized.ts';
import type { SetAsideRequest, TableName, WaiveRequest } from '../../../../domain/mending/request.ts';
import { tableName } from '../../../../domain/run/account.ts';
import type { Finding } from '../../../../domain/run/finding.ts';
import { isAboutWholeColumn } from '../../../../domain/run/whole-column.ts';
import type { JobContext } from '../../../base/job/index.ts';
import { suggester } from '../../../base/suggest/index.ts';
import {
  type Delivered,
  indexOfRow,
  type RowAt,
  rowNumber,
  termsOfRule,
  waivableRules,
  withDependants,
} from '../../../check/mend/index.ts';
import { allFindings, type FindingFilter } from '../../../output/browse/index.ts';
import { RULES, replacedCodes } from '../../steps/index.ts';
import { badMending, fits, mendsOf, rowAt, type Seen, tablesNamed, theOnly } from './seen.ts';

export interface SetAside {
  id: string;
  rows: RowAt[];
  dependants: (RowAt & { of: number })[];
}

/** The rows of the findings that are about one record each, each row once, and how many errors are about none. */
async function rowsOfFindings(seen: Seen, name: TableName, filter: FindingFilter) {
  const byFile = groupBy(seen.tables, ({ file }): string | undefined => file);
  const bySheet = memoized((file: Finding['file']) => groupBy(byFile.get(file) ?? [], ({ sheet }) => sheet));
  const tableOf = ({ source, file, sheet }: Finding) =>
    bySheet(file)
      .get(sheet)
      ?.findLast((each) => each.source === source);
  const rowsIn = memoized((_table: Delivered) => new Set<number>());
  const ofWhole = seen.contract.rules.flatMap((rule) => (rule.kind === 'assert' && !rule.for ? rule.name : []));
  const found: { delivered: Delivered; row: number }[] = [];
  let errors_left = 0;
  const isOfRecord = (finding: Finding, { table }: Delivered) =>
    !isAboutWholeColumn(finding) && !ofWhole.includes(finding.rule) && indexOfRow(table(), finding.row ?? 0) >= 0;
  for await (const finding of allFindings(seen.artifactStore, seen.manifest, filter)) {
    if (!fits(name, finding)) continue;
    const delivered = tableOf(finding);
    if (!delivered || !isOfRecord(finding, delivered)) {
      if (finding.severity === 'error') errors_left++;
    } else if (!rowsIn(delivered).has(finding.row!)) {
      rowsIn(delivered).add(finding.row!);
      found.push({ delivered, row: finding.row! });
    }
  }
  return { found, errors_left };
}

async function rowsAskedFor(seen: Seen, { rows, rule, faulty, ...name }: SetAsideRequest) {
  if ((rows !== undefined) === (rule !== undefined || faulty === true))
    throw badMending('Say what to set aside: some rows, or else those of a rule or all that are faulty.');
  if (Object.values(name).some(Boolean)) tablesNamed(seen, name);
  if (!rows) return rowsOfFindings(seen, name, { rule, severity: faulty ? 'error' : undefined });
  const delivered = theOnly(tablesNamed(seen, name));
  return { found: rows.map((row) => ({ delivered, row })), errors_left: 0 };
}

/** A row that has been named before is left out, and so is a request that then names none. */
export async function checkedSetAsides(
  seen: Seen,
  requests: SetAsideRequest[],
  nextId: () => string,
  context: JobContext,
) {
  const asides: SetAside[] = [];
  let errors_left = 0;
  const named = new Map(
    seen.tables.map((table) => {
      const rows = seen.landing.tables[table.folder]?.set_aside.filter(({ depends_on }) => !depends_on);
      return [table, new Set(rows?.map(({ row }) => row))];
    }),
  );
  for (const request of requests) {
    const asked = await rowsAskedFor(seen, request);
    errors_left += asked.errors_left;
    const fresh = asked.found.filter(
      ({ delivered, row }) => !named.get(delivered)!.has(row) && named.get(delivered)!.add(row),
    );
    const rows = [...groupBy(fresh, ({ delivered }) => delivered).values()].flatMap((own) =>
      own.map(({ delivered, row }) => rowAt(seen, delivered, row)).sort((one, other) => one.index - other.index),
    );
    if (rows.length > 0) asides.push({ id: nextId(), rows, dependants: [] });
  }
  if (asides.length > 0) await addDependants(seen, asides, context);
  return { asides, errors_left };
}

async function addDependants(seen: Seen, asides: SetAside[], context: JobContext): Promise<void> {
  const causes = new Map<string, { aside: SetAside; of: number }>();
  for (const aside of asides) {
    for (const [of, row] of aside.rows.entries()) {
      mendsOf(seen, row.delivered).set_aside.push({ id: aside.id, row: rowNumber(row) });
      causes.set(`${aside.id} ${row.delivered.folder} ${rowNumber(row)}`, { aside, of });
    }
  }
  const all = await withDependants(
    seen.contract,
    seen.tables,
    seen.landing,
    replacedCodes(seen.manifest.tasks),
    context,
  );
  for (const delivered of seen.tables) {
    for (const { id, row, depends_on } of all[delivered.folder]!) {
      const cause = depends_on && causes.get(`${id} ${depends_on.folder} ${depends_on.row}`);
      cause?.aside.dependants.push({ delivered, index: indexOfRow(delivered.table(), row), of: cause.of });
    }
  }
}

export async function checkedWaiver(seen: Seen, { rule, rows, until, ...name }: WaiveRequest) {
  const terms = termsOfRule(seen.contract, rule);
  if (terms === undefined) throw badMending(await whyNotWaivable(seen, rule));
  const isNarrowed = Object.values(name).some(Boolean);
  if (!rows && !isNarrowed) return { rule, terms, until };
  if (isNarrowed) tablesNamed(seen, name);
  const { found } = await rowsOfFindings(seen, name, { rule, severity: 'error' });
  const byRow = groupBy(found, ({ row }) => row);
  const isChecked = seen.manifest.tasks.some(({ id }) => id === RULES);
  const noError = (where: string) =>
    badMending(`${where} has no error of ${rule}${isChecked ? '' : ' yet, since the run stopped before the checks'}.`);
  const chosen = [...new Set(rows ?? byRow.keys())].flatMap((row) => {
    const tables = [...new Set(byRow.get(row)?.map(({ delivered }) => delivered))];
    if (tables.length === 0) throw noError(`Row ${row}`);
    return (rows ? [theOnly(tables)] : tables).map((delivered) => rowAt(seen, delivered, row));
  });
  if (chosen.length === 0) throw noError(tableName(tablesNamed(seen, name)[0]!));
  return { rule, terms, until, rows: chosen };
}

async function whyNotWaivable({ artifactStore, manifest, contract }: Seen, rule: string): Promise<string> {
  for await (const _ of allFindings(artifactStore, manifest, { rule }))
    return `${rule} cannot be waived, since it is a fault of reading, type, key or reference. Edit the cell, or set the row aside.`;
  const near = suggester(waivableRules(contract))(rule);
  return `The contract has no rule ${rule} that can be waived.${near ? ` Did you mean ${near}?` : ''}`;
}
